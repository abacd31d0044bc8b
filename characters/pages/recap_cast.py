"""Who a recap may name. Anyone else is left out before a word of it is put together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from characters.models import Character
from characters.services import stubs


@dataclass(frozen=True)
class Figure:
    name: str
    kind: str  # the name without an NPC's number
    is_foe: bool
    is_hidden: bool
    is_companion: bool


class Cast:
    """By id. For players it has no one who is hidden now, or was when they were deleted."""

    def __init__(self, members: Sequence[Character], *, for_gm: bool) -> None:
        self.for_gm = for_gm
        self._figures: dict[int, Figure] = {}
        self._looked_up: set[int] = set()
        self._add(members)

    def __contains__(self, pk: int) -> bool:
        return pk in self._figures

    def look_up(self, pks: set[int]) -> None:
        """Add those among them who have left the party, or have been deleted."""
        if gone := pks - self._looked_up:
            self._add(stubs.as_they_were(gone))
            self._looked_up |= gone

    def is_ally(self, pk: int) -> bool:
        """Whether this is a player's character or a companion."""
        return pk in self._figures and not self._figures[pk].is_foe

    def is_npc(self, pk: int) -> bool:
        return pk in self._figures and (self._figures[pk].is_foe or self.is_companion(pk))

    def is_companion(self, pk: int) -> bool:
        return pk in self._figures and self._figures[pk].is_companion

    def names(self, pks: Iterable[int]) -> str:
        """Such as "Orc × 3, Varga". Players do not know the groups, so this goes by the names."""
        alike = defaultdict[tuple[str, bool], list[Figure]](list)
        for figure in (self._figures[pk] for pk in sorted(pks)):
            alike[figure.kind, figure.is_hidden].append(figure)
        return ", ".join(map(_together, alike.values()))

    def _add(self, characters: Iterable[Character]) -> None:
        for each in characters:
            self._looked_up.add(each.pk)
            if self.for_gm or not each.hidden:
                kind = each.name_and_number[0]
                self._figures[each.pk] = Figure(
                    each.name, kind, each.is_foe, each.hidden, each.is_companion
                )


def _together(alike: list[Figure]) -> str:
    first = alike[0]
    names = f"{first.kind} × {len(alike)}" if len(alike) > 1 else first.name
    return _("%(names)s (hidden)") % {"names": names} if first.is_hidden else names
