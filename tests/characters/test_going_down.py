"""Joining a fight, going down and getting up."""

import pytest

from characters.services import characters, npcs
from rules.systems import SYSTEMS
from tests.cast import Visitor, draft, join, play, stored, total
from tests.characters.fighters import send_in, start_fight, state, undo_on_board
from tests.characters.recaps import end_fight, put_down
from tests.pages import Page

runequest = pytest.mark.parametrize("system", ["runequest"])
both = pytest.mark.parametrize("system", SYSTEMS)


def test_an_action_just_before_the_fight_does_not_count_in_its_round(party, orc, gm, as_gm):
    play(gm, orc, "act", action="attack")
    as_gm.start_fight(party, orc)
    as_gm.press(party, "End round")
    assert total(orc) == 1 + 2


def test_someone_who_is_down_rests_and_gets_back_exactly_what_they_had(party, orc, gm, as_gm):
    as_gm.start_fight(party, orc)
    play(gm, orc, "routine", actions=[])
    play(gm, orc, "magic_defence", up=True)
    as_gm.press(party, "End round", count=3)
    as_gm.press(party, "Down", row="Orc")
    as_gm.press(party, "End round")
    assert total(orc) == 2
    as_gm.press(party, "Up again", row="Orc")
    assert (state(orc).routine, state(orc).magic_defence) == ((), True)


@runequest
def test_getting_up_restores_the_stance(party, orc, gm, as_gm):
    as_gm.start_fight(party, orc)
    play(gm, orc, "stance", stance="sprint")
    as_gm.press(party, "Down", row="Orc")
    assert state(orc).stance == "rest"
    as_gm.press(party, "Up again", row="Orc")
    assert state(orc).stance == "sprint"


@pytest.mark.parametrize(
    ("system", "button"), [("runequest", "Sprinting"), ("columns", "Attack")], ids=str
)
def test_acting_gets_a_fighter_up_and_undo_puts_them_down(party, hero, as_gm, as_owner, button):
    as_gm.start_fight(party, hero)
    as_gm.press(party, "Down", row="Borghild")
    as_owner.press(hero, button)
    assert as_gm.open(party).row("Borghild").buttons("Down")
    assert getattr(state(hero), "stance", "sprint") == "sprint"
    as_owner.undo(hero)
    assert as_gm.open(party).row("Borghild").buttons("Up again")


@both
def test_down_lasts_past_the_fight_until_the_gm_ends_it(party, hero, orc, as_gm, as_owner):
    as_gm.start_fight(party, hero, orc)
    as_gm.press(party, "Down", row="Orc")
    as_gm.htmx(f"/parties/{party.pk}/fight/end/", breather="on")
    assert "Down" in as_owner.open(party).row("Orc")
    as_gm.start_fight(party, hero, orc)
    assert stored(orc).is_down
    as_gm.press(party, "Up again", row="Orc")
    assert (stored(orc).is_down, stored(orc).sheet.in_force is not None) == (False, True)


@pytest.mark.parametrize("system", SYSTEMS)
def test_someone_healed_upright_in_a_later_fight_fights_like_the_others(gm, party, hero):
    felled, other = send_in(party, 2)
    start_fight(party, hero, felled, other)
    play(gm, felled, "hurt", points=13)
    put_down(party, felled, "surrendered")
    end_fight(party)  # with a breather
    start_fight(party, hero, felled, other)
    assert state(felled).cause == "surrendered"
    play(gm, felled, "heal", points=5, natural=True)
    assert not stored(felled).is_down
    assert stored(felled).sheet.this_round == stored(other).sheet.this_round
    undo_on_board(party)
    assert stored(felled).is_down


def test_someone_gets_up_on_the_road(party, hero, as_gm):
    as_gm.start_fight(party, hero)
    as_gm.press(party, "Down", row="Borghild")
    as_gm.htmx(f"/parties/{party.pk}/fight/end/")
    as_gm.press(party, "Up again", row="Borghild")
    assert not stored(hero).is_down


def test_an_absent_fighter_is_still_in_the_fight_on_coming_back(party, hero, orc, gm, as_gm):
    as_gm.start_fight(party, hero, orc)
    characters.set_absent(gm, hero.pk, absent=True)
    assert "Absent" in Visitor(hero.owner).open(party).row("Borghild")
    npcs.add(gm, party.pk, draft("Troll"), 1, hidden=False)
    characters.set_absent(gm, hero.pk, absent=False)
    assert stored(hero).fight is not None


def test_a_player_who_joins_is_told_of_the_fight_unless_it_is_secret(party, orc, gm, owner, as_gm):
    as_gm.start_fight(party, orc)
    newcomer = join(owner, party, "Pim")
    assert "in a fight" in Visitor(owner).open(newcomer)
    npcs.set_hidden(gm, orc.pk, hidden=True)
    assert "in a fight" not in Visitor(owner).open(newcomer)


@both
def test_an_archived_character_takes_no_taps_from_a_page(hero, owner, as_owner):
    characters.set_archived(owner, hero.pk, archived=True)
    buttons = [each for each in as_owner.open(hero).select("button") if not each.disabled]
    assert not [each for each in buttons if "/steps/" in each.element.get("formaction", "")]
    reply = as_owner.tap(hero, "adjust", short=3, at=1)  # from a page that has not heard of it
    assert ("archived" in Page(reply).notices, total(hero)) == (True, 0)
    as_owner.tap(hero, "adjust", short=3)  # from a program
    assert total(hero) == 3
