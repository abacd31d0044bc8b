"""A whole table, on an origin that is not localhost, where phones have no secure context."""

import json
import re
import signal
from random import Random

import pytest
from playwright.sync_api import expect

from characters.models import Item, User
from characters.services import characters
from rules.scenario import replay
from rules.systems import SYSTEMS
from tests.browser.screens import (
    all_sent,
    control,
    deliberately,
    fill,
    in_round,
    press,
    row,
    shortcut,
    shows,
    submit,
    tab,
)
from tests.cast import PASSWORD, draft, join, play, total
from tests.rules.playing import CHARACTERISTICS, do, scenario
from tests.server import MANAGE, TABLE_HOST, Server

LOAD = 20
# The buttons that players choose among, with the steps that they stand for. Resting is left out,
# since its dice are the site's own.
BUTTONS = {
    "columns": {
        ("Attack",): do("act", action="attack"),
        ("Parry",): do("act", action="parry"),
        ("Dodge",): do("act", action="dodge"),
        ("More…", "Sit out"): do("idle"),
    },
    "runequest": {
        ("Fighting",): do("stance", stance="strenuous"),
        ("Sprinting",): do("stance", stance="sprint"),
        ("At ease",): do("stance", stance="light"),
    },
}
JOINING = {"columns": [], "runequest": [do("stance", stance="strenuous")]}


@pytest.fixture
def table(transactional_db):
    with Server(env={"FATIGUE_ADDRESSES": TABLE_HOST}) as server:
        server.lan = {"base_url": f"http://{TABLE_HOST}:{server.port}"}
        yield server


@pytest.mark.parametrize("system", SYSTEMS)
def test_twenty_rounds_through_bad_wifi_and_a_restart(device, table, system, party, gm, hero):
    Item.objects.create(character=hero, name="Pack", load=LOAD)
    characters.prepare(gm, party.pk, draft("Ragna", system, load=LOAD))
    board = device(gm, party, laptop=True, base_url=table.url)
    press(board, "Invite")
    link = board.get_by_label("Invitation link").input_value()
    press(board, "Close")

    phones = {"Borghild": device(hero.owner, hero, **table.lan)}
    for name in ("Ragna", "Pim"):
        phones[name] = device(None, link, **table.lan)
        fill(phones[name], Your_name=f"{name}'s player")
    press(phones["Ragna"], "Play Ragna")
    press(phones["Pim"], "Make a new character")
    scores = {name.upper(): value for name, value in CHARACTERISTICS[system].items()}
    fill(phones["Pim"], Name="Pim", Total_load=LOAD, **scores)
    press(phones["Pim"], "Make character")
    assert not phones["Pim"].evaluate("isSecureContext")

    expect(row(board, "Pim")).to_be_visible()
    press(board, "Fight…")
    submit(board, "Start")
    steps = {name: list(JOINING[system]) for name in phones}
    choose = Random(3).choice

    def tap(name):
        buttons = choose(list(BUTTONS[system]))
        press(phones[name], *buttons)
        steps[name].append(BUTTONS[system][buttons])

    for number in range(1, 21):
        for name, phone in phones.items():
            if not (name == "Ragna" and number in (6, 7)):
                in_round(phone, number)
        if number == 5:
            phones["Ragna"].context.set_offline(True)
        if number == 7:
            for _ in range(5):
                tap("Ragna")
            expect(phones["Ragna"].get_by_text("Not live")).to_be_visible()
            expect(phones["Ragna"].get_by_text("Waiting to be sent")).to_be_visible()
            phones["Ragna"].context.set_offline(False)
            in_round(phones["Ragna"], 7)  # the taps count in this round, though it showed round 5
        if number == 9:
            tab(phones["Pim"], "Gear").click()
            press(phones["Pim"], "Add an item")
            fill(phones["Pim"], Name="Fea")
        if number == 12:
            phones["Pim"].keyboard.type("ther")
            fill(phones["Pim"], Load=0)
            phones["Pim"].keyboard.press("Enter")
            expect(control(phones["Pim"], "Feather")).to_be_visible()
            press(phones["Pim"], "Close")  # the form stays open for the next item
            tab(phones["Pim"], "Play").click()
        if number == 15:
            table.kill()
            tap("Borghild")
            table.start()
        for name in phones:
            if (name, number // 3) != ("Pim", 3) and (name, number) not in (
                ("Ragna", 5),
                ("Ragna", 6),
            ):
                tap(name)
                all_sent(phones[name])
        press(board, "End round")
        in_round(board, number + 1)
        for each in steps.values():
            each.append(do("end_round"))

    for name, phone in phones.items():
        file = json.dumps(scenario(system, *steps[name], load=LOAD)).encode()
        expected = replay(file, Random())
        assert expected["short"] > 0
        shows(phone, expected["total"], expected["penalty"])
        expect(row(board, name).get_by_role("cell").nth(1)).to_contain_text(f"{expected['total']} ")
        expect(control(row(board, name), f"−{-expected['penalty']}")).to_be_visible()
        expect(phone.get_by_text("Not live")).to_be_hidden()


def test_eight_tabs_stay_live_and_ctrl_c_stops_the_server(device, table, owner, hero):
    first = device(owner, hero, **table.lan)
    tabs = [first]
    for _ in range(7):
        tabs.append(first.context.new_page())
        with tabs[-1].expect_websocket():
            tabs[-1].goto(hero.get_absolute_url())
    press(first, "Dodge")
    for each in tabs:
        shows(each, 2, 0)
    table.process.send_signal(signal.SIGINT)
    assert table.process.wait(30) == 0
    expect(first.get_by_text("Not live")).to_be_visible()


def test_waiting_taps_survive_a_reload_and_an_expired_sign_in(device, owner, hero):
    phone = device(owner, hero)
    phone.route("**/steps/**", lambda route: route.abort())
    press(phone, "Attack", "Dodge")
    phone.reload()
    expect(phone.locator("#waiting")).to_contain_text("Attack, Dodge")
    phone.context.clear_cookies(name=re.compile("sessionid$"))
    phone.unroute("**/steps/**")
    expect(phone.get_by_role("heading", name="Sign in")).to_be_visible()
    fill(phone, Name="Olle", Password=PASSWORD)
    phone.keyboard.press("Enter")
    shows(phone, 3, 0)


def test_a_tap_whose_answer_is_lost_counts_once(device, owner, hero):
    phone = device(owner, hero)
    phone.route("**/steps/**", lambda route: (route.fetch(), route.abort()), times=1)
    press(phone, "Dodge", "Attack")
    shows(phone, 3, 0)
    assert hero.entries.count() == 2


def test_a_refused_tap_is_shown_and_leaves_the_queue(device, owner, hero):
    pack = Item.objects.create(character=hero, name="Pack", load=1)
    phone = device(owner, hero)
    phone.context.set_offline(True)
    tab(phone, "Gear").click()
    press(phone, "Drop Pack")
    tab(phone, "Play").click()
    press(phone, "Attack")
    pack.delete()
    phone.context.set_offline(False)
    shows(phone, 1, 0)
    expect(phone.get_by_role("alert")).to_contain_text("no such item")


def test_a_page_polls_where_there_are_no_sockets(device, transactional_db, owner, gm, hero):
    with Server(*MANAGE, "runserver", "--noreload") as plain:
        phone = device(owner, hero, base_url=plain.url)
        play(gm, hero, "heal", points=15)
        shows(phone, 15, -1)


def test_twelve_rounds_against_six_npcs_take_twelve_taps(device, gm, party, hero):
    board = device(gm, party, laptop=True)
    press(board, "Add NPCs")
    submit(board, "Add", Name="Orc", How_many=6)
    press(board, "Fight…")
    submit(board, "Start")
    for number in range(2, 14):
        shortcut(board, "Control+Enter", "End round")
        in_round(board, number)
    assert [total(orc) for orc in party.characters.filter(npc=True)] == [24] * 6

    deliberately(control(board, "End round")).click(click_count=2, delay=150)
    press(row(board, "Orc 1"), "Down")
    expect(control(row(board, "Orc 1"), "Up again")).to_be_visible()
    in_round(board, 14)
    all_sent(board)
    board.keyboard.press("Control+z")
    all_sent(board)
    expect(control(row(board, "Orc 1"), "Down")).to_be_visible()


def test_a_guest_on_a_new_phone_gets_the_sheet_when_the_gm_approves(device, gm, party):
    join(User.objects.create_guest("Åsa"), party, "Ragna")
    board, phone = device(gm, party, laptop=True), device(None, f"/join/{party.invitation}/")
    fill(phone, Your_name="Åsa")
    press(phone, "This is mine")
    press(board, "Approve")
    shows(phone, 0, 0)
