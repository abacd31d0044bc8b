"""The first release ended the day only for those who slept. This brings the others up to date.

It runs after `migrate`, and on import. It changes no past figure, and a second run does nothing.
"""

from contextlib import suppress

from characters.models import Character, Entry, Party
from characters.models.entry import FIRST_FORMAT
from characters.services import log
from characters.services.integrity import UNREADABLE
from characters.services.locking import lock_characters, publish, writing
from rules.days import CatchUp
from rules.reasons import Refused
from rules.steps import March, Sleep, Step, Toil
from rules.travel import Day, travel

ENDS_OF_NIGHTS = ("camp.night", "camp.rest_of_night")  # the titles of their batches


def bring_all_up_to_date() -> None:
    unplayed = Party.objects.filter(characters__latest__format=FIRST_FORMAT).distinct()
    for pk in list(unplayed.values_list("pk", flat=True)):
        # A log that cannot be read is for `verify` to report, and must not keep the site down.
        with suppress(Refused, *UNREADABLE), writing():
            bring_up_to_date(Party.objects.select_for_update().get(pk=pk))


def bring_up_to_date(party: Party) -> None:
    """The caller holds the party's lock."""
    endings = party.batches.with_undone().filter(effect_json__title__code__in=ENDS_OF_NIGHTS)
    dawn = endings.exclude(undone=True).order_by("sequence").last()  # type: ignore[misc]
    if dawn is None:
        return
    # All the reading comes first, since an import locks nothing until its first write.
    steps = {member: _catch_up(member, dawn.party_version) for member in lock_characters(party)}
    stale = {member: step for member, step in steps.items() if step}
    for member, step in stale.items():
        log.note_step(member, step)
    if stale:
        publish(party, list(stale))


def _catch_up(member: Character, dawn: int) -> CatchUp | None:
    """`dawn` is the party's version when its present day began."""
    latest, state = member.latest, member.state
    if not (latest and latest.has_first_format and (state.has_begun_day or member.has_slept)):
        return None
    since = member.entries.filter(party=member.party_id, party_version__gt=dawn)
    if since.filter(kind=Entry.Kind.PARTY).exists():  # they joined today
        return None
    stored = since.standing_steps().order_by("sequence").values_list("step_json", flat=True)
    steps = [member.system.read_step(each or {}) for each in stored]
    sleeps = [step for step in steps if isinstance(step, Sleep)]
    if any(not sleep.interrupted for sleep in sleeps):
        return None
    today = _travelled(steps)
    step = CatchUp(
        road_km=max(state.day.road_km - today.road_km, 0),
        mounted_km=max(state.day.mounted_km - today.mounted_km, 0),
        night=state.night.begun and not sleeps,
    )
    # Any entry will also stop an earlier night on their own sheet from counting as tonight's.
    return step if step != CatchUp() or member.has_slept else None


def _travelled(steps: list[Step]) -> Day:
    day = Day()
    for step in steps:
        if isinstance(step, March | Toil):
            day = travel(day, step).after
    return day
