"""What a step's form says that it will do."""

from collections.abc import Sequence
from dataclasses import dataclass

from characters.forms.faults import take_dice, what_is_wrong
from characters.forms.steps import StepForm
from characters.models import Character
from rules.effect import is_result
from rules.preview import Preview, preview
from rules.reasons import Reason, Refused
from rules.wording import say


@dataclass(frozen=True)
class Foreseen:
    """Has nothing while the form is still incomplete."""

    preview: Preview | None = None  # whatever the dice show
    narrowed: Preview | None = None  # with the faces that have been typed
    faults: Sequence[str] = ()
    is_untouched: bool = False  # so a fault is advice, and no one's mistake

    @property
    def results(self) -> list[Reason]:
        return list(filter(is_result, self.narrowed.why)) if self.narrowed else []

    @property
    def arithmetic(self) -> list[Reason]:
        """Without the typed faces, or the field below it would move while they are typed."""
        return [each for each in self.preview.why if not is_result(each)] if self.preview else []

    @property
    def needs_no_dice(self) -> bool:
        return self.preview is not None and self.preview.dice is None


def preview_of(character: Character, form: StepForm) -> Foreseen:
    faces, faults = take_dice(form)
    if not form.is_valid():
        return Foreseen(faults=what_is_wrong(form), is_untouched=not form.has_changed())
    try:
        any_dice = preview(character.adventurer, form.parsed)
    except Refused as refusal:
        return Foreseen(faults=[say(refusal.reason)])
    if any_dice.dice is None:  # their field is then out of sight
        return Foreseen(any_dice, any_dice)
    try:
        narrowed = preview(character.adventurer, form.parsed, faces)
    except Refused as refusal:
        return Foreseen(any_dice, any_dice, [say(refusal.reason)])
    spare = len(faces) - max(len(effect.rolls) for effect in narrowed.effects)
    if spare > 0:
        faults.append(say(Reason("dice.spare", count=spare)))
    return Foreseen(any_dice, narrowed, faults)
