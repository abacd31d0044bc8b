"""The party's night, which may be broken any number of times, and its other rests."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from fractions import Fraction

from characters.models import Character
from characters.models.table import BrokenNight
from characters.services import calendar, camp_habits
from characters.services.batches import Action, Move, Scene
from characters.services.travellers import company, may_keep_watch
from rules import camps, packs
from rules.camps import CampNight, Share, Sleeper, Watches
from rules.days import RestDays
from rules.reasons import Reason, Refused
from rules.steps import Sleep, Step

Shares = dict[Character, Share]


def night(scene: Scene, settings: CampNight, sleepers: Mapping[int, Sleeper]) -> Action:
    """Begin a night, or go on with a broken one. Whoever has slept it already is left out."""
    check_no_fight(scene)
    going = [each for each in scene.among(sleepers) if not each.has_slept]
    if broken := broken_night(scene):
        return _go_on(scene, broken, settings, {each: sleepers[each.pk] for each in going})
    if not going and not any(each.has_slept for each in scene.present):
        raise Refused(Reason("fight.no_fighters"))
    allowed = [camp_habits.as_allowed(each, sleepers[each.pk]) for each in going]
    needed = scene.party.hours_needed
    shares = dict(zip(going, camps.share_out(settings, allowed, needed), strict=True))
    if not settings.woken_after:
        title = Reason("camp.night", day=scene.party.table.day)
        return calendar.morning(scene, title, _moves(shares))
    watchers = tuple(going[place].pk for place in camps.watch_order(allowed))
    length = Watches.of(settings, allowed, needed).length
    return _waking(scene, BrokenNight(length, settings.woken_after, watchers), shares, "camp.woken")


def sleep_the_rest(scene: Scene) -> Action:
    _check_broken(scene)
    return night(scene, CampNight(), still_asleep(scene))


def sleep_left(scene: Scene) -> list[Move]:
    """What sleeping on until morning gives those who are in the broken night."""
    broken = broken_night(scene)
    if broken is None:
        return []
    sleepers = still_asleep(scene)
    going = {each: sleepers[each.pk] for each in scene.among(sleepers)}
    return _moves(_later_shares(scene, broken, CampNight(), going))


def break_camp(scene: Scene, pks: Collection[int] | None = None) -> Action:
    """End a broken night with the hours slept so far, for `pks` or for all who are in it."""
    _check_broken(scene)
    going = [each for each in scene.among(still_asleep(scene)) if pks is None or each.pk in pks]
    sleeps = [Move(each, Sleep(hours=Fraction())) for each in going]
    return calendar.morning(scene, Reason("camp.broken", day=scene.party.table.day), sleeps)


def rest(scene: Scene, step: Step, pks: Collection[int]) -> Action:
    """Days of rest, or one of the game system's own ways to rest in camp."""
    moves = [Move(each, step) for each in taking_part(scene, pks)]
    if not isinstance(step, RestDays):
        return Action(step.title, scene.party.table, moves)
    if scene.party.table.is_night_broken:
        raise Refused(Reason("camp.finish_first"))
    return calendar.morning(scene, step.title, moves, days=step.days)


def usual_shares(scene: Scene, *, tonight: bool) -> Shares:
    """How the company sleeps if it camps as it last did."""
    sleepers = camp_habits.usual_sleepers(scene)
    going = [
        each
        for each in company(scene)
        if not (sleepers[each.pk].left_out or (tonight and each.has_slept))
    ]
    settings, needed = camp_habits.usual_night(scene.party), scene.party.hours_needed
    shares = camps.share_out(settings, [sleepers[each.pk] for each in going], needed)
    return dict(zip(going, shares, strict=True))


def broken_night(scene: Scene) -> BrokenNight | None:
    table = scene.party.table
    if table.night or not table.sleep_left:
        return table.night
    # The first release kept only what each had left, which already allows for their watch.
    slept = max((each.state.night.hours for each in scene.among(table.sleep_left)), default=0)
    left = max(Sleep.read(each).hours for each in table.sleep_left.values())
    return BrokenNight(slept + left, Fraction(slept))


def was_on_watch(character: Character) -> bool:
    """At the waking, if the party's night is broken."""
    broken = character.party.table.night if character.party else None
    return broken is not None and broken.on_watch == character.pk


def still_asleep(scene: Scene) -> dict[int, Sleeper]:
    """Those who are in the broken night, and have not ended it on their own sheet, by id."""
    left = {pk: Sleep.read(stored) for pk, stored in scene.party.table.sleep_left.items()}
    return {
        each.pk: Sleeper(in_armour=left[each.pk].in_armour, hungry=left[each.pk].hungry)
        for each in scene.among(left)
        if each.state.night.begun and not each.has_slept
    }


def taking_part(scene: Scene, pks: Collection[int]) -> list[Character]:
    check_no_fight(scene)
    if going := scene.among(pks):
        return going
    raise Refused(Reason("fight.no_fighters"))


def check_no_fight(scene: Scene) -> None:
    if scene.party.table.fight:
        raise Refused(Reason("camp.fighting"))


def _check_broken(scene: Scene) -> None:
    if not scene.party.table.is_night_broken:
        raise Refused(Reason("camp.not_woken"))
    check_no_fight(scene)


def _go_on(
    scene: Scene, broken: BrokenNight, settings: CampNight, going: Mapping[Character, Sleeper]
) -> Action:
    camps.check_waking(settings, broken.length - broken.woken_at, again=True)
    shares = _later_shares(scene, broken, settings, going)
    if not settings.woken_after:
        title = Reason("camp.rest_of_night", day=scene.party.table.day)
        return calendar.morning(scene, title, _moves(shares))
    later = replace(broken, woken_at=broken.woken_at + settings.woken_after)
    return _waking(scene, later, shares, "camp.woken_again")


def _later_shares(
    scene: Scene, broken: BrokenNight, settings: CampNight, going: Mapping[Character, Sleeper]
) -> Shares:
    """The watches stay as they were. Someone who was not in the night has none."""
    left = {pk: Sleep.read(stored) for pk, stored in scene.party.table.sleep_left.items()}
    if any(sleep.extreme_temperature for sleep in left.values()):
        settings = settings.model_copy(update={"extreme_temperature": True})
    shares = {}
    for character, sleeper in going.items():
        pk, slept = character.pk, character.state.night.hours
        if pk in left:
            on_own_sheet = slept - broken.slept.get(pk, slept)
            most = max(left[pk].hours - max(on_own_sheet, Fraction()), Fraction())
            hours = most if sleeper.hours is None else min(sleeper.hours, most)
            sleeper = sleeper.model_copy(update={"hours": hours})
        turn = broken.turn_of(pk)
        shares[character] = camps.share_from(
            broken.woken_at, broken.watches, turn, settings, sleeper
        )
    return shares


def _waking(scene: Scene, broken: BrokenNight, shares: Shares, code: str) -> Action:
    table = scene.party.table
    left = {each.pk: share.rest.dump() for each, share in shares.items() if share.rest}
    slept = {each.pk: each.state.night.hours + share.sleep.hours for each, share in shares.items()}
    # The one whose turn it is may have gone down, or left, since the night began.
    awake = [each for each in shares if each.pk == broken.whose_turn and may_keep_watch(each)]
    broken = replace(broken, slept=broken.slept | slept, on_watch=awake[0].pk if awake else None)
    title = Reason(code, length=camps.duration(broken.woken_at))
    if awake:
        title = Reason("camp.on_watch", woken=title, name=awake[0].name)
    else:
        title = Reason("camp.none_on_watch", woken=title)
    table = replace(table, night=broken, sleep_left=table.sleep_left | left)
    return Action(title, table, [*_as_woken(shares, broken.on_watch), *_moves(shares)])


def _as_woken(shares: Shares, on_watch: int | None) -> list[Move]:
    """Packs are off, and so is the armour of all but the watch and those who sleep in it."""
    return [
        Move(each, step)
        for each, share in shares.items()
        for step in packs.on_waking(
            each.adventurer.gear, in_armour=share.sleep.in_armour or each.pk == on_watch
        )
    ]


def _moves(shares: Shares) -> list[Move]:
    return [Move(character, share.sleep) for character, share in shares.items()]
