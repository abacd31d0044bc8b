"""An open screen says what it shows, and the reply holds only what has changed since."""

import pytest

from characters.models import Item
from characters.services import characters, parties, skills
from rules.reasons import Reason
from tests.cast import HTMX, play, stored, total
from tests.characters.open_screens import OpenScreen, PhoneSheet, ids_of_parts
from tests.pages import Page

STAMPED = {"heading", "actions", "pickers", "menus", "skills", "gear", "rest", "log"}


@pytest.fixture
def phone(hero, as_owner):
    Item.objects.create(character=hero, name="Anvil", load=13)
    return PhoneSheet(as_owner, hero)


@pytest.fixture
def board(party, hero, friend, orc, as_gm):
    as_gm.start_fight(party, hero, friend, orc)
    return OpenScreen(as_gm, party.get_absolute_url())


def names_in_rows(reply):
    return [name.text for name in reply.select("tr th[scope=row] a")]


class TestSheet:
    def test_a_plain_taps_reply_holds_no_pane(self, phone):
        reply = phone.press("Attack")
        assert Reason("columns.amount", total=2) in reply.status
        assert ids_of_parts(reply) & STAMPED == set()

    def test_a_laptop_also_gets_the_two_panes_that_follow_every_step(self, hero, as_owner):
        reply = OpenScreen(as_owner, hero.get_absolute_url()).press("Attack")
        assert ids_of_parts(reply) & STAMPED == {"rest", "log"}

    def test_a_new_penalty_brings_the_skills_though_they_are_out_of_sight(self, phone, hero, owner):
        skills.save_skill(owner, hero.pk, None, hero.system.skill(name="Axe", value=15))
        phone.poll()
        play(owner, hero, "adjust", short=15)
        assert ids_of_parts(phone.poll()) & STAMPED == {"skills"}
        assert "14" in phone.now.select("#skills")[0].numbers

    def test_a_pane_that_was_left_out_comes_when_it_is_opened_and_only_once(self, phone):
        phone.press("Attack")
        assert phone.show("log").lines(Reason("action.attack"))
        assert phone.poll().response.status_code == 204

    def test_the_reply_names_its_screen_and_version(self, phone, hero):
        screen = phone.press("Attack").response["Screen"]
        assert screen == f"sheet-{hero.pk}-en {stored(hero).version}"

    def test_the_title_follows_a_rename(self, phone, hero, owner):
        characters.edit(owner, hero.pk, "Borg", hero.adventurer.characteristics)
        phone.poll()
        assert [each.text for each in phone.now.select("head title, h1")] == [
            "Borg · Fatigue Sheet",
            "Borg",
        ]


class TestBoard:
    def test_one_tap_brings_one_row_and_one_line(self, board, hero, owner):
        play(owner, hero, "act", action="attack")
        reply = board.poll()
        assert names_in_rows(reply) == ["Borghild"]
        [line] = reply.select("li")
        assert ("Borghild" in line, Reason("action.attack") in line) == (True, True)
        assert not ids_of_parts(reply) & {"bar", "members", "party-log", "menus"}

    def test_a_row_that_loses_the_worst_off_mark_comes_too(self, board, hero, friend, gm):
        play(gm, friend, "adjust", short=15)
        board.poll()
        play(gm, hero, "adjust", short=30)
        reply = board.poll()
        assert names_in_rows(reply) == ["Borghild", "Corvin"]
        assert ["Worst off" in reply.row(name) for name in ("Borghild", "Corvin")] == [True, False]

    @pytest.mark.parametrize("taps", [24, 25, 30])
    def test_a_board_that_has_missed_many_taps_catches_up(self, board, hero, owner, taps):
        for _ in range(taps):
            play(owner, hero, "act", action="attack")
        board.check()
        assert Reason("columns.amount", total=taps) in board.now.row("Borghild")

    def test_one_that_is_up_to_date_gets_no_content(self, board):
        assert board.poll().response.status_code == 204

    def test_the_title_follows_a_rename(self, board, party, gm):
        parties.rename(gm, party.pk, "Wardens")
        board.poll()
        assert board.now.select("head title")[0].text == "Wardens · Fatigue Sheet"

    def test_a_player_who_sends_the_boards_header_gets_no_board(
        self, board, party, hero, friend, gm, as_owner
    ):
        play(gm, friend, "cast", power=7)
        tap = f"/characters/{hero.pk}/steps/breather/?on=board"
        replies = {
            "roster": as_owner.get(party.get_absolute_url(), headers=board.headers),
            "sheet": as_owner.post(tap, {"tap": 1}, headers=board.headers),
        }
        for screen, reply in replies.items():
            assert reply["Screen"].startswith(f"{screen}-")
            assert (Page(reply).select("tr"), Reason("step.cast") in Page(reply)) == ([], False)

    def test_a_gm_who_has_handed_the_party_over_gets_no_more(self, board, party, gm, owner, as_gm):
        parties.hand_over(gm, party.pk, owner.pk)
        assert as_gm.get(party.get_absolute_url(), headers=board.headers).status_code == 404


@pytest.mark.parametrize(
    "header",
    [
        "",
        "nonsense",
        "{name}",
        "{name} -1",
        "{name} ²",
        "{name} " + "9" * 30,
        "{name} {version} heading",
        "{name} {version}  :",
        "{other} {version}",
        "{in_swedish} {version}",
    ],
)
def test_a_header_that_is_malformed_or_for_another_screen_counts_as_none(
    party, hero, friend, as_gm, header
):
    for subject in (hero, party):
        url = subject.get_absolute_url()
        usual = as_gm.get(url, headers=HTMX)
        name, version = usual["Screen"].split()
        names = {"other": f"sheet-{friend.pk}-en", "in_swedish": name.replace("-en", "-sv")}
        sent = HTMX | {"Screen-Shown": header.format(name=name, version=version, **names)}
        reply = as_gm.get(url, headers=sent)
        assert (reply.status_code, Page(reply).text) == (200, Page(usual).text)
    tap = as_gm.post(f"/characters/{hero.pk}/steps/cast/", {"tap": 1, "power": 3}, headers=sent)
    assert (Reason("columns.amount", total=3) in Page(tap).status, total(hero)) == (True, 3)


@pytest.mark.parametrize(
    "shown", ["0", "9" * 18, "{last} unknown:1 log:", "{last} worst-off:x,,²,999 worst-off:"]
)
def test_a_version_or_a_stamp_that_the_server_never_gave_does_no_harm(
    party, hero, owner, as_gm, shown
):
    play(owner, hero, "cast", power=3)
    for url in (hero.get_absolute_url(), party.get_absolute_url()):
        name, version = as_gm.get(url, headers=HTMX)["Screen"].split()
        header = f"{name} {shown.format(last=int(version) - 1)}"
        reply = as_gm.get(url, headers=HTMX | {"Screen-Shown": header})
        assert Reason("columns.amount", total=3) in Page(reply)
