"""After an import, Undo, Redo and Cancel entry do what they would have done before it."""

import json
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from django.db import transaction

from characters.models import Character, Party
from characters.services import characters, gear, gm_undo, redo, replay, skills, strikes, undo
from characters.services.verifying import faults
from characters.transfer import export, reading, storing
from rules.ceiling import MOST_STORED
from rules.gear import ItemDetails
from rules.reasons import Reason, Refused
from rules.systems import SYSTEMS
from tests.cast import Visitor, draft, play, stored
from tests.characters.campaigns import play_campaign
from tests.characters.test_export import FILES, places, spoilt


def imported(user, content):
    made = storing.store(user, reading.read(content))
    return type(made).objects.get(pk=made.pk)


def filed(character):
    """All of a character, without who wrote its lines and when."""
    (data,) = json.loads(export.of_character(stored(character)))["characters"]
    for entry in data["log"]:
        for name in ("time", "author", "by_gm"):
            entry.pop(name, None)
    return data


def runner(character):
    return character.party.gm if character.party else character.owner


def undo_on_sheet(character):
    user = runner(character)
    if change := undo.next_to_undo(character, user):
        undo.undo(user, character.pk, change.sequence)


def redo_on_sheet(character):
    user = runner(character)
    if undoing := redo.next_to_redo(character, user):
        redo.redo(user, character.pk, undoing.sequence)


def cancel_oldest(character):
    for entry in character.entries.with_undone().with_struck().order_by("sequence"):
        if strikes.can_strike(character, entry):
            strikes.strike(runner(character), character.pk, entry.sequence)
            break


def undo_on_board(character):
    if character.party and (target := gm_undo.next_to_undo(character.party)):
        gm_undo.undo(character.party.gm, character.party_id, gm_undo.name_of(target))


def redo_on_board(character):
    if character.party and (target := gm_undo.next_to_redo(character.party)):
        gm_undo.redo(character.party.gm, character.party_id, gm_undo.name_of(target))


CORRECTIONS = [undo_on_sheet, redo_on_sheet, cancel_oldest, undo_on_board, redo_on_board]


@pytest.fixture
def same_dice(monkeypatch):
    """A correction may need a die that was never rolled."""
    monkeypatch.setattr(replay, "SystemRandom", lambda: Random(1))


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(2))
def test_a_random_campaign_is_corrected_alike(party, hero, friend, outsider, same_dice, seed):
    party = play_campaign(party, seed)
    twin = imported(outsider, export.of_party(party))
    members = (list(each.characters.order_by("pk")) for each in (party, twin))
    pairs, pick = list(zip(*members, strict=True)), Random(seed).choice
    lines = party.entries.count()
    for _ in range(30):
        correct = pick([*CORRECTIONS, undo_on_board, undo_on_sheet])
        for character in pick(pairs):
            with suppress(Refused):
                correct(stored(character))
    assert party.entries.count() > lines
    for original, copy in pairs:
        assert filed(copy) == filed(original)
    assert list(faults()) == []


@pytest.fixture
def edited(owner, system):
    """Alone, having made every kind of edit, and deleted the oldest item and skill."""
    hero = characters.create(owner, draft("Borghild", system))

    def save(name, load, pk=None, inside=None):
        gear.save_item(owner, hero.pk, pk, ItemDetails(name=name, load=load), inside=inside)
        return hero.items.get(name=name).pk

    pack = save("Pack", 1)
    rope = save("Rope", Fraction(1, 3), inside=pack)
    save("Armour", 30)
    for name in ("Axe", "Bow"):
        skills.save_skill(owner, hero.pk, None, hero.system.skill(name=name, value=50))
    axe, bow = hero.skills.all()
    skills.save_skill(owner, hero.pk, bow.pk, hero.system.skill(name="Bow", value=55))
    skills.delete_skill(owner, hero.pk, axe.pk)
    save("Long rope", 2, rope, inside=pack)
    scores = {name: 9 for name, value in hero.characteristics_json.items() if type(value) is int}
    characters.edit(owner, hero.pk, "Bodil", draft("", system, **scores).characteristics)
    play(owner, hero, "drop", item=str(pack))
    gear.delete_item(owner, hero.pk, pack)
    return stored(hero)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_edit_can_be_undone_and_redone(edited, outsider):
    twin = imported(outsider, export.of_character(edited))
    # These would take the ids of the deleted rows, if the import had not set those aside.
    other = characters.create(outsider, draft("Other", edited.system_key, load=5))
    skills.save_skill(outsider, other.pk, None, other.system.skill(name="Swim", value=1))
    start, others, changes = filed(edited), filed(other), edited.entries.count()
    for correct in (undo_on_sheet, redo_on_sheet):
        for _ in range(changes):
            correct(stored(edited))
            correct(stored(twin))
            assert filed(twin) == filed(edited)
        end = filed(twin)
        if correct is undo_on_sheet:
            assert (end["name"], end["gear"], end["skills"]) == ("Borghild", [], [])
    assert (end | {"log": []}, filed(other)) == (start | {"log": []}, others)
    assert list(faults()) == []


@pytest.mark.parametrize("has_moved_on", [False, True])
def test_the_boards_redo_is_offered_as_it_was(party, hero, gm, outsider, has_moved_on):
    play(gm, hero, "heal", points=3)
    undo_on_board(stored(hero))
    if has_moved_on:
        characters.set_absent(gm, hero.pk, absent=True)
    twin = imported(outsider, export.of_party(Party.objects.get()))
    redo_on_board(twin.characters.get())
    assert twin.characters.get().sheet.total == (0 if has_moved_on else 3)


@pytest.mark.parametrize("system", ["runequest"])
@pytest.mark.parametrize("whole_party", [False, True])
def test_gear_added_to_the_file_by_hand_gets_a_line(party, hero, gm, outsider, whole_party):
    gear.save_item(gm, hero.pk, None, ItemDetails(name="Rope", load=1))
    gear.delete_item(gm, hero.pk, hero.items.get().pk)
    whole = export.of_party(Party.objects.get())
    data = json.loads(whole if whole_party else export.of_character(stored(hero)))
    data["characters"][0]["gear"].append({"name": "Anvil", "load": 40})
    made = imported(outsider, json.dumps(data).encode())
    twin = Character.objects.latest("pk")
    assert twin.latest.total == twin.latest.effect.total == twin.sheet.total > 0
    assert Reason("log.file_edited") in Visitor(outsider).open(f"{made.get_absolute_url()}log/")
    undo_on_sheet(twin)
    assert [item.name for item in twin.items.all()] == ["Rope", "Anvil"]
    assert list(faults()) == []


def entry(number, *path):
    return ("characters", 0, "log", number - 1, *path)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (entry(1, "edit", "items", "1", "after", "load"), "-1"),
        (entry(1, "edit", "items", "1", "after", "character"), 1),
        (entry(1, "edit", "items"), {str(10**20): {"after": {"name": "A", "load": 1}}}),
        (entry(1, "edit", "items", "1"), {}),
        (entry(2, "edit", "items", "2", "after", "inside"), [1]),
        (entry(6, "edit", "skills", "2", "before"), {"name": "Bow"}),
        (entry(9, "edit", "character", "before", "name"), ""),
        (entry(9, "edit", "character", "before"), None),
        (entry(1, "format"), 1),
        (entry(1, "kind"), "cancel"),
        (entry(1, "time"), "0001-01-01T00:00:00+23:00"),
        (entry(2, "total"), 77),
        (entry(10, "place"), 10),
        (entry(10, "redoes"), 1),
        (entry(10, "late"), True),
        (entry(10, "effect", "prices"), {"action": -1}),
        (entry(10, "effect", "prices"), {"action": MOST_STORED + 1}),
        (entry(11, "replay"), {"10": {"rolls": [{"sides": 3, "face": 4}]}}),
        (entry(11, "replay"), {"12": {}}),
        (("characters", 0, "gear", 1, "number"), 2),
    ],
)
def test_what_a_correction_could_not_use_is_refused_at_its_place(edited, path, value):
    with pytest.raises(Refused) as refused:
        reading.read(spoilt(path, value)(export.of_character(edited)))
    assert refused.value.path[:4] == path[:4]


@pytest.mark.parametrize("name", ["version-2-character", "version-2-party"])
def test_a_file_with_junk_in_its_log_is_refused_or_else_can_be_corrected(owner, as_owner, name):
    content = next(file for file in FILES if file.stem == name).read_bytes()
    kinds = {
        tuple(key for key in path if isinstance(key, str) and not key.isdecimal()): path
        for path in places(json.loads(content))
        if "log" in path and len(path) < 10 and not {"title", "why", "state"} & set(path)
    }
    accepted = 0
    for number, path in enumerate(kinds.values()):
        for junk in (None, -1, "x", 1, {}, 10**20)[number % 2 :: 2]:
            try:
                file = reading.read(spoilt(path, junk)(content))
            except Refused:
                continue
            accepted += 1
            with transaction.atomic():
                made = storing.store(owner, file)
                character = Character.objects.order_by("pk").first()
                for correct in (redo_on_board, cancel_oldest, *[undo_on_sheet] * 3, undo_on_board):
                    with suppress(Refused):
                        correct(stored(character))
                assert as_owner.get(f"{made.get_absolute_url()}log/").status_code == 200
                transaction.set_rollback(True)
    assert accepted
