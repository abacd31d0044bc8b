"""Runs inside the release: plays the campaigns, and writes down its figures and export files."""

import json
from pathlib import Path
from random import Random
from unittest import mock

from django.conf import settings
from django.db import connection
from django.test import Client

import rules
from characters.models import Character, Party, User
from characters.transfer import export, reading, storing
from tests.release import figures
from tests.release.recording import campaigns, past_limits, stale_days

CENTURY = 100 * 365 * 24 * 60 * 60


def write_all() -> None:
    play(campaigns)
    for original, name in [("Åsa", "Åsa Alone"), ("Harmast", "Harmast Alone")]:
        import_alone(Character.objects.get(name=original), name)
    keep_signed_in(Character.objects.get(name="Bjørn").owner)
    write(alone=("Åsa", "Harmast", "Åsa Alone", "Harmast Alone", "Wanderer"))


def write_stale_days() -> None:
    play(stale_days)
    write(alone=())


def write_past_limits() -> None:
    play(past_limits)
    folder = settings.DATA_DIR / "written"
    folder.mkdir()
    (folder / "party-1.json").write_bytes(export.of_party(Party.objects.get(pk=1)))
    connection.close()


def play(script) -> None:
    assert Path(rules.__file__).is_relative_to(Path.cwd()), "this is not the release's code"
    dice = Random(1)  # the site's own dice, seeded so that both databases get the same rolls
    with mock.patch("characters.services.steps.SystemRandom", return_value=dice):
        script.play_all()


def write(alone: tuple[str, ...]) -> None:
    """The figures, each party's export file, and those of the characters named."""
    folder = settings.DATA_DIR / "written"
    (folder / "exports").mkdir(parents=True)
    for party in Party.objects.all():
        (folder / f"exports/party-{party.pk}.json").write_bytes(export.of_party(party))
    for name in alone:
        character = Character.objects.get(name=name)
        file = folder / f"exports/character-{character.pk}.json"
        file.write_bytes(export.of_character(character))
    text = json.dumps(figures.of_everything(), ensure_ascii=False, indent=1, sort_keys=True)
    (folder / "figures.json").write_text(text + "\n", "utf-8")
    connection.close()  # so that SQLite's write-ahead log goes into the main file


def import_alone(original: Character, name: str) -> None:
    """Only an import gives a character house rules of its own."""
    file = json.loads(export.of_character(original))
    file["characters"][0]["name"] = name
    storing.store(original.owner, reading.read(json.dumps(file).encode()))


def keep_signed_in(guest: User) -> None:
    """The session is a guest's only way back. This one will not expire under the tests."""
    client = Client()
    client.force_login(guest)
    session = client.session
    session.set_expiry(CENTURY)
    session.save()
