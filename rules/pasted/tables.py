"""Tables, in which a header says what each figure is. A PDF leaves only spaces between cells."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

from rules.pasted.cells import cells_of, figures_in, has_a_label, has_dice, spaced_cells
from rules.pasted.entries import Entry, entries_in, tidy
from rules.pasted.skill_tables import ROLES, skill_columns, skill_row
from rules.pasted.tokens import tokens_in
from rules.pasted.vocabulary import (
    ARMOUR,
    HIT_POINTS,
    NAME,
    TABLE,
    Labels,
    listed,
    phrase,
    words_of,
)

MOST_COLUMNS = 30
_LOCATIONS = listed("location locations träffområde kroppsdel område kropsdel træfområde")
_TWO_WORDS = listed("strike_rank to_hit")
_HEAD = re.compile(r"[^\s%]++(?: ?%)?|%")
_DIGIT = re.compile("[0-9]")
_LOCATION_DIE = re.compile(r"(?i)\b1?[dt]20\b")

RowReader = Callable[[str], list[Entry] | None]  # gives None for a line that is not a row


def with_tables_read(lines: list[str], labels: Labels) -> Iterator[str | list[Entry]]:
    """The entries of each row, and the other lines as they are."""
    read_row: RowReader | None = None
    for line in _columns_as_rows(lines, labels):
        if reader := _reader_for(line, labels):
            read_row = reader
            yield [Entry("", text=line, key=TABLE)]
        elif read_row and line and (entries := read_row(line)):
            yield entries
        else:
            read_row = None if line else read_row
            yield line


def _columns_as_rows(lines: list[str], labels: Labels) -> Iterator[str]:
    """A PDF may give a column of labels and then a column of figures, a cell to a line."""

    def sort(line: str) -> str:
        if not _DIGIT.search(line):
            return "label" if labels.key(line) else ""
        return "figure" if line[0].isdigit() and len(tokens_in(line)) == 1 else ""

    width = 0
    for kind, grouped in groupby(lines, sort):
        run = list(grouped)
        if kind == "label" and len(run) > 1:
            yield "\t".join(run)
        elif kind == "figure" and width > 1:
            yield from ("\t".join(run[n : n + width]) for n in range(0, len(run), width))
        else:
            yield from run
        width = len(run) if kind == "label" else 0


def _reader_for(line: str, labels: Labels) -> RowReader | None:
    bare = _LOCATION_DIE.sub("die", line)
    if not bare or bare.isalpha() or _DIGIT.search(bare):
        return None
    separator = next((each for each in "\t;," if each in line.strip(",; ")), "")
    heads = cells_of(bare, separator) if separator else _spaced_heads(bare, labels)
    if not 1 < len(heads) <= MOST_COLUMNS:
        return None
    keys = [labels.key(head) for head in heads]
    if _LOCATIONS.intersection(words_of(bare)) and not set(keys) & set(labels.required):
        return partial(_location, heads, labels)
    if columns := skill_columns(heads):
        return partial(skill_row, heads, columns, separator, labels)
    figures = [key for key in keys if key not in (None, NAME)]
    if len(figures) > 1 and len(figures) * 2 >= len(heads):
        return partial(_figures, heads, keys, separator)
    return None


def _spaced_heads(line: str, labels: Labels) -> list[str]:
    heads: list[str] = []
    for head in _HEAD.findall(line)[: MOST_COLUMNS * 3]:
        both = f"{heads[-1]} {head}" if heads else ""
        is_phrase = labels.key(both) and not (labels.key(heads[-1]) and labels.key(head))
        if heads and (is_phrase or phrase(both) in _TWO_WORDS or head.startswith("(")):
            heads[-1] = both
        elif head.endswith("%") and head != "%" and (not heads or phrase(head) not in ROLES):
            heads += [head.rstrip("% "), "%"]  # as in "Weapon %" and "SR %"
        else:
            heads.append(head)
    return heads


def _is_a_weapon(cells: list[str]) -> bool:
    """A row of characteristics has dice first, or none."""
    return bool(cells) and not has_dice(cells[0]) and any(map(has_dice, cells))


def _figures(
    heads: list[str], keys: list[str | None], separator: str, line: str
) -> list[Entry] | None:
    """A row under STR, CON and SIZ."""
    if separator and separator in line:
        cells = cells_of(line, separator)
        if len(cells) == len(heads) + 1 and not figures_in(cells[0]):
            cells = cells[1:]  # the header has lost its empty corner
        if any(cells[len(heads) :]) or len(cells) < len(heads):
            return None
        if not _DIGIT.search(line):
            return [Entry("", text=line, key=TABLE)]  # a second row of the header
    else:
        words, cells = spaced_cells(line)
        if len(cells) < len(heads) - 1:
            words, cells = spaced_cells(line.replace(" - ", "  -  "))  # empty cells, not ranges
        if words and _is_a_weapon(cells):
            return None
        if keys[0] in (None, NAME) and len(cells) == len(heads) - 1:
            cells = [words, *cells]
        # With a cell too few or too many, there is no telling which figure is which.
        if len(cells) != len(heads):
            return None
    if any(key not in (None, NAME) and has_a_label(c) for key, c in zip(keys, cells, strict=False)):
        return None
    entries = []
    for head, key, cell in zip(heads, keys, cells, strict=False):
        if key == NAME:
            entries += [Entry(head, text=head, leads=True), Entry(tidy(cell), text=cell)]
        elif figures := figures_in(cell):
            entries.append(Entry(head, figures, f"{head} {cell}"))
    return entries if any(entry.figures for entry in entries) else None


def _location(heads: list[str], labels: Labels, line: str) -> list[Entry] | None:
    """A row of hit locations, with its armour and hit points as one figure, such as 3/5."""
    entries = entries_in(line, labels)
    if len(entries) != 1 or not entries[0].is_hit_location or not entries[0].numbers:
        return None
    [entry] = entries
    keys = [labels.key(part) for head in heads for part in head.split("/")]
    numbers = [part for number in entry.numbers for part in number.text.split("/")]
    # Counted from the right, since the faces of the die may stand before the name.
    if ARMOUR in keys and (back := len(keys) - keys.index(ARMOUR)) <= len(numbers):
        entry.figures = [entry.numbers[-1]._replace(text=f"{numbers[-back]}/0")]
    elif HIT_POINTS in keys:
        entry.figures = []
    return entries
