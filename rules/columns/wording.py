"""The words of the columns rules."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, pgettext_lazy

from rules.reasons import Reason, Value

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MESSAGES: dict[str, "StrOrPromise"] = {
    "columns.name": _("Drager og Dæmoner"),
    "columns.load_unit": _("BEP"),
    "columns.amount": ngettext_lazy("{total} mark", "{total} marks", "total"),
    "columns.penalty": "{penalty}",
    # Steps
    "step.routine": _("Routine: {actions: + }"),
    "step.no_routine": _("No routine"),
    "step.idle": _("Sit out the round"),
    "step.cast": _("Spell, power {power}"),
    "step.defence_up": _("Magic defence up"),
    "step.defence_down": _("Magic defence down"),
    "form.routine": _("Set routine"),
    "form.routine.help": _("In a round where you tap nothing, these actions are taken for you."),
    "form.cast": _("Cast spell"),
    # Fields
    "field.fys": _("FYS"),
    "field.fys.help": _("constitution"),
    "field.psy": _("PSY"),
    "field.psy.help": _("willpower"),
    "field.sty": _("STY"),
    "field.sty.help": _("strength"),
    "field.people": _("People"),
    "field.bm": _("BM"),
    "field.bm.help": _(
        "load modifier: at −1, each action costs 1 more. Set it if your paper sheet has one."
    ),
    "field.bm.blank": _("From the load"),
    "field.bm_without_pack": _("BM without pack"),
    "field.bm_without_pack.help": _("Beside a set BM. It counts while the pack is off."),
    "field.bm_without_pack.blank": _("No different"),
    "field.bm_without_pack.alone": _("A BM without pack needs a set BM beside it."),
    "field.action": _("Action"),
    "field.actions": _("Actions"),
    "field.power": _("Power (E)"),
    "field.up": _("Magic defence is up"),
    "columns.hp_unit": _("KP"),
    "people.human": _("Human"),
    "people.elf": _("Elf"),
    "people.hobbit": _("Hobbit"),
    "people.dwarf": _("Dwarf"),
    "people.orc": _("Orc"),
    "people.other": pgettext_lazy("people", "Other"),
    "action.attack": _("Attack"),
    "action.parry": _("Parry"),
    "action.dodge": _("Dodge"),
    "action.two_handed": _("Two-handed"),
    "action.other": _("Other action"),
    "action.spell": _("Spell"),
    # This round, and hints on buttons
    "columns.routine": "{actions: + }",
    "columns.times": "{action} ×{times}",
    "columns.round.routine": _("Routine"),
    "columns.round.idle": _("Sits out"),
    "columns.round.awaited": _("Has not acted"),
    "columns.round.routine_price": "{actions: + }, {price}",
    "columns.round.defence": _("magic defence, {price}"),
    "columns.round.would_recover": _("would recover {marks}"),
    "columns.in_force.routine": _("Routine: {actions: + }, costs {price} a round."),
    "columns.in_force.defence": _("Magic defence is up, and costs {price} a round."),
    "columns.in_force.both": _("{actions: + } and magic defence cost {price} a round."),
    "columns.hint.recover": _("recover {marks}"),
    "columns.hint.spell": _("costs its power"),
    "columns.hint.spell_and_load": _("costs power + {extra}"),
    "columns.hint.moving": "BM {before} → {after}",
    "columns.hint.breather": _("Clears short-term marks; ends routine and magic defence"),
    "columns.to_penalty": ngettext_lazy(
        "{count} more to {penalty}", "{count} more to {penalty}", "count"
    ),
    "columns.to_exhaustion": ngettext_lazy(
        "{count} more to exhaustion", "{count} more to exhaustion", "count"
    ),
    "columns.past_the_grid": _("exhausted, {count} past the grid"),
    # The grid
    "columns.total": ngettext_lazy(
        "{long} long-term + {short} short-term = {total} mark.",
        "{long} long-term + {short} short-term = {total} marks.",
        "total",
    ),
    "columns.row": ngettext_lazy(
        "With {count} column, the last mark is in row {row}, which gives {penalty} on every skill.",
        "With {count} columns, the last mark is in row {row}, which gives {penalty} on every "
        "skill.",
        "count",
    ),
    "columns.next_row": _("At {mark} marks the penalty becomes {penalty}."),
    "columns.exhausted": _(
        "That is more than the grid's {boxes} boxes, so the character is exhausted. The penalty "
        "stays at {penalty}."
    ),
    "columns.width": _(
        "{people}: FYS {fys} / {fys_divisor} + PSY {psy} / {psy_divisor} gives {exact:tenths} "
        "columns."
    ),
    "columns.width.nearest": _("Rounded to the nearest, halves up: {count}."),
    "columns.width.down": _("Rounded down: {count}."),
    "columns.width.up": _("Rounded up: {count}."),
    "columns.width.minimum": _("There is always at least 1 column."),
    "columns.modifier": _("Fatigue takes {loss} from every skill."),
    # Load and prices
    "columns.burden": _("each action costs {extra} more"),
    "columns.burden.brief": pgettext_lazy(
        "at most 24 characters", "each action costs {extra} more"
    ),
    "columns.burden.none": _("no extra cost"),
    "columns.shed": _("Shed {load:load_needed} BEP, and each action costs {saved} less."),
    "columns.bm.limit": _("{multiple} × STY {sty} = {limit}"),
    "columns.bm.any_load": _("any load"),
    "columns.bm.written": _("The load modifier (BM) is set to {bm}, whatever the load: {effect}."),
    "columns.bm.without_pack": _(
        "Without the pack, the load modifier (BM) is set to {bm}: {effect}."
    ),
    "columns.bm.within": _(
        "A load of {load} BEP is within {limit}, so the load modifier (BM) is {bm}: {effect}."
    ),
    "columns.bm.above": _(
        "A load of {load} BEP is above {limit}, so the load modifier (BM) is {bm}: {effect}."
    ),
    "columns.price": _("It costs {total}, of which {extra} for the load."),
    # Rounds, marches and nights
    "remark.already_acted": _("Sitting out recovers nothing after an action in the same round."),
    "columns.routine_taken": ngettext_lazy(
        "The routine, {actions: + }, costs {price}.",
        "The routine, {actions: + }, costs {price} in each of {count} rounds.",
        "count",
    ),
    "columns.defence_held": ngettext_lazy(
        "Magic defence costs {price}.",
        "Magic defence costs {price} in each of {count} rounds.",
        "count",
    ),
    "columns.recovered": ngettext_lazy(
        "A round with no action recovers {count} mark.",
        "Rounds with no action recover {count} marks.",
        "count",
    ),
    "columns.breather.routine": _("The routine ends."),
    "columns.breather.defence": _("Magic defence ends."),
    "columns.routine_finished": _("The rest of the routine ({actions: + }) costs {price}."),
    "columns.healed": _("Each hit point healed costs 1 long-term mark."),
    "columns.march_is_free": _("By a house rule, marches and toil cost no marks."),
    "columns.lost_sleep": ngettext_lazy(
        "{count} full hour of lost sleep costs {points} long-term fatigue.",
        "{count} full hours of lost sleep cost {points} long-term fatigue.",
        "count",
    ),
    "columns.slept_off": _(
        "It recovers {points} long-term fatigue, of at most {rate} × FYS {fys} = {most}."
    ),
    "columns.first_night": _(
        "By a house rule, the newest long-term fatigue ({points}) waits for the next good night."
    ),
    # Forecasts
    "columns.each_round": _("{actions: + } each round"),
    "columns.build": ngettext_lazy("{count} column, BM {bm}", "{count} columns, BM {bm}", "count"),
    "columns.forecast.rounds": ngettext_lazy(
        "Short-term marks are gone after {count} round with no action.",
        "Short-term marks are gone after {count} rounds with no action.",
        "count",
    ),
    # House rules
    "field.column_rounding": _("How the number of columns is rounded"),
    "column_rounding.nearest": _("To the nearest, halves up"),
    "column_rounding.down": pgettext_lazy("rounding", "Down"),
    "column_rounding.up": pgettext_lazy("rounding", "Up"),
    "field.row_penalties": _("The penalty of each row"),
    "field.row_penalties.help": _("Fill in as many rows as the grid is to have."),
    "field.prices": _("The marks that an action costs"),
    "field.bm_on_spells": _("The load makes spells cost more too"),
    "field.bm_table": _("The load modifier (BM) that a load gives"),
    "field.bm_table.help": _("The last row also holds for any heavier load."),
    "bm_table.first": _("Load up to this × STY"),
    "bm_table.second": _("BM"),
    "bm_table.row": _("up to {first} × STY: BM {second}"),
    "field.march_tires": _("Marches and toil cost long-term marks"),
    "field.recovery_per_fys": _(
        "Long-term marks that a good night recovers, for each point of FYS"
    ),
    "field.lost_sleep_per_hour": _("Long-term marks for each full hour of lost sleep"),
    "field.first_night_recovers": _("The first good night also recovers new long-term marks"),
    "columns.trial.rows": _("Penalty: {rows}"),
    "columns.trial.row": _("{penalty} from mark {mark}"),
    "columns.trial.spell": _("A spell of power {power}, at BM {bm}: {price}"),
    "columns.trial.bands": "{bands:. }",
    "columns.trial.band": _("Up to {limit} BEP: {effect}"),
    "columns.trial.heavier": _("Otherwise: {effect}"),
    "columns.trial.recovery": _(
        "The first good night recovers up to {first}, and each later one up to {later}"
    ),
    "columns.trial.no_sleep": _("A night with no sleep: {price}"),
    # Refusals
    "columns.penalties_rise": _(
        "The penalty of row {row} cannot be milder than the one before it."
    ),
    "columns.bm_table_order": _(
        "The load must rise from row to row, and BM must never get milder."
    ),
}
MESSAGES |= {
    f"prices.{code.removeprefix('action.')}": words
    for code, words in MESSAGES.items()
    if code.startswith("action.")
}


def _burden(bm: int) -> Reason:
    return Reason("columns.burden", extra=-bm) if bm else Reason("columns.burden.none")


def _price(price: int, extra: int, **unused: Value) -> Reason:
    return Reason("columns.price", total=price + extra, extra=extra)


def _with_effect(code: str) -> Callable[..., Reason]:
    """For a message that names a BM, and goes on to say what that BM does."""
    return lambda bm, **values: Reason(
        code, bm=bm, effect=Reason("columns.burden", bm=bm), **values
    )


REPHRASINGS: dict[str, Callable[..., Reason]] = {
    "columns.burden": _burden,
    "columns.price": _price,
    "columns.bm.written": _with_effect("columns.bm.written"),
    "columns.bm.without_pack": _with_effect("columns.bm.without_pack"),
    "columns.bm.within": _with_effect("columns.bm.within"),
    "columns.bm.above": _with_effect("columns.bm.above"),
}

PARAGRAPHS = {
    "columns": "grid",
    "columns.bm": "load",
    "columns.price": "rounds",
    "columns.routine_taken": "rounds",
    "columns.routine_finished": "rounds",
    "columns.defence_held": "rounds",
    "columns.recovered": "rounds",
    "columns.breather": "rounds",
    "columns.healed": "long-term",
    "columns.march_is_free": "long-term",
    "columns.lost_sleep": "long-term",
    "columns.slept_off": "long-term",
    "columns.first_night": "long-term",
}
