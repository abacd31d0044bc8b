import gzip
from contextlib import closing

import dj_database_url
import psycopg
import pytest
from django.core.management import call_command
from django.db import connections
from django.db.utils import ConnectionHandler

from characters.models import User
from tests.release.routes import Program
from tests.release.stored import POSTGRESQL_FILE, SQLITE_FILE, STORED
from tests.release.tables import PASSWORD, lay_table


@pytest.fixture
def gm(db):
    return User.objects.create_user("Greta", PASSWORD)


@pytest.fixture
def player(db):
    return User.objects.create_user("Pia", PASSWORD)


@pytest.fixture
def columns(gm, player):
    return lay_table(gm, player, "columns")


@pytest.fixture
def runequest(gm, player):
    return lay_table(gm, player, "runequest")


@pytest.fixture(params=[False, True], ids=["plain", "htmx"])
def program(request, gm):
    """Signed in as the GM."""
    program = Program(htmx=request.param)
    program.force_login(gm)
    return program


@pytest.fixture
def stored_in():
    """Override this name to open another set of stored files."""
    return STORED


@pytest.fixture
def released_site(empty_site, stored_in):
    """An installation whose database is as the release left it."""
    if url := empty_site.env["DATABASE_URL"]:
        with closing(psycopg.connect(url, autocommit=True)) as database:
            database.execute(gzip.decompress((stored_in / POSTGRESQL_FILE).read_bytes()))
    else:
        empty_site.folder.mkdir(parents=True)
        empty_site.database.write_bytes(gzip.decompress((stored_in / SQLITE_FILE).read_bytes()))
    return empty_site


@pytest.fixture
def migrated(released_site, django_db_blocker):
    """That database, migrated, stands in for the test database in this process."""
    url = released_site.env["DATABASE_URL"] or f"sqlite:///{released_site.database}"
    usual = connections["default"]
    connections["default"] = ConnectionHandler({"default": dj_database_url.parse(url)})["default"]
    try:
        with django_db_blocker.unblock(), closing(connections["default"]):
            call_command("migrate", verbosity=0)
            yield
    finally:
        connections["default"] = usual
