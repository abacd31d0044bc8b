"""The parties to measure, as plain data: what a part asks `seed.py` for, and what it gets."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Order:
    system: str
    size: int
    tiring: bool = False  # every End round changes every row of the board
    log_length: int = 0  # of the first member
    travelling: bool = False  # with a long journey planned, and no fight


@dataclass(frozen=True)
class Member:
    pk: int
    session: str  # of its player


@dataclass(frozen=True)
class Table:
    system: str
    pk: int
    session: str  # of its GM
    members: list[Member]
