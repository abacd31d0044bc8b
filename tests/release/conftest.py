import pytest

from characters.models import User
from tests.release.routes import Program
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
