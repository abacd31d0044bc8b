from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, pgettext_lazy

MESSAGES = {
    "columns.name": _("Drager og Dæmoner"),
    "columns.load_unit": _("BEP"),
    "columns.amount": ngettext_lazy("{total} mark", "{total} marks", "total"),
    # Steps
    "step.routine": _("Routine: {actions: + }"),
    "step.no_routine": _("No routine"),
    "step.idle": _("Sit the round out"),
    "step.cast": _("Spell E{power}"),
    "step.defence_up": _("Magic defence up"),
    "step.defence_down": _("Magic defence down"),
    "step.heal": _("Healed {points} KP"),
    "form.routine": _("Set routine"),
    "form.routine.help": _("End round takes these actions in any round where you tap nothing."),
    "form.cast": _("Cast spell"),
    "form.heal": _("Record healing"),
    "form.heal.help": _("Healing by drugs or magic gives long-term fatigue (LU)."),
    # Fields
    "field.fys": _("FYS"),
    "field.fys.help": _("constitution"),
    "field.psy": _("PSY"),
    "field.psy.help": _("willpower"),
    "field.sty": _("STY"),
    "field.sty.help": _("strength"),
    "field.people": _("People"),
    "field.bm": _("BM"),
    "field.bm.help": _("load modifier, if your paper sheet has one"),
    "field.bm.blank": _("From the load"),
    "field.action": _("Action"),
    "field.actions": _("Actions"),
    "field.power": _("Power (E)"),
    "field.up": _("Up"),
    "field.points": _("Hit points (KP) healed"),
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
    "action.other": pgettext_lazy("action", "Other"),
    "action.spell": _("Spell"),
    # Hints on buttons
    "columns.routine": "{actions: + }",
    "columns.times": "{action} ×{times}",
    "columns.round.done": "{actions} {marks:+}",
    "columns.round.routine": _("Routine"),
    "columns.round.idle": _("No action"),
    "columns.hint.routine": _("{actions: + }, {marks:+}"),
    "columns.hint.defence": _("defence, {marks:+}"),
    "columns.hint.recover": _("recover {marks}"),
    "columns.to_penalty": ngettext_lazy(
        "{count} more to {penalty}", "{count} more to {penalty}", "count"
    ),
    "columns.to_exhaustion": ngettext_lazy(
        "{count} more to exhaustion", "{count} more to exhaustion", "count"
    ),
    "columns.past_the_grid": _("exhausted, {count} over"),
    # The grid
    "columns.total": ngettext_lazy(
        "{long} long-term (LU) + {short} short-term = {total} mark.",
        "{long} long-term (LU) + {short} short-term = {total} marks.",
        "total",
    ),
    "columns.row": ngettext_lazy(
        "With {count} column the last is in row {row}, which gives {penalty} on every skill (CL).",
        "With {count} columns the last is in row {row}, which gives {penalty} on every skill (CL).",
        "count",
    ),
    "columns.next_row": _("Mark number {mark} brings {penalty}."),
    "columns.exhausted": _(
        "That is more than the grid's {boxes} boxes: exhausted. The last row's {penalty} stays."
    ),
    "columns.width": _(
        "{people}: FYS {fys} / {fys_divisor} + PSY {psy} / {psy_divisor} = {exact} columns."
    ),
    "columns.width.nearest": _("Rounded to the nearest, halves up: {count}."),
    "columns.width.down": _("Rounded down: {count}."),
    "columns.width.up": _("Rounded up: {count}."),
    "columns.width.minimum": _("There is always at least 1."),
    "columns.modifier": _("Fatigue takes {loss} from every skill."),
    # Load and prices
    "columns.burden": _("BM {bm}"),
    "columns.bm.limit": _("{multiple} × STY {sty} = {limit}"),
    "columns.bm.any_load": _("any load"),
    "columns.bm.written": _("The load modifier is written on the sheet: BM {bm}."),
    "columns.bm.within": _("A load of {load} BEP is within {limit}: load modifier BM {bm}."),
    "columns.bm.above": _("A load of {load} BEP is above {limit}: load modifier BM {bm}."),
    "columns.price": _("{price}, and {extra} for BM {bm}"),
    # Rounds, marches and nights
    "columns.routine_taken": ngettext_lazy(
        "{actions: + } costs {price} for {count} round.",
        "{actions: + } costs {price} in each of {count} rounds.",
        "count",
    ),
    "columns.defence_held": ngettext_lazy(
        "Magic defence costs {price} for {count} round.",
        "Magic defence costs {price} in each of {count} rounds.",
        "count",
    ),
    "columns.recovered": ngettext_lazy(
        "A round with no action takes away {count} mark.",
        "Rounds with no action take away {count} marks.",
        "count",
    ),
    "columns.healed": _("1 LU for each hit point."),
    "columns.march_is_free": _("By a house rule, marches give no LU."),
    "columns.lost_sleep": ngettext_lazy(
        "{count} full hour short × {rate} = {points:+} LU.",
        "{count} full hours short × {rate} = {points:+} LU.",
        "count",
    ),
    "columns.slept_off": _("It removes up to {rate} × FYS {fys} = {most} LU: {points} gone."),
    "columns.first_night": _("By a house rule, {points} new LU must wait for the next good night."),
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
    "field.bm_on_spells": _("BM raises the price of spells"),
    "field.bm_table": _("The BM that a load gives"),
    "field.bm_table.help": _("The last row also holds for any heavier load."),
    "bm_table.first": _("Load up to this × STY"),
    "bm_table.second": _("BM"),
    "bm_table.row": _("up to {first} × STY: {second}"),
    "field.march_tires": _("Marches and toil give LU"),
    "field.recovery_per_fys": _("LU that a good night removes, for each point of FYS"),
    "field.lost_sleep_per_hour": _("LU for each full hour of lost sleep"),
    "field.first_night_recovers": _("New LU can go in the first good night"),
    # Refusals
    "columns.penalties_rise": _(
        "The penalty of row {row} cannot be milder than the one before it."
    ),
    "columns.bm_table_order": _("The multiples must rise, and BM must never get milder."),
}
MESSAGES |= {
    f"prices.{code.removeprefix('action.')}": words
    for code, words in MESSAGES.items()
    if code.startswith("action.")
}

PARAGRAPHS = {
    "columns": "grid",
    "columns.bm": "load",
    "columns.price": "rounds",
    "columns.routine_taken": "rounds",
    "columns.defence_held": "rounds",
    "columns.recovered": "rounds",
    "columns.healed": "long-term",
    "columns.march_is_free": "long-term",
    "columns.lost_sleep": "long-term",
    "columns.slept_off": "long-term",
    "columns.first_night": "long-term",
}
