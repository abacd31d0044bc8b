"""A party's NPCs as the GM chooses among them: by group."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.forms import BoundField
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from characters.models import Character, Party
from characters.services import npc_groups


@dataclass(frozen=True)
class NpcSet:
    """A group's members, or one character who is in none."""

    members: Sequence[Character]

    @property
    def name(self) -> str:
        return npc_groups.names_of(self.members)

    @property
    def ids(self) -> str:
        return " ".join(str(member.pk) for member in self.members)

    def ticked_in(self, field: BoundField) -> list[Character]:
        ticked = set(map(str, field.value() or ()))
        return [member for member in self.members if str(member.pk) in ticked]

    @property
    def is_down(self) -> bool:
        return all(member.is_down for member in self.members)

    @property
    def state(self) -> str:
        """Such as "3 of 4 standing, hidden". It is empty for those who are put away."""
        if self.members[0].archived:
            return ""
        counts = {"up": sum(not each.is_down for each in self.members), "all": len(self.members)}
        notes = []
        if self.is_down:
            notes.append(pgettext("NPCs", "down"))
        elif counts["up"] < counts["all"]:
            notes.append(_("%(up)s of %(all)s standing") % counts)
        if all(member.hidden for member in self.members):
            notes.append(pgettext("NPCs", "hidden"))
        return ", ".join(notes)


def sets_of(npcs: Sequence[Character]) -> list[NpcSet]:
    return [NpcSet(members) for members in npc_groups.together(npcs)]


def group_names(party: Party, *, with_group: int | None = None) -> dict[int, str]:
    """By id: the groups that have someone on the board, and `with_group` even if it has not."""
    rows = party.characters.filter(npc=True).exclude(group=None).order_by("pk")
    members: dict[tuple[int, str], list[str]] = {}
    for pk, group, name, away in rows.values_list("group", "group__name", "name", "archived"):
        if not away or pk == with_group:
            members.setdefault((pk, group), []).append(name)
    namesakes = Counter(group for _pk, group in members)
    return {
        pk: f"{group} × {len(names)}" + (f" ({names[0]}…)" if namesakes[group] > 1 else "")
        for (pk, group), names in members.items()
    }
