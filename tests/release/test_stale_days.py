"""Members whom the release left in an earlier day are brought to their party's."""

from fractions import Fraction

import pytest
from django.core.management import CommandError, call_command

from characters.models import Entry, Party
from characters.services import undo
from characters.transfer import export, reading, storing
from rules.travel import Day
from tests.release import figures, pages
from tests.release.playing_on import post, verify
from tests.release.stored import STALE_DAYS, reported_figures
from tests.release.tables import now, state

FIGURES = reported_figures(STALE_DAYS)["characters"]
STALE = {"Absentee", "Latecomer", "Woken", "Early sleeper", "Mule"}


@pytest.fixture
def stored_in():
    return STALE_DAYS


@pytest.fixture(params=["database", "file"])
def party(request):
    if request.param == "database":
        request.getfixturevalue("migrated")
    else:
        content = (STALE_DAYS / "exports/party-1.json").read_bytes()
        storing.store(request.getfixturevalue("gm"), reading.read(content))
    return Party.objects.get()


def by_name(party):
    return {each.name: each for each in party.characters.all()}


def test_all_are_in_the_partys_day(party):
    assert {name for name in FIGURES if "day" in FIGURES[name]["state"]} >= STALE - {
        "Early sleeper"
    }
    ridden = Day(Fraction(15), Fraction(15))
    for name, member in by_name(party).items():
        assert state(member).day == (ridden if name in ("Regular", "Latecomer") else Day()), name
        assert not state(member).night.begun
        assert member.has_slept == (name == "Tonight's sleeper")
    verify()


def test_that_is_one_line_each_and_no_past_figure_changes(party):
    for name, member in by_name(party).items():
        was, is_now = FIGURES[name], figures.of_character(member)
        totals = was["totals"].split()
        assert is_now["totals"].split() == totals + totals[-1:] * (name in STALE)
        assert is_now["summary"] == was["summary"]
    board = party.get_absolute_url()
    pages.render(
        party.gm,
        [board, f"{board}log/", *(f"{m.get_absolute_url()}log/" for m in party.characters.all())],
    )


def test_a_second_migrate_adds_nothing(migrated):
    entries = Entry.objects.count()
    call_command("migrate", verbosity=0)
    assert Entry.objects.count() == entries


def test_a_log_that_cannot_be_read_does_not_stop_migrate(migrated):
    Entry.objects.update(state_json={"day": "Tuesday"})
    call_command("migrate", verbosity=0)
    with pytest.raises(CommandError):
        verify()


def test_undo_passes_the_line_and_leaves_the_old_day_ended(party):
    latecomer = by_name(party)["Latecomer"]
    assert undo.next_to_undo(latecomer).step_json["do"] == "march"
    for _ in ("the night on a sheet", "the ride"):
        post(party.gm, party, "undo/", target="newest")
    assert state(latecomer).day == Day()
    verify()


def test_the_line_can_be_exported_and_imported(party):
    copy = storing.store(party.gm, reading.read(export.of_party(now(party))))
    for name, member in by_name(copy).items():
        assert figures.of_character(member) == figures.of_character(by_name(party)[name])
