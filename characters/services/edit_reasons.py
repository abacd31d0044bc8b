"""An edit in words, for its line in the log."""

from collections.abc import Iterator

from characters.models.edit import Change, Edit, Rows
from rules.gear import LOAD
from rules.reasons import Reason, Value, read_ratio
from rules.wording import words


def of(edit: Edit, items: Rows, skills: Rows) -> list[Reason]:
    """Its title, and then the details. The rows give the names of what was changed."""
    if edit.character:
        return [Reason("edit.character"), *_fields(edit.character, items)]
    changes, rows = (edit.skills, skills) if edit.skills else (edit.items, items)
    added = [each.after for each in changes.values() if each.after and not each.before]
    deleted = [each.before for each in changes.values() if each.before and not each.after]
    if edit.skills and len(changes) > 1:
        return [Reason("edit.skills", added=len(added), changed=len(changes) - len(added))]
    if len(added) + len(deleted) > 1:
        return [Reason("edit.list", added=len(added), deleted=len(deleted))]
    if added or deleted:
        (row,) = added or deleted
        return [Reason("edit.added" if added else "edit.deleted", name=row["name"])]
    pk, change = next(iter(changes.items()))
    if change.before and change.after and change.after.keys() == {"count"}:
        by = change.after["count"] - change.before["count"]
        title = Reason(
            "edit.more" if by > 0 else "edit.fewer", count=abs(by), name=rows[pk]["name"]
        )
        return [title, *_fields(change, items)]
    code = "edit.moved" if (change.after or {}).keys() == {"inside"} else "edit.changed"
    return [Reason(code, name=rows[pk]["name"]), *_fields(change, items)]


def _fields(change: Change, items: Rows) -> Iterator[Reason]:
    for name, after in (change.after or {}).items():
        before = (change.before or {})[name]
        values = {"before": _shown(name, before, items), "after": _shown(name, after, items)}
        yield Reason("house.changed", rule=Reason(f"field.{name}"), **values)


def _shown(name: str, value: object, items: Rows) -> Value:
    match name, value:
        case "at_home" | "role_declined", None:
            return Reason("house.no")
        case _, None:
            return Reason(f"field.{name}.blank") if words(f"field.{name}.blank") else "–"
        case _, bool():
            return Reason("house.yes" if value else "house.no")
        case "inside", int(container):
            return str(items[container]["name"])
        case "load", {"ratio": str(ratio)}:
            return read_ratio(ratio)
        case "load", _:
            return LOAD.check(value)
        case ("name" | "note", str(plain)) | (_, int(plain)):
            return plain
    return Reason(f"{name}.{value}")  # one of a field's choices
