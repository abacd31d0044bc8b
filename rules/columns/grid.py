"""The grid: its width, the penalty of a mark, and the marks in its boxes."""

import math
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise

from rules.columns.character import People
from rules.numbers import round_half_up
from rules.reasons import Figure, Reason
from rules.sheet import Stretch

FYS_PER_COLUMN: dict[People, int] = {
    "human": 3,
    "elf": 3,
    "hobbit": 3,
    "other": 3,
    "dwarf": 2,
    "orc": 2,
}
PSY_PER_COLUMN = 6
MOST_BOXES_DRAWN = 200
MOST_LINES_PRINTED = 33


@lru_cache(maxsize=2048)  # a board or a forecast builds many sheets from the same scores
def columns(fys: int, psy: int, people: People, rounding: str) -> Figure:
    exact = Fraction(fys, FYS_PER_COLUMN[people]) + Fraction(psy, PSY_PER_COLUMN)
    rounded = {"nearest": round_half_up(exact), "down": math.floor(exact), "up": math.ceil(exact)}
    count = max(1, rounded[rounding])
    why = [
        Reason(
            "columns.width",
            people=Reason(f"people.{people}"),
            fys=fys,
            fys_divisor=FYS_PER_COLUMN[people],
            psy=psy,
            psy_divisor=PSY_PER_COLUMN,
            exact=exact,
        )
    ]
    if count != rounded[rounding]:
        why.append(Reason("columns.width.minimum"))
    elif count != exact:
        why.append(Reason(f"columns.width.{rounding}", count=count))
    return Figure(count, tuple(why))


@dataclass(frozen=True)
class Row:
    penalty: int
    current: bool
    opens_band: bool
    width: int
    # Where each kind of mark starts and stops. The last step's "fresh" marks overlap the others.
    spans: tuple[tuple[str, int, int], ...]

    @property
    def boxes(self) -> list[str]:
        boxes: list[list[str]] = [[] for _ in range(self.width)]
        for kind, start, stop in self.spans:
            for box in boxes[start:stop]:
                box.append(kind)
        return [" ".join(kinds) for kinds in boxes]

    @property
    def bar(self) -> list[Stretch]:
        percent = Fraction(100, self.width)
        return [
            Stretch(kind, start * percent, (stop - start) * percent)
            for kind, start, stop in self.spans
        ]


@dataclass(frozen=True)
class Grid:
    width: int
    penalties: tuple[int, ...]
    long: int
    short: int
    fresh_long: int = 0
    fresh_short: int = 0

    @property
    def boxes(self) -> int:
        return self.width * len(self.penalties)

    @property
    def as_bars(self) -> bool:
        return self.boxes > MOST_BOXES_DRAWN

    @property
    def on_paper(self) -> "PaperGrid":
        return PaperGrid(**asdict(self))

    @cached_property
    def row(self) -> int:
        """The row that holds the last mark, from 1. With no marks it is 0."""
        return self._row_of(self.long + self.short)

    @property
    def penalty(self) -> int:
        return self.penalty_at(self.long + self.short)

    def penalty_at(self, marks: int) -> int:
        return self.penalties[self._row_of(marks) - 1] if marks else 0

    def _row_of(self, mark: int) -> int:
        return min((mark - 1) // self.width + 1, len(self.penalties))

    @property
    def next_penalty(self) -> tuple[int, int] | None:
        """The mark that brings a worse penalty, and that penalty."""
        for index in range(self.row, len(self.penalties)):
            if self.penalties[index] < self.penalty:
                return index * self.width + 1, self.penalties[index]
        return None

    @cached_property
    def rows(self) -> list[Row]:
        total = self.long + self.short
        marks = (
            ("long", 0, self.long),
            ("short", self.long, total),
            ("fresh", self.long - self.fresh_long, self.long),
            ("fresh", total - self.fresh_short, total),
        )

        def spans(first: int, end: int) -> tuple[tuple[str, int, int], ...]:
            return tuple(
                (kind, max(start, first) - first, min(stop, end) - first)
                for kind, start, stop in marks
                if max(start, first) < min(stop, end)
            )

        return [
            Row(
                penalty=penalty,
                current=index + 1 == self.row,
                opens_band=start == 0 and (index == 0 or penalty != self.penalties[index - 1]),
                width=stop - start,
                spans=spans(index * self.width + start, index * self.width + stop),
            )
            for index, penalty in enumerate(self.penalties)
            for start, stop in self._lines()
        ]

    def _lines(self) -> Iterator[tuple[int, int]]:
        """The columns that each drawn line of a row starts and stops at."""
        yield 0, self.width


class PaperGrid(Grid):
    """A pencil needs boxes, however many. A wide row takes several lines, to keep them square."""

    @property
    def as_bars(self) -> bool:
        return False

    def _lines(self) -> Iterator[tuple[int, int]]:
        rows = len(self.penalties)
        wanted = round(math.sqrt(self.width / rows)) if self.boxes > MOST_BOXES_DRAWN else 1
        lines = max(1, min(wanted, MOST_LINES_PRINTED // rows))
        return pairwise(self.width * line // lines for line in range(lines + 1))
