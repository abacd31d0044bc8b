"""How replies land on a page that is in use."""

import pytest
from playwright.sync_api import expect

from characters.models import Item, Journey, Skill
from tests.browser.elsewhere import end_round, post
from tests.browser.network import HeldReply
from tests.browser.screens import (
    all_sent,
    control,
    fill,
    in_round,
    pane,
    press,
    row,
    shows,
    tab,
)
from tests.cast import play, stored, total
from tests.rules.playing import CHARACTERISTICS


def record_statuses(page):
    """Gives a function that returns every total that the sheet has shown since."""
    page.get_by_role("status").evaluate(
        """status => {
            window.shown = [];
            const note = () => shown.push(Number(status.textContent.match(/(\\d+) mark/)[1]));
            const changes = { subtree: true, childList: true, characterData: true };
            new MutationObserver(note).observe(status, changes);
        }"""
    )
    return lambda: page.evaluate("shown")


def test_an_update_keeps_focus_open_folds_and_half_typed_text(device, server, owner, gm, hero):
    Item.objects.create(character=hero, name="Pack", load=1)
    Skill.objects.create(character=hero, details_json={"name": "Axe", "value": 15})
    page = device(owner, hero, laptop=True)
    pane(page, "Skills").get_by_text("base 15").click()
    pane(page, "Gear").get_by_text("Why?").click()
    press(page, "Pack", "Edit…")
    fill(page, Name="Back")
    server.act(gm, hero, "heal", points=15)
    shows(page, 15, -1)
    page.keyboard.type("pack\n")
    expect(control(page, "Backpack")).to_be_focused()
    expect(page.get_by_text("Up to 1 × STY 12")).to_be_visible()
    expect(control(page, "Edit Axe")).to_be_visible()
    assert stored(hero).items.get().name == "Backpack"


def test_an_open_forecast_follows_the_players_and_keeps_what_is_typed(
    device, server, gm, party, hero
):
    Journey.objects.create(party=party, legs_json=[{"km": 5}])
    page = device(gm, f"/parties/{party.pk}/journey/")
    fill(page, Distance=12)
    page.get_by_label("Ground").select_option("Path")
    ground = page.get_by_label("Ground").input_value()
    page.get_by_label("Landscape").focus()
    server.act(hero.owner, hero, "heal", points=30)
    expect(page.get_by_role("cell")).to_contain_text("−2")
    expect(page.get_by_label("Distance")).to_have_value("12")
    expect(page.get_by_label("Ground")).to_have_value(ground)
    expect(page.get_by_label("Landscape")).to_be_focused()


@pytest.mark.parametrize("first", ["older", "newer"])
def test_two_replies_under_way_end_right_in_either_order(device, server, gm, party, hero, first):
    phone, board = device(gm, hero), device(gm, party, laptop=True)
    post(server, gm, f"/parties/{party.pk}/fight/", characters=[hero.pk])
    in_round(phone, 1)
    in_round(board, 1)
    shown = record_statuses(phone)

    def cross(page, place, action):
        """The news of someone else's Parry, and the answer to a tap that came after it."""
        older, newer = HeldReply(page, page.url), HeldReply(page, "**/steps/**")
        server.act(hero.owner, hero, "act", action="parry")
        older.wait()
        press(place, action)
        newer.wait()
        for reply in (older, newer) if first == "older" else (newer, older):
            reply.release()

    cross(phone, phone, "Dodge")
    shows(phone, 3, 0)
    expect(row(board, "Borghild")).to_contain_text("3 marks")
    cross(board, row(board, "Borghild"), "Attack")
    expect(row(board, "Borghild")).to_contain_text("5 marks")
    lines = pane(board, "Party log").get_by_role("listitem").filter(has_text="cost")
    expect(lines).to_contain_text(["Attack", "Parry", "Dodge", "Parry"])
    expect(lines).to_have_count(4)
    shows(phone, 5, 0)
    assert shown() == sorted(shown())


def test_a_reply_lands_when_its_dialog_has_been_closed(device, owner, hero):
    phone = device(owner, f"/characters/{hero.pk}/rest/")
    press(phone, "Heal…")
    fill(phone, Hit_points=15)
    reply = HeldReply(phone, "**/steps/heal/?*")
    phone.keyboard.press("Enter")
    reply.wait()
    press(phone, "Close")
    phone.route(phone.url, lambda route: route.abort())  # no poll can bring the news instead
    reply.release()
    shows(phone, 15, -1)


def test_a_refusal_lands_when_its_button_is_gone(device, server, gm, party, hero, as_gm):
    as_gm.start_fight(party, hero)
    board, held = device(gm, party, laptop=True), []
    poll = HeldReply(board, board.url)
    post(server, gm, f"/parties/{party.pk}/fight/end/")
    poll.wait()
    board.route("**/fight/round/", lambda route: held.append(route))
    with board.expect_request("**/fight/round/"):
        press(board, "End round")
    poll.release()
    expect(control(board, "End round")).to_have_count(0)
    held[0].continue_()
    expect(board.get_by_role("alert")).to_contain_text("fight")


def test_a_preview_for_a_form_that_has_been_closed_leaves_the_page_alone(device, owner, hero):
    phone = device(owner, f"/characters/{hero.pk}/rest/")
    press(phone, "March…")
    reply = HeldReply(phone, "**/preview/*")
    fill(phone, Distance=5)
    reply.wait()
    press(phone, "Close")
    with phone.expect_response("**/preview/*"):
        reply.release()
    expect(phone.get_by_role("dialog")).to_have_count(0)
    tab(phone, "Play").click()
    press(phone, "Attack")
    shows(phone, 1, 0)


def test_a_tap_left_waiting_on_another_sheet_leaves_this_one_alone(device, gm, hero, orc):
    page = device(gm, orc)
    page.route("**/steps/**", lambda route: route.abort())
    press(page, "Dodge")
    page.goto(hero.get_absolute_url())
    expect(page.get_by_text("Waiting to be sent")).to_contain_text("Dodge")
    shown = record_statuses(page)
    page.unroute("**/steps/**")
    all_sent(page)
    expect(page).to_have_title("Borghild · Fatigue Sheet")
    press(page, "Attack")
    shows(page, 1, 0)
    assert (set(shown()), total(orc)) == ({1}, 2)


def test_a_tabs_title_follows_a_rename(device, server, owner, gm, party, hero):
    phone, board = device(owner, hero), device(gm, party)
    scores = {f"columns-{name}": score for name, score in CHARACTERISTICS["columns"].items()}
    scores |= {"columns-people": "human"}
    post(server, owner, f"/characters/{hero.pk}/edit/", name="Åsa & <Co>", **scores)
    expect(phone).to_have_title("Åsa & <Co> · Fatigue Sheet")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Åsa & <Co>")
    post(server, gm, f"/parties/{party.pk}/settings/", name="The Wardens")
    expect(board).to_have_title("The Wardens · Fatigue Sheet")


def test_a_closed_fold_of_the_log_loads_when_opened_and_its_why_works(
    device, server, gm, party, hero, as_gm
):
    as_gm.start_fight(party, hero)
    Item.objects.create(character=hero, name="Anvil", load=13)  # gives the price some arithmetic
    play(hero.owner, hero, "cast", power=3)
    for number in (1, 2):
        end_round(server, party, number)
    board = device(gm, party, laptop=True)
    log = pane(board, "Party log")
    spell = log.get_by_role("listitem", include_hidden=True).filter(has_text="cost 4")
    expect(spell).to_have_count(0)
    log.get_by_text("Round 1", exact=True).click()
    expect(spell).to_be_visible()

    server.act(hero.owner, hero, "act", action="dodge")
    press(row(board, "Borghild"), "Down")
    expect(control(board, "Up again")).to_be_visible()
    press(spell, "Why?")
    expect(board.get_by_role("dialog")).to_contain_text("cost 4")
    press(board, "Close")
    expect(spell).to_be_visible()
