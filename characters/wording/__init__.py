"""Words for the reasons that come from the table, not from the rules."""

from collections.abc import Callable

from characters.site_names import in_readers_language
from characters.wording import (
    bestiary,
    calendar,
    edits,
    fighting,
    files,
    gifts,
    loot,
    packs,
    people,
    play,
)
from rules.reasons import Reason, Value

MESSAGES = {
    **play.MESSAGES,
    **calendar.MESSAGES,
    **people.MESSAGES,
    **edits.MESSAGES,
    **files.MESSAGES,
    **gifts.MESSAGES,
    **loot.MESSAGES,
    **packs.MESSAGES,
    **fighting.MESSAGES,
    **bestiary.MESSAGES,
}


def _translating(code: str, name: str) -> Callable[..., Reason]:
    """For a message whose value `name` may be one that the site wrote, such as "Guest"."""

    def rephrase(**values: Value) -> Reason:
        if isinstance(stored := values[name], str):
            # Only a deleted account's name is empty.
            values[name] = in_readers_language(stored) or Reason("account.deleted")
        return Reason(code, **values)

    return rephrase


REPHRASINGS = calendar.REPHRASINGS | {
    code: _translating(code, name)
    for code, name in (
        ("step.drop", "item"),
        ("step.pick_up", "item"),
        ("edit.added", "name"),
        ("edit.changed", "name"),
        ("edit.deleted", "name"),
        ("edit.more", "name"),
        ("edit.moved", "name"),
        ("edit.fewer", "name"),
        ("gift.one", "item"),
        ("gift.several", "item"),
        ("gear.circle", "item"),
        ("gear.no_container", "item"),
        ("party.handed_over", "name"),
        ("undo.not_yours", "author"),
    )
}
