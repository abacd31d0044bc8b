"""Tables, in which a header says what each figure is. A PDF leaves only spaces between cells."""

import csv
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

from rules.pasted.entries import Entry, entries_in, tidy
from rules.pasted.sections import SKILLS
from rules.pasted.tokens import Token, tokens_in
from rules.pasted.vocabulary import (
    ARMOUR,
    ATTACK,
    DAMAGE,
    HIT_POINTS,
    NAME,
    PARRY,
    SKILL_VALUE,
    TABLE,
    Labels,
    listed,
    meanings,
    phrase,
    words_of,
)

MOST_COLUMNS = 30
_NAMES = listed(
    "name weapon weapons skill skills attack attacks namn vapen färdighet färdigheter attacker "
    "navn våben færdighed færdigheder angreb"
)
_ROLES = meanings(
    {
        "value": f"{ATTACK} {SKILL_VALUE} a skill value chance score hit to_hit "
        "värde chans färdighetsvärde værdi færdighedsværdi",
        "total": "total totalt",
        "parry": f"{PARRY} p",
        "damage": DAMAGE,
    }
)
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
    heads = _cells(bare, separator) if separator else _spaced_heads(bare, labels)
    if not 1 < len(heads) <= MOST_COLUMNS:
        return None
    keys = [labels.key(head) for head in heads]
    if _LOCATIONS.intersection(words_of(bare)) and not set(keys) & set(labels.required):
        return partial(_location, heads, labels)
    if columns := _skill_columns(heads):
        return partial(_skill, heads, columns, separator, labels)
    figures = [key for key in keys if key not in (None, NAME)]
    if len(figures) > 1 and len(figures) * 2 >= len(heads):
        return partial(_figures, heads, keys, separator)
    return None


def _cells(line: str, separator: str) -> list[str]:
    [cells] = csv.reader([line], delimiter=separator, skipinitialspace=True)
    return [cell.strip() for cell in cells]


def _spaced_heads(line: str, labels: Labels) -> list[str]:
    heads: list[str] = []
    for head in _HEAD.findall(line)[: MOST_COLUMNS * 3]:
        both = f"{heads[-1]} {head}" if heads else ""
        is_phrase = labels.key(both) and not (labels.key(heads[-1]) and labels.key(head))
        if heads and (is_phrase or phrase(both) in _TWO_WORDS or head.startswith("(")):
            heads[-1] = both
        elif head.endswith("%") and head != "%" and (not heads or phrase(head) not in _ROLES):
            heads += [head.rstrip("% "), "%"]  # as in "Weapon %" and "SR %"
        else:
            heads.append(head)
    return heads


def _spaced_cells(line: str) -> tuple[str, list[str]]:
    """The words that begin a row, and the cells after them."""
    tokens = [token for token in tokens_in(line) if token.kind not in ("stop", "colon")]
    if len(tokens) > 1 and tokens[0].kind == "number" and tokens[1].kind == "word":
        tokens = tokens[1:]  # "2 Claws"
    first = next((n for n, t in enumerate(tokens) if t.kind != "word" and not t.aside), len(tokens))
    cells: list[list[str]] = []
    for token in tokens[first:]:
        if not token.aside:
            cells.append([])
        cells[-1].append(f"({token.text})" if token.aside else token.text)
    words = line[tokens[0].start : tokens[first - 1].end] if first else ""
    return tidy(words), [" ".join(cell) for cell in cells]


def _figures_in(cell: str) -> list[Token]:
    return [token for token in tokens_in(cell) if token.is_figure]


def _has_dice(text: str) -> bool:
    return any(token.kind == "dice" for token in tokens_in(text))


def _has_a_label(cell: str) -> bool:
    """Such a cell shows that the table has ended, and its line only has as many commas or tabs."""
    first = next((token for token in tokens_in(cell) if not token.is_filler), None)
    return (
        first is not None and first.kind == "word" and first.text.isalpha() and len(first.text) > 3
    )


def _is_a_weapon(cells: list[str]) -> bool:
    """A row of characteristics has dice first, or none."""
    return bool(cells) and not _has_dice(cells[0]) and any(map(_has_dice, cells))


def _figures(
    heads: list[str], keys: list[str | None], separator: str, line: str
) -> list[Entry] | None:
    """A row under STR, CON and SIZ."""
    if separator and separator in line:
        cells = _cells(line, separator)
        if len(cells) == len(heads) + 1 and not _figures_in(cells[0]):
            cells = cells[1:]  # the header has lost its empty corner
        if any(cells[len(heads) :]) or len(cells) < len(heads):
            return None
        if not _DIGIT.search(line):
            return [Entry("", text=line, key=TABLE)]  # a second row of the header
    else:
        words, cells = _spaced_cells(line)
        if len(cells) < len(heads) - 1:
            words, cells = _spaced_cells(line.replace(" - ", "  -  "))  # empty cells, not ranges
        if words and _is_a_weapon(cells):
            return None
        if keys[0] in (None, NAME) and len(cells) == len(heads) - 1:
            cells = [words, *cells]
        # With a cell too few or too many, there is no telling which figure is which.
        if len(cells) != len(heads):
            return None
    if any(
        key not in (None, NAME) and _has_a_label(c) for key, c in zip(keys, cells, strict=False)
    ):
        return None
    entries = []
    for head, key, cell in zip(heads, keys, cells, strict=False):
        if key == NAME:
            entries += [Entry(head, text=head, leads=True), Entry(tidy(cell), text=cell)]
        elif figures := _figures_in(cell):
            entries.append(Entry(head, figures, f"{head} {cell}"))
    return entries if any(entry.figures for entry in entries) else None


def _skill_columns(heads: list[str]) -> dict[str, int] | None:
    spelt = [phrase(head) for head in heads]
    name = next((n for n, head in enumerate(spelt) if head.partition("_")[0] in _NAMES), None)
    if name is None and spelt[0]:
        return None
    columns = {NAME: name or 0}
    for place, head in enumerate(heads):
        role = _ROLES.get(spelt[place]) or _ROLES.get(spelt[place].partition("_")[0])
        role = "value" if head == "%" or (not role and "%" in head) else role
        if role and place != columns[NAME]:
            columns.setdefault(role, place)
    if "total" in columns:
        columns["value"] = columns["total"]
    return columns if columns.keys() & {"value", "damage"} else None


def _skill(
    heads: list[str], columns: dict[str, int], separator: str, labels: Labels, line: str
) -> list[Entry] | None:
    """A row under Weapon, Attack, Damage and Parry."""
    if not columns.keys() & {"value", "parry"}:
        # The weapon's figures are no skill's, unless one is a percentage.
        return [Entry(tidy(line), text=line)] if "%" not in line and _has_dice(line) else None
    if separator and separator in line:
        cells = _cells(line, separator)
        if any(cells[len(heads) :]):
            return None
    else:
        name, cells = _spaced_cells(line)
        if not _in_place([name, *cells], heads, columns):
            name, cells = _spaced_cells(line.replace(" - ", "  -  "))  # empty cells, not ranges
        cells = [name, *cells]
        # One that has lost a cell is read as any other line, by its percentage and its dice.
        if separator or ":" in line or "," in line or not _in_place(cells, heads, columns):
            return None
    cell = {role: cells[place] for role, place in columns.items() if place < len(cells)}
    name = tidy(cell.get(NAME, ""))
    if not any(map(str.isalpha, name)) or labels.key(name) or _has_a_label(cell.get("value", "")):
        return None
    value, parry = _figures_in(cell.get("value", "")), _figures_in(cell.get("parry", ""))
    dice = [figure for figure in _figures_in(cell.get("damage", "")) if figure.kind == "dice"]
    entries = [Entry(name, value + dice, line, section=SKILLS)] if value else []
    if parry:
        word = phrase(heads[columns["parry"]]).partition("_")[0]
        word = word if len(word) > len("parr") else "parry"
        entries.append(Entry(f"{name} {word}", parry, line, section=SKILLS))
    return entries or [Entry(name, text=line)]


def _in_place(cells: list[str], heads: list[str], columns: dict[str, int]) -> bool:
    damage = columns.get("damage")
    dice = [n for n, cell in enumerate(cells) if _has_dice(cell)]
    return dice[0] == damage if dice else len(cells) == len(heads)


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
