"""A list with no header: `3 x Torch 1/4`, `Rope, 2`, or a name and a load in two cells."""

import re
from collections.abc import Iterator

from rules.gear_lists.rows import LOAD_UNIT, MAYBE_TOTAL, TOTAL, WEIGHT_UNIT, Row
from rules.reasons import Reason

LONGEST_LINE = 300
_NUMBER = r"(?:\d+ )?\d+ ?[/⁄] ?\d+|(?:\d+ ?)?[¼-¾⅐-⅞]|\d+(?:[.,]\d+)*|\.\d+"
_LOAD_LAST = re.compile(
    rf"(?i)(?P<name>.+?)(?P<gap>\s*[,;:\t(=]\s*|\s+[-–]\s+|\s+)\"?"
    rf"(?P<load>[-−]?(?:{_NUMBER})(?: ?(?:{LOAD_UNIT}|{WEIGHT_UNIT})\.?)?)\"?\)?(?: each)?[,;\s]*"
)
_COUNT_FIRST = re.compile(r"(?i)(?P<count>\d[\d.,]*) ?(?:[×*]|x\s|stk?\.?\s)\s*(?P<name>.+)")
_COUNT_LAST = re.compile(r"(?i)(?P<name>.+?),?\s+\(?[x×] ?(?P<count>\d[\d.,]*)\)?")
_BULLET = re.compile(r"^[-*•·–]\s+")
_ENDS_IN_NUMBER = re.compile(rf"[\s,;](?:{_NUMBER})$")
_STARTS_WITH_NUMBER = re.compile(r"(\d+)[\s,;]")
_NUMBER_IN_A_CELL = re.compile(rf"[\t;] *(?:{_NUMBER}) *[\t;]")


def read_lines(text: str) -> Iterator[Row]:
    for number, raw in enumerate(re.split(r"\r\n|\r|\n", text), start=1):
        line = _BULLET.sub("", raw.strip())
        if len(line) > LONGEST_LINE:
            yield Row(number, fault=Reason("list.too_long", line=number))
        elif line.strip(",;\t ") and not line.endswith(":"):  # a colon ends a title
            row = _read_line(number, line)
            if not TOTAL.fullmatch(row.name):
                yield row


def _read_line(number: int, line: str) -> Row:
    # In "Torch 1/4 x3" the count comes after the load.
    after = _COUNT_LAST.fullmatch(line)
    found = _LOAD_LAST.fullmatch(after["name"] if after else line)
    name, load = (found["name"], found["load"]) if found else (after["name"] if after else line, "")
    count = after["count"] if after else ""
    if not count and (counted := _COUNT_FIRST.fullmatch(name) or _COUNT_LAST.fullmatch(name)):
        name, count = counted["name"], counted["count"]
    # "Torch,1,5" may be 1½, or a load and a count. In "Rope 10, 2" the comma ends the name.
    gap = found["gap"] if found else ""
    two_numbers = (gap == "," and "," in load and '"' not in line) or (
        _ENDS_IN_NUMBER.search(name) and (gap == " " or re.search("[,;\t]", name))
    )
    tidy = " ".join(name.strip('",; \t').split())
    leading = None if count else _STARTS_WITH_NUMBER.match(tidy)
    if two_numbers or leading or _NUMBER_IN_A_CELL.search(name):
        # The player supplies the load, so the name must not keep a number that may be the count.
        bare = tidy[leading.end() :] if leading else _ENDS_IN_NUMBER.sub("", tidy)
        count = leading[1] if leading else count
        fault = Reason("list.two_numbers", text=line)
        return Row(number, bare.strip(",; "), count=count, fault=fault)
    if MAYBE_TOTAL.match(tidy) and not TOTAL.fullmatch(tidy):
        return Row(number, tidy, load, count, fault=Reason("list.maybe_total", name=tidy))
    return Row(number, tidy, load, count)
