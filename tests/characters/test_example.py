"""The example parties show what a fight needs, and open outside one."""

import pytest
from django.conf import settings
from django.utils import translation

from characters.services.example import make_example
from characters.services.scenes import Scene
from characters.services.verifying import faults
from rules.dice_formulas import Formula
from rules.rolls import outcome_of
from rules.systems import SYSTEMS
from tests.characters.fighters import now


@pytest.fixture(params=[code for code, _ in settings.LANGUAGES])
def language(request):
    with translation.override(request.param):
        yield


@pytest.fixture(params=SYSTEMS)
def scene(request, gm, owner, language):
    return Scene.of(now(make_example(gm, owner, SYSTEMS[request.param])))


def test_no_one_is_in_a_fight_and_the_players_character_is_tired(scene):
    assert scene.party.table.fight is None
    for each in scene.characters:
        assert (each.adventurer.state.round, each.adventurer.state.short) == (1, 0)
        assert each.adventurer.hit_points.left > 0
    assert scene.characters[0].sheet.penalty < 0
    assert list(faults()) == []


def test_the_players_character_has_rolled_and_has_a_wound_and_a_condition(scene, owner):
    hero = owner.characters.get()
    who, weapon = hero.adventurer, next(iter(hero.pinned_skills.values()))
    assert who.hit_points.left < who.hit_points.full
    assert who.armour_points
    assert who.state.conditions
    assert Formula.read(weapon.note)
    assert any(outcome_of(entry.effect) for entry in hero.entries.all())


def test_the_foes_are_one_group_with_a_leader_and_stat_blocks(scene):
    leader, *others = foes = [each for each in scene.characters if each.is_foe]
    assert {each.group for each in foes} == {scene.party.groups.get()}
    assert leader.adventurer.hit_points.full > others[0].adventurer.hit_points.full
    for each in foes:
        assert f" {each.adventurer.hit_points.full}," in each.stat_block
        assert each.pinned_skills


def test_there_is_loot_to_share_out(scene):
    assert any(item.count > 1 for item in scene.party.pile.items.values())
    assert all(each.sheet.carried for each in scene.characters if each.is_foe)


def test_a_pack_animal_has_walked_as_far_as_the_party(scene):
    [beast] = [each for each in scene.characters if each.is_beast]
    assert beast.npc
    assert beast.sheet.carried
    assert beast.adventurer.state.day.road_km == scene.characters[0].adventurer.state.day.road_km
