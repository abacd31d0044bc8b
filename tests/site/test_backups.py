import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.installation import Installation, Player
from tests.ports import free_port

FROM_THE_FUTURE = (
    "INSERT INTO django_migrations (app, name, applied) VALUES ('characters', '9999_x', '2099-1-1')"
)


def change(file, statement):
    with closing(sqlite3.connect(file)) as line, line:
        line.execute(statement)


def test_a_backup_made_during_play_is_restored_and_the_replaced_database_kept(site, tmp_path):
    file, before = tmp_path / "evening.sqlite3", site.entries()
    with site.serve() as server, ThreadPoolExecutor() as pool:
        player = Player(server)
        backup = pool.submit(site.run, "backup", file)
        while not backup.done():
            assert player.tap().status == 200
        backup.result()
        player.tap()
        assert "The server is running" in site.refusal("restore", file)
        whole_evening = player.everything()
    played = site.entries()
    assert (file.stat().st_mode & 0o077, list(tmp_path.glob("evening*"))) == (0, [file])

    kept = site.run("restore", file).split()[-1]
    assert before < site.entries() < played
    site.run("verify")
    site.run("restore", kept)
    with site.serve() as server:
        player = Player(server, player.headers)
        assert player.everything() == whole_evening
        assert player.tap().status == 200


@pytest.mark.postgresql
def test_a_deleted_item_can_be_brought_back_after_a_restore(site, tmp_path):
    """Undo gives it its old id, which must not have gone to another item meanwhile."""
    with site.serve() as server:
        player = Player(server)
        player.add_item(1, "Lute")
        [(lute,)] = site.sql("SELECT max(id) FROM characters_item")
        player.press(f"/characters/1/gear/{lute}/delete/")
    site.run("backup", file := tmp_path / "backup")
    site.run("restore", file)
    with site.serve() as server:
        player = Player(server, player.headers)
        player.add_item(2, "Drum")
        player.press("/characters/1/undo/", entry="newest")
    assert site.sql("SELECT character_id FROM characters_item WHERE name = 'Lute'") == [(1,)]


def test_restore_refuses_under_a_server_that_has_had_no_request(site, tmp_path):
    site.run("backup", file := tmp_path / "backup")
    with site.serve():
        assert "The server is running" in site.refusal("restore", file)


def test_a_backup_overwrites_nothing_and_is_never_of_nothing(empty_site, tmp_path):
    assert "is empty" in empty_site.refusal("backup", tmp_path / "backup")
    (tmp_path / "precious").write_text("words")
    assert "overwrites nothing" in empty_site.refusal("backup", tmp_path / "precious")


def test_a_bad_backup_is_refused_and_changes_nothing(site, tmp_path):
    site.run("backup", file := tmp_path / "backup")
    good, entries = file.read_bytes(), site.entries()
    for content, statement, cause in [
        (b"", None, "is not a backup"),
        (b"name,load\n" * 500, None, "is damaged"),
        (good[: len(good) // 2], None, "is damaged"),
        (good, "DELETE FROM characters_user", "rows are missing"),
        (good, FROM_THE_FUTURE, "newer version"),
        (good, "DELETE FROM characters_entry WHERE id = 1", "An entry is missing"),
    ]:
        file.write_bytes(content)
        if statement:
            change(file, statement)
        assert cause in site.refusal("restore", file)
    assert site.entries() == entries
    site.run("restore", file, "--force")
    assert "An entry is missing" in site.attempt("verify").stdout


@pytest.mark.sqlite
def test_a_ruined_database_can_be_restored_and_is_kept(site, tmp_path):
    site.run("backup", file := tmp_path / "backup")
    site.database.write_bytes(ruin := b"ruined" * 1000)
    assert "cannot be used" in site.refusal("serve", "--port", free_port())
    site.database.chmod(0o644)
    site.run("restore", file)
    site.run("verify")
    [kept] = (site.folder / "backups").iterdir()
    assert (kept.read_bytes(), kept.stat().st_mode & 0o077) == (ruin, 0)


def test_a_full_disk_is_not_blamed_on_the_backup_and_leaves_no_half_copy(
    site, small_disk, tmp_path
):
    site.run("backup", file := tmp_path / "backup")
    for leaving in (0, 100_000):
        small_disk.fill(leaving)
        assert f"no room for a copy in {site.folder}" in site.refusal("restore", file)
    assert "no room for a copy" in site.refusal("backup", site.folder / "mine")
    assert not [*small_disk.folder.glob(".*"), *small_disk.folder.glob("mine*")]
    small_disk.clear()
    site.run("restore", file)


@pytest.mark.postgresql
@pytest.mark.parametrize(
    "ruin",
    [
        "UPDATE characters_entry SET created = '0001-01-01T00:00+01:00' WHERE id = 1",
        "UPDATE characters_entry SET created = '9999-12-31T23:59:59-01:00' WHERE id = 1",
        "ALTER TABLE django_migrations DROP COLUMN name",
        FROM_THE_FUTURE,
    ],
    ids=["too early", "too late", "unreadable", "newer"],
)
def test_a_database_that_cannot_be_copied_is_replaced_by_force_and_set_aside(site, tmp_path, ruin):
    site.run("backup", file := tmp_path / "backup")
    entries = site.entries()
    site.sql("UPDATE characters_party SET name = 'Since the backup'")
    site.sql(ruin)
    assert "--force sets its tables aside" in site.refusal("restore", file)
    schema = site.run("restore", "--force", file).split()[-1]
    assert site.sql(f"SELECT DISTINCT name FROM {schema}.characters_party") == [
        ("Since the backup",)
    ]
    site.sql(f"DROP SCHEMA {schema} CASCADE")
    assert not site.sql("SELECT 1 FROM characters_party WHERE name = 'Since the backup'")
    assert site.entries() == entries
    site.run("backup", tmp_path / "another")


@pytest.mark.sqlite
def test_an_older_database_is_backed_up_before_it_is_migrated(site):
    assert not (site.folder / "backups").exists()
    site.sql("DROP TABLE django_session")
    site.sql("DELETE FROM django_migrations WHERE app = 'sessions'")
    assert "older version" in site.refusal("verify")
    with site.serve() as server:
        assert Player(server).tap().status == 200
    [kept] = (site.folder / "backups").iterdir()
    with pytest.raises(sqlite3.OperationalError, match="no such table"):
        change(kept, "SELECT 1 FROM django_session")
    site.run("restore", kept)  # which migrates it
    site.run("verify")


def test_a_newer_database_is_refused_untouched(site):
    site.sql(FROM_THE_FUTURE)

    def files():
        return {file: file.read_bytes() for file in site.folder.iterdir() if file.suffix != ".lock"}

    before = files()
    for command in (["serve", "--port", free_port()], ["demo"], ["reset-password", "demo-gm"]):
        assert "newer version" in site.refusal(*command)
    site.program = (sys.executable, "manage.py")
    assert "newer version" in site.refusal("migrate")
    assert files() == before


@pytest.mark.postgresql
def test_the_move_from_sqlite_to_postgresql_and_back_keeps_everything(empty_site, tmp_path):
    laptop = Installation(empty_site.folder).with_demo()
    with laptop.serve() as server:
        player = Player(server)
        server.request("/parties/1/fight/", {"characters": [1, 2]}, player.headers)
        everything = player.everything()
    assert everything[0]["party"]["batches"]
    laptop.run("backup", file := tmp_path / "backup")
    empty_site.run("restore", file)
    with empty_site.serve() as server:
        player = Player(server, player.headers)  # still signed in
        assert player.everything() == everything
        assert player.tap().status == 200
    assert empty_site.entries() == laptop.entries() + 1
    empty_site.run("verify")

    empty_site.run("backup", back := tmp_path / "back")
    laptop.run("restore", back)
    assert laptop.entries() == empty_site.entries()
    laptop.run("verify")
