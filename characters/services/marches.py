"""The party sets off, which ends a broken night."""

from collections.abc import Collection, Sequence
from fractions import Fraction

from characters.models import Character
from characters.services import camps, travellers
from characters.services.batches import Action, Move, Scene
from rules.reasons import Reason, Refused
from rules.steps import March, Toil
from rules.travel import travel


def march(scene: Scene, step: March | Toil, pks: Collection[int]) -> Action:
    going = camps.taking_part(scene, pks)
    _check_that_anyone_can(scene, going, step)
    return set_off(scene, going, [step], step.title)


def set_off(
    scene: Scene, going: Sequence[Character], steps: Sequence[March | Toil], title: Reason
) -> Action:
    """Everyone takes the same steps, each with dice of their own."""
    table, first = scene.party.table, list[Move]()
    marches = [step for step in steps if isinstance(step, March)]
    if marches and marches[-1].to:
        title = Reason("march.to", march=title, place=marches[-1].to)
    if table.is_night_broken:
        night = camps.break_camp(scene)
        table, first = night.table, list(night.moves)
        title = Reason("camp.broken_for", day=scene.party.table.day, march=title)
    if not all(each.is_foe for each in going):
        for leg in marches:
            table = table.further_on(leg.km, leg.to)
    # A place is the party's, and stays out of each character's own log.
    steps = [step.model_copy(update={"to": None}) if step in marches else step for step in steps]
    return Action(title, table, [*first, *(Move(each, step) for each in going for step in steps)])


def _check_that_anyone_can(scene: Scene, going: Sequence[Character], step: March | Toil) -> None:
    """What no one can do is no one's fault, so the refusal gives the most that anyone can."""
    refusals = []
    for character in going:
        try:
            travel(travellers.day_on_setting_off(scene, character), step)
        except Refused as refusal:
            refusals.append(refusal)
        else:
            return
    raise max(refusals, key=_km_left)


def _km_left(refusal: Refused) -> Fraction:
    km = refusal.reason.values["km"]
    assert isinstance(km, Fraction | int)
    return Fraction(km)
