"""A party's own state, which each batch stores. Characters are named by their ids."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from pydantic import TypeAdapter

from rules.camps import Watches

LAST_DAY = 999_999


@dataclass(frozen=True)
class Fight:
    fighters: tuple[int, ...] = ()
    down: tuple[int, ...] = ()
    round: int = 1


@dataclass(frozen=True)
class BrokenNight:
    """Where a night stopped. Times are hours from its start."""

    length: Fraction
    woken_at: Fraction
    watchers: tuple[int, ...] = ()  # in the order of their turns; 0 is someone who is gone
    on_watch: int | None = None  # at the waking
    # Each one's hours of sleep at the waking. Any more have been slept on their own sheet.
    slept: dict[int, Fraction] = field(default_factory=dict)

    @property
    def watches(self) -> Watches:
        return Watches(self.length, len(self.watchers))

    @property
    def whose_turn(self) -> int | None:
        """At the waking."""
        turn = self.watches.turn_at(self.woken_at)
        return None if turn is None else self.watchers[turn]

    def turn_of(self, pk: int) -> int | None:
        return self.watchers.index(pk) if pk in self.watchers else None

    def renumbered(self, characters: Mapping[int, int]) -> BrokenNight:
        return replace(
            self,
            watchers=tuple(characters.get(pk, 0) for pk in self.watchers),
            on_watch=characters.get(self.on_watch or 0),
            slept={characters[pk]: hours for pk, hours in self.slept.items() if pk in characters},
        )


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
    night: BrokenNight | None = None  # the first release stored `sleep_left` alone

    @property
    def is_night_broken(self) -> bool:
        return bool(self.night or self.sleep_left)

    def next_morning(self, days: int = 1) -> Table:
        day = min(self.day + days, LAST_DAY)
        return replace(self, day=day, day_spent=False, sleep_left={}, night=None)

    def further_on(self, km: Fraction, to: str | None = None) -> Table:
        """After travelling, perhaps to a place that has a name."""
        if to:
            return replace(self, location=to, km_beyond=Fraction())
        return replace(self, km_beyond=round(self.km_beyond + km, 4)) if self.location else self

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
            night=self.night and self.night.renumbered(characters),
        )

    @staticmethod
    def parse(data: object) -> Table:
        return _STORED.validate_python(data)

    def dump(self) -> Any:
        return _STORED.dump_python(self, mode="json", exclude_defaults=True)


_STORED = TypeAdapter(Table)
