"""Which row is a header, and what it says that each column holds."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from rules.gear_lists.cells import Record, is_figure, without_emphasis
from rules.gear_lists.rows import WEIGHT_UNIT
from rules.pasted.vocabulary import listed, meanings
from rules.reasons import Reason

# What a column can be read as. A `place` is a container, or else anywhere on the one who carries.
MEANINGS = ("name", "load", "total", "count", "inside", "place", "dropped", "at_home", "role")
OWN_HEADS = ["name", "load", "count", "inside", "dropped", "role", "at_home"]  # of `gear.csv`
LONGEST_HEAD = 60

_WORDS = meanings(
    {
        "name": "name item items namn föremål sak saker artikel artiklar benämning "
        "navn genstand genstande ting",
        # These hold the names where no column above does.
        "kind": "gear equipment description object article thing things possessions inventory "
        "weapon weapons armour armor shield shields utrustning beskrivning ägodelar packning "
        "vapen rustning rustningar sköld sköldar udstyr beskrivelse ejendele våben skjolde",
        "load": "enc bep bp load encumbrance bärpoäng belastning belastningspoäng "
        "belastningspoint bærepoint byrde",
        "total": "total totalt tot sum summa samlet alt ialt",
        "count": "count qty quantity amount antal ant mängd mængde",
        "inside": "inside container in i behållare förvaras ligger beholder opbevares",
        "place": "location place where stored plats placering var sted hvor",
        "dropped": "dropped avlagd avlagt släppt smidt aflagt",
        "at_home": "home hemma hjemme",
        "role": "role roll rolle",
        "weight": "weight wt vikt vægt",
        # Known to have no bearing on the load.
        "aside": "cost price value damage ap hp range type category note notes comment comments "
        "pris kostnad värde skada skydd abs bv typ kategori anteckning anteckningar kommentar "
        "værdi skade beskyttelse noter bemærkning bemærkninger",
    }
)
_PIECES = listed("st styck stycken stk stykke stykker pcs pieces")
_FILLERS = _PIECES | listed("each per of unit piece points pr à at left lämnad efterladt")
_WEIGHT_UNIT = re.compile(WEIGHT_UNIT)


@dataclass(frozen=True)
class Header:
    line: int  # 0 for a table that has none
    heads: list[str]
    meanings: list[str]  # for each column, one of `MEANINGS` or nothing

    @cached_property
    def places(self) -> dict[str, int]:
        return {meaning: place for place, meaning in enumerate(self.meanings) if meaning}

    @cached_property
    def load_place(self) -> int | None:
        return self.places.get("load", self.places.get("total"))

    @cached_property
    def unread(self) -> tuple[str, ...]:
        used = set(self.places.values())
        return tuple(head for place, head in enumerate(self.heads) if head and place not in used)

    @cached_property
    def is_our_own(self) -> bool:
        return self.heads in (OWN_HEADS, OWN_HEADS[:5])  # the first release wrote five

    @cached_property
    def shares_load_column(self) -> bool:
        """Under SIZ/ENC, 2/1 need not be a fraction."""
        head = self.head(self.load_place)
        return "/" in head and not _meaning_of_words(head)

    @property
    def fault(self) -> Reason | None:
        line = self.line or 1
        for meaning, last in self.places.items():
            if (first := self.meanings.index(meaning)) != last:
                heads = [self.head(place) or str(place + 1) for place in (first, last)]
                return Reason("list.two_columns", line=line, first=heads[0], second=heads[1])
        if self.load_place is None:
            if weight := next((h for h in self.heads if meaning_of(h) == "weight"), None):
                return Reason("list.weight_column", line=line, head=weight)
            return Reason("list.no_load_column", line=line)
        return None if "name" in self.places else Reason("list.no_name_column", line=line)

    def head(self, place: int | None) -> str:
        return self.heads[place] if place is not None and place < len(self.heads) else ""

    def under(self, above: Header) -> Header:
        """`Armour;;ENC` begins a section, whose counts are still where the header has them."""
        if self.load_place not in (None, above.load_place):
            return self
        places = {m: p for m, p in above.places.items() if not self.head(p)} | self.places
        at = {place: meaning for meaning, place in places.items()}
        return replace(self, meanings=[at.get(n, "") for n in range(max(at, default=0) + 1)])


def header_in(record: Record, below: Sequence[Record]) -> Header | None:
    filled = record.filled
    if is_figure(filled[0]) or any(map(is_figure, filled[1:2])):
        return None
    heads = [without_emphasis(cell) for cell in record.cells]
    found = [head and meaning_of(head) for head in heads]
    known = [meaning for meaning in found if meaning]
    has_figures = bool({"load", "total", "weight"}.intersection(known))
    if not has_figures and (len(known) < 2 or not {"name", "kind", "count"}.intersection(known)):
        return None
    if record.has_figure and (len(known) < 2 or _gives_values(filled)):
        return None
    if len(filled) == 1 and heads[0]:
        return None
    if "name" not in found and (place := _name_place(heads, found, below)) is not None:
        found[place] = "name"
    if "name" not in found and len(known) < 2:
        return None
    unused = ("place",) if "inside" in found else ()
    read = [each if each in MEANINGS and each not in unused else "" for each in found]
    return Header(record.line, heads, read)


def meaning_of(head: str) -> str:
    """One of `MEANINGS`, `kind`, `weight` or `aside`, or nothing for a head that is unknown."""
    if len(head) > LONGEST_HEAD or any(map(str.isdigit, head)):
        return ""
    if meaning := _meaning_of_words(head):
        return meaning
    if "(" in head:
        return _meaning_of_words(head.partition("(")[0])
    return "load" if "/" in head and "load" in map(_meaning_of_words, head.split("/")) else ""


def _meaning_of_words(head: str) -> str:
    words = set(re.findall(r"[^\W_]+", head.casefold().replace("s:a", "summa")))
    if words and words <= _PIECES:
        return "count"
    in_kg = set(filter(_WEIGHT_UNIT.fullmatch, words))
    found = {_WORDS.get(word, "unknown") for word in words - _FILLERS - in_kg}
    if "unknown" in found:
        return ""
    for vague in ("kind", "name", "inside"):  # "Item load", "Stored in" and "BEP i alt"
        if len(found) > 1:
            found.discard(vague)
    if in_kg or found in ({"weight"}, {"weight", "total"}):
        return "weight"
    if "load" in found:
        return "total" if "total" in found else "load"
    return found.pop() if len(found) == 1 and found != {"total"} else ""


def _gives_values(filled: list[str]) -> bool:
    """As the top of a character sheet does: `Name;Sigrid;;Load;12`."""
    return any(is_figure(value) and meaning_of(label) for label, value in pairwise(filled))


def _name_place(heads: list[str], found: list[str], below: Sequence[Record]) -> int | None:
    if "kind" in found:
        return found.index("kind")
    with_words = {
        place
        for record in below
        for place, cell in enumerate(record.cells[: len(heads)])
        if cell and not found[place] and not is_figure(cell)
    }
    return min(with_words, key=lambda place: (not heads[place], place), default=None)
