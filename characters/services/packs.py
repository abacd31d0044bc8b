"""Packs and armour that the whole party drops or picks up, and loot that it leaves behind."""

from collections.abc import Iterable
from dataclasses import replace

from characters.models import Character
from characters.services.batches import Action, Move, Scene
from characters.services.travellers import company
from rules import packs
from rules.days import NewDay
from rules.gear import Gear
from rules.holdings import PILE
from rules.reasons import Reason, Refused


def drops(scene: Scene) -> list[Move]:
    """Drop pack, for each player character and follower who carries one."""
    bearers = (each for each in company(scene) if not each.is_beast)
    steps = ((each, packs.dropping_pack(each.adventurer.gear)) for each in bearers)
    return [Move(each, step) for each, step in steps if step]


def pick_ups(characters: Iterable[Character]) -> list[Move]:
    """For each of them who has anything on the ground that was not dropped by name."""
    steps = ((each, packs.picking_up(each.adventurer.gear)) for each in characters)
    return [Move(each, step) for each, step in steps if step]


def drop_all(scene: Scene) -> Action:
    if not (moves := drops(scene)):
        raise Refused(Reason("packs.none_carried"))
    return Action(Reason("packs.dropped"), scene.party.table, moves)


def pick_up_all(scene: Scene) -> Action:
    if not (moves := pick_ups(company(scene))):
        raise Refused(Reason("gear.nothing_taken_off"))
    return Action(Reason("packs.picked_up"), scene.party.table, moves)


def picking_up_first(action: Action, characters: Iterable[Character]) -> Action:
    """First, so that each one's line in the log is still named for the action itself."""
    return replace(action, moves=[*pick_ups(characters), *action.moves])


def picking_up_by_morning(scene: Scene, action: Action) -> Action:
    """For a night's action, unless it ends in a waking. Foes who camp along pick up too."""
    if action.table.is_night_broken:
        return action
    sleepers = {move.character for move in action.moves if move.step.do != NewDay.name()}
    return picking_up_first(action, (e for e in scene.present if not e.is_foe or e in sleepers))


def after_a_fight(scene: Scene) -> list[Character]:
    """Those who pick things up when it ends: the company, and the foes who are left standing."""
    return [each for each in scene.present if not each.is_foe or (each.fight and not each.is_down)]


def leaving_pile(scene: Scene, action: Action) -> Action:
    if not scene.party.pile.items:
        return action
    return replace(action, holdings={PILE: Gear()}, results=(Reason("result.pile_left"),))
