"""A new installation, started as the README says."""

import re
import signal
import socket
import subprocess
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured

from fatigue_site import __version__, environment
from tests.installation import Installation, Player, complaints
from tests.pages import Page
from tests.ports import free_port
from tests.server import MANAGE, ROOT, Server, heard


def test_a_new_site_says_that_it_is_new_and_gets_a_private_key_that_lasts(empty_site):
    key, url = empty_site.folder / "secret-key", empty_site.env["DATABASE_URL"]
    name = url.rpartition("/")[2] or empty_site.database
    empty_site.env["DATABASE_URL"] = url.replace("postgres@", "postgres:hunter2@")
    folder, database = empty_site.attempt("demo").stderr.splitlines()
    assert folder == f"Data folder: {empty_site.folder} (new)"
    assert re.fullmatch(rf"Database: {name} .*\(new; .*FATIGUE_DATA_DIR.*\)", database)
    first = key.read_text()
    backup = empty_site.folder / "backup"
    for command in (["verify"], ["backup", backup], ["restore", backup], ["list-users"]):
        said = empty_site.attempt(*command).stderr
        assert re.fullmatch(rf"Database: {name} .*\(existing\)\n", said)
        assert "hunter2" not in said
    assert (key.read_text(), key.stat().st_mode & 0o077) == (first, 0)

    mistyped = Installation(empty_site.folder.with_name("dtaa"))
    restored = mistyped.attempt("restore", backup)
    assert (restored.returncode, restored.stdout) == (0, f"Restored {backup}\n")
    *_, database, last = restored.stderr.splitlines()
    assert database == f"Database: {mistyped.database} (new)"
    assert last.startswith(f"This made a new data folder, {mistyped.folder}.")


@pytest.mark.parametrize("content", [b"", b" \n", b"\xff\xfe"])
def test_a_key_file_with_no_key_stops_the_start_and_is_left_alone(tmp_path, content):
    (key := tmp_path / "secret-key").write_bytes(content)
    assert f"{key} holds no key" in Installation(tmp_path).refusal("serve", "--port", free_port())
    assert key.read_bytes() == content


def test_the_database_is_private_in_a_folder_that_is_not(tmp_path):
    site = Installation(tmp_path)
    for _ in ("as it is made", "as the first release left it"):
        with site.serve(umask=0):
            files = list(tmp_path.glob("fatigue.sqlite3*"))
            assert [file.stat().st_mode & 0o777 for file in files] == [0o600] * 3
        for file in files:
            file.chmod(0o644)


def test_another_server_program_gets_a_key_that_its_workers_share(tmp_path):
    site = Installation(tmp_path / "data", program=(sys.executable, "-c"))
    code = "import fatigue_site.wsgi, django.conf; print(django.conf.settings.SECRET_KEY)"
    assert site.run(code).strip() == (site.folder / "secret-key").read_text()


def test_runserver_has_styles_and_error_pages_with_debug_off(empty_site):
    empty_site.program = MANAGE
    empty_site.run("migrate")
    with Server(*MANAGE, "runserver", "--noreload", env=empty_site.env) as server:
        assert server.request("/static/css/base.css").status == 200
        assert server.request("/static/django_htmx/htmx-2.min.js").status == 200
        missing = server.request("/nowhere/")
        assert (missing.status, bool(Page(missing).select("main a[href='/']"))) == (404, True)
        assert server.request("/", headers={"Host": "elsewhere.test"}).status == 400


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("FATIGUE_DEBUG", "ture"),
        ("FATIGUE_SIGN_UP", "closd"),
        ("FATIGUE_DATABASE_URL", "postgresql://me:hunter2@localhost/site"),
        ("FATIGUE_SECRET", "hunter2"),
        ("FATIGUE_PUBLIC_URL", "fatigue.test"),
        ("FATIGUE_ADDRESSES", "*"),
        ("FATIGUE_SECRET_KEY", "hunter2"),
        ("DATABASE_URL", "postgress://me:hunter2@localhost/site"),
        ("DATABASE_URL", "postgresql://me:hunter2@localhost:port/site"),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/site"),
    ],
)
def test_a_misspelt_setting_is_named_in_one_line_with_no_secret(tmp_path, name, value):
    line = Installation(tmp_path).refusal("serve", **{name: value})
    assert (name in line, "hunter2" in line) == (True, False)


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("FATIGUE_SIGNUP", "FATIGUE_SIGN_UP"),
        ("fatigue_sign_up", "FATIGUE_SIGN_UP"),
        ("FATIGUE_DATA", "FATIGUE_DATA_DIR"),
        ("FATIGUE_DATADIR", "FATIGUE_DATA_DIR"),
        ("FATIGE_DATA_DIR", "FATIGUE_DATA_DIR"),
        ("FATIGUE_SHEET_DATA_DIR", "FATIGUE_DATA_DIR"),
        ("FATIGUE_DATABASE_URL", "DATABASE_URL"),
        ("FATIGUE_DB_URL", "DATABASE_URL"),
    ],
)
def test_a_misspelt_name_is_refused_unless_the_setting_agrees(monkeypatch, name, meant):
    monkeypatch.setenv(name, "something")
    with pytest.raises(ImproperlyConfigured, match=f"^{name} is no setting. Is it {meant}"):
        environment.refuse_misspelt_names()
    monkeypatch.setenv(meant, "something")
    environment.refuse_misspelt_names()


def test_names_that_the_host_sets_for_itself_are_left_alone(empty_site):
    names = ("FATIGUE_SHEET_PORT", "FATIGUE_DATABASE_USER", "FATIGUE_BACKUP_DIR", "XDG_DATA_DIR")
    assert "no issues" in empty_site.run("check", **dict.fromkeys(names, "1"))


@pytest.mark.parametrize("name", ["DATABASE_URI", "DATABSE_URL", "database_url", "DB_URL"])
def test_a_near_miss_of_database_url_gets_a_warning_while_that_is_unset(monkeypatch, capsys, name):
    for each in (name, "DATABASE_USER"):
        monkeypatch.setenv(each, "hunter2")
    for url in ("", "postgresql:///site"):
        monkeypatch.setenv("DATABASE_URL", url)
        environment.warn_of_misspelt_database_url()
    assert capsys.readouterr().err == f"{name} is ignored, so SQLite is used. Is it DATABASE_URL?\n"


def test_a_mistyped_folder_is_named_and_not_made(tmp_path):
    site = Installation(tmp_path / "dtaa")
    for command in (["verify"], ["backup", tmp_path / "backup"], ["reset-password", "me"]):
        assert f"{site.database} is empty" in site.refusal(*command)
    check = site.attempt("check", DATABASE_URI="x")
    assert f"{site.folder} (missing)" in check.stderr
    assert (check.returncode, "DATABASE_URI is ignored" in check.stderr) == (0, True)
    assert f"folder is missing, so there are no backups in {site.folder}." in site.run("restore")
    assert not list(tmp_path.iterdir())

    site.folder.mkdir()
    assert f"{site.database} is empty" in site.refusal("verify")
    assert not site.database.exists()


def test_an_unwritable_data_folder_is_named_in_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot write to the data folder" in Installation(tmp_path / "file/data").refusal(
        "serve"
    )


def test_a_busy_port_is_named_in_one_line(empty_site):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"{port}: the port is in use" in empty_site.refusal("serve", "--port", port)


def test_a_database_that_does_not_answer_is_named_in_one_line(tmp_path):
    site = Installation(tmp_path, f"postgresql://me@127.0.0.1:{free_port()}/site")
    assert "Connection refused" in site.refusal("serve", "--port", free_port())


def test_two_workers_on_sqlite_are_refused_with_the_reason(tmp_path):
    assert "needs PostgreSQL" in Installation(tmp_path).refusal("serve", "--workers", 2)


def test_a_second_server_on_sqlite_is_refused_until_the_first_is_gone(tmp_path):
    site = Installation(tmp_path)
    with site.serve():
        assert "already running" in site.refusal("serve", "--port", free_port())
    with site.serve() as server:
        assert server.request("/healthz").status == 200


def test_a_commands_help_is_not_buried_in_djangos_options(tmp_path):
    options = re.findall("--([a-z-]+)", Installation(tmp_path).run("serve", "--help"))
    assert set(options) == {"help", "host", "port", "lan", "workers", "skip-checks"}


def test_the_version_and_replay_need_no_database(tmp_path):
    site = Installation(tmp_path / "data")
    assert site.run("--version") == f"fatigue-sheet {__version__}\n"
    assert '"penalty"' in site.run("replay", ROOT / "tests/rules/cases/columns-drop-the-pack.json")
    assert not site.folder.exists()


def test_a_public_https_url_leaves_nothing_for_the_deployment_check(empty_site):
    check = ("check", "--deploy", "--fail-level", "WARNING")
    assert empty_site.attempt(*check).returncode == 1
    said = empty_site.run(*check, FATIGUE_PUBLIC_URL="https://fatigue.test")
    assert "no issues (0 silenced)" in said


def test_a_reset_password_signs_in_and_ends_the_old_sessions(site):
    assert "No account is called" in site.refusal("reset-password", "nobody")
    with site.serve() as server:
        before = Player(server)
        password = site.run("reset-password", "Demo-GM").split()[-1]
        assert before.tap().getheader("HX-Redirect").startswith("/accounts/login/")
        entries = site.entries()
        assert Player(server, server.sign_in("demo-gm", password)).tap().status == 200
        assert site.entries() == entries + 1


def test_ctrl_c_stops_the_server_quietly_with_a_socket_open(site):
    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    options = {"stderr": subprocess.PIPE, "preexec_fn": as_in_a_terminal}
    with site.serve(**options) as server, Player(server).listen() as listening:
        heard(listening)
        server.process.send_signal(signal.SIGINT)
        said = server.process.communicate(timeout=60)[1].decode()
        assert (complaints(said), server.process.returncode) == ([], 0)
