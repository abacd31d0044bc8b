"""What the forms for a march and a camp offer, and what they ask for once filled in."""

import math
from dataclasses import replace

from django.utils.translation import gettext as _

from characters.forms.leaving import is_ticked
from characters.forms.outings import Candidate, Kind, Outing, OutingForm
from characters.forms.sleepers import Sleeping
from characters.models import Character
from characters.models.character import party_first
from characters.services import camp_habits, camps, outings, packs, travellers
from characters.services.batches import Action, Scene
from rules.camps import BreakCamp, CampNight, Sleeper, SleepOn
from rules.days import RestDays
from rules.steps import March, Toil


def march_outing(scene: Scene) -> Outing:
    going, stays = travellers.travellers(scene), _("Is down, and stays behind unless ticked.")
    candidates = [
        Candidate(each, each in going, stays if each.is_down else "")
        for each in party_first(scene.present)
    ]
    return Outing([Kind("march", March), Kind("toil", Toil)], candidates, pile=scene.party.pile)


def camp_outing(scene: Scene, chosen: str) -> Outing:
    own = [Kind(step.name(), step) for step in scene.party.system.camp_steps]
    if scene.party.table.is_night_broken:
        return Outing([*_BROKEN_NIGHT, *own], _in_broken_night(scene), chosen)
    usual = scene.party.camp_json
    night = Kind("camp", CampNight, initial=usual, has_sleepers=True, moves_the_night=True)
    has_hit_points = any(each.adventurer.hit_points for each in scene.present)
    without = () if has_hit_points else ("healed_a_day",)
    days = Kind("rest_days", RestDays, without=without, moves_the_night=True)
    return Outing([night, *own, days], _in_new_night(scene), chosen)


def action_of(scene: Scene, form: OutingForm) -> Action:
    """Both the preview and the saving start from this, so they cannot differ. It has no dice."""
    action, choice = _as_chosen(scene, form), form.part.parsed
    if is_ticked(form, "pick_up") and isinstance(choice, March | Toil):
        action = packs.picking_up_first(action, scene.among(e.character.pk for e in form.going))
    elif is_ticked(form, "pick_up") and form.chosen.moves_the_night:
        action = packs.picking_up_by_morning(scene, action)
    return packs.leaving_pile(scene, action) if is_ticked(form, "leave_pile") else action


def _as_chosen(scene: Scene, form: OutingForm) -> Action:
    going = {member.character.pk: () for member in form.going}
    match choice := form.part.parsed:
        case CampNight() if not scene.party.table.is_night_broken:
            habits = camp_habits.after_camping(scene, choice, form.sleepers)
            return replace(camps.night(scene, choice, form.sleepers), habits=habits)
        case CampNight():
            return camps.night(scene, choice, form.sleepers)
        case SleepOn():
            return camps.night(scene, CampNight(), form.sleepers)
        case BreakCamp():
            return camps.break_camp(scene, going)
        case RestDays():  # whoever has slept is left out of the first night only
            going |= {each.pk: () for each in travellers.company(scene) if each.has_slept}
    return outings.together(scene, choice, going)


_BROKEN_NIGHT = (
    Kind("sleep_on", SleepOn, has_sleepers=True, moves_the_night=True),
    Kind(
        "camp",
        CampNight,
        scope="woken_again",
        without=("hours", "extreme_temperature"),
        has_sleepers=True,
        moves_the_night=True,
    ),
    Kind("break_camp", BreakCamp, moves_the_night=True),
)


def _in_new_night(scene: Scene) -> list[Candidate]:
    usual, company = camp_habits.usual_sleepers(scene), travellers.company(scene)
    watchers = [each for each in company if travellers.may_keep_watch(each) and not each.has_slept]
    watchers.sort(key=lambda each: usual[each.pk].turn or math.inf)
    turns = {each: turn for turn, each in enumerate(watchers, start=1)}
    return [
        _sleeper(
            each,
            Sleeping(usual[each.pk].model_copy(update={"turn": turns.get(each)}), len(turns)),
            is_ticked=each in company and not usual[each.pk].left_out,
        )
        for each in party_first(scene.present)
    ]


def _in_broken_night(scene: Scene) -> list[Candidate]:
    asleep = camps.still_asleep(scene)
    return [
        _sleeper(
            each,
            Sleeping(asleep.get(each.pk, Sleeper()), has_watches=False),
            is_ticked=each.pk in asleep,
        )
        for each in party_first(scene.present)
    ]


def _sleeper(character: Character, sleeping: Sleeping, *, is_ticked: bool) -> Candidate:
    if character.has_slept:
        note = _(
            "Has just slept on their own sheet, so skips this night, but joins in days of rest."
        )
        return Candidate(character, False, note)
    return Candidate(character, is_ticked, sleeping=sleeping)
