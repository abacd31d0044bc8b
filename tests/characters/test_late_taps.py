"""A tap that arrives after its round has ended counts in that round."""

import time

import pytest

from rules.reasons import Reason
from tests.cast import play, stored, total
from tests.pages import Page


def now():
    """As a page sends it, in whole milliseconds that lie between what came before and after."""
    time.sleep(0.002)
    moment = int(time.time() * 1000)
    time.sleep(0.001)
    return moment


@pytest.fixture
def fight(party, hero, owner, as_gm):
    if party.system_key == "columns":
        play(owner, hero, "routine", actions=["attack", "parry"])
    as_gm.start_fight(party, hero)
    return lambda button="End round", **fields: as_gm.press(party, button, **fields)


def test_three_rounds_offline_are_not_paid_on_top_of_the_routine(hero, fight, as_owner):
    waiting = []
    for _ in range(3):
        waiting += [(action, now()) for action in ("attack", "parry")]
        fight()
    for place, (action, at) in enumerate(waiting):
        reply = as_owner.tap(hero, "act", action=action, round=1, at=at)  # it shows round 1 still
        told = Reason("step.late", step=Reason(f"action.{action}"), round=place // 2 + 1)
        assert told in Page(reply).notices
    assert total(hero) == 6
    fight()
    assert total(hero) == 8  # none of them counts in round 4


def test_without_a_time_the_round_that_the_screen_showed_decides(hero, fight, as_owner):
    sheet = as_owner.open(hero)
    fight()
    fight()
    for _ in range(2):
        told = Page(as_owner.submit(sheet, "Attack", htmx=True)).notices
        assert Reason("step.late", step=Reason("action.attack"), round=1) in told
    assert total(hero) == 1 + 2
    as_owner.undo(hero)
    assert total(hero) == 2 + 2


def test_a_tap_on_time_says_nothing(hero, fight, as_owner):
    fight()
    reply = as_owner.tap(hero, "act", action="dodge", round=2, at=now())
    assert (Page(reply).notices.text, stored(hero).latest.late, total(hero)) == ("", False, 4)


@pytest.mark.parametrize("timed", [True, False])
def test_after_a_breather_it_costs_nothing(party, hero, fight, as_gm, as_owner, timed):
    when = {"round": 1} | ({"at": now()} if timed else {})
    as_gm.htmx(f"/parties/{party.pk}/fight/end/", breather="on")
    assert as_owner.tap(hero, "cast", power=5, **when).status_code == 200
    assert total(hero) == 0


@pytest.mark.parametrize("timed", [True, False])
def test_if_its_round_is_undone_it_counts_in_the_present_one(hero, fight, as_owner, timed):
    fight()
    when = {"round": 2} | ({"at": now()} if timed else {})
    fight("Undo")
    as_owner.tap(hero, "cast", power=5, **when)
    fight()
    assert total(hero) == 5


def test_an_attack_from_before_going_down_does_not_get_the_fighter_up(hero, fight, as_owner):
    at = now()
    fight("Down", row="Borghild")
    as_owner.tap(hero, "act", action="attack", round=1, at=at)
    assert (total(hero), stored(hero).is_down) == (1, True)


@pytest.mark.parametrize("system", ["runequest"])
def test_a_stance_holds_from_when_it_was_taken(hero, owner, fight, as_owner):
    as_owner.htmx(f"/characters/{hero.pk}/gear/new/", name="Mail", load="12")
    sprinted = now()
    fight(count=2)
    stopped = now()
    fight()
    as_owner.tap(hero, "stance", stance="sprint", round=1, at=sprinted)
    as_owner.tap(hero, "stance", stance="light", round=1, at=stopped)
    assert total(hero) == 2 * 2


def test_the_gms_tap_is_late_too_if_another_screen_ended_the_round(hero, fight, as_gm):
    at = now()
    fight()
    as_gm.tap(hero, "cast", power=5, round=1, at=at)
    assert total(hero) == 5


@pytest.mark.parametrize("named", [True, False])
def test_an_undo_that_was_pressed_in_time_is_not_stopped_by_the_rounds_end(
    hero, owner, fight, as_owner, named
):
    spell = play(owner, hero, "cast", power=5).latest
    entry, in_time = spell.sequence if named else "newest", now()
    fight()
    url = f"/characters/{hero.pk}/undo/"
    assert as_owner.htmx(url, entry=entry, at=now()).status_code == 422
    assert as_owner.htmx(url, entry=entry, at=in_time).status_code == 200
    assert total(hero) == 2  # the routine


def test_a_late_line_does_not_pass_its_net_change_off_as_its_price(hero, fight, as_owner):
    fight()
    as_owner.tap(hero, "cast", power=5, round=1)
    [line] = as_owner.open(hero).lines(Reason("step.cast", power=5))
    assert Reason("change.more", points=3) in line
    assert Reason("replay.less", points=2) in line
