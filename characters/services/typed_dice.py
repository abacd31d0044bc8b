"""Sharing the faces that the GM has typed for a character among that character's steps."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from characters.models import Character
from characters.services.batches import Action, refusal_for
from rules.dice import Dice
from rules.reasons import Refused
from rules.steps import Step

Faces = Mapping[int, Sequence[int]]  # by character


def with_faces(action: Action, faces: Faces) -> Action:
    typed_for = {move.character for move in action.moves if faces.get(move.character.pk)}
    hands = {
        each: iter(_deal(each, action.steps_of(each), faces[each.pk]))
        for each in sorted(typed_for, key=lambda character: character.pk)
    }
    moves = [
        replace(move, faces=next(hands[move.character])) if move.character in hands else move
        for move in action.moves
    ]
    return replace(action, moves=moves)


def _deal(character: Character, steps: Sequence[Step], faces: Sequence[int]) -> list[list[int]]:
    """Each step gets the faces that it rolls. The last gets the spare ones, and remarks on them."""
    who, typed, hands = character.adventurer, Dice.showing(faces), []
    for step in steps:
        dice = Dice(typed.roll)
        try:
            who, _ = who.play(step, dice)
        except Refused as refusal:
            raise refusal_for(character, refusal) from refusal
        hands.append([roll.face for roll in dice.rolls])
    hands[-1] += faces[len(typed.rolls) :]
    return hands
