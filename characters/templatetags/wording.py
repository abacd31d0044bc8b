"""Reasons and numbers, in the reader's language."""

from fractions import Fraction

from django import template

from rules import wording
from rules.system import AnySystem

register = template.Library()
register.filter("say", wording.say)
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
