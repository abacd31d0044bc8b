"""Planning a journey, forecasting it and walking it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice

from characters.models import Character, Journey, Party, User
from characters.services import outings
from characters.services.batches import Action, Move, Scene
from characters.services.locking import locked_party, publish
from rules import camps, journeys
from rules.journeys import MAX_DAYS, Effort, Leg, Stage
from rules.odds import Odds, Range
from rules.reasons import Reason, Refused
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
    return journey


def travellers(scene: Scene) -> list[Character]:
    return [character for character in scene.present if not (character.npc or character.is_down)]


def not_about_to_sleep(scene: Scene) -> list[Character]:
    """The travellers whose distance today limits the next stage. Sleep resets the others'."""
    sleeping = {move.character.pk for move in outings.sleep_left(scene)}
    return [each for each in travellers(scene) if each.pk not in sleeping]


def stages(scene: Scene, journey: Journey) -> list[Stage]:
    # One more than the limit: if today's travel is over, the first stage is empty.
    return list(
        islice(journeys.stages(journey.route[1], journey.effort, _today(scene)), MAX_DAYS + 1)
    )


def nights(scene: Scene) -> list[camps.Share]:
    """How each traveller sleeps, camping as the party last did."""
    party, going = scene.party, travellers(scene)
    sleepers = [character.sleeper(len(going)) for character in going]
    return camps.share_out(camps.CampNight.read(party.camp_json), sleepers, party.hours_needed)


def foresee(scene: Scene, journey: Journey) -> list[Foreseen]:
    party, going = scene.party, travellers(scene)
    shares = nights(scene)
    odds = {character.pk: Odds.of(character.adventurer) for character in going}
    for move in outings.sleep_left(scene):
        if move.character.pk in odds:
            odds[move.character.pk] = odds[move.character.pk].after(move.step)
    days, km = [], Fraction()
    first = party.table.day + bool(party.table.sleep_left)
    for day, stage in enumerate(stages(scene, journey), start=first):
        penalties = []
        for character, share in zip(going, shares, strict=True):
            theirs = odds[character.pk]
            for march in stage.marches:
                theirs = theirs.after(march)
            penalties.append(theirs.penalty)
            odds[character.pk] = theirs.after(share.sleep)
        km += stage.km
        days.append(Foreseen(day, stage, km, penalties))
    return days


def walk(scene: Scene, stamp: str, km: Fraction | None = None) -> Action:
    """Today's stage, or its first `km`."""
    table, journey = scene.party.table, plan_of(scene.party)
    _check_stamp(journey, stamp)
    if table.fight:
        raise Refused(Reason("camp.fighting"))
    ahead = stages(scene, journey)
    if table.sleep_left or not ahead or not ahead[0].legs:
        raise Refused(Reason("journey.camp_first"))
    stage = ahead[0]
    if km is not None and not stage.is_crossing:
        if km > stage.km:
            raise Refused(Reason("journey.past_the_day", km=stage.km), "km")
        stage = Stage(tuple(journeys.cut(stage.legs, km)[0]))
    place = journey.place + sum(leg.km for leg in stage.legs)
    table = replace(table, journey=journey.pk, place=place, day_spent=stage.is_crossing)
    moves = [Move(each, march) for each in travellers(scene) for march in stage.marches]
    code = "journey.crossed" if stage.is_crossing else "journey.walked"
    return Action(Reason(code, day=table.day, km=stage.km), table, moves)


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


def _ids_of(legs: list[Leg], earlier: list[Leg], earlier_ids: list[str]) -> list[str | None]:
    """Legs are told apart by identity, since two may be alike. A new one has no id."""
    known = {id(leg): leg_id for leg, leg_id in zip(earlier, earlier_ids, strict=True)}
    by_place = earlier_ids if len(legs) == len(earlier) else [None] * len(legs)
    return [known.get(id(leg), other) for leg, other in zip(legs, by_place, strict=True)]


def _check_stamp(journey: Journey, stamp: str) -> None:
    if stamp != journey.stamp:
        raise Refused(Reason("journey.changed"))


def _today(scene: Scene) -> Day:
    """The party can go only as far as the one who has done most."""
    table = scene.party.table
    if table.day_spent and not table.sleep_left:
        return Day(Fraction(DAY_LIMIT))
    days = [each.adventurer.state.day for each in not_about_to_sleep(scene)]
    return Day(
        max((day.road_km for day in days), default=Fraction()),
        max((day.mounted_km for day in days), default=Fraction()),
    )


# An alias for a name in earlier releases.
afoot = not_about_to_sleep
