"""The log's write path, and the queries that read it back with less work than the general ones."""

from datetime import UTC, datetime
from random import Random
from uuid import uuid4

import pytest

from characters.models import Batch, Entry, Party
from characters.services import batches, fights, gm_undo, log, party_log
from characters.services.locking import changing_character, locked_party, publish
from characters.services.undo import take_back
from rules.dice import Dice
from rules.effect import Effect
from rules.reasons import Reason
from rules.steps import Breather
from rules.systems import SYSTEMS
from tests.characters.campaigns import Campaign

LAST_YEAR = datetime(2025, 1, 1, tzinfo=UTC)


def test_a_step_and_its_undo_store_the_fields_that_they_are_given(party, gm, hero):
    batches.run(gm, party.pk, lambda scene: fights.set_fighters(scene, [hero.pk]))
    for given_round, stored_round in (({}, 1), ({"fight_round": None}, None)):
        given = [
            {"key": uuid4(), "author_name": name, "created": LAST_YEAR} for name in ("Ann", "")
        ]
        with changing_character(gm, hero.pk) as character:
            dice = Dice.showing(())
            step = log.append_step(character, gm, Breather(), dice, **given[0], **given_round)
            take_back(character, gm, step, **given[1], **given_round)
        rows = hero.entries.filter(sequence__gte=step.sequence).order_by("sequence")
        assert list(rows.values("fight_round", *given[0])) == [
            {"fight_round": stored_round, **fields} for fields in given
        ]


@pytest.mark.parametrize(("given", "target"), [({}, 1), ({"undo_target": None}, None)])
def test_undo_skips_an_appended_batch_unless_told_to_stop(party, gm, hero, given, target):
    batches.run(gm, party.pk, lambda scene: fights.set_fighters(scene, [hero.pk]))
    with locked_party(gm, party.pk) as locked:
        batches.append(locked, gm, Effect(Reason("party.house_rules")), locked.table, **given)
        publish(locked)
    assert Party.objects.get(pk=party.pk).latest.undo_target == target


def test_the_boards_undo_needs_no_query_straight_after_a_batch(
    party, gm, hero, django_assert_num_queries
):
    party = batches.run(gm, party.pk, lambda scene: fights.set_fighters(scene, [hero.pk])).party
    with django_assert_num_queries(0):
        assert gm_undo.next_to_undo(party) == party.latest


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_page_of_the_party_log_knows_what_is_undone(party, hero, friend):
    campaign = Campaign(party, Random(2).choice)
    for event in (*Campaign.EVENTS, "start_fight", "gm_undo", "step", "undo") * 2:
        campaign.happen(event)
    party = campaign.party
    undone = {
        row: row.undone for model in (Batch, Entry) for row in model.objects.all().with_undone()
    }
    assert {type(row) for row in undone if undone[row]} == {Batch, Entry}
    for before in (None, *range(1, party.version)):
        for lines in (0, 5):
            for moment in party_log.read(party, 30, before=before, lines=lines):
                rows = [row for row in (moment.batch, *moment.entries) if row]
                assert [row.undone for row in rows] == [undone[row] for row in rows]
