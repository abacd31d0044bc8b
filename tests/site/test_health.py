"""`/healthz`, on a real server whose database is taken from it in one way after another."""

import resource
import shutil
import subprocess

import pytest
from django.conf import settings
from websockets import InvalidStatus

from tests.installation import Player
from tests.server import wait_for


def health_and_tap(player):
    """Asked from a signed-in browser, as a host would."""
    health = player.server.request("/healthz", headers=player.headers)
    return health.status, player.tap().status


@pytest.mark.django_db
def test_a_failed_check_signs_no_one_out(as_gm, monkeypatch):
    monkeypatch.setattr("fatigue_site.health._fault", lambda: "The disk is full.")
    as_gm.cookies[settings.SESSION_COOKIE_NAME] = as_gm.session.session_key
    reply = as_gm.get("/healthz")
    assert (reply.status_code, list(reply.cookies)) == (503, [])


@pytest.mark.sqlite
def test_a_full_disk_shows_until_there_is_room(site, small_disk):
    with site.serve(stderr=subprocess.DEVNULL) as server:
        player = Player(server)
        small_disk.fill()
        assert health_and_tap(player) == (503, 500)
        small_disk.clear()
        assert health_and_tap(player) == (200, 200)

        # Like a quota, which the disk's free room does not show.
        server.process.rlimit(resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        assert health_and_tap(player) == (503, 500)


@pytest.mark.postgresql
def test_a_postgresql_that_is_read_only_shows(site):
    name = site.env["DATABASE_URL"].rpartition("/")[2]
    servers = (
        f"FROM pg_stat_activity WHERE datname = '{name}' AND application_name = 'fatigue-sheet'"
    )

    def reconnect_after(change):
        site.sql(f"SET TRANSACTION READ WRITE; {change}")
        site.sql(f"SELECT pg_terminate_backend(pid, 60000) {servers}")
        wait_for(lambda: server.request("/", headers=player.headers).status == 200)

    with site.serve(stderr=subprocess.DEVNULL) as server:
        player = Player(server)
        reconnect_after(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        assert health_and_tap(player) == (503, 500)
        reconnect_after(f"ALTER DATABASE {name} RESET ALL")
        assert health_and_tap(player) == (200, 200)


@pytest.mark.sqlite
@pytest.mark.parametrize("mishap", ["deleted", "folder deleted", "log deleted", "replaced"])
def test_a_database_lost_under_the_server_takes_no_tap_and_loses_none(site, tmp_path, mishap):
    older, before = shutil.copy(site.database, tmp_path / "older"), site.entries()
    with site.serve(stderr=subprocess.PIPE) as server:
        player = Player(server)
        assert health_and_tap(player) == (200, 200)
        match mishap:
            case "deleted":
                site.database.unlink()
            case "folder deleted":
                site.folder.rename(tmp_path / "bin")
                shutil.rmtree(tmp_path / "bin")
            case "log deleted":
                site.database.with_suffix(".sqlite3-wal").unlink()
            case "replaced":
                older.replace(site.database)
        assert health_and_tap(player) == (503, 500)
        [rescued] = wait_for(lambda: list(site.folder.glob("backups/rescued-*")))
        assert "The server is running" in site.refusal("restore", rescued)
        assert server.request("/", headers=player.headers).status == 500
        with pytest.raises(InvalidStatus):
            player.listen()
    log = server.process.stderr.read().decode()
    assert (f"restore {rescued}" in log, "Traceback" in log) == (True, False)
    assert len(log.splitlines()) < 10
    if mishap == "deleted":
        assert f"The newest is {rescued}" in site.refusal("verify")
    if mishap == "replaced":
        assert site.entries() == before  # the old file's log was not played into it
    site.run("restore", rescued)
    assert site.entries() == before + 1


@pytest.mark.sqlite
def test_a_database_can_be_moved_back_but_a_backup_cannot_be_copied_over_it(site, tmp_path):
    site.run("backup", backup := tmp_path / "backup")
    with (log := tmp_path / "log").open("w") as file, site.serve(stderr=file) as server:
        player = Player(server)
        site.database.rename(moved := tmp_path / "moved")
        assert health_and_tap(player) == (503, 500)
        assert "already running" in site.refusal("demo")  # which would start a new one
        moved.rename(site.database)
        assert health_and_tap(player) == (200, 200)
        shutil.copyfile(backup, site.database)
        wait_for(lambda: "run `fatigue-sheet restore`" in log.read_text())
        assert health_and_tap(player) == (503, 500)
