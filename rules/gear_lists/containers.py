"""What a container cell means: an item, one of several of a name, or a place on the body."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from rules.gear_lists.cells import DASHES
from rules.pasted.vocabulary import listed
from rules.reasons import Reason, Refused

if TYPE_CHECKING:
    from rules.gear_lists.rows import Row

_NUMBERED = re.compile(r"(.+) #([0-9]{1,100})")
_LEADING = listed(
    "in on at the my left right over around i på vid om runt över min mitt vänster höger "
    "ved mit venstre højre"
)
_DEFINITE_ENDINGS = ("en", "et", "n", "t", "na", "arna", "erna", "orna", "ne", "ene")
_ON_THE_BODY = listed(
    "carried worn wielded equipped held loose none self person body belt back hand hands hip "
    "waist shoulder neck head chest torso arm arms leg legs feet finger pocket pockets boot "
    "buren buret burna bärs bär påtagen påklädd lös löst ingen mig sig kropp bälte rygg händer "
    "höft midja axel axeln hals huvud huvudet bröst bål armar ben fötter ficka fickor stövel "
    "båret båren bæres iført løs løst krop bælte ryg hånd hænder hofte skulder hoved bryst arme "
    "fødder lomme lommer støvle"
)
_AT_HOME = listed("home hemma hjemme")


class Names:
    """Finds items by name, in constant time. It is given their names by item key, in order."""

    def __init__(self, names: Mapping[str, str], absent: Iterable[str] = ()) -> None:
        """Those that are `absent` are never found, but their namesakes keep their numbers."""
        self._names, self._absent = names, frozenset(absent)
        self._namesakes = defaultdict[str, list[str]](list)
        for item_key, name in names.items():
            self._namesakes[_folded(name)].append(item_key)

    def find(self, text: str) -> str | None:
        found = [key for key in self._namesakes.get(_folded(text), ()) if key not in self._absent]
        found = [key for key in found if self._names[key] == text] or found
        if len(found) > 1:
            raise Refused(Reason("list.two_containers", name=text))
        if not found and (numbered := _NUMBERED.fullmatch(text)):
            number = int(numbered[2])
            found = self._namesakes.get(_folded(numbered[1]), [])[number - 1 : number]
        return next((key for key in found if key not in self._absent), None)

    def label(self, item_key: str) -> str:
        """The text by which `find` finds just this item."""
        name = self._names[item_key]
        namesakes = self._namesakes[_folded(name)]
        if len(namesakes) == 1 and name not in DASHES:
            return name
        number = str(namesakes.index(item_key) + 1)
        while _folded(f"{name} #{number}") in self._namesakes:
            number = f"0{number}"
        return f"{name} #{number}"


def spellings(text: str) -> Iterator[str]:
    """The names that "i ryggsäcken" or "in the pack" may stand for."""
    words = text.casefold().split()
    start = next((n for n, word in enumerate(words) if word not in _LEADING), len(words))
    bare = " ".join(words[start:])
    yield bare
    for stem in (bare.removesuffix(end) for end in _DEFINITE_ENDINGS if bare.endswith(end)):
        yield stem
        if stem[-1:] == stem[-2:-1]:
            yield stem[:-1]  # Danish doubles the last letter: rygsæk, rygsækken


def is_on_the_body(text: str) -> bool:
    return not _ON_THE_BODY.isdisjoint(spellings(text))


def is_home(text: str) -> bool:
    return not _AT_HOME.isdisjoint(spellings(text))


def with_namesakes_numbered(rows: Sequence["Row"]) -> list["Row"]:
    """The first release's export has no numbers, but lists contents just below their container."""
    names = Names({str(place): row.name for place, row in enumerate(rows)})
    numbered, open_containers = [], list[int]()
    for place, row in enumerate(rows):
        while open_containers and rows[open_containers[-1]].name != row.inside:
            open_containers.pop()
        if open_containers:
            row = replace(row, inside=names.label(str(open_containers[-1])))
        open_containers.append(place)
        numbered.append(row)
    return numbered


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())
