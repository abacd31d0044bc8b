"""Planning a journey, forecasting it and walking it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice

from characters import workload
from characters.models import Character, Journey, Party, User
from characters.models.table import Table
from characters.services import camps, marches, packs
from characters.services.batch_limits import MOST_LEGS_WALKED
from characters.services.batches import Action, Scene
from characters.services.locking import locked_party, publish
from characters.services.travellers import day_so_far
from characters.services.travellers import travellers as travellers
from characters.services.typed_dice import Faces, with_faces
from rules import journeys
from rules.camps import Share
from rules.days import NewDay
from rules.journeys import MAX_DAYS, Effort, Leg, Stage
from rules.numbers import DECIMAL_PLACES, round_down
from rules.odds import Odds, Range
from rules.packs import picking_up
from rules.reasons import Reason, Refused
from rules.steps import Sleep, Step
from rules.system import AnyAdventurer
from rules.travel import DAY_LIMIT, Day


@dataclass(frozen=True)
class Foreseen:
    """One day of a journey's forecast."""

    day: int
    stage: Stage
    km: Fraction  # from where the party is now
    penalties: list[Range]  # on arrival, for each traveller


def plan_of(party: Party) -> Journey:
    journey = Journey.objects.filter(party=party).first() or Journey()
    journey.party = party
    workload.expect(len(journey.legs_json))
    return journey


def stages(scene: Scene, journey: Journey) -> list[Stage]:
    table = scene.party.table
    is_spent = table.day_spent and not table.is_night_broken
    today = Day(Fraction(DAY_LIMIT)) if is_spent else day_so_far(scene)
    # One more than the limit: if today's travel is over, the first stage is empty.
    return list(islice(journeys.stages(journey.route[1], journey.effort, today), MAX_DAYS + 1))


def nights(scene: Scene) -> list[Share]:
    """How each traveller sleeps, camping as the party last did. One who is left out does not."""
    shares, nothing = camps.usual_shares(scene, tonight=False), Share(Sleep(hours=Fraction()), None)
    return [shares.get(each, nothing) for each in travellers(scene)]


def foresee(scene: Scene, journey: Journey) -> list[Foreseen]:
    """It assumes that a broken night is slept to its end, and that packs are picked up."""
    table, ahead = scene.party.table, stages(scene, journey)
    workload.expect(len(travellers(scene)) * sum(len(stage.in_brief) + 1 for stage in ahead))
    odds = {character: Odds.of(_laden(character)) for character in travellers(scene)}
    if table.is_night_broken:
        odds = _next_morning(odds, {move.character: move.step for move in camps.sleep_left(scene)})
    tonight = _usual_sleeps(scene, tonight=not table.is_night_broken)
    later = _usual_sleeps(scene, tonight=False)
    days, km = list[Foreseen](), Fraction()
    for day, stage in enumerate(ahead, start=_day_of_setting_off(table)):
        for march in stage.in_brief:
            odds = {character: theirs.after(march) for character, theirs in odds.items()}
        km += stage.km
        penalties = [theirs.penalty for theirs in odds.values()]
        odds = _next_morning(odds, later if days else tonight)
        days.append(Foreseen(day, stage, km, penalties))
    return days


def walk(
    scene: Scene,
    stamp: str,
    km: Fraction | None = None,
    faces: Faces | None = None,
    *,
    pick_up: bool = False,
    leave_pile: bool = False,
) -> Action:
    """Today's stage, or its first `km`."""
    journey, going = plan_of(scene.party), travellers(scene)
    _check_stamp(journey, stamp)
    camps.check_no_fight(scene)
    if all(each.npc for each in going):
        raise Refused(Reason("journey.no_travellers"))
    ahead = stages(scene, journey)
    if not ahead or not ahead[0].legs:
        raise Refused(Reason("journey.camp_first"))
    stage = ahead[0]
    if km is not None and not stage.is_crossing:
        if km > stage.km:
            raise Refused(Reason("journey.past_the_day", km=stage.km), "km")
        stage = Stage(tuple(journeys.cut(stage.legs, km)[0]))
    _check_length(stage, len(going))
    code = "journey.crossed" if stage.is_crossing else "journey.walked"
    title = Reason(code, day=_day_of_setting_off(scene.party.table), km=stage.km)
    action = marches.set_off(scene, going, stage.marches, title)
    if pick_up:
        action = packs.picking_up_first(action, going)
    if leave_pile:
        action = packs.leaving_pile(scene, action)
    place = journey.place + sum(leg.km for leg in stage.legs)
    table = replace(action.table, journey=journey.pk, place=place, day_spent=stage.is_crossing)
    if stage.is_crossing:
        table = table.further_on(stage.legs[0].km)
    return with_faces(replace(action, table=table), faces or {})


def edit(
    gm: User,
    pk: int,
    stamp: str,
    change: Callable[[list[Leg]], object] = list,
    effort: Effort | None = None,
) -> Party:
    """`change` edits the list of the legs ahead. Walked legs are kept, since Undo needs them.

    A leg keeps its id, by which an open form finds it again, and so does one put in its place.
    """
    with locked_party(gm, pk) as party:
        journey = plan_of(party)
        _check_stamp(journey, stamp)
        behind, ahead = journey.route
        earlier, earlier_ids = list(ahead), journey.ids_ahead
        change(ahead)
        journeys.check(ahead, effort or journey.effort)
        journey.legs_json = [leg.dump() for leg in behind + ahead]
        journey.effort_json = (effort or journey.effort).dump()
        journey.revision += 1
        journey.save()
        journey.name_last_legs(_ids_of(ahead, earlier, earlier_ids))
        publish(party, secret=True)
    return party


def clear(gm: User, pk: int) -> Party:
    with locked_party(gm, pk) as party:
        Journey.objects.filter(party=party).delete()
        publish(party, secret=True)
    return party


def _laden(character: Character) -> AnyAdventurer:
    who = character.adventurer
    step = picking_up(who.gear)
    return replace(who, gear=step.applied_to(who.gear)) if step else who


def _ids_of(legs: list[Leg], earlier: list[Leg], earlier_ids: list[str]) -> list[str | None]:
    """Legs are told apart by identity, since two may be alike. A new one has no id."""
    known = {id(leg): leg_id for leg, leg_id in zip(earlier, earlier_ids, strict=True)}
    by_place = earlier_ids if len(legs) == len(earlier) else [None] * len(legs)
    return [known.get(id(leg), other) for leg, other in zip(legs, by_place, strict=True)]


def _check_length(stage: Stage, travellers: int) -> None:
    """Each traveller gets an entry for each leg."""
    most = MOST_LEGS_WALKED // travellers
    if len(stage.legs) > most:
        km = round_down(Stage(stage.legs[:most]).km, DECIMAL_PLACES)
        raise Refused(Reason("journey.too_many_at_once", most=most, km=km), "km")


def _check_stamp(journey: Journey, stamp: str) -> None:
    if stamp != journey.stamp:
        raise Refused(Reason("journey.changed"))


def _day_of_setting_off(table: Table) -> int:
    return table.next_morning().day if table.is_night_broken else table.day


def _usual_sleeps(scene: Scene, *, tonight: bool) -> dict[Character, Step]:
    return {each: share.sleep for each, share in camps.usual_shares(scene, tonight=tonight).items()}


def _next_morning(
    odds: dict[Character, Odds], sleeps: dict[Character, Step]
) -> dict[Character, Odds]:
    return {each: theirs.after(sleeps.get(each, NewDay())) for each, theirs in odds.items()}


def afoot(scene: Scene) -> list[Character]:
    """The travellers whose travel today limits the next stage. The first release has this name."""
    return [] if scene.party.table.is_night_broken else travellers(scene)
