"""A party's house rules, and what changing them would do to each character."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.forms.house_rules import HouseRulesForm
from characters.models import Party
from characters.services.batches import Scene
from rules.forecasts import MOST_ROUNDS, steady_fight
from rules.handbook import example_character
from rules.house_rules import describe, differences
from rules.reasons import Reason, Refused
from rules.system import AnyAdventurer
from rules.trials import findings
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


class Difference(NamedTuple):
    """What one trial finds under each set of house rules."""

    as_saved: Reason
    as_typed: Reason


@dataclass(frozen=True)
class ComparedRow:
    name: str
    as_saved: Outlook
    as_typed: Outlook
    differences: list[Difference]


@dataclass(frozen=True)
class Comparison:
    """Has only `errors` while the form has any."""

    errors: list[str] = field(default_factory=list)
    changes: tuple[Reason, ...] = ()
    rows: list[ComparedRow] = field(default_factory=list)
    for_everyone: list[Difference] = field(default_factory=list)  # left out of the rows

    @property
    def touches_no_one(self) -> bool:
        """As when the rounding changes, and no one's figures need any."""
        differs = any(row.differences or row.as_saved != row.as_typed for row in self.rows)
        return bool(self.changes) and not (differs or self.for_everyone)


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
    rows = []
    for name, who in _compared(party):
        as_typed = replace(who, house_rules=typed)
        try:
            who.check_growth_to(as_typed)
        except Refused as refusal:
            return Comparison(errors=[f"{name}: {say(refusal.reason)}"])
        rows.append(_row(name, who, as_typed))
    shared = _shared_by(rows)
    return Comparison(
        changes=differences(party.house_rules, typed),
        rows=[
            replace(row, differences=[each for each in row.differences if each not in shared])
            for row in rows
        ],
        for_everyone=shared,
    )


def _compared(party: Party) -> list[tuple[str, AnyAdventurer]]:
    """A GM may well settle the rules before anyone has joined."""
    return [(each.name, each.adventurer) for each in Scene.of(party).present] or [
        (_("The rules page's example"), example_character(party.system, party.house_rules))
    ]


def _row(name: str, saved: AnyAdventurer, typed: AnyAdventurer) -> ComparedRow:
    found = map(Difference, findings(saved), findings(typed))
    differing = [each for each in found if each.as_saved != each.as_typed]
    return ComparedRow(name, _outlook(saved), _outlook(typed), differing)


def _shared_by(rows: list[ComparedRow]) -> list[Difference]:
    first, *others = (row.differences for row in rows)
    return [each for each in first if others and all(each in theirs for theirs in others)]


def _outlook(who: AnyAdventurer) -> Outlook:
    sheet = who.sheet
    in_a_fight = [
        ngettext("%(penalty)s after %(count)s round", "%(penalty)s after %(count)s rounds", count)
        % {"penalty": say(sheet.penalty_reason(penalty)), "count": count}
        for penalty, count in steady_fight(who)[:PENALTIES_SHOWN]
    ] or [_("no worse after %(most)s rounds") % {"most": MOST_ROUNDS}]
    return Outlook(sheet.penalty_reason(sheet.penalty), sheet.build, in_a_fight)
