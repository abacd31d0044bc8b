from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, pgettext_lazy

MESSAGES = {
    "runequest.name": _("RuneQuest"),
    "runequest.load_unit": _("ENC"),
    "runequest.penalty_unit": "%",
    "runequest.amount": ngettext_lazy("{total} point", "{total} points", "total"),
    "runequest.next_tick": ngettext_lazy(
        "+{points} in {count} round", "+{points} in {count} rounds", "count"
    ),
    "runequest.tick_size": _("a tick is +{points}"),
    # Steps
    "step.stance": _("Stance: {stance}"),
    "step.rest": _("Rest ({hours} h)"),
    "step.slow_walk": _("Slow walk ({hours} h)"),
    "step.meal": _("Meal"),
    "form.rest": pgettext_lazy("verb", "Rest"),
    "form.slow_walk": _("Walk slowly"),
    "form.slow_walk.help": _("At 1 km/h at most. It adds no road km."),
    "form.meal": _("Eat a solid meal"),
    # Fields
    "field.str": _("STR"),
    "field.con": _("CON"),
    "field.siz": _("SIZ"),
    "field.kind": _("Kind"),
    "field.stance": _("Stance"),
    "stance.strenuous": _("Strenuous"),
    "stance.sprint": _("Sprint"),
    "stance.rest": pgettext_lazy("stance", "Rest"),
    "stance.light": pgettext_lazy("stance", "Light"),
    "kind.general": _("General"),
    "kind.magic": _("Magic"),
    "kind.dodge": _("Dodge"),
    "kind.climb": _("Climb"),
    "kind.jump": _("Jump"),
    "kind.swim": _("Swim"),
    "kind.divine": _("Divine magic"),
    # Hints on buttons
    "runequest.hint.strenuous": _("+{points} per {of}"),
    "runequest.hint.sprint": _("+{points} a round"),
    "runequest.hint.rest": _("recover 0–{most}"),
    "runequest.hint.count": _("to {count} of {of}"),
    "runequest.hint.tick": _("a tick, {points:+}"),
    # Load
    "runequest.burden": _("load {points}, tick {tick}"),
    "runequest.band.free": _("no load points"),
    "runequest.band.rate": _("tick rate {rate}"),
    "runequest.threshold.average": _("(STR {str} + CON {con}) / 2 = {limit}"),
    "runequest.threshold.as_printed": _("STR {str} + CON {con} / 2 = {limit}"),
    "runequest.load.none": _("{enc} ENC is not above {threshold}, so there are no load points."),
    "runequest.load.all": _(
        "{enc} ENC is above {threshold}, so load is {enc} / {divisor}, rounded down: {points}."
    ),
    "runequest.load.excess": _(
        "{enc} ENC is above {threshold}, so load is ({enc} − {limit}) / {divisor}, "
        "rounded down: {points}."
    ),
    "runequest.rate.sum": _("STR {str} + CON {con} = {limit}"),
    "runequest.rate.multiple": _("{multiple} × (STR {str} + CON {con}) = {limit}"),
    "runequest.rate.within": _("{enc} ENC is within {limit}, so the tick rate is {rate}."),
    "runequest.rate.above": _("{enc} ENC is above {limit}, so the tick rate is {rate}."),
    "runequest.tick.last": _("A tick is {enc} ENC × {rate} / {divisor}, rounded down: {points}."),
    "runequest.tick.whole_sixes": _(
        "A tick is {enc} ENC / {divisor}, rounded down, × {rate}, rounded down: {points}."
    ),
    "runequest.tick.minimum": _("A house rule makes a tick at least {points}."),
    "runequest.tick.when": _(
        "A tick falls due after every {rounds} strenuous rounds, and after each round of sprint."
    ),
    # The penalty and skills
    "runequest.total": _(
        "{load} load + {long} long-term + {short} short-term = {total}. Each point takes 1 from "
        "skills and magic. A character is exhausted at {limit}."
    ),
    "runequest.modifier": _("Fatigue takes {total}."),
    "runequest.hampered": _("Fatigue takes {total}, and ENC steps {each} × {steps}: {value}."),
    "runequest.enc_steps": _(
        "At SIZ {siz} a step is {size} ENC. Whole steps in {enc} ENC: {steps}."
    ),
    "runequest.divine": _("Divine magic is always {value}."),
    # Forecasts
    "runequest.forecast.rounds": _(
        "Rounds of rest until short-term points are gone: {count} at best, {average} on average."
    ),
    "runequest.forecast.many_rounds": _(
        "Rounds of rest until short-term points are gone: {count} at best, "
        "more than {most} on average."
    ),
    "runequest.forecast.hours": _(
        "Hours of rest until long-term points are gone: {least} to {most}, {average} on average."
    ),
    # House rules
    "field.load_threshold": _("Load points start above"),
    "load_threshold.average": _("(STR + CON) / 2"),
    "load_threshold.as_printed": _("STR + CON / 2, as printed"),
    "field.load_points": _("The ENC that gives load points"),
    "load_points.all": _("All of it"),
    "load_points.excess": _("Only what is above the threshold"),
    "field.tick_rounding": _("How a tick is rounded"),
    "tick_rounding.last": _("Down, at the end"),
    "tick_rounding.whole_sixes": _("Only whole sixes of ENC count"),
    "field.minimum_tick": _("The smallest tick"),
    "field.minimum_tick.help": _("At 0, a character with less than 6 ENC never tires in a fight."),
    "field.exhausted_at": _("Points at which a character is exhausted"),
    # Rounds and recovery
    "runequest.counted": _("{count} of {of} strenuous rounds."),
    "runequest.ticks": ngettext_lazy(
        "{count} tick of {points}.", "{count} ticks of {points}.", "count"
    ),
    "runequest.rested": _("At 1d{sides} − 1 a round, rest took away {points}."),
    "runequest.credit": _(
        "{hours} h × {rate}, and {earlier} saved from before, make {credit} h of credit. "
        "One d{sides} of recovery costs the marching time, {price} h."
    ),
    "runequest.recovered": _("1d{sides} showed {face}: {points} long-term gone."),
    "runequest.slept_off": _("All {points} long-term gone."),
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
