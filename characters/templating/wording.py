"""Reasons and numbers, in the reader's language."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from django.utils.formats import number_format
from markupsafe import Markup

from characters.site_names import in_readers_language
from rules import wording
from rules.sheet import Stretch, price_hint
from rules.system import AnySystem
from rules.wording import quantities


def signed(number: int) -> str:
    return wording.say_number(number, signed=True)


def words(system: AnySystem, name: str) -> str:
    """A word that each game system has its own of, such as its `name` or `load_unit`."""
    return wording.words(f"{system.key}.{name}")


def length_class(penalty: int) -> str:
    """The CSS class that sets a penalty small enough for the room that two digits have."""
    digits = len(str(abs(penalty)))
    return "huge" if digits > 4 else "long" if digits > 2 else ""


def percent(share: Fraction) -> str:
    """A length in an SVG, which takes a decimal point in every language."""
    return f"{float(share):.4g}%"


def rects(stretches: Iterable[Stretch]) -> str:
    """The marks of a meter or a bar, in SVG."""
    rect = '<rect class="part-{}" x="{}" width="{}" height="100%"/>'.format
    return Markup("".join(rect(s.kind, percent(s.start), percent(s.width)) for s in stretches))


def tenths(number: Fraction) -> str:
    """An average, as a decimal, since ⅓ would look more exact than it is."""
    rounded = Decimal(round(number * 10)) / 10
    return "≈0" if number and not rounded else number_format(rounded).replace("-", "−")


FILTERS = {
    "hours": quantities.say_hours,
    "km": quantities.say_km,
    "length_class": length_class,
    "number": wording.say_number,
    "paragraph": wording.paragraph,
    "percent": percent,
    "price_hint": price_hint,
    "rects": rects,
    "road_km": quantities.say_road_km,
    "say": wording.say,
    "signed": signed,
    "site_name": in_readers_language,
    "tenths": tenths,
    "typed": wording.write_local,
    "words": words,
}
# Not a filter: Jinja applies a filter to a literal once, in the language of its first reader.
GLOBALS = {"message": wording.words}
