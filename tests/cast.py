"""The same people in every test: a GM, an owner, a teammate and an outsider."""

from functools import cache

import pytest
from django.core.signals import setting_changed
from django.dispatch import receiver
from django.test import Client
from django.test.client import ClientHandler

from characters.models import Character, User
from characters.services import characters, membership, npcs, parties, steps
from rules.systems import SYSTEMS
from tests.pages import Page
from tests.rules.playing import CHARACTERISTICS

PASSWORD = "a long march"
HTMX = {"HX-Request": "true"}


@cache
def _shared_handler(enforce_csrf_checks):
    """A new handler loads the middleware, and WhiteNoise then reads every static file."""
    return ClientHandler(enforce_csrf_checks)


@receiver(setting_changed)
def _load_the_middleware_afresh(**change):
    _shared_handler.cache_clear()


class Visitor(Client):
    def __init__(self, user=None, **options):
        super().__init__(**options)
        if user:
            self.force_login(user)
            # The name that every release reads, for tests that hand the session to a browser.
            self.cookies["sessionid"] = self.session.session_key

    def request(self, **request):
        self.handler = _shared_handler(self.handler.enforce_csrf_checks)
        return super().request(**request)

    def htmx(self, url, **data):
        return self.post(url, data, headers=HTMX)

    def tap(self, character, do, **data):
        return self.htmx(f"/characters/{character.pk}/steps/{do}/", tap=1, **data)

    def open(self, subject, **options):
        """The page at an address, or that of a character or a party."""
        url = subject if isinstance(subject, str) else subject.get_absolute_url()
        return Page(self.get(url, **options))

    def follow(self, page, link):
        return self.open(page.link(link))

    def submit(self, page, button, fields=None, *, htmx=False, **options):
        """Press a button as a browser would. `fields` replace those that the page holds."""
        sent = page.submission(button)
        send = self.post if sent.method == "post" else self.get
        return send(sent.url, sent.fields | (fields or {}), headers=HTMX if htmx else {}, **options)

    def press(self, subject, button, *, row=None, **fields):
        """Open a sheet or a board, and press a button with htmx, perhaps in a character's row."""
        page = self.open(subject)
        return self.submit(page.row(row) if row else page, button, fields, htmx=True)

    def undo(self, character, **fields):
        return self.press(character, "Undo", **fields)

    def start_fight(self, party, *fighters):
        return self.htmx(f"/parties/{party.pk}/fight/", characters=[each.pk for each in fighters])

    def reads(self, subject):
        return self.open(subject).text


def text(response):
    return Page(response).text


def draft(name, system="columns", load=None, **characteristics):
    parsed = SYSTEMS[system].characteristics.parse(CHARACTERISTICS[system] | characteristics)
    return characters.Draft(name, SYSTEMS[system], parsed, load)


def join(player, party, name, **details):
    return membership.join_with_new(
        player, party.invitation, draft(name, party.system_key, **details)
    )


def play(user, character, do, faces=(), **fields):
    step = character.system.parse_step({"do": do, **fields})
    return steps.play(user, character.pk, step, faces=faces)


def stored(character):
    """The character as the database now has it."""
    return Character.objects.get(pk=character.pk)


def total(character):
    return stored(character).sheet.total


@pytest.fixture
def gm(db):
    return User.objects.create_user("Gudrun", PASSWORD)


@pytest.fixture
def owner(db):
    return User.objects.create_user("Olle", PASSWORD)


@pytest.fixture
def teammate(db):
    return User.objects.create_user("Tove", PASSWORD)


@pytest.fixture
def outsider(db):
    return User.objects.create_user("Ulf", PASSWORD)


@pytest.fixture
def system():
    """Parametrize this name to play another system."""
    return "columns"


@pytest.fixture
def party(gm, system):
    return parties.start(gm, "The Company", SYSTEMS[system])


@pytest.fixture
def hero(owner, party):
    return join(owner, party, "Borghild")


@pytest.fixture
def friend(teammate, party):
    return join(teammate, party, "Corvin")


@pytest.fixture
def orc(gm, party, system):
    npcs.add(gm, party.pk, draft("Orc", system), 1, hidden=False)
    return party.characters.get(name="Orc")


@pytest.fixture
def mule(gm, party, system):
    npcs.add(gm, party.pk, draft("Mule", system, hp=20), 1, hidden=False, travels_as="beast")
    return party.characters.get(name="Mule")


@pytest.fixture
def as_owner(owner):
    return Visitor(owner)


@pytest.fixture
def as_gm(gm):
    return Visitor(gm)
