"""A second press within half a second is the same press, whatever it lands on."""

import pytest
from playwright.sync_api import expect

from characters.models import Item, Journey, User
from characters.services import claims
from tests.browser.network import HeldRequests
from tests.browser.screens import (
    all_sent,
    control,
    double_tap,
    fill,
    in_round,
    row,
    shows,
)
from tests.cast import join, play, stored, total

LONG = 0.45  # a gap in which the answer to the first half can arrive


def steps_of(character):
    return [entry.step_json["do"] for entry in character.entries.order_by("sequence")]


def test_on_a_sheet_only_an_action_counts_twice(device, owner, hero):
    pack = Item.objects.create(character=hero, name="Pack", load=1)
    Item.objects.create(character=hero, name="Rope", load=1, inside=pack)
    phone = device(owner, hero)
    names = ("Attack", "Spell…", "Power 2", "Spell…", "Magic defence", "Drop pack", "End round")
    for name in names:
        double_tap(control(phone, name), LONG)
    all_sent(phone)
    assert steps_of(hero) == ["act", "act", "cast", "magic_defence", "drop", "end_round"]
    expect(phone.get_by_role("dialog")).to_be_hidden()


def test_a_quick_press_on_the_next_button_counts(device, owner, hero):
    phone = device(owner, hero)
    box = control(phone, "Attack").bounding_box()
    for x in (box["x"] + box["width"] - 4, box["x"] + box["width"] + 12):
        phone.mouse.click(x, box["y"] + 20)
    all_sent(phone)
    assert [entry.step_json["action"] for entry in hero.entries.order_by("sequence")] == [
        "attack",
        "parry",
    ]


@pytest.mark.parametrize("name", ["Undo", "Cancel entry"])
def test_one_step_is_taken_back(device, owner, hero, name):
    for _ in range(3):
        play(owner, hero, "act", action="dodge")
    phone = device(owner, f"/characters/{hero.pk}/log/")
    double_tap(control(phone, name).first, LONG)
    all_sent(phone)
    shows(phone, 4, 0)
    expect(phone.get_by_role("alert")).to_be_empty()


def test_on_the_board(device, gm, party, hero, orc, as_gm):
    as_gm.start_fight(party, hero, orc)
    board = device(gm, party, laptop=True)
    double_tap(control(board, "End round"), LONG)
    double_tap(control(row(board, "Orc"), "Down"), LONG)
    double_tap(control(row(board, "Borghild"), "Spell…"), LONG)
    double_tap(control(board, "Power 3"), LONG)
    all_sent(board)
    in_round(board, 2)
    assert (stored(orc).is_down, total(hero)) == (True, 3)
    double_tap(control(board, "Undo"), LONG)
    all_sent(board)
    assert (stored(orc).is_down, total(hero)) == (True, 0)


def test_one_claim_is_approved(device, gm, party):
    claimed = [join(User.objects.create_guest(name), party, name) for name in ("Ragna", "Pim")]
    for each in claimed:
        claims.claim(User.objects.create_guest("Åsa"), party.invitation, each.pk)
    board = device(gm, party, laptop=True)
    double_tap(control(board, "Approve"), LONG)
    all_sent(board)
    expect(control(board, "Approve")).to_be_visible()
    expect(board.get_by_role("alert").locator(".error")).to_have_count(0)
    assert sum(stored(each).owner != each.owner for each in claimed) == 1


def test_the_second_half_is_dropped_on_the_next_page_too(device, gm, party):
    Journey.objects.create(party=party, legs_json=[{"km": km} for km in (5, 6, 7)])
    page = device(gm, f"/parties/{party.pk}/journey/", laptop=True)
    page.route("**/js/main.js", lambda route: None)  # the next page shows before its modules load
    double_tap(control(page, "Remove").first, LONG)
    expect(control(page, "Remove")).to_have_count(2)
    page.wait_for_timeout(500)
    assert [leg["km"] for leg in Journey.objects.get().legs_json] == ["6", "7"]


def test_a_pages_form_is_sent_once_while_its_answer_is_awaited(device, gm, party):
    page, posts = device(gm, f"/parties/{party.pk}/journey/", laptop=True), []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    fill(page, Distance=5)
    line = HeldRequests(page)
    control(page, "Add the leg").evaluate(
        "button => { button.click(); setTimeout(() => button.click(), 600); }"
    )
    page.wait_for_timeout(1000)
    line.release()
    expect(control(page, "Remove")).to_have_count(1)
    assert len(posts) == 1
