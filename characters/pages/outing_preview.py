"""What a march or a camp would do to the party, shown while the GM fills in its form."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from characters.forms.faults import what_is_wrong
from characters.forms.leaving import names_of
from characters.forms.outings import Member, OutingForm
from characters.pages.outings import action_of
from characters.services import camp_habits, travellers
from characters.services.batches import Action, Scene
from rules import camps, travel
from rules.camps import CampNight, Watches
from rules.days import NewDay, RestDays
from rules.effect import is_result
from rules.preview import preview_all
from rules.reasons import Reason, Refused
from rules.steps import March, Step, Toil
from rules.system import AnyAdventurer
from rules.wording import say


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """For one character. It is empty for one who stays behind."""

    faults: Sequence[str] = ()
    night: Reason | None = None
    gear: str = ""  # what comes off, is picked up, or stays on the ground
    healing: Sequence[Reason] = ()
    total_now: int = 0
    penalty_now: Reason | None = None
    result: Reason | None = None
    dice: Reason | None = None

    @property
    def is_poor_night(self) -> bool:
        return self.night is not None and self.night.code == "night.poor"


@dataclass(frozen=True)
class OutingPreview:
    """Has neither a summary nor faults while a field that it needs is empty."""

    outcomes: dict[int, Outcome]  # by character
    summary: Sequence[Reason] = ()
    faults: Sequence[str] = ()


def preview_of(scene: Scene, form: OutingForm) -> OutingPreview:
    outcomes = {character.pk: Outcome() for character in scene.present}
    if not form.can_be_foreseen():
        return OutingPreview(outcomes, faults=_faults(form))
    try:
        action = action_of(scene, form)
        for member in form.members:
            if (steps := action.steps_of(member.character)) not in ([], [NewDay()]):
                outcomes[member.character.pk] = _outcome(member, steps, form)
        return OutingPreview(outcomes, _summary(scene, form, action))
    except Refused as refusal:
        return OutingPreview(outcomes, faults=[say(refusal.reason)])


def _faults(form: OutingForm) -> list[str]:
    if not form.is_bound or "kind" in form.errors:
        return []
    faults = what_is_wrong(form.part)
    for member in form.going:
        if sleeper := form.sleeper_forms.get(member.character.pk):
            faults += [f"{member.character.name}, {fault}" for fault in what_is_wrong(sleeper)]
    return faults


def _outcome(member: Member, steps: Sequence[Step], form: OutingForm) -> Outcome:
    character, faults = member.character, [str(error) for error in member.dice.errors]
    try:
        foreseen = preview_all(character.adventurer, steps)
    except Refused as refusal:
        return Outcome(faults=[say(refusal.reason)])
    dice = foreseen.dice
    try:
        foreseen = preview_all(character.adventurer, steps, form.faces[character.pk])
    except Refused as refusal:
        faults.append(say(refusal.reason))
    now, nights = character.sheet, (each for each in foreseen.why if each.code.startswith("night."))
    return Outcome(
        faults=faults,
        night=None if isinstance(steps[0], RestDays) else next(nights, None),
        healing=[each for each in foreseen.why if each.code == "day.healed" or is_result(each)],
        gear=_of_gear(character.adventurer, foreseen.best),
        total_now=now.total,
        penalty_now=now.penalty_reason(now.penalty),
        result=foreseen.result,
        dice=dice,
    )


def _of_gear(before: AnyAdventurer, after: AnyAdventurer) -> str:
    lines, lying = [], {packed.item.key for packed in after.gear.dropped}
    if picked_up := [each for each in before.gear.dropped if each.item.key not in lying]:
        lines.append(_("Picks up %(things)s.") % {"things": names_of(picked_up)})
    if lying:
        lines.append(_("Without %(things)s.") % {"things": names_of(after.gear.dropped)})
    if after.written_armour_points and not after.armour_points:
        lines.append(_("No armour points."))
    return " ".join(lines)


def _summary(scene: Scene, form: OutingForm, action: Action) -> list[Reason]:
    choice = form.part.parsed
    if isinstance(choice, March | Toil):
        return [*_of_travel(scene, form, choice), *action.results]
    lines = [Reason("preview.sentence", line=action.title)]
    if isinstance(choice, CampNight) and not scene.party.table.is_night_broken:
        lines = _of_watches(scene, form, choice) + (lines if choice.woken_after else [])
    if action.table.day != scene.party.table.day:
        lines.append(Reason("camp.then_day", day=action.table.day))
    return lines


def _of_travel(scene: Scene, form: OutingForm, step: March | Toil) -> list[Reason]:
    try:
        leg = travel.travel(travellers.day_so_far(scene, (e.character for e in form.going)), step)
    except Refused:  # which is told beside whoever cannot go that far
        return [Reason("march.too_far_for_some")]
    if isinstance(step, Toil):
        return list(leg.why)
    return [*leg.why, Reason("travel.km_left", km=travel.km_left(leg.after, step))]


def _of_watches(scene: Scene, form: OutingForm, night: CampNight) -> list[Reason]:
    going, needed = scene.among(form.sleepers), scene.party.hours_needed
    if not going:
        return [Reason("camp.all_have_slept")]
    sleepers = [camp_habits.as_allowed(each, form.sleepers[each.pk]) for each in going]
    watches = Watches.of(night, sleepers, needed)
    lines = [camps.advice(sleepers, needed) if watches.count else Reason("camp.no_watch")]
    if watches.count > 1:
        names = ", ".join(going[place].name for place in camps.watch_order(sleepers))
        length = camps.duration(watches.length / watches.count)
        lines.append(Reason("camp.watches", length=length, names=names))
    return lines
