"""A new limit refuses nothing that the release could store: it opens, and `verify` names it."""

import gzip
import json

import pytest

from characters.models import Party
from characters.services import batch_limits, past_limits
from characters.transfer import export, reading, storing
from rules.ceiling import CEILING
from tests.release import pages
from tests.release.playing_on import post, verify
from tests.release.stored import PAST_LIMITS, SQLITE_FILE, STORED


@pytest.fixture
def stored_in():
    return PAST_LIMITS


def totals(party):
    return [each.latest.total for each in party.characters.order_by("pk")]


def show_and_rest(party):
    """Every page opens, and the sheets can be played on."""
    members = party.characters.all()
    sheets = [path for each in members for path in pages.of_character(each, forms=False)]
    wanted = [*pages.of_party(party), *sheets]
    pages.render(party.gm, wanted, languages=["en"], forbidden={"delete_character"})
    for member in members:
        post(party.gm, member, "steps/breather/", tap=1)
        post(party.gm, member, "steps/sleep/", tap=1, hours=8)
    verify()


def test_its_file_with_totals_past_the_ceiling_imports_and_exports_again(gm):
    party = storing.store(gm, reading.read((PAST_LIMITS / "party-1.json").read_bytes()))
    assert [total > CEILING for total in totals(party)] == [False, True, True]
    assert [line.split(" has ")[0][-17:] for line in past_limits.remarks()] == [
        " (Porter of 1000)",
        "Porter of 100000)",
    ]
    again = export.of_party(party)
    twin = storing.store(gm, reading.read(again))
    assert json.loads(export.of_party(twin)) == json.loads(again)
    show_and_rest(party)


def test_a_batch_that_is_too_large_to_undo_is_named(gm, monkeypatch):
    party = storing.store(gm, reading.read((STORED / "exports/party-1.json").read_bytes()))
    assert list(past_limits.remarks()) == []
    monkeypatch.setattr(batch_limits, "MOST_MOVES", 1)
    assert f"Party {party.pk} ({party}), batch " in next(past_limits.remarks())


@pytest.mark.sqlite
def test_its_database_opens(migrated):
    for party in Party.objects.exclude(name__startswith="Original"):
        show_and_rest(party)


def test_its_database_moves_to_either_kind_and_verify_names_each_case(empty_site, tmp_path):
    backup = tmp_path / "backup.sqlite3"
    backup.write_bytes(gzip.decompress((PAST_LIMITS / SQLITE_FILE).read_bytes()))
    empty_site.run("restore", backup)
    named = empty_site.run("verify")
    assert named.count("above the ceiling") == named.count("no steps give") == 2
    assert "a journey of 2000 legs" in named
    assert "All logs are whole" in named
    empty_site.run("backup", tmp_path / "again.sqlite3")


@pytest.mark.postgresql
@pytest.mark.parametrize("stored_in", [STORED])
def test_times_that_python_cannot_read_are_mended(released_site, tmp_path):
    for table in ("characters_entry", "characters_batch"):
        for pk, time in enumerate(["0001-01-01T00:00+01:00", "9999-12-31T23:59:59-01:00"], start=1):
            released_site.sql(f"UPDATE {table} SET created = '{time}' WHERE id = {pk}")
    with released_site.serve():
        assert "All logs are whole" in released_site.run("verify")
        released_site.run("backup", tmp_path / "backup.sqlite3")
