import io
import re
from pathlib import Path

import pytest
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from django.conf import settings

from characters.models import Item
from tests.cast import Visitor, play

TRANSLATED = [code for code, _ in settings.LANGUAGES if code != "en"]


def catalogue(language):
    file = Path(settings.LOCALE_PATHS[0], language, "LC_MESSAGES", "django.po")
    with file.open("rb") as opened:
        return file, read_po(opened, locale=language)


def placeholders(text):
    return sorted(re.findall(r"\{[^}]*\}|%\(\w+\)s|%%|</?b>", text))


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_text_is_translated_with_its_placeholders(language):
    for message in list(catalogue(language)[1])[1:]:
        originals = message.id if message.pluralizable else [message.id]
        translations = message.string if message.pluralizable else [message.string]
        assert all(translations), message.id
        assert not message.fuzzy, message.id
        assert list(map(placeholders, translations)) == list(map(placeholders, originals))


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_compiled_catalogue_is_not_stale(language):
    file, messages = catalogue(language)
    write_mo(compiled := io.BytesIO(), messages)
    assert compiled.getvalue() == file.with_suffix(".mo").read_bytes()


def test_two_people_read_the_same_log_each_in_their_own_language(hero, owner, gm):
    Item.objects.create(character=hero, name="Pack", load="12.1")
    play(owner, hero, "act", action="parry")
    swede = Visitor(owner, headers={"Accept-Language": "sv-SE,en;q=0.5"}).open(hero)
    dane = Visitor(gm, headers={"Accept-Language": "da"}).open(hero)
    for page, parry, marks in [(swede, "Parera", "2 kryss"), (dane, "Parere", "2 kryds")]:
        assert any("2" in line.numbers for line in page.lines(parry))
        assert marks in page.status
        assert "12,1" in page.numbers


@pytest.mark.django_db
def test_the_switch_wins_over_the_browser():
    visitor = Visitor(headers={"Accept-Language": "sv"})
    assert visitor.post("/language/", {"language": "da", "next": "/rules/"}).url == "/rules/"
    assert visitor.open("/").select("html")[0]["lang"] == "da"
