"""Reasons and numbers, in the reader's language."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from django import template
from django.utils.formats import number_format
from django.utils.html import format_html_join

from rules import wording
from rules.gear import Packed
from rules.reasons import Reason
from rules.sheet import Sheet, Stretch
from rules.system import AnySystem

register = template.Library()
register.filter("say", wording.say)
register.filter("paragraph", wording.paragraph)
register.filter("typed", wording.write_local)
register.filter("number", wording.say_number)


@register.filter
def signed(number: int) -> str:
    return wording.say_number(number, signed=True)


@register.filter
def words(system: AnySystem, name: str) -> str:
    """A word that each game system has its own of, such as its `name` or `load_unit`."""
    return wording.words(f"{system.key}.{name}")


@register.filter
def percent(share: Fraction) -> str:
    """A length in a drawing, which takes a decimal point in every language."""
    return f"{float(share):.4g}%"


@register.filter
def rects(stretches: Iterable[Stretch]) -> str:
    """The marks of a meter or a bar, in SVG."""
    rect = '<rect class="part-{}" x="{}" width="{}" height="100%"/>'
    parts = ((each.kind, percent(each.start), percent(each.width)) for each in stretches)
    return format_html_join("", rect, parts)


@register.filter
def tenths(number: Fraction) -> str:
    """An average, as a decimal, since ⅓ would look more exact than it is."""
    rounded = Decimal(round(number * 10)) / 10
    return "≈0" if number and not rounded else number_format(rounded).replace("-", "−")


@register.filter
def without(sheet: Sheet, packed: Packed) -> Reason | None:
    return sheet.without(packed)
