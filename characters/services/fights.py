"""The actions of a fight that the GM runs."""

from collections.abc import Iterable
from dataclasses import replace

from characters.models import Character
from characters.models.table import Fight
from characters.services import packs
from characters.services.batches import Action, Move, Scene
from characters.services.steps import down_in_log
from rules.conditions import Cause
from rules.fights import FreshRound, GetUp, GoDown
from rules.reasons import Reason, Refused
from rules.steps import Breather, EndRound, Step


def set_fighters(scene: Scene, pks: Iterable[int]) -> Action:
    """Start a fight, or change who is in the one that is going on."""
    fighters = scene.among(pks)
    if not fighters:
        raise Refused(Reason("fight.no_fighters"))
    earlier = scene.party.table.fight
    # Someone who is absent is not on offer, and fights on when they are back.
    away = [each.pk for each in scene.characters if not each.is_present]
    pks = [each.pk for each in fighters] + [pk for pk in away if earlier and pk in earlier.fighters]
    # No one is added to `down` here, or cancelling the blow that felled them would not get them up.
    down = tuple(pk for pk in earlier.down if pk in pks) if earlier else ()
    fight = replace(earlier or Fight(), fighters=tuple(pks), down=down)
    moves = [move for fighter in fighters if not fighter.fight for move in _joining(fighter)]
    return _action(scene, Reason("fight.changed" if earlier else "fight.started"), fight, moves)


def end_rounds(scene: Scene, first: int, step: EndRound) -> Action:
    """`first` is the round that the GM saw, so that a double tap ends only one."""
    fight = _fight(scene)
    if first != fight.round:
        raise Refused(Reason("fight.other_round", round=fight.round))
    if step.count == 1:
        title = Reason("fight.round_ended", round=first)
    else:
        title = Reason("fight.rounds_ended", first=first, last=first + step.count - 1)
    moves = [Move(fighter, step) for fighter in scene.fighters]
    return _action(scene, title, replace(fight, round=first + step.count), moves)


def set_down(scene: Scene, pk: int, *, down: bool, cause: Cause | None = None) -> Action:
    """Down lasts past the end of a fight, so someone can also get up outside one."""
    character = next(iter(scene.among([pk])), None)
    if character is None or not (character.fight or (character.is_down and (cause or not down))):
        _fight(scene)
        raise Refused(Reason("fight.not_fighting"))
    fight, state = scene.party.table.fight, character.adventurer.state
    if fight:
        others = tuple(other for other in fight.down if other != pk)
        fight = replace(fight, down=(*others, pk) if down and character.fight else others)
    steps: list[Step] = [GoDown(cause=cause) if down else GetUp()]
    rules = character.system.fights
    if not down and character.is_down and character.fight and not rules.has_set_aside(state):
        steps += rules.joining(state, character.npc)  # a breather has ended what they had
    title = Reason("fight.down" if down else "fight.up", name=character.name)
    if down and cause:
        title = Reason("fight.down_for", name=character.name, cause=Reason(f"cause.{cause}"))
    return _action(scene, title, fight, [Move(character, step) for step in steps])


def end_fight(scene: Scene, *, breather: bool, pick_up: bool = False) -> Action:
    _fight(scene)
    moves = [Move(fighter, step) for fighter in scene.fighters for step in down_in_log(fighter)]
    moves += packs.pick_ups(packs.after_a_fight(scene)) if pick_up else []
    moves += [Move(fighter, Breather()) for fighter in scene.fighters if breather]
    return _action(scene, Reason("fight.ended"), None, moves)


def _fight(scene: Scene) -> Fight:
    if scene.party.table.fight is None:
        raise Refused(Reason("fight.none"))
    return scene.party.table.fight


def _joining(fighter: Character) -> list[Move]:
    rules, state = fighter.system.fights, fighter.adventurer.state
    steps: list[Step] = [FreshRound()] if rules.has_begun_round(state) else []
    taken_up = rules.joining(state, fighter.npc)
    if not fighter.is_down:
        steps += taken_up
    elif taken_up and not rules.has_set_aside(state):
        # A breather has ended what they had. Set aside anew, it comes back however they get up.
        steps += [*taken_up, GoDown(cause=state.cause)]
    return [Move(fighter, step) for step in steps]


def _action(scene: Scene, title: Reason, fight: Fight | None, moves: list[Move]) -> Action:
    return Action(title, replace(scene.party.table, fight=fight), moves)
