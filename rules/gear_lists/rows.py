"""From the cells of a list to gear."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.gear import LOAD, Gear, Item, ItemDetails
from rules.numbers import parse_number
from rules.reasons import Reason, Refused

LOAD_UNIT = r"enc|bep|bp|bärpoäng"
WEIGHT_UNIT = r"kgs?|kilos?|g|gram|lbs?|pounds?|oz|pund"
TOTAL = re.compile(
    r"(?i)(grand |sub ?-?|del)?(total|totalt|totals|sum|summa|samlet|i alt|ialt)"
    rf"(\W+({LOAD_UNIT}|load|carried|weight|belastning|byrde|vikt|vægt))*\W*"
)
MAYBE_TOTAL = re.compile(r"(?i)((sub|del)?(totalt?|sum|summa)|samlet|i alt|max)\b")
_THOUSANDS = r"[1-9][0-9]{0,2}"


@dataclass(frozen=True)
class Row:
    line: int
    name: str = ""
    load: str = ""
    count: str = ""
    inside: str = ""
    dropped: bool = False
    fault: Reason | None = None
    unread: tuple[str, ...] = ()  # the headers of the columns that were passed over


@dataclass(frozen=True)
class Checked:
    """`gear` is what the character would then have. There is none while any row has a fault."""

    rows: list[Row]
    gear: Gear | None


def check(rows: Sequence[Row], kept: Gear) -> Checked:
    """`kept` is the gear that the rows are added to."""
    item_keys = [f"row {place}" for place in range(len(rows))]
    listed = {item_key: row.name for item_key, row in zip(item_keys, rows, strict=True)}
    checked, items = [], []
    for item_key, row in zip(item_keys, rows, strict=True):
        try:
            if row.fault:
                raise Refused(row.fault)
            details = _details(row)
            inside = _container(row.inside, listed, kept)
            items.append(
                Item(item_key, details.name, details.load, details.count, inside, row.dropped)
            )
            checked.append(row)
        except Refused as refusal:
            checked.append(replace(row, fault=refusal.reason))
    if len(items) < len(rows):
        return Checked(checked, None)
    try:
        return Checked(checked, Gear([*kept.items.values(), *items]))
    except Refused as refusal:
        named = refusal.reason.values.get("item")
        place = next((n for n, row in enumerate(rows) if row.name == named), len(rows) - 1)
        checked[place] = replace(rows[place], fault=refusal.reason)
        return Checked(checked, None)


def read_load(text: str) -> Fraction:
    if not text:
        raise Refused(Reason("list.no_load"))
    if re.search(rf"(?i)[\d¼-¾] ?({WEIGHT_UNIT})\.?$", text):
        raise Refused(Reason("list.weight", text=text))
    return LOAD.check(re.sub(rf"(?i) ?({LOAD_UNIT})$", "", text))


def read_count(text: str) -> int:
    bare = re.sub(r"(?i)^[x×] ?| ?([x×]|stk?\.?|pcs\.?)$", "", text)
    if re.fullmatch(rf"{_THOUSANDS}[.,]000", bare):
        large = re.sub("[.,]", "", bare)
        raise Refused(Reason("number.ambiguous", text=text, large=large, small=bare[:-4]))
    if re.fullmatch(rf"{_THOUSANDS}[\s.,][0-9]{{3}}", bare):  # a count has no decimals
        bare = re.sub(r"\D", "", bare)
    count = parse_number(bare or "1")
    if count.denominator != 1:
        raise Refused(Reason("list.count", text=text))
    return int(count)


def _details(row: Row) -> ItemDetails:
    if not row.name:
        raise Refused(Reason("list.no_name"))
    fields = {"name": row.name, "load": read_load(row.load), "count": read_count(row.count)}
    return ItemDetails.parse(fields)


def _container(name: str, listed: dict[str, str], kept: Gear) -> str | None:
    if name in ("", "-", "–"):
        return None
    carried = {item_key: item.name for item_key, item in kept.items.items()}
    for names in (listed, carried):
        found = [item_key for item_key, other in names.items() if other == name] or [
            item_key for item_key, other in names.items() if other.casefold() == name.casefold()
        ]
        if len(found) > 1:
            raise Refused(Reason("list.two_containers", name=name))
        if found:
            return found[0]
    raise Refused(Reason("list.no_container", name=name))
