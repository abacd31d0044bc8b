"""The GM's own lines in the log, and the party's two notes."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Party
from characters.models.gm_line import MAX_LINE
from characters.models.party import MAX_NOTE
from characters.services import accounts, gm_writing, parties
from characters.services.verifying import faults
from characters.transfer import export
from tests.cast import HTMX, Visitor, play, total
from tests.characters.fighters import now, redo_on_board, start_fight, undo_on_board, undo_on_sheet
from tests.characters.open_screens import OpenScreen
from tests.characters.recaps import let_pass, opening
from tests.characters.test_access import address, routes  # noqa: F401
from tests.pages import Page

pytestmark = pytest.mark.usefixtures("hero")


def write(visitor, party, text, **fields):
    form = visitor.open(f"/parties/{party.pk}/log/new/")
    return visitor.submit(form, "Add", {"text": text, **fields})


def notes_form(visitor, party):
    return visitor.open(f"/parties/{party.pk}/notes/")


def roster_version(party):
    return now(party).roster_version


def test_a_line_is_in_every_log_of_the_gms(party, as_gm):
    write(as_gm, party, "  The bridge\n is down. ")
    for path in ("", "log/", "log.csv", "recap/"):
        assert "The bridge is down." in as_gm.get(party.get_absolute_url() + path).text
    assert as_gm.open(party).select("#party-log")[0].lines("The bridge is down.")


@pytest.mark.parametrize("text", ["", "  ", "x" * (MAX_LINE + 1), "a\0b"])
def test_a_line_that_cannot_be_kept_comes_back(party, as_gm, text):
    page = Page(write(as_gm, party, text, for_players="on"))
    assert (page.response.status_code, page.invalid_fields) == (422, {"text"})
    assert page.value("for_players") == "on"
    assert now(party).latest is None


def test_who_reads_a_line_can_be_changed_both_ways_a_week_later(party, as_gm, as_owner):
    write(as_gm, party, "First")
    write(as_gm, party, "Second", for_players="on")
    let_pass()
    assert opening(as_owner, party) == ["Second"]
    for button, read in (
        ("Show to players : First", ["First", "Second"]),
        ("Hide from players : Second", ["First"]),
    ):
        before = roster_version(party)
        as_gm.submit(as_gm.open(f"/parties/{party.pk}/recap/"), button)
        assert (opening(as_owner, party), roster_version(party)) == (read, before + 1)
    assert list(faults()) == []


def test_only_a_line_can_be_shown(party, hero, as_gm):
    start_fight(party, hero)
    for number in (1, 2):
        assert as_gm.post(f"/parties/{party.pk}/log/{number}/shown/").status_code == 404


@pytest.mark.parametrize("shown", [False, True])
def test_undo_and_redo_tell_the_roster_only_of_a_shown_line(gm, party, as_gm, as_owner, shown):
    before = roster_version(party)
    gm_writing.add_line(gm, party.pk, "It rains.", shown=shown)
    undo_on_board(party)
    assert opening(as_gm, party) == []
    redo_on_board(party)
    assert len(opening(as_gm, party)) == 1
    assert opening(as_owner, party) == ["It rains."] * shown
    assert roster_version(party) == before + 3 * shown


def test_a_line_is_in_the_way_of_no_undo(gm, party, hero):
    start_fight(party, hero)
    play(hero.owner, hero, "adjust", short=3)
    gm_writing.add_line(gm, party.pk, "It rains.", shown=False)
    undo_on_sheet(hero.owner, hero)
    assert total(hero) == 0
    undo_on_board(party)
    assert now(party).table.fight
    undo_on_board(party)
    assert now(party).table.fight is None


def test_notes_reach_open_screens(party, as_gm, as_owner):
    board, roster = (OpenScreen(each, party.get_absolute_url()) for each in (as_gm, as_owner))
    before = roster_version(party)
    as_gm.submit(notes_form(as_gm, party), "Save", {"gm_note": "Forged"})
    assert roster_version(party) == before
    as_gm.submit(notes_form(as_gm, party), "Save", {"note": "Six\r\npennies"})
    assert (now(party).note, now(party).gm_note) == ("Six\npennies", "Forged")
    for screen in (board, roster):
        screen.check()
        assert "Six pennies" in screen.now
    assert ("Forged" in board.now, "Forged" in roster.now) == (True, False)


def test_an_old_form_overwrites_no_newer_note(gm, party, as_gm):
    old = notes_form(as_gm, party)
    gm_writing.write_notes(gm, party.pk, note="Newer", gm_note="")
    as_gm.submit(old, "Save", {"gm_note": "Mine"})
    assert (now(party).note, now(party).gm_note) == ("Newer", "Mine")

    conflict = Page(as_gm.submit(old, "Save", {"note": "Older"}))
    assert "Newer" in conflict.errors("note")
    assert (now(party).note, conflict.value("note")) == ("Newer", "Older")
    as_gm.submit(conflict, "Save")
    assert now(party).note == "Older"


def test_a_note_that_is_too_long_comes_back(party, as_gm):
    text = "x" * (MAX_NOTE + 1)
    page = Page(as_gm.submit(notes_form(as_gm, party), "Save", {"note": text}))
    assert (page.invalid_fields, page.value("note"), now(party).note) == ({"note"}, text, "")


@pytest.fixture
def written(gm, party):
    gm_writing.add_line(gm, party.pk, "Open line", shown=True)
    gm_writing.add_line(gm, party.pk, "Sealed line", shown=False)
    gm_writing.write_notes(gm, party.pk, note="Open note", gm_note="Sealed note")


def test_no_route_gives_a_player_what_is_the_gms(address, written, as_owner):  # noqa: F811
    replies = [
        as_owner.get(address(name, route), headers=headers).getvalue()
        for name, route in routes()
        for headers in ({}, HTMX)
    ]
    assert not any(b"Sealed" in reply for reply in replies)
    assert any(b"Open line" in reply and b"Open note" in reply for reply in replies)


def test_the_printout_is_passed_round_the_table(party, written, as_gm):
    printout = as_gm.open(f"/parties/{party.pk}/print/")
    assert ("Open note" in printout, "Sealed" in printout) == (True, False)


def test_all_of_it_goes_to_a_new_gm_and_outlives_the_old(gm, owner, party, friend, written):
    parties.hand_over(gm, party.pk, owner.pk)
    accounts.delete(gm)
    board = Visitor(owner).open(party)
    assert "Sealed note" in board
    assert "Sealed line" in board
    assert "Sealed" not in Visitor(friend.owner).open(party)


def import_file(visitor, content):
    return visitor.post("/import/", {"file": SimpleUploadedFile("party.json", content)})


def test_export_and_import_keep_who_reads_what(party, written, as_gm):
    import_file(as_gm, export.of_party(now(party)))
    imported = Party.objects.exclude(pk=party.pk).get()
    assert (imported.note, imported.gm_note) == ("Open note", "Sealed note")
    assert opening(as_gm, imported) == ["Open line", "Sealed line (not shown to players)"]
    assert opening(as_gm, imported, "roster/") == ["Open line"]
    assert list(faults()) == []


def test_a_file_with_too_long_a_note_is_refused(party, as_gm):
    file = json.loads(export.of_party(now(party)))
    file["party"]["gm_note"] = "x" * (MAX_NOTE + 1)
    assert "party.gm_note" in Page(import_file(as_gm, json.dumps(file).encode()))
    assert Party.objects.count() == 1


def test_a_line_has_no_arithmetic_to_ask_for(gm, party, hero, as_gm):
    as_gm.htmx(f"/parties/{party.pk}/log/new/", text="It rained.")
    log = as_gm.open(party).one(".party-log")
    assert ("It rained." in log, "Why?" in log) == (True, False)
