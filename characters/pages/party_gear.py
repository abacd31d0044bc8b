"""Party's gear: the pile and what companions carry. It holds only what its reader may see."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse
from django.utils.translation import gettext as _

from characters import access
from characters.models import Character, Party, User
from characters.models.character import party_first
from characters.pages import loot as loot_page
from characters.pages import undo
from characters.pages.loot import Spoils
from characters.pages.screens import Screen
from characters.pages.sheet import pane_url
from characters.pages.undo import UndoButton
from characters.services import fallen, loot
from characters.services.batches import Scene
from characters.site_names import in_readers_language
from rules.gear import Gear, Packed
from rules.holdings import PILE, Holdings
from rules.loot import at_hand
from rules.schema import MAX_NAME
from rules.wording import words

PLACE = "party_gear"  # the `?on=` of its buttons
MOST_FOUND = 50


@dataclass(frozen=True)
class Store:
    """The pile, or a companion's gear."""

    holder: int
    name: str
    gear: Gear
    companion: Character | None = None

    @cached_property
    def at_hand(self) -> set[str]:
        return {packed.item.key for packed in at_hand(self.gear.outermost)}


@dataclass(frozen=True)
class Find:
    holder: str
    url: str
    packed: Packed
    container: str


class PartyGearPage:
    """`query` may name the sheet that it is `for`, and `q` to search for. With `on=roster` the GM
    gets what players see, as for a screen that the whole table looks at."""

    def __init__(self, reader: User, party: Party, query: Mapping[str, object]) -> None:
        self.reader, self.party = reader, party
        self._from_roster = query.get("on") == "roster"
        self.for_gm = access.is_gm(reader, party) and not self._from_roster
        self._for = str(query.get("for", ""))
        self.wanted = " ".join(str(query.get("q", "")).split())[:MAX_NAME] if self.for_gm else ""
        self.unit = words(f"{party.system_key}.load_unit")

    @property
    def screen(self) -> Screen:
        """Two names, so that the page reloads if the party is handed over."""
        if self.for_gm:
            return Screen("party_gear_for_gm", self.party.pk, self.party.version, "board")
        return Screen("party_gear", self.party.pk, self.party.roster_version, "roster")

    # Addresses

    @property
    def url(self) -> str:
        return reverse("party_gear", args=[self.party.pk], query=self._kept)

    def link(self, route: str, *args: object) -> str:
        """For a control whose reply is this page again."""
        return reverse(route, args=args, query={"on": PLACE, **self._kept})

    @property
    def back(self) -> str:
        if self.opened_for:
            return pane_url(self.opened_for, "gear")
        return reverse("roster" if self._from_roster else "party", args=[self.party.pk])

    @cached_property
    def _kept(self) -> dict[str, str]:
        kept = {"for": self._for if self.opened_for else "", "q": self.wanted}
        return {name: value for name, value in kept.items() if value}

    # Who takes

    @cached_property
    def opened_for(self) -> Character | None:
        named = (each for each in self._members if str(each.pk) == self._for)
        return next((each for each in named if access.may_open(self.reader, each)), None)

    @cached_property
    def own(self) -> list[Character]:
        """A player's characters, with those who are present first."""
        own = (each for each in self._members if each.owner_id == self.reader.pk)
        is_gm = access.is_gm(self.reader, self.party)
        return [] if is_gm else sorted(own, key=lambda each: each.absent)

    @cached_property
    def taker(self) -> Character | None:
        return self.opened_for or next(iter(self.own), None)

    # What there is

    @cached_property
    def stores(self) -> list[Store]:
        companions = (each for each in self._members if each.is_companion)
        return [
            Store(PILE, _("Loot pile"), self.party.pile),
            *(
                Store(each.pk, each.name, each.adventurer.gear, each)
                for each in companions
                if self.for_gm or not each.hidden
            ),
        ]

    def store_with(self, item_pk: int) -> Store | None:
        return next((store for store in self.stores if str(item_pk) in store.at_hand), None)

    @cached_property
    def scene(self) -> Scene:
        return Scene.of(self.party)

    @cached_property
    def _members(self) -> list[Character]:
        return [each for each in self.scene.characters if not each.archived]

    # For the GM alone

    @property
    def company(self) -> list[Character]:
        return loot.company(self.scene)

    @cached_property
    def spoils(self) -> tuple[list[Spoils], list[Spoils]]:
        """Of the fallen who are nearby, and of those who were put away earlier."""
        down = list(filter(fallen.has_fallen, self.scene.characters))
        near = fallen.nearby(self.party, down)
        far = [each for each in down if each not in near]
        return loot_page.spoils_among(near), loot_page.spoils_among(far)

    @cached_property
    def found(self) -> tuple[list[Find], int]:
        """The first of the items that match, and how many more there are."""
        holdings, wanted = loot.holdings_in(self.scene), _folded(self.wanted)
        finds = _finds(holdings, PILE, _("Loot pile"), f"#holder-{PILE}", wanted)
        for each in party_first(self._members):
            finds += _finds(holdings, each.pk, each.name, pane_url(each, "gear"), wanted)
        return finds[:MOST_FOUND], len(finds[MOST_FOUND:])

    @property
    def undo(self) -> UndoButton:
        return undo.of_party(self.party)

    @property
    def redo(self) -> str:
        return undo.redo_of_party(self.party)


def _finds(holdings: Holdings, holder: int, name: str, url: str, wanted: str) -> list[Find]:
    gear = holdings[holder]
    names = {key: in_readers_language(item.name) for key, item in gear.items.items()}
    return [
        Find(name, url, packed, names.get(packed.item.inside or "", ""))
        for key, packed in gear.packed.items()
        if wanted in _folded(names[key])
    ]


def _folded(text: str) -> str:
    """Compared here and not in SQL, since SQLite knows the letter case of A to Z alone."""
    return unicodedata.normalize("NFC", text).casefold()
