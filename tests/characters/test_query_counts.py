"""The counts are the same for a new party as for a large one with a long history."""

import pytest
from django.db import connection

from characters.models import Item, Skill
from rules.systems import SYSTEMS
from tests.cast import join, play
from tests.characters.open_screens import OpenScreen


@pytest.fixture(params=[(key, size) for key in SYSTEMS for size in (1, 12)], ids=str)
def setting(request):
    return request.param


@pytest.fixture
def system(setting):
    return setting[0]


@pytest.fixture(autouse=True)
def campaign(setting, party, hero, owner, teammate):
    _, size = setting
    for _ in range(size):
        for character in (hero, join(teammate, party, "Extra")):
            pack = Item.objects.create(character=character, name="Pack", load=1, role="pack")
            Item.objects.create(character=character, name="Rope", load=1, inside=pack)
            Skill.objects.create(character=character, details_json={"name": "Axe", "value": 9})
            play(character.owner, character, "end_round")


# PostgreSQL also locks the party and its characters, and sends a NOTIFY.
TO_WRITE = 3 if connection.vendor == "postgresql" else 0


def test_a_tap(hero, as_owner, django_assert_num_queries):
    with django_assert_num_queries(15 + TO_WRITE):
        as_owner.tap(hero, "end_round", key="k")


def test_a_roll(hero, as_owner, django_assert_num_queries):
    address = f"/characters/{hero.pk}/skills/{hero.skills.earliest('pk').pk}/use/"
    with django_assert_num_queries(14 + TO_WRITE):
        as_owner.htmx(address, tap=1, key="k")


def test_a_sheet(hero, as_owner, django_assert_num_queries):
    with django_assert_num_queries(7):
        as_owner.get(hero.get_absolute_url())


def test_the_board(party, as_gm, django_assert_num_queries):
    with django_assert_num_queries(16):  # five are the recap's, and one is the pile's
        as_gm.get(party.get_absolute_url())


def test_the_board_in_a_fight(party, as_gm, django_assert_num_queries):
    as_gm.start_fight(party, *party.characters.all())
    with django_assert_num_queries(9):
        as_gm.get(party.get_absolute_url())


def test_the_boards_update_after_a_tap(party, hero, owner, as_gm, django_assert_num_queries):
    as_gm.start_fight(party, *party.characters.all())
    board = OpenScreen(as_gm, party.get_absolute_url())
    play(owner, hero, "adjust", short=1)
    with django_assert_num_queries(6):
        board.poll()


def test_end_round(party, as_gm, django_assert_num_queries):
    as_gm.start_fight(party, *party.characters.all())
    board = OpenScreen(as_gm, party.get_absolute_url())
    with django_assert_num_queries(16 + TO_WRITE):
        board.press("End round")
