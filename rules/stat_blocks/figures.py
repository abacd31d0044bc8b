"""A stat block's characteristics, hit points, armour points and load."""

from contextlib import suppress
from fractions import Fraction

from rules import gear
from rules.numbers import parse_number
from rules.pasted.entries import Entry, left_out
from rules.pasted.tokens import Token
from rules.pasted.values import Value, parts_of, value_of
from rules.pasted.vocabulary import (
    ARMOUR,
    HIT_POINTS,
    LOAD,
    NATURAL_ARMOUR,
    WEIGHTS,
    listed,
    phrase,
    words_of,
)
from rules.reasons import Reason, Refused
from rules.schema import Limit, Whole
from rules.system import AnySystem

_PLAIN_FRACTIONS = ("1/2", "1/3", "2/3", "1/4", "3/4")
_ALL_ARMOUR = listed("ap rp armour_points armor_points rustningspoäng rustningspoint")


def characteristics_in(
    entries: list[Entry], system: AnySystem, doubts: list[Reason]
) -> dict[str, int]:
    found = {}
    for name, field in system.characteristics.model_fields.items():
        key = field.alias or name
        limit = next((each for each in field.metadata if isinstance(each, Whole)), None)
        given = [entry for entry in entries if entry.key == key and _figures(entry)]
        if key == ARMOUR and not given:
            given = _armour_of_locations(entries, doubts)
        choose = _armour if key == ARMOUR else _first_of
        if limit and (number := choose(given, limit, doubts)) is not None:
            found[key] = number
    return found


def _figures(entry: Entry) -> list[Token]:
    """A written average wins over dice. A percentage is a roll, such as STR × 5."""
    return [number for number in entry.numbers if not number.is_percentage] or entry.dice


def _first_of(given: list[Entry], limit: Limit, doubts: list[Reason]) -> int | None:
    number = None
    for entry in [entry for entry in given if entry.numbers] or given:
        try:
            value = _value(entry)
            limit.check(value.number)
        except Refused as refusal:
            doubts.append(left_out(entry, refusal.reason))
            continue
        if number is None:
            number = value.number
            if value.how:
                doubts.append(Reason(value.how, text=entry.quoted, value=number))
        elif value.number != number:
            doubts.append(left_out(entry, Reason("reading.given_before", value=number)))
    return number


def _armour(given: list[Entry], limit: Limit, doubts: list[Reason]) -> int | None:
    """What is worn adds to the skin. A layer of 0 hides no other."""
    given = [entry for entry in given if _figures(entry)[0].text != "0"] or given
    natural = [entry for entry in given if _is_natural(entry)]
    worn = [entry for entry in given if not _is_natural(entry)]
    if worn and phrase(worn[0].label) in _ALL_ARMOUR:
        return _first_of(worn + natural, limit, doubts)
    skin, over = _first_of(natural, limit, doubts), _first_of(worn, limit, doubts)
    if not skin or not over:
        return skin if over is None else skin or over
    is_unnamed = not worn[0].rest and worn[0].section != ARMOUR
    if is_unnamed and any(_figures(entry)[0].text == str(over - skin) for entry in worn[1:]):
        return over  # a total, followed by its parts
    try:
        limit.check(skin + over)
    except Refused as refusal:
        doubts.append(left_out(natural[0], refusal.reason))
        return over
    doubts.append(Reason("reading.armour_added", value=skin + over, natural=skin, worn=over))
    return skin + over


def _is_natural(entry: Entry) -> bool:
    return not NATURAL_ARMOUR.isdisjoint(words_of(f"{entry.heading} {entry.label} {entry.rest}"))


def _value(entry: Entry) -> Value:
    first, *others = _figures(entry)
    if first.kind == "number" and entry.key == HIT_POINTS:
        left, sign, full = parts_of(first)
        if sign == "/":
            return Value(int(max(left, full)), "" if left == full else "reading.several")
    value = value_of(first)
    return Value(value.number, "reading.several") if others else value


def _armour_of_locations(entries: list[Entry], doubts: list[Reason]) -> list[Entry]:
    """The site has one figure for the whole body, so the locations must agree."""
    worn = {}
    for entry in entries:
        if entry.is_hit_location and entry.numbers and "/" in (last := entry.numbers[-1]).text:
            with suppress(Refused):
                worn[int(parts_of(last)[0])] = last
    if len(worn) > 1:
        doubts.append(Reason("reading.armour_differs", least=min(worn), most=max(worn)))
    if len(worn) != 1:
        return []
    [(points, figure)] = worn.items()
    doubts.append(Reason("reading.armour_of_locations", value=points))
    return [Entry("", [figure._replace(text=str(points))], figure.text)]


def load_in(entries: list[Entry], doubts: list[Reason]) -> Fraction | None:
    load = None
    for entry in entries:
        if entry.key != LOAD or not entry.numbers:
            continue
        try:
            number, is_plain = _load(entry)
            gear.LOAD.check(number)
        except Refused as refusal:
            doubts.append(left_out(entry, refusal.reason))
            continue
        if load is None:
            load = number
            if not is_plain:
                doubts.append(Reason("reading.several", text=entry.quoted, value=load))
        elif number != load:
            doubts.append(left_out(entry, Reason("reading.given_before", value=load)))
    return load


def _load(entry: Entry) -> tuple[Fraction, bool]:
    """The load, and whether it stands alone. In "12/25" the second number is a limit."""
    if WEIGHTS.intersection(words_of(entry.rest)[:1]):
        raise Refused(Reason("list.weight", text=entry.quoted))
    texts = [number.text for number in entry.numbers]
    if len(texts) <= 2 and texts[-1] in (*_PLAIN_FRACTIONS, "¼", "½", "¾"):
        return parse_number(" ".join(texts)), True
    first, sign, second = parts_of(entry.numbers[0])
    if sign and sign != "/":
        return (first + second if sign == "+" else (first + second) / 2), False
    return first, len(texts) == 1 and not sign
