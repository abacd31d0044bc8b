"""The backups that happen by themselves, and the clearing away that goes with them."""

import shutil
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from django.db import connection
from django.utils import timezone

from fatigue_site.database.daily import surplus
from fatigue_site.database.shelf import DAILY, DAILY_WITH_BROKEN_LOG, Backup
from fatigue_site.housekeeping import Chore
from tests.installation import Player
from tests.server import FATIGUE_SHEET, wait_for

BACKING_UP = {"FATIGUE_DAILY_BACKUP": ""}  # the default
EXPIRED_SESSION = "INSERT INTO django_session VALUES ('expired', '', '2020-01-01 00:00:00')"


def made(days_ago, occasion=DAILY):
    return Backup(timezone.now() - timedelta(days=days_ago), Path(str(days_ago)), occasion)


def kept(backups):
    gone = surplus(backups)
    return [backup for backup in backups if backup not in gone]


def test_a_server_backs_up_once_a_day_and_thins_only_its_own_dailies(site):
    (folder := site.folder / "backups").mkdir()
    old = [folder / f"daily-202001{day}-120000-000000.sqlite3" for day in range(20, 27)]  # a week
    copies = (f"before-{event}-20200120-120000-000000" for event in ("upgrade", "restore"))
    others = [folder / f"{name}.sqlite3" for name in ("mine", "daily-2020-01-20", *copies)]
    for file in old + others:
        file.touch()
    (folder / f".{old[0].name}-cutoff").mkdir()
    site.sql(EXPIRED_SESSION)
    site.sql("UPDATE django_migrations SET applied = '2019-01-01 00:00:00'")

    workers = ["--workers", "2"] if connection.vendor == "postgresql" else []
    with site.serve(*workers, env=BACKING_UP):
        wait_for(lambda: not site.sql("SELECT 1 FROM django_session"))
    [new] = set(folder.iterdir()) - {*old, *others}
    assert set(folder.iterdir()) == {*old[1:], *others, new}
    assert new.stat().st_mode & 0o077 == 0
    assert "made already" in site.run("backup", "--daily")
    assert "would be thinned away" in site.refusal("backup", old[0])

    heading, *rows, next_step = site.run("restore").splitlines()
    assert (heading.split()[-1], next_step.endswith("restore FILE")) == ("File", True)
    listed = {Path(row.split()[-1]): row for row in rows}
    assert set(listed) == set(folder.iterdir())
    assert (" daily " in listed[new], "made by hand" in listed[others[0]]) == (True, True)
    entries = site.entries()
    site.run("restore", new)
    assert site.entries() == entries


def test_a_site_that_starts_again_empty_points_to_the_old_backups_and_thins_none(empty_site):
    (folder := empty_site.folder / "backups").mkdir(parents=True)
    old = [folder / f"daily-202001{day}-120000-000000.sqlite3" for day in range(10, 27)]
    for file in old:
        file.touch()
    with empty_site.serve(stderr=subprocess.PIPE) as server:
        pass
    while_new = server.process.stderr.read().decode()
    afterwards = empty_site.attempt("backup", "--daily").stderr
    for said in (while_new, afterwards):
        assert ("`fatigue-sheet restore`" in said, str(old[-1]) in said) == (True, True)
    assert sorted(folder.iterdir())[:-1] == old


def test_one_broken_log_keeps_no_other_table_from_being_backed_up(site):
    site.sql("DELETE FROM characters_entry WHERE id = 1")
    with site.serve(env=BACKING_UP, stderr=subprocess.PIPE) as server:
        wait_for(lambda: "backup went wrong" in server.request("/healthz").text)
        assert server.request("/healthz").status == 200
    assert "An entry is missing" in server.process.stderr.read().decode()
    assert "An entry is missing" in site.attempt("restore").stderr
    assert "TROUBLE.txt" in site.attempt("verify").stderr
    [file] = site.folder.glob("backups/daily-with-broken-log-*")
    site.run("restore", "--force", file)


def test_a_backup_leaves_room_for_play_and_says_so_until_one_goes_well(site, small_disk):
    with site.serve(env=BACKING_UP, stderr=subprocess.DEVNULL) as server:
        wait_for(lambda: "backup went wrong" in server.request("/healthz").text)
        assert Player(server).tap().status == 200
    [note] = (small_disk.folder / "backups").iterdir()
    assert "no room for a backup" in note.read_text()

    shutil.copytree(note.parent, roomy := site.folder / "backups")
    site.program = FATIGUE_SHEET  # which sees the folder under the small disk
    site.run("backup", "--daily")
    assert [file.name[:6] for file in roomy.iterdir()] == ["daily-"]


@pytest.mark.sqlite
def test_a_damaged_database_gives_no_backup(site):
    site.sql("DELETE FROM characters_user")
    assert "is damaged" in site.refusal("backup", "--daily")
    assert not list((site.folder / "backups").iterdir())


def test_two_years_of_dailies_thin_to_a_week_some_weeks_and_a_year():
    shelf = []
    for days_ago in range(730, -1, -1):
        shelf = kept([*shelf, made(days_ago)])
    ages = [int(backup.file.name) for backup in reversed(shelf)]
    assert ages[:7] == list(range(7))
    assert len([age for age in ages if 7 <= age <= 28]) >= 3
    assert (300 < ages[-1] < 366, len(ages) <= 7 + 5 + 12) == (True, True)


def test_neither_a_long_pause_nor_a_wrong_clock_thins_backups_away():
    shelf = [made(days_ago) for days_ago in (903, 902, 901, 0, *range(-400, -420, -1))]
    assert kept(shelf) == shelf


def test_the_last_backup_with_no_broken_log_outlives_all_that_have_one():
    sound = made(500)
    shelf = [made(501), sound, *(made(age, DAILY_WITH_BROKEN_LOG) for age in range(499, -1, -1))]
    assert kept(shelf)[0] == sound


def test_a_chore_is_done_once_each_day_and_tried_again_an_hour_after_it_fails(caplog):
    done, start = [], datetime(2030, 1, 1, 20, tzinfo=UTC)

    def work():
        done.append(minute)
        if minute == 0:
            raise OSError("no disk")
        return minute != 60  # there is nothing to do yet

    chore = Chore("Sweeping", work)
    for minute in range(30 * 60):
        chore.do_if_due(start + timedelta(minutes=minute))
    assert done == [0, 60, 61, 4 * 60, 28 * 60]
    assert caplog.messages == ["Sweeping went wrong: no disk"]
