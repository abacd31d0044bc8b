"""What a step's form says that it will do."""

from dataclasses import dataclass

from characters.forms.steps import StepForm
from characters.models import Character
from rules.effect import is_result
from rules.preview import Preview, preview
from rules.reasons import Reason, Refused


@dataclass(frozen=True)
class Foreseen:
    """Has neither while the form is still incomplete."""

    preview: Preview | None = None
    refusal: Reason | None = None

    @property
    def results(self) -> list[Reason]:
        return [reason for reason in self._why if is_result(reason)]

    @property
    def arithmetic(self) -> list[Reason]:
        return [reason for reason in self._why if not is_result(reason)]

    @property
    def _why(self) -> tuple[Reason, ...]:
        return self.preview.why if self.preview else ()

    @property
    def needs_no_dice(self) -> bool:
        return self.preview is not None and self.preview.dice is None


def preview_of(character: Character, form: StepForm) -> Foreseen:
    form.fields.pop("dice", None)  # half-typed dice must not hide which ones are needed
    if not form.is_valid():
        return Foreseen()
    try:
        return Foreseen(preview(character.adventurer, form.parsed))
    except Refused as refusal:
        return Foreseen(refusal=refusal.reason)
