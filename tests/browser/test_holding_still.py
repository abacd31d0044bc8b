"""Nothing moves or hides under a finger."""

import pytest
from playwright.sync_api import expect

from characters.models import Item, User
from rules.systems import SYSTEMS
from tests.browser import layout
from tests.browser.elsewhere import end_round, knock_down, post
from tests.browser.screens import all_sent, control, in_round, press, row, shows
from tests.cast import join

TAP = {"columns": "Dodge", "runequest": "Sprinting"}


class Buttons:
    """The buttons that a page has now. Others may come and go, but never over these."""

    def __init__(self, page, *, but=()):
        self.page = page
        self.places = {name: box for name, box in layout.boxes(page).items() if name not in but}
        assert "Undo" in self.places

    def hold_still(self):
        now = layout.boxes(self.page)
        assert {name: now.get(name) for name in self.places} == self.places
        assert [name for name in layout.covered(self.page) if name in self.places] == []


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("laptop", [True, False], ids=["laptop", "phone"])
def test_the_board_through_a_claim_and_a_lost_connection(
    device, server, gm, outsider, party, hero, orc, as_gm, system, laptop
):
    ragna = join(User.objects.create_guest("Åsa"), party, "Ragna")
    as_gm.start_fight(party, hero, ragna, orc)
    board = device(gm, party, laptop=laptop)
    buttons = Buttons(board)

    server.act(hero.owner, hero, "adjust", short=1000)
    expect(row(board, "Borghild")).to_contain_text("exhausted")
    buttons.hold_still()

    post(server, outsider, f"/join/{party.invitation}/", claim=ragna.pk)
    expect(control(board, "Approve")).to_be_visible()
    buttons.hold_still()
    # A phone's line has room for one thing at a time, and a notice comes before a claim.
    answers = {name: layout.boxes(board)[name] for name in ("Approve", "Decline")}
    if laptop:
        buttons.places |= answers

    board.context.set_offline(True)
    expect(board.get_by_text("Not live")).to_be_visible()
    buttons.hold_still()
    press(row(board, "Ragna"), TAP[system])
    expect(board.get_by_text("Waiting to be sent")).to_be_visible()
    buttons.hold_still()
    assert layout.boxes(board)["Discard"]["right"] < answers["Approve"]["left"]
    press(board, "Fighters…")
    expect(board.get_by_role("alert")).to_contain_text("No contact")
    buttons.hold_still()

    press(board, "End round")
    end_round(server, party, 1)
    board.context.set_offline(False)
    expect(board.get_by_role("alert")).to_contain_text("no round was ended")
    in_round(board, 2)
    buttons.hold_still()

    board.context.set_offline(True)
    press(row(board, "Ragna"), "Down")
    press(board, "Discard")
    board.context.set_offline(False)
    expect(board.get_by_text("Not live")).to_be_hidden()
    buttons.hold_still()

    for name in answers:
        buttons.places.pop(name, None)
    press(board, "Approve")
    expect(control(board, "Approve")).to_be_hidden()
    buttons.hold_still()


@pytest.mark.parametrize("laptop", [True, False], ids=["laptop", "phone"])
def test_the_board_through_a_refusal(device, server, gm, party, hero, orc, as_gm, laptop):
    as_gm.start_fight(party, hero, orc)
    board = device(gm, party, laptop=laptop)
    buttons = Buttons(board)

    def another_gm_screen_is_first(route):
        end_round(server, party, 1)
        route.continue_()

    board.route("**/fight/round/", another_gm_screen_is_first)
    press(board, "End round")
    expect(board.get_by_role("alert")).to_contain_text("no round was ended")
    in_round(board, 2)
    buttons.hold_still()


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_sheet_through_a_lost_connection(device, server, owner, party, hero, as_gm, system):
    pack = Item.objects.create(character=hero, name="Pack", load=1)
    spare = Item.objects.create(character=hero, name="Sack", load=1)
    Item.objects.create(character=hero, name="Anvil", load=30, inside=pack)
    Item.objects.create(character=hero, name="Rope", load=1, inside=spare)
    as_gm.start_fight(party, hero)
    phone = device(owner, hero)
    buttons = Buttons(phone)

    press(phone, TAP[system])
    all_sent(phone)
    buttons.hold_still()

    phone.context.set_offline(True)
    expect(phone.get_by_text("Not live")).to_be_visible()
    buttons.hold_still()
    press(phone, *[TAP[system]] * 5)
    expect(phone.get_by_text("Waiting to be sent")).to_be_visible()
    buttons.hold_still()

    end_round(server, party, 1)
    phone.context.set_offline(False)
    all_sent(phone)
    expect(phone.get_by_role("alert")).to_contain_text("counts in round 1")
    buttons.hold_still()

    phone.context.set_offline(True)
    press(phone, "Drop pack")
    post(server, owner, f"/characters/{hero.pk}/gear/{pack.pk}/delete/")
    phone.context.set_offline(False)
    expect(phone.get_by_role("alert")).to_contain_text("no such item")
    buttons.hold_still()


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_sheet_through_huge_figures_and_a_long_name(device, server, owner, hero):
    phone = device(owner, hero)
    buttons = Buttons(phone)
    expect(control(phone, "Undo")).to_be_disabled()
    item = Item.objects.create(character=hero, name="A very long name " * 5, load=999)
    server.act(owner, hero, "adjust", short=1000)
    server.act(owner, hero, "pick_up", item=item.pk)
    expect(control(phone, "Undo")).to_contain_text("A very long name")
    buttons.hold_still()


def test_the_sheet_when_it_is_archived_and_restored(device, owner, hero):
    phone = device(owner, hero)
    press(phone, "Attack")
    shows(phone, 1, 0)
    buttons = Buttons(phone, but=["Rounds…"])  # it gives its place in the line to Restore
    press(phone, "Menu", "Archive")
    expect(phone.get_by_text("This character is archived.")).to_be_visible()
    buttons.hold_still()
    press(phone, "Restore")
    expect(control(phone, "Rounds…")).to_be_visible()
    buttons.hold_still()


@pytest.mark.parametrize("system", SYSTEMS)
def test_buttons_stand_in_the_same_columns_whether_fighting_down_or_not_fighting(
    device, server, gm, party, hero, friend, orc, as_gm
):
    as_gm.start_fight(party, hero, orc)
    knock_down(server, party, orc)
    for laptop in (True, False):
        boxes = layout.boxes(device(gm, party, laptop=laptop))
        column = {name: (round(box["left"]), round(box["right"])) for name, box in boxes.items()}
        menus = {column[f"{name}: More for {name}"] for name in ("Borghild", "Corvin", "Orc")}
        assert len(menus) == 1
        assert column["Orc: Up again"] == column["Borghild: Down"]
        assert [name for name in column if name.startswith("Corvin")] == ["Corvin: More for Corvin"]
