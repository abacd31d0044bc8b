"""A party's own state, which each batch stores. Characters are named by their ids."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from pydantic import TypeAdapter


@dataclass(frozen=True)
class Fight:
    fighters: tuple[int, ...] = ()
    down: tuple[int, ...] = ()
    round: int = 1


@dataclass(frozen=True)
class Table:
    fight: Fight | None = None
    day: int = 1
    day_spent: bool = False  # on crossing a river
    # After an interrupted night, the `Sleep` step that each character has left.
    sleep_left: dict[int, dict[str, Any]] = field(default_factory=dict)
    journey: int | None = None  # the id of the `Journey` that `place` is on
    place: Fraction = Fraction()  # km from the start of that journey
    location: str = ""  # the latest place that the GM has named
    km_beyond: Fraction = Fraction()  # how far the party has come since

    def next_morning(self) -> Table:
        return replace(self, day=self.day + 1, day_spent=False, sleep_left={})

    def renumbered(self, characters: Mapping[int, int], journeys: Mapping[int, int]) -> Table:
        """With its ids mapped to new ones, for export and import. Unmapped ids are left out."""

        def known(ids: Iterable[int]) -> tuple[int, ...]:
            return tuple(characters[pk] for pk in ids if pk in characters)

        fight, left = self.fight, self.sleep_left
        return replace(
            self,
            fight=fight and replace(fight, fighters=known(fight.fighters), down=known(fight.down)),
            sleep_left={characters[pk]: left[pk] for pk in left if pk in characters},
            journey=journeys.get(self.journey or 0),
        )

    @staticmethod
    def parse(data: object) -> Table:
        return _STORED.validate_python(data)

    def dump(self) -> Any:
        return _STORED.dump_python(self, mode="json", exclude_defaults=True)


_STORED = TypeAdapter(Table)
