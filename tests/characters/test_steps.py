from collections import Counter

import pytest

from characters.models import Item, Skill
from characters.services import gear
from rules.gear import ItemDetails
from rules.reasons import Reason
from rules.systems import SYSTEMS
from tests.cast import HTMX, join, play, stored, total
from tests.pages import Page

runequest = pytest.mark.parametrize("system", ["runequest"])


def url(character, do):
    return f"/characters/{character.pk}/steps/{do}/"


def test_a_tap_answers_with_the_sheet_and_explains_itself(hero, as_owner):
    Item.objects.create(character=hero, name="Mail", load=13)
    as_owner.press(hero, "Attack")
    reply = Page(as_owner.press(hero, "Parry"))
    assert not reply.select("html")
    assert "HX-Request" in reply.response["Vary"]
    assert Reason("columns.amount", total=4) in reply.status
    parry, why = Reason("action.parry"), Reason("columns.price", price=1, extra=1, bm=-1)
    effect = stored(hero).latest.effect
    assert (effect.title, effect.total, effect.why) == (parry, 2, (why,))
    assert any(parry in line for line in as_owner.open(hero).lines(why))
    [result] = reply.select("#last-result")
    assert (parry in reply.button("Undo"), parry in result, result.numbers) == (True, True, ["2"])
    # The parry's two boxes look different from the attack's, and from the empty ones.
    assert list(Counter(reply.boxes).values()) == [2, 2, 73]


def test_without_javascript_a_tap_redirects_to_where_it_was_made(hero, party, as_owner, as_gm):
    tap = {"tap": 1, "action": "attack"}
    assert as_owner.post(url(hero, "act"), tap).url == hero.get_absolute_url()
    assert as_gm.post(url(hero, "act") + "?on=board", tap).url == party.get_absolute_url()
    assert total(hero) == 2


def test_a_player_cannot_ask_for_the_board_as_a_reply(hero, friend, as_owner):
    reply = as_owner.htmx(url(hero, "act") + "?on=board", tap=1, action="attack")
    assert "Corvin" not in reply.text


def test_a_repeated_request_counts_once_and_another_button_counts_too(hero, as_owner):
    for action in ("attack", "attack", "dodge", "attack"):
        assert as_owner.tap(hero, "act", action=action, key="one page").status_code == 200
    assert total(hero) == 3


FIELDS = {
    "end_round": {"count": "3"},
    "march": {"km": "22,5", "ground": "path", "vegetation": "none", "relief": "flat"},
    "toil": {"hours": "2½"},
    "adjust": {"short": "+3", "long": "−1"},
    "stance": {"stance": "sprint"},
    "rest": {"hours": "1 1/2"},
    "slow_walk": {"hours": "1"},
    "act": {"action": "dodge"},
    "routine": {"actions": ["attack", "", "attack"]},
    "cast": {"power": "9"},
    "magic_defence": {"up": "true"},
    "heal": {"points": "4"},
    "hurt": {"points": "4"},
    "roll": {"skill": "Axe", "modifier": "−2"},
    "condition": {"text": "dazed", "rounds": "2"},
    "end_condition": {"text": "prone"},
}
# The sheet leads to these by a dialog of their own.
DIALOGS = {
    "hurt": "damage/",
    "roll": "skills/{skill}/use/",
    "condition": "conditions/",
    "end_condition": "conditions/",
}


@pytest.mark.parametrize(
    ("system", "do"), [(key, do) for key, system in SYSTEMS.items() for do in system.step_types]
)
def test_every_step_is_on_the_sheet_and_can_be_played_and_undone(party, owner, as_owner, do):
    hero = join(owner, party, "Borghild", hp=13)
    skill = Skill.objects.create(character=hero, details_json={"name": "Axe", "value": 9})
    play(owner, hero, "hurt", points=5)
    play(owner, hero, "condition", text="prone")
    pack = Item.objects.create(character=hero, name="Pack", load=20, dropped=do == "pick_up")
    before = play(owner, hero, "adjust", short=4, long=9).adventurer
    way_in = DIALOGS.get(do, f"steps/{do}/").format(skill=skill.pk)
    assert hero.get_absolute_url() + way_in in as_owner.open(hero).paths
    assert as_owner.get(url(hero, do), headers=HTMX).status_code == 200

    fields = {"item": pack.pk} if do in ("drop", "pick_up") else FIELDS.get(do, {})
    assert as_owner.htmx(url(hero, do), **fields).status_code == 200
    after = stored(hero)
    assert after.latest.step_json["do"] == do
    moved = (after.adventurer.state, after.sheet.carried) != (before.state, before.sheet.carried)
    assert after.latest.effect.rolls if do == "roll" else moved

    assert as_owner.undo(hero).status_code == 200
    undone = stored(hero).adventurer
    assert (undone.state, undone.gear.items) == (before.state, before.gear.items)


MARCH = {"km": "40", "ground": "road", "vegetation": "none", "relief": "flat"}


@pytest.mark.parametrize("faces", ["7 10", "7,0", " 7 + 10 ", "7; 10; 4"])
def test_typed_dice_are_used_and_logged_as_typed(hero, as_owner, faces):
    as_owner.htmx(url(hero, "march"), **MARCH, dice=faces)
    effect = stored(hero).latest.effect
    assert (effect.typed, [roll.face for roll in effect.rolls]) == (True, [7, 10])
    [line] = as_owner.open(hero).lines(effect.title)
    assert ("Typed" in line, "7 10" in line, "−1" in line.numbers) == (True, True, True)
    assert total(hero) == 17


def test_the_site_rolls_when_no_dice_are_typed(hero, as_owner):
    as_owner.htmx(url(hero, "march"), **MARCH)
    effect = stored(hero).latest.effect
    first, second = (roll.face for roll in effect.rolls)
    assert (effect.typed, first + second) == (False, total(hero))
    [line] = as_owner.open(hero).lines(effect.title)
    assert ("Rolled" in line, f"{first} {second}" in line) == (True, True)


@runequest
def test_the_form_says_which_dice_are_needed(hero, owner, as_owner):
    preview = as_owner.open(url(hero, "march") + "preview/", data=MARCH)
    assert Reason("preview.result", total=Reason("preview.span", first=2, last=20)) in preview
    assert Reason("dice.needed", count=2, sides=10) in preview
    play(owner, hero, "adjust", long=20)
    assert Reason("dice.needed", count=1, sides=10) in as_owner.open(url(hero, "meal"))
    preview = as_owner.open(url(hero, "rest") + "preview/", data={"hours": 1})
    assert Reason("dice.needed_at_most", count=3, sides=10) in preview


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("km", "far", Reason("number.unreadable", text="far")),
        ("km", "1,000", Reason("number.ambiguous", text="1,000")),
        ("km", "1e9", Reason("number.unreadable", text="1e9")),
        ("km", "0", Reason("input.amount_above_zero")),
        ("km", "81", Reason("travel.too_far", km=80)),
        ("hours", "25", Reason("input.amount_above_zero", most=24)),
        ("dice", "7", Reason("dice.too_few", sides=10)),
        ("dice", "7 11", Reason("dice.no_such_face", place=2, sides=10)),
        ("dice", "2d10", "7 3"),
    ],
)
def test_bad_input_is_named_beside_its_field_and_kept(hero, as_owner, field, typed, message):
    reply = as_owner.htmx(url(hero, "march"), **MARCH | {field: typed})
    assert reply.status_code == 422
    assert message in Page(reply).errors(field)
    assert Page(reply).value(field) == typed
    assert not hero.entries.exists()


def test_a_correction_of_nothing_is_refused(hero, as_owner):
    reply = as_owner.htmx(url(hero, "adjust"), short="0")
    assert (reply.status_code, hero.entries.exists()) == (422, False)
    assert Page(reply).lines("Give a number")


def test_the_rest_of_an_interrupted_night_is_offered(hero, owner, as_owner):
    play(owner, hero, "sleep", hours=3, interrupted=True)
    assert as_owner.open(url(hero, "sleep")).value("hours") == "5"


def test_a_refused_tap_is_a_notice(hero, as_owner):
    reply = as_owner.tap(hero, "drop", item="999")
    assert (reply.status_code, Reason("gear.no_item") in Page(reply).notices) == (422, True)


def test_the_other_systems_steps_do_not_exist(hero, as_owner):
    assert as_owner.tap(hero, "meal").status_code == 404


def test_history_is_never_priced_again(hero, owner, as_owner):
    as_owner.tap(hero, "act", action="attack")
    gear.save_item(owner, hero.pk, None, ItemDetails(name="Anvil", load=99))
    as_owner.tap(hero, "act", action="attack")
    assert [entry.total for entry in hero.entries.order_by("sequence")] == [1, 1, 5]


def test_the_log_is_paged_newest_first(hero, owner, as_owner):
    for power in range(1, 61):
        play(owner, hero, "cast", power=power)
    first = as_owner.open(f"/characters/{hero.pk}/log/")
    earlier = as_owner.follow(first, "Earlier")
    lines = [line for page in (first, earlier) for line in page.lines(Reason("step.cast"))]
    for power, line in zip(range(60, 0, -1), lines, strict=True):
        assert Reason("step.cast", power=power) in line
    assert not earlier.select("a[href*='before=']")
