"""What an edit did to a character's gear, skills and characteristics, as its entry stores it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import TypeAdapter

from rules.gear import MAX_COUNT

Values = dict[str, Any]  # a row's fields, as JSON
Rows = dict[int, Values]  # by id


@dataclass(frozen=True)
class Change:
    """To one row. A new row has no `before`, and a deleted one no `after`.

    Otherwise both hold only the fields that changed, with None for one that is not set.
    """

    before: Values | None = None
    after: Values | None = None

    @staticmethod
    def between(before: Values | None, after: Values | None) -> Change:
        if before is None or after is None:
            return Change(before, after)
        names = [name for name in before | after if before.get(name) != after.get(name)]
        return Change({n: before.get(n) for n in names}, {n: after.get(n) for n in names})

    def applied_to(self, row: Values | None) -> Values | None:
        """A field that someone has changed since keeps their value."""
        if self.after is None or self.before is None:
            return self.after and (row or self.after)
        if row is None:
            return None
        untouched = [name for name in self.after if row.get(name) == self.before.get(name)]
        merged = row | {name: self.after[name] for name in untouched}
        return {name: value for name, value in merged.items() if value is not None}

    def applied_to_item(self, row: Values | None) -> Values | None:
        """A count changes by the same difference, which keeps what has been given or used since."""
        before, after = ((values or {}).get("count", 0) for values in (self.before, self.after))
        changed = self.applied_to(row)
        if row is None or before == after:
            return changed
        count = min(max(row["count"] + after - before, 0), MAX_COUNT)
        return (changed or row) | {"count": count} if changed or count else None


@dataclass(frozen=True)
class Edit:
    """An item's values are its `ItemDetails`, `inside` (an item's id), `dropped` and its marks.

    A skill's are its details, and the character's are its `name` and its characteristics.
    """

    items: dict[int, Change] = field(default_factory=dict)
    skills: dict[int, Change] = field(default_factory=dict)
    character: Change | None = None

    def __bool__(self) -> bool:
        return bool(self.items or self.skills or self.character)

    def reversed(self) -> Edit:
        return Edit(
            {pk: Change(each.after, each.before) for pk, each in self.items.items()},
            {pk: Change(each.after, each.before) for pk, each in self.skills.items()},
            self.character and Change(self.character.after, self.character.before),
        )

    @property
    def item_ids(self) -> set[int]:
        """With the containers that it names."""
        rows = (row for each in self.items.values() for row in (each.before, each.after) if row)
        return {*self.items, *(row["inside"] for row in rows if row.get("inside"))}

    def renumbered(self, items: Mapping[int, int], skills: Mapping[int, int]) -> Edit:
        """For export and import. Each of its `item_ids` and skills must be mapped."""

        def moved(row: Values | None) -> Values | None:
            return row | {"inside": items[row["inside"]]} if row and row.get("inside") else row

        return Edit(
            {items[pk]: Change(moved(c.before), moved(c.after)) for pk, c in self.items.items()},
            {skills[pk]: change for pk, change in self.skills.items()},
            self.character,
        )

    @staticmethod
    def parse(data: object) -> Edit:
        return _STORED.validate_python(data)

    def dump(self) -> Any:
        return _STORED.dump_python(self, mode="json", exclude_defaults=True)


_STORED = TypeAdapter(Edit)
