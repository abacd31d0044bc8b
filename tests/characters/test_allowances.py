"""Characters that have no owner count against their GM."""

import pytest

from characters.models import Character
from characters.services import allowances, characters, membership, npcs, parties
from rules.reasons import Reason, Refused
from tests.cast import draft, join
from tests.characters.test_limits import fill_with
from tests.pages import Page

WITH_NPCS = Reason("limit.with_npcs", most=500)


@pytest.fixture
def other_party(gm, party):
    return parties.start(gm, "Thursdays", party.system)


@pytest.fixture
def full(orc, party, other_party):
    fill_with(249, party=party, npc=True)
    fill_with(250, party=other_party)


def refusal_of(service, *arguments, **options):
    with pytest.raises(Refused) as refusal:
        service(*arguments, **options)
    return refusal.value.reason


def test_a_gm_has_500_in_all_their_parties_together(full, gm, as_gm, party, orc):
    assert WITH_NPCS in Page(as_gm.post(f"/characters/{orc.pk}/copy/"))
    assert WITH_NPCS in Page(as_gm.post("/example/", {"system": "columns"}))
    assert refusal_of(npcs.add, gm, party.pk, draft("Wolf"), 1, hidden=True) == WITH_NPCS
    assert refusal_of(characters.prepare, gm, party.pk, draft("Spare")) == WITH_NPCS
    assert refusal_of(characters.create, gm, draft("Mine")) == WITH_NPCS
    assert Character.objects.count() == 500


def test_npcs_that_are_put_away_have_a_higher_ceiling(full, gm, party, other_party):
    party.characters.update(archived=True)
    npcs.add(gm, party.pk, draft("Wolf"), 2, hidden=True)
    fill_with(2497, party=other_party, npc=True, archived=True)
    refusal = refusal_of(npcs.add, gm, party.pk, draft("Bear"), 2, hidden=True)
    assert refusal == Reason("limit.with_put_away", most=3000)
    assert Character.objects.count() == 2999


def test_many_are_checked_at_once(orc, gm):
    allowances.check_room_for_characters(gm, owned=1, on_board=498, put_away=2500)
    assert refusal_of(allowances.check_room_for_characters, gm, on_board=500) == WITH_NPCS
    assert refusal_of(allowances.check_room_for_characters, gm, put_away=3000)


def test_a_gm_past_the_limit_keeps_everything_and_players_still_join(
    full, as_gm, owner, party, other_party, orc
):
    fill_with(20, party=other_party)
    assert as_gm.tap(orc, "act", action="attack").status_code == 200
    assert join(owner, party, "Borghild").party == party


def test_a_full_gm_is_no_reason_to_refuse_a_players_own_character(full, owner, party):
    mine = characters.create(owner, draft("Mine"))
    assert membership.bring(owner, party.invitation, mine.pk).party == party


def test_a_party_is_handed_only_to_someone_who_has_room_for_its_npcs(hero, orc, gm, owner, party):
    fill_with(499, owner=owner)
    assert refusal_of(parties.hand_over, gm, party.pk, owner.pk) == WITH_NPCS
    characters.delete(gm, orc.pk)
    assert parties.hand_over(gm, party.pk, owner.pk).gm == owner
