"""A screen is a page that keeps itself up to date, such as a sheet, a board or a roster."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from django.utils.translation import get_language


@dataclass(frozen=True)
class Screen:
    route: str  # the name of its URL pattern, with a suffix if that renders several
    pk: int
    version: int
    topic: Literal["sheet", "board", "roster"]  # the socket that announces its versions

    @property
    def name(self) -> str:
        """With the language, since an update in one language cannot patch a page in another."""
        return f"{self.route}-{self.pk}-{get_language()}"


@dataclass(frozen=True)
class Shown:
    """What an open page says that it shows, so that a reply can leave out what is unchanged.

    A part's stamp changes whenever its markup would. The page lists the parts that it wants.
    """

    version: int
    stamps: Mapping[str, str] = field(default_factory=dict)


def stamp(*inputs: object) -> str:
    """A short digest of every value that a part's markup depends on."""
    return hashlib.blake2s(repr(inputs).encode(), digest_size=6).hexdigest()
