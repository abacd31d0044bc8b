"""Every change from a sheet or a board waits in one queue, until this site has answered it."""

import json
import re
import time
from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from characters.models import Item
from characters.services import npcs
from tests.browser.elsewhere import end_round
from tests.browser.network import HeldReply, HeldRequests, answer_as_a_stranger, lose_the_reply
from tests.browser.screens import (
    all_sent,
    control,
    fill,
    in_round,
    press,
    row,
    shows,
    tab,
    waiting,
)
from tests.cast import draft, play, stored, total


def go_offline(page):
    page.context.set_offline(True)
    expect(page.get_by_text("Not live")).to_be_visible()


def go_online(page):
    page.context.set_offline(False)
    all_sent(page)
    expect(page.get_by_text("Not live")).to_be_hidden()


@pytest.mark.parametrize("status", [200, 404])
def test_a_strangers_page_is_no_contact(device, server, gm, owner, hero, status):
    phone, loads = device(owner, hero), []
    phone.on("load", loads.append)
    phone.route("**/*", lambda route: answer_as_a_stranger(route, status))
    press(phone, "Dodge", "Attack")
    server.act(gm, hero, "heal", points=1)  # the socket still works, so the page fetches the news
    expect(phone.get_by_text("Not live")).to_be_visible()
    press(phone, "Why?")
    expect(phone.get_by_role("alert")).to_contain_text("No contact")
    expect(waiting(phone)).to_have_text("Borghild: Dodge, Attack")
    expect(phone).to_have_title("Borghild · Fatigue Sheet")
    shows(phone, 0, 0)

    phone.unroute("**/*")
    shows(phone, 4, 0)
    expect(phone.get_by_role("alert")).to_be_empty()
    assert loads == []


def test_a_notice_of_no_contact_goes_though_nothing_else_is_fetched(device, owner, hero):
    phone = device(owner, hero)
    phone.route("**/*", lambda route: route.abort())
    press(phone, "Why?")
    expect(phone.get_by_role("alert")).to_contain_text("No contact")
    phone.unroute("**/*")
    expect(phone.get_by_role("alert")).to_be_empty()


def test_offline_undo_removes_the_press_that_waits(device, owner, hero):
    phone = device(owner, hero)
    go_offline(phone)
    press(phone, "Attack", "Dodge")
    expect(control(phone, "Undo")).to_have_text("Undo Dodge")
    press(phone, "Undo")
    expect(waiting(phone)).to_have_text("Borghild: Attack")
    press(phone, "Undo")
    expect(phone.get_by_role("alert")).to_have_text("Undone: Attack")
    expect(control(phone, "Undo")).to_be_disabled()
    go_online(phone)
    assert not hero.entries.exists()


@pytest.mark.parametrize("mishap", [lose_the_reply, lambda route: route.abort()])
def test_undo_takes_back_a_press_that_may_have_been_saved(device, owner, hero, mishap):
    play(owner, hero, "act", action="attack")
    phone, line = device(owner, hero), [mishap]
    phone.route("**/steps/**", lambda route: line[-1](route))
    press(phone, "Dodge", "Undo")
    expect(waiting(phone)).to_have_text("Borghild: Dodge, Undo")
    line.append(lambda route: route.continue_())
    all_sent(phone)
    shows(phone, 1, 0)


def test_the_undo_of_a_refused_press_takes_back_nothing_else(device, owner, hero):
    pack = Item.objects.create(character=hero, name="Pack", load=1)
    play(owner, hero, "act", action="attack")
    phone = device(owner, f"/characters/{hero.pk}/gear/")
    line = HeldRequests(phone)
    press(phone, "Drop Pack", "Undo")
    pack.delete()
    line.release()
    expect(phone.get_by_role("alert")).to_contain_text("no such item")
    all_sent(phone)
    assert total(hero) == 1


def test_the_undo_of_a_press_that_is_not_logged_takes_back_nothing_else(device, gm, party, orc):
    play(gm, orc, "act", action="attack")
    board = device(gm, party, laptop=True)
    line = HeldRequests(board)
    press(board, "More for Orc", "Hide from the players", "Undo")
    expect(waiting(board)).to_have_text("Orc: Hide from the players · Undo")
    line.release()
    expect(board.get_by_role("alert")).to_contain_text("nothing was undone")
    assert (stored(orc).hidden, total(orc)) == (True, 1)


def test_two_undos_on_a_slow_line_take_back_two_steps(device, owner, hero):
    for action in ("attack", "dodge", "dodge"):
        play(owner, hero, "act", action=action)
    phone = device(owner, hero)
    line = HeldRequests(phone)
    press(phone, "Undo", "Undo")
    line.release()
    all_sent(phone)
    shows(phone, 1, 0)


def test_end_round_keeps_its_place_among_the_npcs_attacks(device, gm, party, as_gm):
    npcs.add(gm, party.pk, draft("Orc"), 6, hidden=False)
    orcs = list(party.characters.order_by("name"))
    as_gm.start_fight(party, *orcs)
    board = device(gm, party, laptop=True)
    line = HeldRequests(board)
    for orc in orcs:
        press(row(board, orc.name), "Attack")
    press(board, "End round", "End round")  # the second is impatience, and ends no other round
    expect(board.get_by_role("alert")).to_contain_text("already waiting")
    press(row(board, "Orc 1"), "Dodge")
    press(board, "End round")
    attacks = " · ".join(f"{orc.name}: Attack" for orc in orcs)
    expect(waiting(board)).to_have_text(f"{attacks} · End round · Orc 1: Dodge · End round")
    line.release()
    all_sent(board)
    in_round(board, 3)
    # An attack costs 1, a dodge 2, and the routine of a round with no action 2.
    assert [total(orc) for orc in orcs] == [3] * 6
    assert orcs[0].entries.get(step_json__action="dodge").fight_round == 2
    expect(board.get_by_role("alert")).to_be_empty()


def test_an_end_round_that_waited_does_not_end_the_next_round(
    device, server, gm, party, hero, as_gm
):
    as_gm.start_fight(party, hero)
    board = device(gm, party, laptop=True)
    go_offline(board)
    press(board, "End round")
    end_round(server, party, 1)
    go_online(board)
    expect(board.get_by_role("alert")).to_contain_text("no round was ended")
    in_round(board, 2)


def test_offline_taps_count_in_their_own_rounds_whatever_the_phones_clock_says(
    device, server, owner, party, hero, as_gm
):
    as_gm.start_fight(party, hero)
    play(owner, hero, "routine", actions=["attack", "parry"])
    phone = device(owner, hero)
    phone.add_init_script("{ const now = Date.now; Date.now = () => now() - 3_600_000; }")
    phone.reload()
    with phone.expect_response(phone.url):
        phone.evaluate("dispatchEvent(new Event('online'))")
    go_offline(phone)
    for number in (1, 2, 3):
        press(phone, "Attack", "Parry")
        end_round(server, party, number)
        time.sleep(1)  # the phone's estimate of the time is behind by up to one reply's journey
    go_online(phone)
    shows(phone, 6, 0)


@pytest.mark.parametrize("role", ["", "pack"])
def test_a_switch_moves_at_once_and_its_next_press_follows_it(device, owner, hero, role):
    pack = Item.objects.create(character=hero, name="Pack", load=1, role=role)
    Item.objects.create(character=hero, name="Rope", load=1, inside=pack)
    phone = device(owner, hero)
    line, switch = HeldRequests(phone), phone.locator("[aria-pressed]", has_text="Magic defence")
    for shown in ("true", "false", "true"):
        press(phone, "Spell…", "Magic defence")
        expect(switch).to_have_attribute("aria-pressed", shown)
    press(phone, "Drop pack")
    tab(phone, "Gear").click()
    press(phone, "Pick up Pack", "Drop Pack", "Undo")
    expect(control(phone, "Drop Pack")).to_be_visible()
    line.release()
    all_sent(phone)
    steps = [entry.step_json for entry in hero.entries.order_by("sequence")]
    assert [step.get("up", step["do"]) for step in steps] == [True, False, True, "drop", "pick_up"]
    expect(switch).to_have_attribute("aria-pressed", "true")
    expect(control(phone, "Drop Pack")).to_be_visible()


@pytest.mark.parametrize("system", ["runequest"])
def test_the_boards_switches_outlast_an_update_and_go_back_when_discarded(
    device, server, gm, party, hero, orc, as_gm
):
    as_gm.start_fight(party, hero, orc)
    board = device(gm, party, laptop=True)
    board.route(re.compile("/steps/|/fight/down/"), lambda route: route.abort())
    press(row(board, "Borghild"), "Sprinting")
    press(row(board, "Orc"), "Down")
    end_round(server, party, 1)
    in_round(board, 2)
    chosen = row(board, "Borghild").get_by_role("button", pressed=True)
    expect(chosen).to_contain_text("Sprinting")
    expect(control(row(board, "Orc"), "Up again")).to_be_visible()
    expect(control(board, "Undo")).to_have_text("Undo Down, Orc")

    press(board, "Discard")
    expect(board.get_by_role("alert")).to_contain_text("“Sprinting” is not sent again, but may")
    expect(chosen).to_contain_text("Fighting")
    expect(control(row(board, "Orc"), "Up again")).to_be_visible()  # one press at a time
    board.get_by_role("alert").click()
    press(board, "Discard")
    expect(control(row(board, "Orc"), "Down")).to_be_visible()


def test_a_press_shows_on_its_button_until_it_is_answered(device, owner, hero):
    phone = device(owner, hero)
    line, dodge = HeldRequests(phone), control(phone, "Dodge")
    press(phone, "Dodge")
    expect(dodge).not_to_have_css("box-shadow", "none")
    line.release()
    shows(phone, 2, 0)
    expect(dodge).to_have_css("box-shadow", "none")


def test_a_long_list_opens_when_it_is_tapped(device, owner, hero):
    phone = device(owner, hero)
    go_offline(phone)
    press(phone, *["Attack", "Parry", "Dodge"] * 3)
    box, is_cut = waiting(phone).locator(".."), "box => box.scrollHeight > box.clientHeight"
    expect(box).to_be_visible()
    discard = control(phone, "Discard").bounding_box()
    assert box.evaluate(is_cut)
    box.click()
    assert (box.evaluate(is_cut), control(phone, "Discard").bounding_box()) == (False, discard)


def test_two_tabs_send_a_form_once(device, owner, hero):
    first = device(owner, f"/characters/{hero.pk}/rest/")
    first.route(
        "**/steps/heal/?*",
        lambda route: route.abort() if route.request.method == "POST" else route.continue_(),
    )
    press(first, "Heal…")
    fill(first, Hit_points=15)
    press(first, "Record healing")
    first.context.new_page().goto(hero.get_absolute_url())
    expect(first.get_by_role("dialog")).to_be_hidden()
    shows(first, 15, -1)


def test_a_press_that_the_server_fails_on_is_discarded_alone(device, owner, hero):
    def fail_on_a_dodge(route):
        if "dodge" not in route.request.post_data:
            return route.continue_()
        return route.fulfill(status=500, headers={"Fatigue-Sheet": str(int(time.time() * 1000))})

    phone = device(owner, hero)
    phone.route("**/steps/**", fail_on_a_dodge)
    press(phone, "Dodge", "Attack")
    expect(phone.get_by_text("The server has a fault.")).to_be_visible()
    press(phone, "Discard")
    shows(phone, 1, 0)
    all_sent(phone)


def test_a_dialogs_form_waits_its_turn_and_counts_once(device, owner, hero):
    phone = device(owner, f"/characters/{hero.pk}/rest/")
    press(phone, "Heal…")
    go_offline(phone)
    dialog = phone.get_by_role("dialog")
    fill(phone, Hit_points=15)
    press(dialog, "Record healing")
    phone.keyboard.type("7\n")  # the form takes nothing more, since that would be lost
    expect(phone.get_by_label("Hit points")).to_have_value("15")
    expect(dialog.get_by_role("alert")).to_contain_text("is sent when contact returns")
    phone.route("**/steps/heal/?*", lose_the_reply, times=1)
    go_online(phone)
    expect(dialog).to_be_hidden()
    shows(phone, 15, -1)


def test_a_form_that_is_refused_after_it_was_closed_comes_back(device, owner, hero):
    phone = device(owner, f"/characters/{hero.pk}/gear/")
    line = HeldRequests(phone)
    press(phone, "Add an item")
    fill(phone, Name="Torch", Load="a bit")
    press(phone.get_by_role("dialog"), "Add", "Close")
    press(phone, "Add an item")
    fill(phone, Name="Rope")
    line.release()
    all_sent(phone)
    expect(phone.get_by_label("Name")).to_have_value("Rope")
    press(phone, "Close")
    expect(phone.get_by_text("“a bit” is not a number")).to_be_visible()
    fill(phone, Load=1)
    press(phone.get_by_role("dialog"), "Add")
    expect(phone.get_by_text("Torch is added")).to_be_visible()


def test_a_form_that_is_saved_after_it_was_closed_stays_closed(device, owner, hero):
    phone = device(owner, f"/characters/{hero.pk}/gear/")
    press(phone, "Add an item")
    fill(phone, Name="Torch", Load=1)
    reply = HeldReply(phone, "**/gear/new/?*")
    press(phone.get_by_role("dialog"), "Add", "Close")
    reply.wait()
    reply.release()
    expect(control(phone, "Torch")).to_be_visible()
    expect(phone.get_by_role("dialog")).to_be_hidden()


def test_a_form_that_leaves_the_page_does_not_overtake_the_queue(device, owner, hero):
    phone, sent = device(owner, hero), []
    phone.route("**/steps/**", lambda route: route.abort())
    phone.on("request", lambda request: sent.append(request.url))
    press(phone, "Dodge", "Menu", "Make a copy")
    phone.wait_for_timeout(500)
    assert [url for url in sent if "/copy/" in url] == []
    phone.unroute("**/steps/**")
    expect(phone.get_by_role("alert")).to_contain_text("This is the copy")
    assert total(hero) == 2


def test_a_tap_that_the_first_release_left_waiting_is_sent_as_it_was(device, owner, hero):
    phone, values = device(owner, hero), {"key": "1-2-3-4", "tap": "1", "action": "dodge"}
    url = f"/characters/{hero.pk}/steps/act/"
    tap = json.dumps({"place": 1, "url": url, "label": "Dodge", "values": values})
    phone.evaluate("item => localStorage.setItem(...item)", [f"tap:{owner.pk}:1-2-3-4", tap])
    with phone.expect_request(f"**{url}") as request:
        phone.reload()
    shows(phone, 2, 0)
    all_sent(phone)
    assert parse_qs(request.value.post_data).keys() == {*values, "csrfmiddlewaretoken"}


def test_a_press_that_finds_the_server_busy_says_so_and_is_sent_again(device, owner, hero):
    def busy(route):
        route.fulfill(status=503, headers={"Fatigue-Sheet": str(int(time.time() * 1000))})

    phone = device(owner, hero)
    phone.route("**/steps/**", busy)
    press(phone, "Attack")
    expect(phone.get_by_text("The server is busy")).to_be_visible()
    expect(phone.get_by_text("The server has a fault.")).to_be_hidden()
    phone.unroute("**/steps/**")
    shows(phone, 1, 0)
    expect(phone.get_by_text("The server is busy")).to_be_hidden()
