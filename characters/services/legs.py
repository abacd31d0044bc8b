"""Editing a route so that each leg keeps its id, by which an open form finds it again."""

from collections.abc import Callable

from characters.models import Journey, User
from characters.services import journeys
from characters.services.locking import locked_party
from rules.journeys import Effort, Leg


def edit(
    gm: User,
    pk: int,
    stamp: str,
    change: Callable[[list[Leg]], object] = list,
    effort: Effort | None = None,
) -> None:
    """As `journeys.edit`. A leg that `change` puts in the place of another takes over its id."""
    with locked_party(gm, pk) as party:
        earlier_ids = journeys.plan_of(party).ids_ahead
        ids: list[str | None] = []

        def change_and_follow(legs: list[Leg]) -> None:
            earlier = list(legs)
            change(legs)
            # By identity, since two legs may be alike.
            known = {id(leg): leg_id for leg, leg_id in zip(earlier, earlier_ids, strict=True)}
            by_place = earlier_ids if len(legs) == len(earlier) else [None] * len(legs)
            ids.extend(known.get(id(leg), other) for leg, other in zip(legs, by_place, strict=True))

        journeys.edit(gm, pk, stamp, change_and_follow, effort)
        Journey.objects.get(party=party).name_last_legs(ids)
