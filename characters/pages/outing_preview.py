"""What a march or a camp would do to the party, shown while the GM fills in its form."""

from collections.abc import Sequence
from dataclasses import dataclass

from characters.forms.outings import OutingForm
from characters.services import outings
from characters.services.batches import Action, Move, Scene
from rules import camps, travel
from rules.preview import preview
from rules.reasons import Reason, Refused
from rules.steps import March, Toil


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """For one character. It is empty for one who stays behind."""

    refusal: Reason | None = None
    night: Reason | None = None
    total_now: int = 0
    penalty_now: Reason | None = None
    result: Reason | None = None
    dice: Reason | None = None

    @property
    def is_poor_night(self) -> bool:
        return self.night is not None and self.night.code == "night.poor"


@dataclass(frozen=True)
class OutingPreview:
    """Has neither a summary nor a refusal while the form is still incomplete."""

    outcomes: dict[int, Outcome]  # by character
    summary: Sequence[Reason] = ()
    refusal: Reason | None = None


def action_of(scene: Scene, form: OutingForm) -> Action:
    """Both the preview and the saving start from this, so they cannot differ."""
    if isinstance(form.part.parsed, camps.CampNight):
        return outings.night(scene, form.part.parsed, form.sleepers, form.faces)
    return outings.together(scene, form.part.parsed, form.faces)


def preview_of(scene: Scene, form: OutingForm) -> OutingPreview:
    outcomes = {character.pk: Outcome() for character in scene.present}
    if not form.can_be_foreseen():
        return OutingPreview(outcomes)
    try:
        moves = action_of(scene, form).moves
        outcomes |= {move.character.pk: _outcome(move) for move in moves}
        return OutingPreview(outcomes, _summary(scene, form, moves))
    except Refused as refusal:
        return OutingPreview(outcomes, refusal=refusal.reason)


def _outcome(move: Move) -> Outcome:
    try:
        foreseen = preview(move.character.adventurer, move.step)
    except Refused as refusal:
        return Outcome(refusal=refusal.reason)
    now = move.character.sheet
    return Outcome(
        night=next((reason for reason in foreseen.why if reason.code.startswith("night.")), None),
        total_now=now.total,
        penalty_now=now.penalty_reason(now.penalty),
        result=foreseen.result,
        dice=foreseen.dice,
    )


def _summary(scene: Scene, form: OutingForm, moves: Sequence[Move]) -> list[Reason]:
    step = form.part.parsed
    if isinstance(step, camps.CampNight):
        return [camps.advice(list(form.sleepers.values()), scene.party.hours_needed)]
    if not isinstance(step, March | Toil):
        return [step.title]
    days = [move.character.adventurer.state.day for move in moves]
    leg = travel.travel(max(days, key=lambda day: day.road_km), step)
    if isinstance(step, Toil):
        return list(leg.why)
    return [*leg.why, Reason("travel.km_left", km=travel.km_left(leg.after, step))]
