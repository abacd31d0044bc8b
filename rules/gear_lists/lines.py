"""A list with no header: `3 x Torch 1/4`, `Rope, 2`, or a name and a load in two cells.

A line's spaces are collapsed first, and each repetition in a pattern is bounded, so that no pattern
can go back further than a fixed length.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from rules.gear_lists.cells import is_rule, refuse_if_too_many, with_plain_breaks, without_emphasis
from rules.gear_lists.rows import LOAD_UNIT, PIECES, WEIGHT_UNIT, Row, gathered, items_among, quoted
from rules.gear_lists.totals import with_totals_marked
from rules.reasons import Reason

LONGEST_LINE = 300
_DIGITS = r"\d{1,30}+"
_NUMBER = (
    rf"(?:{_DIGITS} )?{_DIGITS} ?[/⁄] ?{_DIGITS}|(?:{_DIGITS} ?)?[¼-¾⅐-⅞]"
    rf"|{_DIGITS}(?:[.,]{_DIGITS}){{0,3}}|\.{_DIGITS}"
)
_COUNT = r"\d[\d.,]{0,30}(?<=\d)"
_LOAD_LAST = re.compile(
    r"(?i)(?P<name>.+?)(?P<gap>\s?[,;:\t(=]\s?|\s[-–—à@]\s|\s)\"?"
    rf"(?P<load>[-−]?(?:{_NUMBER})(?: ?(?:{LOAD_UNIT}|{WEIGHT_UNIT})\.?)?|[-–—])\"?\)?"
    r"(?: each|(?:/| per | pr\.? )(?:st|styck|stk)\.?)?"
)
_COUNT_FIRST = re.compile(
    rf"(?i)(?P<count>{_COUNT}) ?(?:[×*]|x\s|(?:{PIECES})\.?[\s;])\s?(?P<name>.+)"
)
_COUNT_LAST = re.compile(
    rf"(?i)(?P<name>.+?)(?:[,;:]?\s\(?|[;(])"
    rf"(?:[x×] ?(?P<times>{_COUNT})|(?P<count>{_COUNT}) ?(?:[x×]|(?:{PIECES})\.?))\)?"
)
_BULLET = re.compile(r"^(?:[-*•·–]|\d{1,3}[.)]) ")
_ENDS_IN_NUMBER = re.compile(rf"[\s,;](?:{_NUMBER})$")
_ENDS_IN_BRACKETED_NUMBER = re.compile(rf"\(({_DIGITS})\)$")
_STARTS_WITH_NUMBER = re.compile(rf"({_DIGITS})[\s,;]")
_NUMBER_IN_A_CELL = re.compile(rf"[\t;] ?(?:{_NUMBER}) ?[\t;]")


def read_lines(text: str) -> Iterator[Row]:
    return iter(items_among(rows_of_lines(text)))


def rows_of_lines(text: str) -> list[Row]:
    return with_totals_marked(gathered(_rows(text)))


def name_and_count(text: str) -> tuple[str, str]:
    """Of "3 x Torch" or "Pilar (20 st)". The count is empty if the text has none."""
    if len(text) <= LONGEST_LINE and (found := _COUNT_FIRST.fullmatch(text)):
        return found["name"], found["count"]
    return _count_last(text)


def _count_last(text: str) -> tuple[str, str]:
    if len(text) <= LONGEST_LINE and (found := _COUNT_LAST.fullmatch(text)):
        return found["name"], found["count"] or found["times"]
    return text, ""


def _rows(text: str) -> Iterator[Row]:
    section = 0
    lines = enumerate(with_plain_breaks(text).split("\n"), start=1)
    for count, (number, raw) in enumerate((each for each in lines if each[1].strip()), start=1):
        refuse_if_too_many(count)
        line = _plain(raw)
        if len(line) > LONGEST_LINE:
            yield Row(number, fault=Reason("list.too_long", line=number), source=quoted(raw))
        elif _is_title(line):
            section += 1
        else:
            yield replace(_read_line(number, line), source=quoted(raw), section=section)


def _plain(raw: str) -> str:
    """With one tab between cells, and one space between words."""
    cells = raw.replace("|", "\t") if raw.lstrip().startswith("|") else raw
    line = "\t".join(" ".join(cell.split()) for cell in cells.split("\t") if cell.strip())
    return _BULLET.sub("", line).rstrip(",;\t ")


def _is_title(line: str) -> bool:
    is_marked = line.startswith("#") or line != without_emphasis(line)
    has_figure = any(map(str.isnumeric, line))
    return line.endswith(":") or is_rule(line.replace("\t", "")) or (is_marked and not has_figure)


def _read_line(number: int, line: str) -> Row:
    # In "Torch 1/4 x3" the count comes after the load.
    rest, count = _count_last(without_emphasis(line).replace("**", ""))
    found = _LOAD_LAST.fullmatch(rest)
    name, load, gap = found.group("name", "load", "gap") if found else (rest, "", "")
    if not count:
        name, count = name_and_count(name)
    # "Torch,1,5" may be 1½, or a load and a count. In "Rope 10, 2" the comma ends the name.
    two_numbers = (gap == "," and "," in load and '"' not in line) or (
        _ENDS_IN_NUMBER.search(name) and (gap == " " or re.search("[,;\t]", name))
    )
    tidy = without_emphasis(_unquoted(" ".join(name.strip(",; \t").split())))
    leading = None if count else _STARTS_WITH_NUMBER.match(tidy)
    if two_numbers or leading or _NUMBER_IN_A_CELL.search(name):
        # The player supplies the load, so the name must not keep a number that may be the count.
        bare = tidy[leading.end() :] if leading else _ENDS_IN_NUMBER.sub("", tidy)
        count = leading[1] if leading else count
        fault = Reason("list.two_numbers", text=line)
        return Row(number, bare.strip(",; "), count=count, fault=fault)
    if not count and (bracketed := _ENDS_IN_BRACKETED_NUMBER.search(tidy)):
        return Row(number, tidy, load, remarks=(Reason("list.maybe_count", count=bracketed[1]),))
    return Row(number, tidy, load, count)


def _unquoted(name: str) -> str:
    is_quoted = len(name) > 1 and name[0] == name[-1] == '"'
    return name[1:-1].replace('""', '"') if is_quoted else name
