"""A correction gives the figures that the sheet would have had without the step."""

import pytest

from characters.services import gear, house_rules, strikes
from characters.services.verifying import faults
from rules.gear import ItemDetails
from rules.reasons import Reason
from tests.cast import play, stored, total
from tests.pages import Page

runequest = pytest.mark.parametrize("system", ["runequest"])


@pytest.fixture(autouse=True)
def logs_still_verify(db):
    yield
    assert list(faults()) == []


@pytest.fixture
def cancel(hero, as_owner):
    def cancel(what):
        *_, oldest = as_owner.open(hero).lines(what)
        assert as_owner.submit(oldest, "Cancel entry", htmx=True).status_code == 200

    return cancel


@pytest.fixture
def house_rule(party, gm):
    return lambda **rules: house_rules.save(gm, party.pk, party.system.house_rules.parse(rules))


DODGE = Reason("action.dodge")


def test_marks_that_were_rested_off_are_not_given_back(hero, owner, cancel):
    play(owner, hero, "act", action="dodge")
    play(owner, hero, "end_round", count=3)
    play(owner, hero, "cast", power=3)
    cancel(DODGE)
    assert total(hero) == 3


def test_a_round_whose_only_action_is_cancelled_takes_the_routine(hero, owner, cancel):
    play(owner, hero, "routine", actions=["attack", "parry"])
    play(owner, hero, "act", action="dodge")
    cancel(DODGE)
    play(owner, hero, "end_round")
    assert total(hero) == 2


def test_a_routine_that_falls_due_has_todays_price_and_then_keeps_it(
    party, hero, owner, as_gm, as_owner, cancel, house_rule
):
    play(owner, hero, "routine", actions=["attack"])
    as_gm.start_fight(party, hero)
    play(owner, hero, "act", action="dodge")
    as_gm.press(party, "End round")
    play(owner, hero, "cast", power=10)
    house_rule(prices={"attack": 4})
    cancel(DODGE)
    assert total(hero) == 4 + 10
    in_round = Reason("replay.in_round", step=Reason("step.end_round"), round=1)
    assert Reason("replay.more", step=in_round, points=4) in as_owner.open(hero)
    house_rule(prices={"attack": 7})
    cancel(Reason("step.cast", power=10))
    assert total(hero) == 4


def test_an_action_that_a_house_rule_makes_free_can_be_cancelled(hero, owner, cancel, house_rule):
    house_rule(prices={"dodge": 0})
    play(owner, hero, "routine", actions=["attack"])
    play(owner, hero, "act", action="dodge")
    play(owner, hero, "end_round")
    cancel(DODGE)
    assert total(hero) == 1


def test_later_steps_keep_their_prices_when_the_gm_undoes_a_march(
    party, hero, owner, as_gm, house_rule
):
    march = {"kind": "march", "march-km": "20", f"goes_{hero.pk}": "on"}
    march |= {"march-ground": "road", "march-vegetation": "none", "march-relief": "flat"}
    as_gm.post(f"/parties/{party.pk}/march/", march)
    assert total(hero) > 0
    for _ in range(3):
        play(owner, hero, "act", action="attack")
    house_rule(prices={"attack": 4})
    as_gm.press(party, "Undo")
    assert total(hero) == 3


@runequest
def test_a_later_tick_keeps_the_load_that_it_had(party, hero, owner, gm, as_gm):
    gear.save_item(owner, hero.pk, None, ItemDetails(name="Mail", load=12))
    play(gm, hero, "adjust", long=5)
    play(owner, hero, "stance", stance="sprint")
    play(owner, hero, "end_round")
    gear.delete_item(owner, hero.pk, hero.items.get().pk)
    as_gm.press(party, "Undo")
    assert total(hero) == 2


@runequest
def test_a_die_that_was_never_rolled_is_rolled_once(party, hero, owner, gm, as_gm, as_owner):
    play(owner, hero, "adjust", long=50)
    play(gm, hero, "adjust", long=-50)
    play(owner, hero, "meal")
    as_gm.press(party, "Undo")
    [roll] = stored(hero).latest.effect.rolls
    assert total(hero) == 50 - roll.face
    for _ in range(5):
        as_gm.press(party, "Redo")
        assert total(hero) == 0
        as_gm.press(party, "Undo")
        assert total(hero) == 50 - roll.face


def test_a_cancelled_step_is_not_the_next_to_undo(hero, owner, gm, as_owner):
    play(owner, hero, "cast", power=1)
    strikes.strike(gm, hero.pk, play(owner, hero, "cast", power=2).latest.sequence)
    as_owner.undo(hero)
    assert total(hero) == 0


class TestRedo:
    def test_brings_back_the_same_dice_for_each_undo_in_turn(self, hero, owner, as_owner):
        totals = [0] + [total(play(owner, hero, "march", km=20)) for _ in range(2)]
        assert not as_owner.open(hero).buttons("Redo")
        as_owner.undo(hero)
        as_owner.undo(hero)
        for expected in totals[1:]:
            as_owner.press(hero, "Redo")
            assert total(hero) == expected
        assert not as_owner.open(hero).buttons("Redo")
        faces = [entry.effect.rolls for entry in hero.entries.filter(kind="step").order_by("pk")]
        assert faces[:2] == faces[2:]

    def test_is_offered_until_anything_else_is_done(self, hero, owner, gm, as_owner):
        play(owner, hero, "cast", power=4)
        as_owner.undo(hero)
        offered = as_owner.open(hero)
        play(gm, hero, "cast", power=1)
        assert not as_owner.open(hero).buttons("Redo")
        reply = as_owner.submit(offered, "Redo", htmx=True)
        assert (Reason("redo.overtaken") in Page(reply).notices, total(hero)) == (True, 1)

    def test_puts_the_step_back_where_it_was(self, hero, owner, gm, as_owner):
        play(owner, hero, "act", action="dodge")
        play(gm, hero, "end_round", count=2)
        as_owner.undo(hero)
        as_owner.submit(as_owner.open(hero), "Redo")  # without JavaScript
        assert total(hero) == 1

    def test_a_player_cannot_reverse_the_gms_undo(self, hero, owner, as_gm, as_owner):
        play(owner, hero, "cast", power=4)
        as_gm.undo(hero)
        assert not as_owner.open(hero).buttons("Redo")
        assert as_owner.htmx(f"/characters/{hero.pk}/redo/", entry=2).status_code == 422

    def test_a_round_comes_back_on_the_board(self, party, orc, as_gm):
        as_gm.start_fight(party, orc)
        as_gm.press(party, "End round")
        for _ in range(2):
            as_gm.press(party, "Undo")
            assert (total(orc), stored(orc).fight.round) == (0, 1)
            as_gm.press(party, "Redo")
            assert (total(orc), stored(orc).fight.round) == (2, 2)
            assert not as_gm.open(party).buttons("Redo")


class TestRemarks:
    def test_spare_dice_are_pointed_out(self, hero, as_owner):
        ground = {"ground": "road", "vegetation": "none", "relief": "flat"}
        reply = as_owner.htmx(f"/characters/{hero.pk}/steps/march/", km=20, dice="7 3 4", **ground)
        assert (Reason("remark.spare_dice", count=2) in Page(reply).notices, total(hero)) == (
            True,
            7,
        )

    def test_spare_dice_in_a_march_say_whose_they_are(self, party, hero, as_gm):
        typed = {"march-km": "20", f"dice_{hero.pk}": "7 3"}
        form = as_gm.open(f"/parties/{party.pk}/march/")
        told = Page(as_gm.submit(form, "Set off", typed, follow=True)).notices
        assert ("Borghild" in told, Reason("remark.spare_dice", count=1) in told) == (True, True)

    def test_sitting_out_after_an_action_says_why_it_recovers_nothing(self, hero, as_owner):
        assert not Page(as_owner.tap(hero, "idle")).notices.text
        as_owner.tap(hero, "act", action="attack")
        assert Reason("remark.already_acted") in Page(as_owner.tap(hero, "idle")).notices
