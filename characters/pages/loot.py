"""The loot pile and the fallen, as the board, the printout and Party's gear name them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from characters.models import Character
from characters.pages.board_groups import Section, sections_of
from characters.services import exchange_reasons, fallen, npc_groups
from characters.services.batches import Scene
from rules.gear import Gear, Item
from rules.reasons import Reason
from rules.wording import say


@dataclass(frozen=True)
class Spoils:
    """The fallen whom one tap loots: a group's, or those who are in no group."""

    names: str
    npcs: str  # their ids, as the button sends them


@dataclass(frozen=True)
class PileSummary:
    what: str
    load: Fraction


@dataclass(frozen=True)
class BoardLoot:
    pile: PileSummary | None = None
    spoils: Sequence[Spoils] = ()


def listed(items: Sequence[Item], most: int) -> str:
    """Such as "350 × Penny, Chest, and 3 more"."""
    named = [reason for item in items[:most] for reason in exchange_reasons.what([item])]
    more = [Reason("gift.more", count=len(items) - most)] if items[most:] else []
    return ", ".join(map(say, named + more))


def summary_of(pile: Gear, most: int) -> PileSummary | None:
    what = listed([packed.item for packed in pile.outermost], most)
    return PileSummary(what, pile.carried_load) if what else None


def spoils_among(foes: Sequence[Character]) -> list[Spoils]:
    """The newest first."""
    sets: dict[int | None, list[Character]] = {}
    for foe in fallen.with_spoils(foes):
        sets.setdefault(foe.group_id, []).append(foe)
    return [
        Spoils(npc_groups.names_of(each), " ".join(str(foe.pk) for foe in each))
        for each in reversed(sets.values())
    ]


def under(section: Section, scene: Scene) -> BoardLoot:
    """The road's table has the loot between the party and the foes. A fight's has none."""
    if scene.party.table.fight or section.id != _last_of_the_party(scene):
        return BoardLoot()
    down = list(filter(fallen.has_fallen, scene.characters))
    return BoardLoot(
        summary_of(scene.party.pile, 3), spoils_among(fallen.nearby(scene.party, down))
    )


def _last_of_the_party(scene: Scene) -> str:
    """The id of its last section or, while there are only foes, of their first."""
    sections = sections_of([each for each in scene.characters if not each.archived], in_fight=False)
    own = [each for each in sections if not each.members[0].is_foe]
    return (own[-1] if own else sections[0]).id
