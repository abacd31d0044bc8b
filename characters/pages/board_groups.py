"""The sections of the board's table."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from characters.models import Character, NpcGroup


@dataclass(frozen=True)
class Section:
    id: str
    title: str
    members: list[Character]
    group: NpcGroup | None = None
    is_folded: bool = False  # at first; the GM's own folding then survives updates

    @property
    def is_hidden(self) -> bool:
        return any(each.hidden for each in self.members)

    @property
    def can_join(self) -> bool:
        """Whether any of them could still enter the party's fight."""
        return any(each.is_present and not (each.fight or each.is_down) for each in self.members)

    @property
    def put_away_query(self) -> str:
        return "&".join(f"npcs={each.pk}" for each in self.members)


def sections_of(members: Sequence[Character], *, in_fight: bool) -> list[Section]:
    """Those who fight come first."""
    groups: dict[NpcGroup, list[Character]] = {}
    for member in members:
        if member.group:
            groups.setdefault(member.group, []).append(member)
    of_groups = [_of_group(group, who, in_fight=in_fight) for group, who in groups.items()]
    players = [each for each in members if not each.npc]
    companions = [each for each in members if each.is_companion]
    loners = [each for each in members if each.is_foe and not each.group]
    if in_fight:
        foes = [each for each in loners if each.fight]
        waiting = [each for each in companions if not each.fight]
        sections = [
            Section(
                "fighters", _("Fighters"), [each for each in players + companions if each.fight]
            ),
            Section("foes", _standing(_("NPCs"), foes), foes),
            *sorted(of_groups, key=lambda section: section.is_folded),
            Section("companions", _("Companions, not fighting"), waiting),
            Section("bystanders", _("Not fighting"), [c for c in players + loners if not c.fight]),
        ]
    else:
        sections = [
            Section("players", _("Player characters"), players),
            Section("companions", _("Travelling with them"), companions),
            Section("npcs", _("NPCs"), loners),
            *of_groups,
        ]
    return [section for section in sections if section.members]


def _of_group(group: NpcGroup, members: list[Character], *, in_fight: bool) -> Section:
    if any(each.fight for each in members):
        return Section(f"{group.pk}-fighting", _standing(group.name, members), members, group)
    is_hidden = all(each.hidden for each in members)
    title = _("%(group)s · %(count)s, hidden") if is_hidden else "%(group)s · %(count)s"
    title %= {"group": group.name, "count": len(members)}
    return Section(str(group.pk), title, members, group, is_folded=in_fight or is_hidden)


def _standing(name: str, members: Sequence[Character]) -> str:
    count = {"standing": sum(not each.is_down for each in members), "all": len(members)}
    return _("%(group)s · %(standing)s of %(all)s standing") % {"group": name, **count}
