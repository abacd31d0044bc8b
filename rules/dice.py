"""Dice are handed to the rules, which never roll by themselves."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random
from typing import Self

from rules.reasons import Reason, Refused


@dataclass(frozen=True)
class Roll:
    sides: int
    face: int


class Dice:
    """The dice for one step. They remember what they showed."""

    def __init__(self, next_face: Callable[[int], object], *, typed: bool = False) -> None:
        self._next_face = next_face
        self.typed = typed
        self.rolls: list[Roll] = []
        self.unused: list[object] = []  # of the faces that `showing` was given

    @classmethod
    def rolled(cls, random: Random) -> Self:
        return cls(lambda sides: random.randint(1, sides))

    @classmethod
    def showing(cls, faces: Iterable[object], *, typed: bool = True) -> Self:
        """Faces that are already known. Those left over are neither used nor checked."""

        def next_face(sides: int) -> object:
            if not dice.unused:
                raise Refused(Reason("dice.too_few", sides=sides), "dice")
            return dice.unused.pop(0)

        dice = cls(next_face, typed=typed)
        dice.unused = list(faces)
        return dice

    @classmethod
    def again(cls, rolls: Iterable[Roll], spare: "Dice") -> Self:
        """The faces that each kind of die showed before, and then those of `spare`."""
        faces = defaultdict[int, deque[int]](deque)
        for roll in rolls:
            faces[roll.sides].append(roll.face)
        return cls(lambda sides: faces[sides].popleft() if faces[sides] else spare.roll(sides))

    @classmethod
    def beginning_with(cls, faces: Iterable[object], spare: "Dice") -> Self:
        """These faces, and then those of `spare`."""
        left = deque(faces)
        return cls(lambda sides: left.popleft() if left else spare.roll(sides))

    @classmethod
    def lowest(cls) -> Self:
        return cls(lambda sides: 1)

    @classmethod
    def highest(cls) -> Self:
        return cls(lambda sides: sides)

    def roll(self, sides: int) -> int:
        face = self._next_face(sides)
        if type(face) is not int or not 1 <= face <= sides:
            place = len(self.rolls) + 1
            raise Refused(Reason("dice.no_such_face", sides=sides, place=place), "dice")
        self.rolls.append(Roll(sides, face))
        return face
