"""A party's house rules, and what changing them would do to each character."""

from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.forms.house_rules import HouseRulesForm
from characters.models import Party
from characters.services.batches import Scene
from rules.forecasts import MOST_ROUNDS, steady_fight
from rules.house_rules import describe, differences
from rules.reasons import Reason
from rules.system import AnyAdventurer
from rules.wording import say

PENALTIES_SHOWN = 5  # of those that a long fight brings


@dataclass(frozen=True)
class RuleInForce:
    name: Reason
    value: Reason
    default: Reason | None  # None if that is the value


@dataclass(frozen=True)
class Outlook:
    """One character under one set of house rules."""

    penalty: Reason
    build: Reason
    in_a_fight: list[str]


@dataclass(frozen=True)
class ComparedRow:
    name: str
    as_saved: Outlook
    as_typed: Outlook


@dataclass(frozen=True)
class Comparison:
    """Has only `errors` while the form has any."""

    errors: list[str] = field(default_factory=list)
    changes: tuple[Reason, ...] = ()
    rows: list[ComparedRow] = field(default_factory=list)


def rules_in_force(party: Party) -> list[RuleInForce]:
    defaults = dict(party.system.house_rules())
    return [
        RuleInForce(
            Reason(f"field.{name}"),
            describe(name, value),
            None if value == defaults[name] else describe(name, defaults[name]),
        )
        for name, value in party.house_rules
    ]


def compare(party: Party, form: HouseRulesForm) -> Comparison:
    if form.errors:
        errors = [f"{each.label}: {error}" for each in form for error in each.errors]
        return Comparison(errors=[*map(str, form.non_field_errors()), *errors])
    typed = form.parsed if form.is_bound else party.house_rules
    rows = [
        ComparedRow(
            character.name,
            as_saved=_outlook(character.adventurer),
            as_typed=_outlook(replace(character.adventurer, house_rules=typed)),
        )
        for character in Scene.of(party).present
    ]
    return Comparison(changes=differences(party.house_rules, typed), rows=rows)


def _outlook(who: AnyAdventurer) -> Outlook:
    sheet = who.sheet
    in_a_fight = [
        ngettext("%(penalty)s after %(count)s round", "%(penalty)s after %(count)s rounds", count)
        % {"penalty": say(sheet.penalty_reason(penalty)), "count": count}
        for penalty, count in steady_fight(who)[:PENALTIES_SHOWN]
    ] or [_("no worse after %(most)s rounds") % {"most": MOST_ROUNDS}]
    return Outlook(sheet.penalty_reason(sheet.penalty), sheet.build, in_a_fight)
