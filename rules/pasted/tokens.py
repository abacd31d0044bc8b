"""A line as words, figures and the marks between them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.pasted.vocabulary import FILLERS, SKILL_VALUES

# No group is possessive, since Python before 3.11.5 can match those wrongly.
_DIE = r"[0-9]{0,2}[dt][0-9]{1,3}+"
_DIGITS = r"[0-9]++(?![dt][0-9])"
_NUMBER = rf"(?:{_DIGITS}(?:[.,]{_DIGITS})?[¼-¾]?|[¼-¾])(?: ?%)?"
_SIGN = r"(?:(?<![\w%)])[-+])?"
_LETTERS = r"[^\W0-9_¼-¾]++"
_TOKEN = re.compile(
    # A strike rank stands among a weapon's figures, and would be taken for its skill.
    r"(?P<skipped>\b(?:(?:dex|siz|base) )?(?:sr|strike rank):? ?[0-9]{1,2}+(?![%dt])"
    # Drakar och Demoner writes movement as L8/S12, and a spell's value as S12.
    r"|\b(?:förflyttning|förfl|bevægelse)[.:\t ]{1,3}[lsf][0-9]++(?:[/, ]{1,3}[lsf][0-9]++){0,3}"
    r"|(?<![\w/])s(?=[0-9]{1,2}\b))"
    # In "3D6 - 11" the dash leads to the average, but in "1D6 - 1" it is a minus.
    rf"|(?P<dice>{_SIGN}(?<!\w){_DIE}"
    rf"(?:(?: ?[+x×] ?|-| - (?=[1-4]\b|{_DIE}))(?:{_DIE}|[0-9]++(?! ?%)|½?[ds]b\b))*)"
    # Words with a digit in them, such as 1.2E+01, 2H, x2 and L10.
    r"|(?P<code>[0-9][.,][0-9]{1,15}+e[-+]?[0-9]++"
    r"|\b[12][- ]?h(?:and|anded|ands|ånds)?\b|(?:\b[a-z]|×)[0-9]++|[0-9]++[x×](?!\w))"
    rf"|(?P<number>{_SIGN}{_NUMBER}(?:(?: ?[-+/] ?| (?:to|till?) ){_NUMBER})?)"
    rf"|(?P<word>{_LETTERS}(?:['’/-]{_LETTERS})*)"
    r"|(?P<aside>[(\[][^()\[\]]{0,120}+[)\]])"
    r"|(?P<stop>[,;•·]|(?<=[0-9%)])\.(?!\S)|(?<=\w{5})\.(?!\S))"
    r"|(?P<colon>:)"
    r"|(?P<blank>(?<!\S)-++(?!\S))",
    re.IGNORECASE,
)
_LABELLED = re.compile(r"(?:[A-ZØ]{2,3}|[Aa]bs)\b\W{1,3}[0-9]")
_FIGURE_NEXT = re.compile(r"[ :\t]{0,9}[0-9]")


class Token(NamedTuple):
    kind: str  # word, number, dice, stop, colon, or blank for the dash in an empty cell
    text: str
    start: int
    end: int
    aside: bool = False  # in brackets

    @property
    def is_figure(self) -> bool:
        return self.kind in ("number", "dice")

    @property
    def is_percentage(self) -> bool:
        return self.kind == "number" and "%" in self.text

    @property
    def is_filler(self) -> bool:
        return self.kind == "word" and self.text.casefold() in FILLERS


def tokens_in(line: str) -> list[Token]:
    return list(_tokens(line, 0, len(line)))


def _tokens(line: str, start: int, end: int) -> Iterator[Token]:
    for found in _TOKEN.finditer(line, start, end):
        token = Token(found.lastgroup or "", found[0], *found.span())
        if token.kind == "aside":
            yield from _bracketed(line, token)
        elif token.kind != "skipped":
            yield token._replace(kind="word") if token.kind == "code" else token


def _bracketed(line: str, whole: Token) -> Iterator[Token]:
    """Figures in "(1D8+1)", entries of their own in "(STR 13, CON 12)", and a word in "(grab)"."""
    inside = list(_tokens(line, whole.start + 1, whole.end - 1))
    first = next((t for t in inside if not t.is_filler and t.kind != "colon"), None)
    if first is None:
        return
    if first.is_figure:
        after_label = False
        for token in inside:
            is_value = token.is_percentage or (after_label and token.is_figure)
            if token.kind != "colon":
                after_label = token.text.casefold() in SKILL_VALUES
            if token is first or token.kind == "dice" or is_value:
                yield token._replace(start=whole.start, end=whole.end, aside=True)
    elif _LABELLED.match(line, first.start) and not _FIGURE_NEXT.match(line, whole.end):
        yield Token("stop", "(", whole.start, whole.start + 1)
        yield from inside
    else:
        yield whole._replace(kind="word", aside=True)
