"""What the Undo button says, and what it sends."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from characters import access
from characters.models import Character, Entry, Party, User
from characters.services import gm_undo, undo
from rules.wording import say


@dataclass(frozen=True)
class UndoButton:
    field: str
    value: str  # names the step that the hint describes; empty disables the button
    hint: str


def of_sheet(user: User, character: Character, step: Entry | None) -> UndoButton:
    if step is None:
        return UndoButton("entry", "", _("nothing to undo"))
    if not access.undo_refusal(user, character, step):
        return UndoButton("entry", str(step.sequence), _foreseen(character, step))
    if access.is_gm(user, character.party):
        return UndoButton("entry", "", _("use the board"))
    return UndoButton("entry", "", _("ask the GM"))


def of_party(party: Party) -> UndoButton:
    """It gives no figures, which any player's tap could change."""
    target = gm_undo.next_to_undo(party)
    if target is None:
        return UndoButton("target", "", _("nothing to undo"))
    words = [say(target.effect.title), target.character_name]  # type: ignore[union-attr]
    return UndoButton("target", gm_undo.name_of(target), ", ".join(filter(None, words)))


def redo_of_party(party: Party) -> str:
    """Names the Undo that the board's Redo would reverse, if there is one."""
    undoing = gm_undo.next_to_redo(party)
    return gm_undo.name_of(undoing) if undoing else ""


def _foreseen(character: Character, change: Entry) -> str:
    """The change, and the total fatigue before and after taking it back now."""
    title = say(change.effect.title)
    now, after = character.sheet.total, undo.total_after(character, change)
    return title if after in (None, now) else f"{title} · {now} → {after}"
