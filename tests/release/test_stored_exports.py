"""The export files that the release wrote can be imported whole, and played on."""

import pytest

from characters.models import Character, Entry, Item, Party
from characters.pages import recap
from characters.services import log, replay
from rules.dice import Dice
from tests.release import figures, pages
from tests.release.playing_on import play_on_alone, play_on_party, post, verify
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


@pytest.mark.parametrize("name", PARTY_FILES)
def test_a_party_has_a_recap(gm, name):
    import_file(gm, name)
    party = Party.objects.get()
    for for_gm in (True, False):
        [evening] = recap.page(party, None, for_gm=for_gm).evenings
        told = " ".join(line.text for line in evening.lines)
        assert ("not over" in told) == bool(party.table.fight)
        assert "Travelled" in told
        for npc in party.characters.filter(hidden=True):
            assert for_gm or npc.name not in told


@pytest.mark.parametrize("name", CHARACTER_FILES)
def test_a_character(player, name):
    import_file(player, name)
    character = Character.objects.get()
    assert figures.of_character(character) == FIGURES["characters"][character.name]
    languages = pages.language_in_turn(CHARACTER_FILES.index(name))
    pages.render(player, pages.of_lone_character(character), languages=languages)
    play_on_alone(character)
    verify()


@pytest.mark.parametrize("name", [*PARTY_FILES, *CHARACTER_FILES])
def test_old_steps_are_played_again_at_the_prices_that_they_had(gm, name):
    """They store no prices. With a ton more to carry, the whole log must still give its state."""
    import_file(gm, name)
    for character in Character.objects.exclude(latest=None):
        Item.objects.create(character=character, name="Anvil", load=1000)
        from_the_start, spare = log.begin(character, gm, Entry.Kind.NOTE), Dice.lowest()
        from_the_start.place = 1
        again = replay.foresee(from_the_start, spare).after
        assert (again.state, spare.rolls) == (character.adventurer.state, [])


def test_someone_whom_the_release_put_down_gets_up_by_acting(gm):
    import_file(gm, PARTY_FILES[0])
    [down] = (each for each in Character.objects.all() if each.is_down)
    post(gm, down, "steps/act/", action="attack", tap=1)
    assert not Character.objects.get(pk=down.pk).is_down
