"""A short fight in each system, with a player's phone and the GM's board both in WebKit."""

import pytest
from selenium.webdriver import ActionChains, Keys

from characters.models import Item
from tests.cast import stored, total

pytestmark = pytest.mark.webkit

STATUS = "#standing [role=status]"
DIALOG = "dialog:modal"


@pytest.fixture
def fight(server, as_gm, party, hero, orc):
    Item.objects.create(character=hero, name="Pack", load=20)
    as_gm.start_fight(party, hero, orc)


@pytest.fixture
def phone(device, fight, owner, hero):
    return device(owner, hero)


@pytest.fixture
def board(device, fight, gm, party):
    return device(gm, party, laptop=True)


def row_of(character):
    return f"#row-{character.pk}"


def held(device, place, stance):
    device.shows(f"{place} [aria-pressed=true]", stance)


def open_tab(phone, name):
    phone.press(name, ".tabs")
    phone.find(f"#{name.lower()} *")  # the pane itself has no box
    phone.shows(".tabs [aria-current=page]", name)


def end_round(board, phone, hero, following):
    board.press("End round")
    board.shows("#round", f"Round {following}")
    phone.shows("#heading", f"Round {following}")
    assert stored(hero).fight.round == following


def close_in_every_way(phone, opener):
    address = phone.driver.current_url
    for close in (
        lambda: phone.press_key(Keys.ESCAPE),
        lambda: phone.driver.execute_script("history.back()"),
        lambda: phone.press("Close", DIALOG),
    ):
        phone.click(phone.find(opener))
        phone.find(DIALOG)
        close()
        phone.hides(DIALOG)
        phone.has_focus_on(opener)
        assert phone.driver.current_url == address


def fill_in(phone, field, value):
    """Type in the open form, and wait for its preview to follow."""
    before = phone.find("#preview").text
    phone.find(f"{DIALOG} [name={field}]").send_keys(value)
    phone.until(lambda: phone.find("#preview").text != before, "a new preview")


def test_a_fight_in_columns(phone, board, hero, orc):
    phone.press("Attack")
    phone.shows(STATUS, "3 marks")
    phone.press("Dodge")
    phone.shows(STATUS, "7 marks")
    board.shows(row_of(hero), "7 marks")
    assert total(hero) == 7

    phone.press("Undo")
    phone.shows(STATUS, "3 marks")
    close_in_every_way(phone, "#open-spells")
    assert total(hero) == 3

    phone.press("Spell…")
    phone.press("Power 3", DIALOG)
    phone.hides(DIALOG)
    phone.shows(STATUS, "8 marks")
    assert total(hero) == 8

    board.press("Attack", row_of(orc))
    board.shows(row_of(orc), "1 mark")
    assert total(orc) == 1

    open_tab(phone, "Skills")
    end_round(board, phone, hero, following=2)
    phone.find("#skills *")  # a live update leaves the player in their pane

    open_tab(phone, "Play")
    phone.press("Spell…")
    phone.press("Higher power…", DIALOG)
    fill_in(phone, "power", "9")
    phone.shows("#preview", "11")
    assert total(hero) == 8
    phone.click(phone.find(f"{DIALOG} button.main"))
    phone.hides(DIALOG)
    phone.shows(STATUS, "19 marks")
    board.shows(row_of(hero), "19 marks")
    assert total(hero) == 19


@pytest.mark.parametrize("system", ["runequest"])
def test_a_fight_in_runequest(phone, board, hero, orc):
    phone.shows(STATUS, "6 points")  # from the pack
    phone.press("Resting")
    held(phone, "#actions", "Resting")
    phone.press("Undo")
    held(phone, "#actions", "Fighting")
    close_in_every_way(phone, "#open-menu")
    assert stored(hero).adventurer.state.stance == "strenuous"

    phone.press("Sprinting")
    held(board, row_of(hero), "Sprinting")
    board.press("At ease", row_of(orc))
    held(board, row_of(orc), "At ease")
    board.until(lambda: stored(orc).adventurer.state.stance == "light", "the stance to be stored")

    open_tab(phone, "Gear")
    end_round(board, phone, hero, following=2)
    phone.find("#gear *")  # a live update leaves the player in their pane
    phone.shows(STATUS, "9 points")
    assert total(hero) == 9

    board.press("End fight…")
    board.click(board.find(f"{DIALOG} button.main"))
    board.find("#road-scene")
    assert stored(hero).fight is None

    open_tab(phone, "Rest")
    phone.press("Rest…", "#rest")
    fill_in(phone, "hours", "8")
    phone.click(phone.find(f"{DIALOG} button.main"))
    phone.hides(DIALOG)
    phone.shows(STATUS, "6 points")
    assert total(hero) == 6


def test_a_double_tap_casts_nothing_and_a_march_after_back_counts(
    server, phone, board, party, hero
):
    opener = phone.find("#open-spells")
    ActionChains(phone.driver, duration=0).click(opener).pause(0.1).click().perform()
    phone.press("Power 1", DIALOG)
    phone.shows(STATUS, "3 marks")

    board.press("End fight…")
    board.click(board.find(f"{DIALOG} button.main"))
    board.find("#road-scene")
    board.open(f"{server.url}/parties/{party.pk}/march/")
    for is_last in (False, True):
        distance = board.find("[name$=km]")
        distance.clear()
        distance.send_keys("5")
        board.press("Set off")
        board.find("#road-scene")
        if not is_last:
            board.driver.back()
    assert hero.entries.filter(step_json__do="march").count() == 2
    board.open(server.url + party.get_absolute_url())


def test_a_script_error_is_noticed(phone):
    """The other tests rely on this. An unknown selector throws, here in the page's own handler."""
    phone.driver.execute_script("document.getElementById('open-menu').hash = '#1'")
    phone.find("#open-menu").click()
    [error] = phone.until(phone.take_errors, "an error")
    assert "SyntaxError" in error
