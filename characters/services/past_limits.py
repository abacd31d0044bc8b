"""Naming what an earlier release stored past one of today's limits. It opens all the same."""

from collections.abc import Iterator
from contextlib import suppress

from django.db.models import Count

from characters.models import Batch, Character, Journey, Party, User
from characters.services import allowances, batch_limits
from characters.services.integrity import UNREADABLE
from rules import journeys
from rules.ceiling import CEILING
from rules.reasons import Refused
from rules.wording import say


def remarks() -> Iterator[str]:
    yield from _of_characters()
    yield from _of_journeys()
    yield from _of_batches()
    yield from _of_users()


def _of_characters() -> Iterator[str]:
    played = Character.objects.finished().exclude(latest=None).select_related("latest")
    for character in played.order_by("pk").iterator(100):
        assert character.latest
        who, total = f"Character {character.pk} ({character})", character.latest.total
        if total > CEILING:
            yield f"{who} has a fatigue of {total:,}, which is above the ceiling of {CEILING:,}."
        with suppress(*UNREADABLE):  # that is a broken log, which is reported as such
            state = character.system.read_state(character.latest.state_json)
            try:
                state.check()
            except Refused as refusal:
                yield f"{who} has a state that no steps give, from an edited file. {_why(refusal)}"


def _of_journeys() -> Iterator[str]:
    plans = Journey.objects.filter(party__in=Party.objects.finished()).select_related("party")
    for journey in plans.annotate(walks=Count("party__batches")).order_by("pk").iterator(20):
        try:
            journeys.check_stored(len(journey.legs_json), journey.walks)
        except Refused as refusal:
            party, legs = journey.party, len(journey.legs_json)
            yield f"Party {party.pk} ({party}) has a journey of {legs} legs. {_why(refusal)}"


def _of_batches() -> Iterator[str]:
    batches = Batch.objects.filter(party__in=Party.objects.finished()).annotate(
        size=Count("entries")
    )
    large = batches.filter(size__gt=batch_limits.MOST_MOVES).order_by("pk")
    for pk, name, sequence in large.values_list("party", "party__name", "sequence"):
        yield f"Party {pk} ({name}), batch {sequence}, has too many entries to be undone."


def _of_users() -> Iterator[str]:
    for user in User.objects.filter(parties__isnull=False).distinct().order_by("pk"):
        try:
            allowances.check_room_for_characters(user, on_board=1)
        except Refused as refusal:
            yield f"User {user.pk} ({user}) can add no more characters. {_why(refusal)}"


def _why(refusal: Refused) -> str:
    place = ".".join(map(str, refusal.path))
    return f"{place}: {say(refusal.reason)}" if place else say(refusal.reason)
