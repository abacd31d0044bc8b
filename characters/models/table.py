"""A party's own state, which each batch stores. Characters are named by their ids."""

from __future__ import annotations

from dataclasses import dataclass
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

    @staticmethod
    def parse(data: object) -> Table:
        return _STORED.validate_python(data)

    def dump(self) -> Any:
        return _STORED.dump_python(self, mode="json", exclude_defaults=True)


_STORED = TypeAdapter(Table)
