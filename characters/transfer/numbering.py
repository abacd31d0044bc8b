"""A log names items and skills by their ids, and a file by numbers in the same order."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from characters.models.edit import Edit
from characters.models.exchange import dump_exchange, items_named, parse_exchange, renumbered
from characters.transfer.file_format import GONE, Json


@dataclass(frozen=True)
class Numbering:
    """From one character's ids to the file's numbers, or the other way."""

    items: Mapping[int, int]
    skills: Mapping[int, int]

    def step(self, step: Json | None) -> Json | None:
        if not step or "item" not in step:
            return step
        item = self.items.get(int(step["item"])) if step["item"].isdecimal() else None
        return step | {"item": str(item) if item else GONE}

    def edit(self, edit: Json | None) -> Json | None:
        return edit and Edit.parse(edit).renumbered(self.items, self.skills).dump()


@dataclass(frozen=True)
class PartyNumbering:
    """The same for a party, whose gifts name the items of several holders."""

    characters: Mapping[int, int]
    holders: Mapping[int, Numbering]  # the pile's and each character's, by their old number

    def exchange(self, exchange: Json | None) -> Json | None:
        items = {holder: each.items for holder, each in self.holders.items()}
        if not exchange:
            return None
        filed: Json = dump_exchange(renumbered(parse_exchange(exchange), self.characters, items))
        return filed


def exchanged_in(exchanges: Iterable[Json | None]) -> dict[int, set[int]]:
    """The items that these name, by holder."""
    named = defaultdict(set)
    for exchange in map(parse_exchange, filter(None, exchanges)):
        for holder, item in items_named(exchange):
            named[holder].add(item)
    return named


def named_in(
    edits: Iterable[Json | None], items: Iterable[int], skills: Iterable[int]
) -> tuple[list[int], list[int]]:
    """The present `items` and `skills`, with the deleted ones that the edits name. Oldest first."""
    all_items, all_skills = set(items), set(skills)
    for edit in map(Edit.parse, filter(None, edits)):
        all_items |= edit.item_ids
        all_skills |= edit.skills.keys()
    return sorted(all_items), sorted(all_skills)
