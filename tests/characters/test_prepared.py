"""The short cuts past the ORM give what the ORM gives."""

import gc
import re
from random import Random

import pytest
from django.db import connection
from django.db.models import Model

from characters.models import Claim, Entry
from characters.models.prepared import Prepared
from characters.models.writes import insert
from rules.systems import SYSTEMS
from tests.cast import HTMX, play
from tests.characters.campaigns import Campaign


def contents(row):
    """With the rows that are joined to it, and the type of each value."""
    if not isinstance(row, Model):
        return repr(row)
    joined = {name: contents(other) for name, other in row._state.fields_cache.items()}
    values = {name: repr(value) for name, value in vars(row).items() if name != "_state"}
    return type(row), row._state.db, row._state.adding, values, joined


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_prepared_query_gives_the_rows_of_the_plain_one(
    party, hero, friend, outsider, as_gm, as_owner, monkeypatch
):
    running, gave_rows = Prepared.__call__, set()

    def comparing(query, *values, **fixed):
        rows = running(query, *values, **fixed)
        assert list(map(contents, rows)) == list(map(contents, query.build(*values, **fixed)))
        if rows:
            gave_rows.add(query)
        return rows

    monkeypatch.setattr(Prepared, "__call__", comparing)
    Claim.objects.create(character=friend, user=outsider)
    for _ in range(2):  # the second of each is a repeat
        as_owner.tap(hero, "end_round", key="k")
        as_gm.htmx(f"/parties/{party.pk}/fight/", characters=[hero.pk], key="k")
    campaign = Campaign(party, Random(1).choice)
    for event in Campaign.EVENTS * 2:
        campaign.happen(event)
        for url in (party.get_absolute_url(), hero.get_absolute_url(), f"/parties/{party.pk}/log/"):
            assert as_gm.get(url).status_code == 200

    every = {each for each in gc.get_objects() if type(each) is Prepared}
    idle = [query.build.__name__ for query in every - gave_rows]
    assert idle == (["_for_update"] if connection.vendor == "sqlite" else [])


def test_more_rows_than_a_statement_holds_are_inserted_each_with_its_own_id(hero):
    last = play(hero.owner, hero, "act", action="attack").latest
    fields = Entry.objects.filter(pk=last.pk).values().get() | {"id": None}
    rows = [Entry(**fields | {"sequence": last.sequence + n}) for n in range(1, 2001)]
    insert(rows)
    stored = Entry.objects.filter(character=hero, sequence__gt=last.sequence).order_by("sequence")
    assert list(map(contents, rows)) == list(map(contents, stored))


def test_the_largest_id_is_merely_not_found(as_gm):
    for path in ("characters", "parties"):
        assert as_gm.get(f"/{path}/{'9' * 18}/").status_code == 404


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_reply_to_a_batch_is_the_board_as_stored(party, hero, friend, orc, as_gm):
    """It is drawn from the characters that the batch moved, which are not read again."""

    def check(reply):
        boards = (reply, as_gm.get(party.get_absolute_url(), headers=HTMX))
        mains = (board.text.partition("</main>")[0] for board in boards)
        sent, read = (re.sub(r'name="(key|csrf\w+)" value=".*?"', "", main) for main in mains)
        assert "Borghild" in sent
        assert sent == read

    play(hero.owner, hero, "adjust", short=20)
    fight = f"/parties/{party.pk}/fight"
    check(as_gm.start_fight(party, hero, orc))
    check(as_gm.htmx(f"{fight}/round/", round=1, count=20, key="k"))
    check(as_gm.htmx(f"{fight}/round/", round=1, count=20, key="k"))
    check(as_gm.htmx(f"{fight}/down/{orc.pk}/", down="true"))
    check(as_gm.start_fight(party, hero, friend))
    check(as_gm.htmx(f"{fight}/end/", breather="on"))
