"""The export files that the release wrote can be imported whole, and played on."""

import pytest

from characters.models import Character, Party
from tests.release import figures, pages
from tests.release.playing_on import play_on_alone, play_on_party, verify
from tests.release.stored import STORED, reported_figures

FIGURES = reported_figures()
PARTY_FILES = [f"party-{number}.json" for number in (1, 2, 3, 4)]
CHARACTER_FILES = [f"character-{number}.json" for number in (1, 8, 19, 20, 21)]


def import_file(user, name):
    with (STORED / "exports" / name).open("rb") as file:
        assert pages.visitor(user).post("/import/", {"file": file}).status_code == 302
    verify()


@pytest.mark.parametrize("name", PARTY_FILES)
def test_a_party(gm, name):
    import_file(gm, name)
    party = Party.objects.get()
    assert figures.of_party(party) == FIGURES["parties"][party.name]
    for member in party.characters.all():
        assert figures.of_character(member) == FIGURES["characters"][member.name]
    sheets = [member.get_absolute_url() for member in party.characters.all()]
    wanted = [*pages.of_party(party), *sheets, *(f"{sheet}log/" for sheet in sheets)]
    pages.render(gm, wanted, languages=pages.language_in_turn(PARTY_FILES.index(name)))
    play_on_party(party)
    verify()


@pytest.mark.parametrize("name", CHARACTER_FILES)
def test_a_character(player, name):
    import_file(player, name)
    character = Character.objects.get()
    assert figures.of_character(character) == FIGURES["characters"][character.name]
    languages = pages.language_in_turn(CHARACTER_FILES.index(name))
    pages.render(player, pages.of_lone_character(character), languages=languages)
    play_on_alone(character)
    verify()
