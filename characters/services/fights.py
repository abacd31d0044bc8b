"""The actions of a fight that the GM runs."""

from collections.abc import Iterable
from dataclasses import replace

from characters.models import Character
from characters.models.table import Fight
from characters.services.batches import Action, Move, Scene
from rules.reasons import Reason, Refused
from rules.steps import Breather, EndRound


def set_fighters(scene: Scene, pks: Iterable[int]) -> Action:
    """Start a fight, or change who is in the one that is going on."""
    fighters = scene.among(pks)
    if not fighters:
        raise Refused(Reason("fight.no_fighters"))
    earlier = scene.party.table.fight
    fight = replace(
        earlier or Fight(),
        fighters=tuple(fighter.pk for fighter in fighters),
        down=tuple(fighter.pk for fighter in fighters if fighter.is_down),
    )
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


def set_down(scene: Scene, pk: int, *, down: bool) -> Action:
    fight = _fight(scene)
    fighter = next((fighter for fighter in scene.fighters if fighter.pk == pk), None)
    if fighter is None:
        raise Refused(Reason("fight.not_fighting"))
    others = tuple(other for other in fight.down if other != pk)
    if not down:
        title = Reason("fight.up", name=fighter.name)
        return _action(scene, title, replace(fight, down=others), _joining(fighter))
    steps = fighter.system.fights.going_down(fighter.adventurer.state)
    title = Reason("fight.down", name=fighter.name)
    moves = [Move(fighter, step) for step in steps]
    return _action(scene, title, replace(fight, down=(*others, pk)), moves)


def end_fight(scene: Scene, *, breather: bool) -> Action:
    _fight(scene)
    moves = [Move(fighter, Breather()) for fighter in scene.fighters if breather]
    return _action(scene, Reason("fight.ended"), None, moves)


def _fight(scene: Scene) -> Fight:
    if scene.party.table.fight is None:
        raise Refused(Reason("fight.none"))
    return scene.party.table.fight


def _joining(fighter: Character) -> list[Move]:
    steps = fighter.system.fights.joining(fighter.adventurer.state, fighter.npc)
    return [Move(fighter, step) for step in steps]


def _action(scene: Scene, title: Reason, fight: Fight | None, moves: list[Move]) -> Action:
    return Action(title, replace(scene.party.table, fight=fight), moves)
