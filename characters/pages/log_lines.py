"""One line of a log, for every page that shows one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from characters.models import Character, Entry, gm_line
from characters.services.party_log import Moment
from characters.services.strikes import can_strike
from rules.effect import Effect, is_result
from rules.reasons import Reason
from rules.system import AnySystem
from rules.wording import effects


@dataclass(frozen=True, kw_only=True)
class LogLine:
    effect: Effect
    who: str = ""  # the character, in a party's log
    version: int = 0  # the party's, which orders its log
    is_party_wide: bool = False
    follows_party_wide: bool = False  # it is one character's part in the action above it
    change: Reason | None = None
    penalty: Reason | None = None  # the new penalty, if this line moved it
    undone: bool = False
    cancelled: bool = False
    replayed: bool = False
    redone: bool = False
    late: bool = False
    round: int | None = None
    total: int | None = None
    author: str = ""
    created: datetime | None = None
    cancel_entry: int | None = None  # what its Cancel entry button sends, if it has one
    steps: tuple["LogLine", ...] = ()  # oldest first, if this line sums up several

    @property
    def classes(self) -> str:
        marks = {
            "party-wide": self.is_party_wide,
            "follows": self.follows_party_wide,
            "undone": self.undone or self.cancelled,
        }
        return " ".join(name for name in marks if marks[name])

    @property
    def got_worse(self) -> bool:
        return self.effect.penalty < 0

    @property
    def results(self) -> list[Reason]:
        return self.effect.results

    @property
    def arithmetic(self) -> list[Reason]:
        """The reasons that the line's summary leaves out."""
        return [reason for reason in self.effect.why if not is_result(reason)]

    @property
    def has_arithmetic(self) -> bool:
        return bool(self.arithmetic or self.effect.rolls)

    @property
    def offers_why(self) -> bool:
        """On the board. A party-wide action's has every member's part, and a GM's line has none."""
        if self.is_party_wide:
            return not gm_line.is_line(self.effect.title)
        return self.has_arithmetic and not self.follows_party_wide


def of_entry(
    entry: Entry,
    system: AnySystem,
    *,
    who: str = "",
    undone: bool = False,
    cancelled: bool = False,
    signed: bool = False,
    dated: bool = False,
    cancellable: bool = False,
) -> LogLine:
    effect = entry.effect
    return LogLine(
        effect=effect,
        who=who,
        version=entry.party_version or 0,
        follows_party_wide=bool(who) and entry.batch_id is not None,
        change=effects.change(effect),
        penalty=_penalty_now(entry, system) if effect.penalty and not undone else None,
        undone=undone,
        cancelled=cancelled,
        replayed=entry.kind == Entry.Kind.STEP and entry.undoes is not None,
        redone=entry.redoes is not None,
        late=entry.late,
        round=entry.fight_round,
        total=entry.total,
        author=entry.author_name if signed or dated else "",
        created=entry.created if dated else None,
        cancel_entry=entry.sequence if cancellable else None,
    )


def of_members(entries: Iterable[Any], system: AnySystem, *, dated: bool = False) -> list[LogLine]:
    """For a party's log, where a party-wide action gives each character one line.

    The entries have `character_name` and `undone`, and those of a batch come oldest first.
    """
    parts: dict[object, list[Any]] = {}
    for entry in entries:
        part = (entry.batch_id, entry.character_id, entry.undone) if entry.batch_id else entry.pk
        parts.setdefault(part, []).append(entry)
    return [_of_part(part, system, dated) for part in parts.values()]


def _of_part(entries: Sequence[Any], system: AnySystem, dated: bool) -> LogLine:
    last = entries[-1]
    line = of_entry(last, system, who=last.character_name, undone=last.undone, dated=dated)
    if len(entries) == 1:
        return line
    each = [entry.effect for entry in entries]
    whole = Effect.sum_of(each)
    return replace(
        line,
        effect=whole,
        change=effects.change_over(each),
        penalty=_penalty_now(last, system) if whole.penalty and not last.undone else None,
        steps=tuple(of_entry(entry, system, undone=entry.undone) for entry in entries),
    )


def of_batch(batch: Any, *, undone: bool) -> LogLine:
    """`batch` is a `Batch`, or a named tuple of its columns."""
    return LogLine(
        effect=Effect.parse(batch.effect_json),
        version=batch.party_version,
        is_party_wide=True,
        undone=undone,
    )


def of_character(
    character: Character, count: int, *, before: int | None = None, dated: bool = False
) -> list[LogLine]:
    """The newest lines of a character's log, or the newest before a sequence number."""
    # Bounded by `latest`, so that a tap made meanwhile cannot put the log ahead of the figures.
    newest = character.latest.sequence if character.latest else 0
    entries: Any = character.entries.with_undone().with_struck().order_by("-sequence")
    return [
        of_entry(
            entry,
            character.system,
            undone=entry.undone,
            cancelled=entry.struck,
            signed=_is_by_someone_else(entry, character),
            dated=dated,
            cancellable=can_strike(character, entry),
        )
        for entry in entries.filter(sequence__lt=before or newest + 1)[:count]
    ]


def of_moment(moment: Moment, system: AnySystem) -> list[LogLine]:
    """In full: the party-wide action, if it is one, and then every character's line."""
    batch: Any = moment.batch
    return [
        *([of_batch(batch, undone=batch.undone)] if batch else []),
        *of_members(moment.entries, system, dated=True),
    ]


def _penalty_now(entry: Entry, system: AnySystem) -> Reason:
    return Reason("log.penalty_now", penalty=Reason(f"{system.key}.penalty", penalty=entry.penalty))


def _is_by_someone_else(entry: Entry, character: Character) -> bool:
    return bool(character.owner_id and not entry.batch_id and entry.author_id != character.owner_id)
