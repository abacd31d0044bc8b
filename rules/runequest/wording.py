"""The words of RuneQuest. What the code calls a tick, a player reads as tiring."""

from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, pgettext_lazy

from rules.reasons import Reason, Value
from rules.runequest.play import ROUNDS_PER_TICK

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MESSAGES: dict[str, "StrOrPromise"] = {
    "runequest.name": _("RuneQuest"),
    "runequest.load_unit": _("ENC"),
    "runequest.hp_unit": _("HP"),
    "runequest.penalty_unit": "%",
    "runequest.penalty": _("{penalty}%"),
    "runequest.amount": ngettext_lazy("{total} point", "{total} points", "total"),
    # This round, and those to come
    "runequest.next_tick": ngettext_lazy(
        "{penalty} in {count} round", "{penalty} in {count} rounds", "count"
    ),
    "runequest.outlook.resting": _("can recover to {penalty}"),
    "runequest.outlook.steady": _("not tiring now"),
    "runequest.outlook.never": _("too light a load to tire"),
    "runequest.count": _("{count} of {of} rounds fought"),
    "runequest.round.would_recover": _("would recover 0–{most}"),
    "runequest.in_force.strenuous": _("Fighting costs {points} every {of} rounds."),
    "runequest.in_force.sprint": _("Sprinting costs {points} a round."),
    "runequest.in_force.rest": _("Resting recovers 0–{most} a round."),
    "runequest.in_force.free": _("{stance}: no cost, with so light a load."),
    # Steps
    "step.stance": _("Stance: {stance}"),
    "step.rest": _("Rest ({hours:hours})"),
    "step.slow_walk": _("Slow walk ({hours:hours})"),
    "step.meal": _("Meal"),
    "form.rest": pgettext_lazy("verb", "Rest"),
    "form.slow_walk": _("Walk slowly"),
    "form.slow_walk.help": _("At 1 km/h at most. It recovers fatigue, but more slowly than rest."),
    "form.meal": _("Eat a solid meal"),
    # Fields
    "field.str": _("STR"),
    "field.con": _("CON"),
    "field.siz": _("SIZ"),
    "field.kind": _("Kind"),
    "field.stance": _("Stance"),
    "stance.strenuous": pgettext_lazy("stance", "Fighting"),
    "stance.sprint": pgettext_lazy("stance", "Sprinting"),
    "stance.rest": pgettext_lazy("stance", "Resting"),
    "stance.light": pgettext_lazy("stance", "At ease"),
    "kind.general": _("General"),
    "kind.magic": _("Magic"),
    "kind.dodge": _("Dodge"),
    "kind.climb": _("Climb"),
    "kind.jump": _("Jump"),
    "kind.swim": _("Swim"),
    "kind.divine": _("Divine magic"),
    # Hints on buttons
    "runequest.hint.strenuous": _("tires slowly"),
    "runequest.hint.rest": _("recover 0–{most}"),
    "runequest.hint.moving": "{before} → {after}",
    "runequest.hint.slower": _("you tire less"),
    "runequest.hint.faster": _("you tire more"),
    "runequest.hint.breather": _("Clears short-term fatigue; resets stance and rounds fought"),
    # Load
    "runequest.burden": _("{now} now, and {later} more every {rounds} rounds"),
    "runequest.burden.now": _("{now} now, and no more from fighting"),
    "runequest.burden.later": _("no penalty now, but {later} every {rounds} rounds"),
    "runequest.burden.none": _("no penalty, even in a long fight"),
    "runequest.burden.brief": _("{penalty} because of load"),
    "runequest.shed": _(
        "Shed {load:load_needed} ENC to be rid of the {penalty} that the load gives."
    ),
    "runequest.band.free": _("no penalty"),
    "runequest.band.penalty": _("a penalty"),
    "runequest.band.rate": _("tires {rate} times as fast"),
    "runequest.threshold.average": _("(STR {str} + CON {con}) / 2 = {limit}"),
    "runequest.threshold.as_printed": _("STR {str} + CON {con} / 2 = {limit}"),
    "runequest.load.none": _("{enc} ENC is not above {threshold}, so the load gives no penalty."),
    "runequest.load.all": _(
        "{enc} ENC is above {threshold}, so the load gives fatigue: {enc} / {divisor}, rounded "
        "down, is {points}."
    ),
    "runequest.load.excess": _(
        "{enc} ENC is above {threshold}, so the load gives fatigue: ({enc} − {limit}) / "
        "{divisor}, rounded down, is {points}."
    ),
    "runequest.rate.sum": _("STR {str} + CON {con} = {limit}"),
    "runequest.rate.multiple": _("{multiple} × (STR {str} + CON {con}) = {limit}"),
    "runequest.rate.usual": _(
        "{enc} ENC is within {limit}, so the character tires at the usual speed."
    ),
    "runequest.rate.within": _(
        "{enc} ENC is heavy, but within {limit}: the character tires {rate} times as fast."
    ),
    "runequest.rate.above": _(
        "{enc} ENC is above {limit}, so the character tires {rate} times as fast."
    ),
    "runequest.tick.last": _(
        "The cost of tiring is {enc} ENC × {rate} / {divisor}, rounded down: {points}."
    ),
    "runequest.tick.whole_sixes": _(
        "The cost of tiring is {enc} ENC / {divisor}, rounded down, × {rate}, rounded down: "
        "{points}."
    ),
    "runequest.tick.minimum": _("By a house rule, tiring costs at least {points}."),
    "runequest.tick.when": _(
        "A character tires once for every {rounds} rounds of Fighting, which also covers "
        "climbing and swimming, and once for each round of Sprinting."
    ),
    # The penalty and skills
    "runequest.total": _(
        "{load} from the load + {long} long-term + {short} short-term = {total} fatigue. Each "
        "point takes 1 from skills and magic. A character is exhausted at {limit}."
    ),
    "runequest.modifier": _("Fatigue takes {total}."),
    "runequest.hampered": _(
        "Fatigue takes {total}, and the load hinders this skill by another {each} × {steps}: "
        "{value} in all."
    ),
    "runequest.enc_steps": _(
        "The load counts as {steps} here: at SIZ {siz}, that is 1 for each full {size} ENC of "
        "the {enc} carried."
    ),
    "runequest.divine": _("Divine magic is always {value}."),
    # Forecasts
    "runequest.forecast.rounds": _(
        "Resting clears short-term fatigue in about {average:whole} rounds, or {count} at best."
    ),
    "runequest.forecast.many_rounds": _(
        "Resting usually takes more than {most} rounds to clear short-term fatigue, or {count} "
        "at best."
    ),
    "runequest.forecast.hours": _(
        "Rest clears long-term fatigue in about {average:hours_needed}: {least:hours_needed} at "
        "best, {most:hours_needed} at worst."
    ),
    "runequest.forecast.sure_hours": _("Rest clears long-term fatigue in {most:hours_needed}."),
    # House rules
    "field.load_threshold": _("The load gives a penalty above"),
    "load_threshold.average": _("(STR + CON) / 2"),
    "load_threshold.as_printed": _("STR + CON / 2, as printed"),
    "field.load_points": _("The ENC that counts towards that penalty"),
    "load_points.all": _("All of it"),
    "load_points.excess": _("Only what is above the limit"),
    "field.tick_rounding": _("How the cost of 15 rounds of fighting is rounded"),
    "tick_rounding.last": _("Down, at the end"),
    "tick_rounding.whole_sixes": _("Only each full 6 ENC counts"),
    "field.minimum_tick": _("The least that 15 rounds of fighting cost"),
    "field.minimum_tick.help": _("At 0, a character with less than 6 ENC never tires in a fight."),
    "field.exhausted_at": _("Fatigue at which a character is exhausted"),
    "runequest.trial.threshold": _("The load's threshold is {limit} ENC"),
    "runequest.trial.load": _("With {enc} ENC: {effect}"),
    # Rounds and recovery
    "runequest.counted": _("{count} of {of} rounds fought."),
    "runequest.count_restarts": _("The count to {of} rounds starts again."),
    "runequest.ticks": ngettext_lazy(
        "The character tires, which costs {points}.",
        "The character tires {count} times, which costs {points} each time.",
        "count",
    ),
    "runequest.rested": _(
        "Resting recovers 0–{most} a round (1d{sides} − 1), and here {points} in all."
    ),
    "runequest.breather": _("The stance goes back to At ease, and the rounds fought to 0."),
    "runequest.credit": _("It takes {needed:hours_needed} to recover 1d{sides} this way."),
    "runequest.credit.carried_over": _(
        "It takes {needed:hours_needed} to recover 1d{sides} this way. Earlier rest counts as "
        "{earlier:hours} of that."
    ),
    "runequest.recovered": _("1d{sides} showed {face}, which recovers {points} long-term fatigue."),
    "runequest.slept_off": _("It recovers all long-term fatigue ({points})."),
}


def _burden(points: int, tick: int) -> Reason:
    if points:
        code = "runequest.burden" if tick else "runequest.burden.now"
    else:
        code = "runequest.burden.later" if tick else "runequest.burden.none"
    now, later = (Reason("runequest.penalty", penalty=-each) for each in (points, tick))
    return Reason(code, now=now, later=later, rounds=ROUNDS_PER_TICK)


def _band(rate: Fraction) -> Reason:
    return Reason("runequest.band.penalty" if rate == 1 else "runequest.band.rate", rate=rate)


def _within(**values: Value) -> Reason:
    code = "runequest.rate.usual" if values["rate"] == 1 else "runequest.rate.within"
    return Reason(code, **values)


def _counted(count: int, of: int) -> Reason:
    return Reason("runequest.counted" if count else "runequest.count_restarts", count=count, of=of)


def _rested(points: int, sides: int) -> Reason:
    return Reason("runequest.rested", points=points, sides=sides, most=sides - 1)


def _credit(price: Fraction, earlier: Fraction, rate: int, sides: int, **unused: Value) -> Reason:
    """Credit is the rules' own bookkeeping, so it is turned back into time spent."""
    code = "runequest.credit.carried_over" if earlier else "runequest.credit"
    return Reason(code, needed=Fraction(price, rate), earlier=Fraction(earlier, rate), sides=sides)


def _hours_of_rest(least: Fraction, average: Fraction, most: Fraction) -> Reason:
    if least == most:
        return Reason("runequest.forecast.sure_hours", most=most)
    # The average comes rounded, which can put it just below the least.
    return Reason("runequest.forecast.hours", least=least, average=max(least, average), most=most)


REPHRASINGS: dict[str, Callable[..., Reason]] = {
    "runequest.burden": _burden,
    "runequest.band.rate": _band,
    "runequest.rate.within": _within,
    "runequest.counted": _counted,
    "runequest.rested": _rested,
    "runequest.credit": _credit,
    "runequest.forecast.hours": _hours_of_rest,
}

PARAGRAPHS = {
    "runequest": "rounds",
    "runequest.load": "load",
    "runequest.total": "skills",
    "runequest.modifier": "skills",
    "runequest.hampered": "skills",
    "runequest.enc_steps": "skills",
    "runequest.divine": "skills",
    "runequest.credit": "long-term",
    "runequest.recovered": "long-term",
    "runequest.slept_off": "long-term",
}
