from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import TypeAdapter

from rules.dice import Roll
from rules.reasons import Reason


@dataclass(frozen=True)
class Effect:
    """What a step did and why. The numbers are changes, not totals."""

    title: Reason
    why: tuple[Reason, ...] = ()
    short: int = 0
    long: int = 0
    total: int = 0
    penalty: int = 0
    rolls: tuple[Roll, ...] = ()
    typed: bool = False
    prices: dict[str, int] = field(default_factory=dict)  # see `rules.prices`

    @property
    def remarks(self) -> list[Reason]:
        """The reasons that whoever took the step should be told at once."""
        return [reason for reason in self.why if reason.code.startswith("remark.")]

    @property
    def results(self) -> list[Reason]:
        return [reason for reason in self.why if is_result(reason)]

    @staticmethod
    def sum_of(effects: Sequence[Effect]) -> Effect:
        """Several steps in a row as one, with the last title, and results for its only reasons."""
        results = [reason for effect in effects for reason in effect.results]
        outdated = [reason for reason in results if reason.code == "result.hit_points"][:-1]
        for reason in outdated:
            results.remove(reason)
        return Effect(
            effects[-1].title,
            tuple(results),
            short=sum(effect.short for effect in effects),
            long=sum(effect.long for effect in effects),
            total=sum(effect.total for effect in effects),
            penalty=sum(effect.penalty for effect in effects),
        )

    @staticmethod
    def parse(data: object) -> Effect:
        return _STORED.validate_python(data)

    def dump(self) -> Any:
        return _STORED.dump_python(self, mode="json", exclude_defaults=True)


_STORED = TypeAdapter(Effect)


def is_result(reason: Reason) -> bool:
    """Such a reason, as how a roll went, belongs beside the title and not among the arithmetic."""
    return reason.code.startswith("result.")
