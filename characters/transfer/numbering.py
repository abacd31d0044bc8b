"""A log names items and skills by their ids, and a file by numbers in the same order."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from characters.models.edit import Edit
from characters.models.exchange import dump_exchange, items_named, parse_exchange, renumbered
from characters.transfer.file_format import GONE, Json
from rules.schema import MAX_NAME


@dataclass(frozen=True)
class Numbering:
    """From one character's ids to the file's numbers, or the other way."""

    items: Mapping[int, int]
    skills: Mapping[int, int]

    def step(self, step: Json | None) -> Json | None:
        if not step:
            return step
        return step | {
            name: self._item(step[name]) for name in ("item", "unmarked") if name in step
        }

    def holds(self, holds: Json | None) -> Json | None:
        """Sorted, since PostgreSQL does not keep the order of a JSON object's keys."""
        return holds and dict(sorted((self._item(key), hold) for key, hold in holds.items()))

    def edit(self, edit: Json | None) -> Json | None:
        return edit and Edit.parse(edit).renumbered(self.items, self.skills).dump()

    def _item(self, key: str) -> str:
        is_number = key.isdecimal() and len(key) <= MAX_NAME
        return str(self.items.get(int(key), GONE)) if is_number else GONE


@dataclass(frozen=True)
class PartyNumbering:
    """The same for a party, whose gifts name the items of several holders."""

    characters: Mapping[int, int]
    holders: Mapping[int, Numbering]  # the pile's and each character's, by their old number

    def exchange(self, exchange: Json | None) -> Json | None:
        if not exchange:
            return None
        items = {holder: each.items for holder, each in self.holders.items()}
        filed: Json = dump_exchange(renumbered(parse_exchange(exchange), self.characters, items))
        return filed


class Named:
    """By holder, the items and skills that a log names. Some of them have been deleted."""

    def __init__(self) -> None:
        self.items, self.skills = defaultdict[int, set[int]](set), defaultdict[int, set[int]](set)

    def add_edit(self, holder: int, data: Json | None) -> None:
        if data:
            edit = Edit.parse(data)
            self.items[holder] |= edit.item_ids
            self.skills[holder] |= edit.skills.keys()

    def add_exchange(self, data: Json | None) -> None:
        for holder, item in items_named(parse_exchange(data)) if data else ():
            self.items[holder].add(item)
