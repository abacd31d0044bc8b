"""Wounds, rolls, groups and the bestiary in export files, and in `verify`."""

import io
import json
import zipfile
from dataclasses import replace
from fractions import Fraction

import pytest

from characters.models import Party, User
from characters.services import (
    accounts,
    batches,
    bestiary,
    fights,
    npc_groups,
    npcs,
    rolls,
    skills,
    strikes,
)
from characters.services.verifying import faults
from characters.transfer import export, reading, storing
from rules.gear import Gear, Item
from rules.reasons import Refused
from rules.systems import SYSTEMS
from tests.cast import play, stored
from tests.characters.fighters import (
    end_round,
    fighter,
    join_fighter,
    left,
    now,
    pks,
    redo_on_sheet,
    results,
    send_in,
    start_fight,
    undo_on_board,
    undo_on_sheet,
    use,
)
from tests.characters.test_export import spoilt


@pytest.fixture(params=SYSTEMS)
def system(request):
    return request.param


@pytest.fixture
def hero(owner, party):
    return join_fighter(owner, party, "Borghild")


@pytest.fixture
def evening(party, gm, hero, owner):
    """It ends as the GM puts away a group, one of which has been deleted."""
    start_fight(party, hero)
    orc, fled, deleted = send_in(party, 3)
    skills.set_pinned(owner, hero.pk, hero.skills.earliest("pk").pk, pinned=True)
    use(owner, hero, "Axe")
    play(owner, hero, "condition", text="left leg 5")
    play(owner, hero, "condition", text="-1/0 to hit", rounds=9)
    play(gm, orc, "hurt", points=15, armour=4)
    batches.run(gm, party.pk, lambda s: fights.set_down(s, fled.pk, down=True, cause="fled"))
    use(owner, hero, "Axe", pressed=end_round(party))
    rolls.roll_in_secret(gm, party.pk, "Listen", [hero.pk, orc.pk])
    npcs.clear_away(gm, party.pk, [deleted.pk])
    npc_groups.put_away(gm, party.pk, pks([orc, fled]))
    return export.of_party(now(party))


@pytest.fixture
def troll(system):
    sack = Item("a", "Sack", Fraction(1, 3), 1)
    gear = Gear([Item("b", "Rock", Fraction(5, 2), 3, "a"), sack])
    return fighter("Troll", system, gear=gear, notes="Slow", stat_block="# Troll\n\n| STR |\r\nå")


def imported(user, content):
    return storing.store(user, reading.read(content))


def test_a_party_comes_back_the_same_and_can_be_corrected(evening, outsider):
    twin = now(imported(outsider, evening))
    assert json.loads(export.of_party(twin)) == json.loads(evening)
    undo_on_board(twin)
    orc, fled = twin.groups.get(name="Orc").members.filter(archived=False).order_by("pk")
    assert (left(orc), orc.is_down, fled.adventurer.state.cause) == (-2, True, "fled")
    assert orc.stat_block == "Orc\nSees in the dark."
    strikes.strike(outsider, orc.pk, orc.entries.get(step_json__do="hurt").sequence)
    assert (left(orc), stored(orc).is_down, list(faults())) == (13, False, [])


def test_an_imported_roll_is_redone_with_its_own_faces(hero, owner, outsider):
    rolled = results(use(owner, hero, "Axe").latest)
    twin = imported(outsider, export.of_character(undo_on_sheet(owner, hero)))
    assert results(redo_on_sheet(outsider, twin).latest) == rolled


def test_a_players_download_holds_nothing_of_the_foes_or_the_secret_roll(evening, owner):
    archive = zipfile.ZipFile(io.BytesIO(export.of_user(owner)))
    [content] = map(archive.read, archive.namelist())
    for secret in (b"Orc", b"Sees in the dark", b"secret_roll"):
        assert secret in evening
        assert secret not in content


@pytest.mark.parametrize(
    ("path", "junk"),
    [
        (("characters", 1, "group"), 2),
        (("characters", 1, "stat_block"), "x" * (100 * 2**10 + 1)),
        (("characters", 0, "characteristics", "hp"), 0),
        (("characters", 0, "skills", 0, "note"), "x" * 41),
        (("characters", 0, "log", -1, "state", "damage"), -1),
        (("characters", 0, "log", -1, "state", "cause"), "bored"),
        (("characters", 0, "log", -1, "state", "conditions"), [{"text": "x" * 41}]),
        (("characters", 0, "log", -1, "state", "conditions"), [{"text": "x", "rounds": 0}]),
        (("characters", 0, "log", -1, "state", "conditions"), [{"text": "x"}] * 13),
        (("party", "batches", -1, "comings"), {"npcs": [1]}),
        (("party", "batches", -1, "comings"), {"npcs": "all"}),
        (("bestiary",), True),
    ],
    ids=lambda value: value[-1] if isinstance(value, tuple) else "",
)
def test_a_file_with_what_play_cannot_give_is_refused(evening, path, junk):
    with pytest.raises(Refused, match="damaged"):
        reading.read(spoilt(path, junk)(evening))


def test_verify_finds_comings_that_cannot_be_read(evening, party):
    assert list(faults()) == []
    last = now(party).latest
    party.batches.filter(pk=last.pk).update(comings_json={"npcs": "all"})
    [fault] = faults()
    assert f"batch {last.sequence}:" in fault


def test_the_bestiary_is_in_the_download_and_imports_once(gm, outsider, troll, system):
    bestiary.add(gm, troll)
    bestiary.add(gm, replace(troll, name="Cave troll"))
    content = zipfile.ZipFile(io.BytesIO(export.of_user(gm))).read(f"bestiary/{system}.json")
    for _ in range(2):
        storing.store_bestiary(outsider, reading.read(content))
    assert export.of_bestiary(outsider, troll.system) == content
    again = bestiary.draft_of(outsider.beasts.get(name="Troll"))
    assert again.all_gear.carried_load == 12 + Fraction(1, 3) + Fraction(15, 2)
    assert replace(again, gear=None) == replace(troll, gear=None, load=None)
    assert (outsider.characters.count(), Party.objects.count()) == (0, 0)


def test_an_npc_is_saved_fresh_and_without_its_number(party, gm):
    orc, _ = send_in(party, 2)
    play(gm, orc, "hurt", points=15)
    play(gm, orc, "drop", item=str(orc.items.get().pk))
    saved = bestiary.draft_of(bestiary.add_npc(gm, orc.pk))
    npcs.add(gm, party.pk, saved, 1, hidden=False)
    fresh = party.characters.latest("pk")
    assert (fresh.name, left(fresh), fresh.sheet.carried) == ("Orc 3", 13, 12)
    assert list(fresh.skill_details.values()) == list(orc.skill_details.values())


def test_a_guest_who_signs_in_keeps_the_bestiary_and_the_choice_of_dice(gm, troll):
    guest = User.objects.create_guest("Åsa")
    bestiary.add(guest, troll)
    rolls.choose_dice(guest, own=True, own_for_npcs=False)
    accounts.adopt(gm, guest)
    gm.refresh_from_db()
    assert (gm.beasts.get().name, gm.own_dice, gm.own_dice_for_npcs) == ("Troll", True, False)
