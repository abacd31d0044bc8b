"""From the cells of a list to gear."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.gear import LOAD, MAX_ITEMS, Gear, Item, ItemDetails, Role
from rules.gear_lists.cells import DASHES
from rules.gear_lists.containers import Names, is_on_the_body, spellings
from rules.numbers import parse_number, write_number
from rules.reasons import Reason, Refused
from rules.schema import MAX_NAME

MOST_ROWS = MAX_ITEMS + 100  # with the totals and headings
LONGEST_QUOTE = 200
LOAD_UNIT = r"enc|bep|bp|bärpoäng"
WEIGHT_UNIT = r"kgs?|kilos?|g|gram|lbs?|pounds?|oz|pund"
PIECES = r"stycken|styck|stykker|stk|st|pcs|pieces"

_SUM = (
    r"(?:grand|sub|del|slut|total|mellem|mellan)?-?(?:total[ts]?|totala|summa|sum)"
    r"|s:a|tot|ttl|σ|∑|samlet|samlede|samm[ae]nlag[td]|tillsammans|tilsammen|i ?alt|in all"
)
_LIMIT = (
    r"max(?:imum|imalt?)?|maks(?:imum|imalt?)?|limit|gräns|grænse|capacity|allowance"
    r"|(?:bär|bære)?kapacitet|bärförmåga|bæreevne"
)
_MEASURE = (
    rf"{LOAD_UNIT}|load|encumbrance|weight|carried|belastning(?:spoäng|spoint)?|last|börda|byrde"
    r"|vikt|vægt"
)
_KEYWORD = rf"(?:{_SUM}|{_LIMIT})(?:{_MEASURE})?|(?:{_MEASURE})s?(?:{_SUM}|{_LIMIT})"
_PADDING = (
    rf"{_MEASURE}|{WEIGHT_UNIT}|grand|sub|my|all|of|carry|carrying|current|points|gear|items"
    r"|equipment|buren|buret|av|utrustning|båret|af|udstyr|\d++"
)
_SHORT = rf"(?=.{{1,{MAX_NAME}}}\Z)"
# A name that says nothing but "total" or "limit", perhaps with a remark in brackets.
TOTAL = re.compile(
    rf"(?i){_SHORT}[^\w∑]*+(?:(?:{_PADDING})\W++){{0,3}}(?:{_KEYWORD})"
    rf"(?:\W++(?:{_KEYWORD}|{_PADDING})){{0,4}}(?: ?\([^()]*+\))?\W*+"
)
# A name that has such a word in it, or is only a word for load.
MAYBE_TOTAL = re.compile(
    rf"(?i){_SHORT}(?:.*?(?:\b(?:{_KEYWORD})|summa|total)\b|(?:(?:{_MEASURE})\W*+){{1,2}}\Z)"
)
_THOUSANDS = r"[1-9][0-9]{0,2}"
_DECIMALS = re.compile(r"[0-9]{0,5}([.,])[0-9]{1,20}")
_THOUSANDS_OR_DECIMALS = re.compile(rf"{_THOUSANDS},[0-9]{{3}}")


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
    role: Role | None = None
    at_home: bool = False
    left_out: bool = False  # it is shown, and makes no item
    remarks: tuple[Reason, ...] = ()  # what the player should check. Unlike a fault, none stops it.
    source: str = ""  # as it was written
    total: str = ""  # the load of the whole count, if the list gives that
    section: int = 0
    may_be_loose: bool = False  # if `inside` names no item, it is only a place
    is_undecided: bool = False  # the list says neither yes nor no to dropped, or to at home
    is_surely_an_item: bool = False  # whatever its name


@dataclass(frozen=True)
class Checked:
    """`gear` is what the character would then have. There is none while any row has a fault."""

    rows: list[Row]
    gear: Gear | None


def quoted(text: str) -> str:
    """A piece of the list, short enough to show."""
    short = text.strip()[: LONGEST_QUOTE + 1]
    return short if len(short) <= LONGEST_QUOTE else f"{short[:LONGEST_QUOTE].rstrip()}…"


def items_among(rows: Iterable[Row]) -> list[Row]:
    items = [row for row in rows if not row.left_out]
    if len(items) > MAX_ITEMS:
        raise Refused(Reason("gear.too_many", most=MAX_ITEMS))
    return items


def gathered(rows: Iterable[Row]) -> list[Row]:
    """Stops at too many. Beside 0,25, a load of 1,500 is known to have a decimal comma."""
    found = []
    for row in rows:
        found.append(row)
        if len(found) > MOST_ROWS:
            raise Refused(Reason("gear.too_many", most=MAX_ITEMS))
    figures = (figure for row in found for figure in (row.load, row.total))
    plain = (figure for figure in figures if not _THOUSANDS_OR_DECIMALS.fullmatch(figure))
    if {number[1] for figure in plain if (number := _DECIMALS.fullmatch(figure))} != {","}:
        return found
    return [replace(r, load=_as_decimals(r.load), total=_as_decimals(r.total)) for r in found]


def _as_decimals(figure: str) -> str:
    is_ambiguous = _THOUSANDS_OR_DECIMALS.fullmatch(figure)
    return write_number(parse_number(f"{figure}0"), ",") if is_ambiguous else figure


def item_key_at(place: int) -> str:
    """Of the item that `check` makes of the row at this place."""
    return f"row {place}"


def check(rows: Sequence[Row], kept: Gear) -> Checked:
    """`kept` is the gear that the rows are added to."""
    by_key = {item_key_at(place): row for place, row in enumerate(rows)}
    wanted = {item_key: row for item_key, row in by_key.items() if not row.left_out}
    names = (
        Names({item_key: row.name for item_key, row in by_key.items()}, by_key.keys() - wanted),
        Names({item_key: item.name for item_key, item in kept.items.items()}),
    )
    items = []
    for item_key, row in wanted.items():
        try:
            item, remarks = _item(item_key, row, names)
            items.append(item)
            by_key[item_key] = replace(row, remarks=row.remarks + remarks)
        except Refused as refusal:
            by_key[item_key] = replace(row, fault=refusal.reason)
    if len(items) < len(wanted):
        return Checked(list(by_key.values()), None)
    try:
        return Checked(list(by_key.values()), Gear([*kept.items.values(), *items]))
    except Refused as refusal:
        named = refusal.reason.values.get("item")
        at_fault = next((k for k, row in wanted.items() if row.name == named), items[-1].key)
        by_key[at_fault] = replace(by_key[at_fault], fault=refusal.reason)
        return Checked(list(by_key.values()), None)


def read_load(text: str) -> Fraction:
    if not text:
        raise Refused(Reason("list.no_load"))
    if text in DASHES:
        return Fraction()
    if re.search(rf"(?i)[\d¼-¾] ?({WEIGHT_UNIT})\.?$", text):
        raise Refused(Reason("list.weight", text=quoted(text)))
    return LOAD.check(re.sub(rf"(?i) ?({LOAD_UNIT})\.?$", "", text))


def read_count(text: str) -> int:
    bare = "" if text in DASHES else re.sub(rf"(?i)^[x×] ?| ?([x×]|({PIECES})\.?)$", "", text)
    if re.fullmatch(rf"{_THOUSANDS}[.,]000", bare):
        large = re.sub("[.,]", "", bare)
        raise Refused(Reason("number.ambiguous", text=text, large=large, small=bare[:-4]))
    if re.fullmatch(rf"{_THOUSANDS}[\s.,][0-9]{{3}}", bare):  # a count has no decimals
        bare = re.sub(r"\D", "", bare)
    count = parse_number(bare or "1")
    if count.denominator != 1:
        raise Refused(Reason("list.count", text=text))
    return int(count)


def _item(item_key: str, row: Row, names: Sequence[Names]) -> tuple[Item, tuple[Reason, ...]]:
    if row.fault:
        raise Refused(row.fault)
    if not row.name:
        raise Refused(Reason("list.no_name"))
    fields = {"name": row.name, "load": read_load(row.load), "count": read_count(row.count)}
    details = ItemDetails.parse(fields)
    if row.is_undecided:
        raise Refused(Reason("list.undecided"))
    inside, remarks = _container(item_key, row, names)
    item = Item(item_key, details.name, details.load, details.count, inside, row.dropped)
    return replace(item, role=row.role, at_home=row.at_home), remarks


def _container(
    item_key: str, row: Row, names: Sequence[Names]
) -> tuple[str | None, tuple[Reason, ...]]:
    """Its item key, and what to tell the player if that is not just what the cell says."""
    if not row.inside or row.inside in DASHES:
        return None, ()
    for each in names:
        if found := each.find(row.inside):
            return found, ()
    for spelling in spellings(row.inside):
        for each in names:
            if (found := each.find(spelling)) and found != item_key:
                return found, (Reason("list.goes_in", name=each.label(found)),)
    if row.may_be_loose or is_on_the_body(row.inside):
        return None, (Reason("list.loose", name=quoted(row.inside)),)
    raise Refused(Reason("list.no_container", name=quoted(row.inside)))
