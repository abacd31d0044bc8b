"""The words that the game systems share."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, pgettext_lazy

from rules.reasons import Reason, Value

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MESSAGES: dict[str, "StrOrPromise"] = {
    # Steps, as the log names them
    "step.end_round": _("End round"),
    "step.end_rounds": ngettext_lazy("End {count} round", "End {count} rounds", "count"),
    "step.breather": _("Breather"),
    "step.march": _("March ({km:km})"),
    "step.ride": _("Ride ({km:km})"),
    "step.toil": _("Toil ({hours:hours})"),
    "step.sleep": _("Sleep ({hours:hours})"),
    "step.broken_sleep": _("Night interrupted ({hours:hours} of sleep)"),
    "step.new_day": _("The party's day ends"),
    "step.catch_up": _("Brought to the party's day"),
    "step.rest_days": ngettext_lazy("Rest for {count} day", "Rest for {count} days", "count"),
    "step.adjust": _("Correction"),
    "step.drop": _("Drop {item}"),
    "step.drop.pack": _("Drop pack"),
    "step.drop.armour": _("Take armour off"),
    "step.pick_up": _("Pick up {item}"),
    "step.pick_up.pack": _("Pick up pack"),
    "step.pick_up.armour": _("Put armour on"),
    "step.pick_up.both": _("Pick up pack and armour"),
    "step.fresh_round": _("Joins the fight"),
    "step.go_down": _("Goes down"),
    "step.get_up": _("Gets up"),
    # Steps, as their forms name and explain them
    "form.end_round": _("End several rounds"),
    "form.march": pgettext_lazy("verb", "March"),
    "form.camp": _("A night"),
    "form.sleep_on": _("Sleep on"),
    "form.sleep_on.help": _("Until morning, with the same watches."),
    "form.woken_again": _("Be woken again"),
    "form.break_camp": _("Break camp now"),
    "form.break_camp.help": _("The night ends with the hours slept so far."),
    "form.rest_days": _("Rest for several days"),
    "form.rest_days.help": _("Every day ends in a good night."),
    "form.toil": _("Toil"),
    "form.toil.help": _("Paddling, working a boat or heavy labour."),
    "form.sleep": _("Sleep"),
    "form.sleep.help": _("Count only the time slept. A turn on watch does not break the night."),
    "form.adjust": _("Adjust"),
    "form.adjust.help": _("For a ruling by the GM. Write 3 to add fatigue, or −3 to take it away."),
    # Fields
    "field.name": _("Name"),
    "field.value": _("Value before fatigue"),
    "field.load": _("Load of each"),
    "field.count": _("Count"),
    "field.role": _("Counts as"),
    "field.role.blank": _("Neither pack nor armour"),
    "role.pack": _("pack"),
    "role.armour": _("armour"),
    "field.role_declined": _("Neither pack nor armour"),
    "field.at_home": _("Left at home"),
    "field.inside": _("Inside"),
    "field.inside.blank": _("Not in a container"),
    "field.end_round.count": _("Rounds"),
    "field.km": _("Distance in km"),
    "field.ground": _("Ground"),
    "field.vegetation": _("Vegetation"),
    "field.vegetation.help": _("Counts only off roads and paths."),
    "field.relief": _("Landscape"),
    "field.mounted": _("Mounted"),
    "field.hours": _("Hours"),
    "field.march.hours": _("Hours, if known"),
    "field.to": _("Where it ends, if it has a name"),
    "field.days": _("Days"),
    "field.healed_a_day": _("Hit points healed a day"),
    "field.healed_a_day.help": _("Like 1, or 2/7 for two a week. The total is rounded down."),
    "field.item": _("Item"),
    "field.interrupted": _("Interrupted: the night goes on later"),
    "field.in_armour": _("In armour"),
    "field.hungry": _("Hungry"),
    "field.extreme_temperature": _("In extreme heat or cold"),
    "field.short": _("Short-term fatigue"),
    "field.long": _("Long-term fatigue"),
    "ground.road": _("Road"),
    "ground.good_path": _("Good path"),
    "ground.easy_open": _("Easy open ground"),
    "ground.poor_road": _("Poor road"),
    "ground.path": _("Path"),
    "ground.open": _("Open ground"),
    "ground.rough": _("Rough ground"),
    "vegetation.none": _("No vegetation"),
    "vegetation.light": _("Light vegetation"),
    "vegetation.medium": _("Medium vegetation"),
    "vegetation.dense": _("Dense or marshy"),
    "relief.flat": _("Flat"),
    "relief.hills": _("Hills"),
    "relief.mountains": _("Mountains"),
    "field.good_night_hours": _("Hours of sleep in a good night"),
    "field.road_km": _("Daily effort, in km of road"),
    "field.watch": _("Takes a watch"),
    "field.woken_after": _("Woken after (hours)"),
    "field.woken_after.help": _("For an ambush. Afterwards, one tap finishes the night."),
    "field.woken_again.woken_after": _("Hours since the last waking"),
    "field.woken_again.woken_after.help": _("Left empty, they sleep until morning."),
    "field.turn": _("Turn"),
    "field.camp.hours": _("The camp's length"),
    "field.camp.hours.help": _(
        "Like 9 or 10:40. Leave it empty to stay until everyone has slept enough."
    ),
    "field.sleeper.hours": _("Hours slept"),
    # Camps, journeys and forecasts
    "time.hours": _("{hours} h"),
    "time.hours_minutes": _("{hours} h {minutes} min"),
    "camp.restful": _(
        "With {count} sharing the watches, {length} gives everyone {needed} h of sleep."
    ),
    "camp.watches": _("The watches are {length} each, in this order: {names}."),
    "camp.too_few": _("Too few share the watches for everyone to get {needed} h of sleep."),
    "journey.river": _("A major river"),
    "journey.leg": _("{km:km}: {terrain}"),
    "journey.leg_to": _("{km:km} to {to}: {terrain}"),
    "travel.km_left": _("That leaves {km:km_left} today on this terrain."),
    "forecast.penalty": ngettext_lazy(
        "{manner}: the penalty reaches {with_unit} in {count} round.",
        "{manner}: the penalty reaches {with_unit} in {count} rounds.",
        "count",
    ),
    "forecast.penalty_from_this_round": ngettext_lazy(
        "{manner}: the penalty reaches {with_unit} in {count} round, which is this one.",
        "{manner}: the penalty reaches {with_unit} in {count} rounds, counting this one.",
        "count",
    ),
    "forecast.no_penalty": _("{manner}: the penalty gets no worse in the next {most} rounds."),
    "forecast.many_rounds": _("Short-term fatigue takes more than {most} rounds of rest to clear."),
    "forecast.nights": ngettext_lazy(
        "Long-term fatigue is gone after {count} good night.",
        "Long-term fatigue is gone after {count} good nights.",
        "count",
    ),
    "forecast.many_nights": _("Long-term fatigue takes more than {most} good nights to clear."),
    "rested.now": _("rested"),
    "rested.breather": _("rested after a breather"),
    "rested.nights": ngettext_lazy(
        "rested after {count} good night", "rested after {count} good nights", "count"
    ),
    "rested.many_nights": _("needs over {most} good nights"),
    # House rules
    "house.yes": _("Yes"),
    "house.no": _("No"),
    "house.value": "{value}",
    "house.named": "{name} {value}",
    "house.changed": _("{rule}: {after} (was: {before})"),
    "trial.exhausted": _("Exhausted now"),
    "trial.not_exhausted": _("Not exhausted now"),
    "trial.exhausted_at": _("Exhausted at {total} fatigue"),
    "trial.price": "{step}: {price}",
    "trial.march": _("A day of {km:km} by road: {price}"),
    "trial.good_night": _("A good night takes {hours:hours}"),
    # Hints on buttons, which have room for about 16 characters
    "hint.no_change": _("no change"),
    "hint.costs": _("costs {points}"),
    "hint.costs_each_round": _("costs {points} a round"),
    "hint.no_cost": _("no cost"),
    # What a line of the log did. There is no sign, since a minus always means a penalty.
    # Translators: The past tense, as in "Attack cost 2".
    "change.cost": _("cost {points}"),
    "change.recovered": _("recovered {points}"),
    "change.given_back": _("gave back {points}"),
    "change.more": _("{points} more fatigue"),
    "change.less": _("{points} less fatigue"),
    "log.penalty_now": _("Penalty now {penalty}"),
    # Reasons
    "adjust.short": _("Short-term fatigue goes from {before} to {after}."),
    "adjust.long": _("Long-term fatigue goes from {before} to {after}."),
    "breather.cleared": _("Catching breath recovers all short-term fatigue ({short})."),
    "load.changed": _("The load goes from {before} to {after}: {effect}."),
    "load.unchanged": _("The carried load stays the same."),
    "load.effect_changed": _("The carried load stays the same: {effect}."),
    "armour.counts": _("The armour points ({points}) count again."),
    "armour.does_not_count": _("Without the armour, its points ({points}) do not count."),
    "load.room": _("room for {load:load_left} more"),
    "load.no_room": _("no room for more"),
    "skill.effective": _("{base} − {loss} = {value}."),
    "skill.floored": _("{base} − {loss} = {value}, but a skill is never below 0."),
    "travel.factor": _("{terrain} {percent}%"),
    "travel.pace": _("Speed, compared with a road: {factors: × } = {percent:tenths}%."),
    "travel.leg": _(
        "{km:km} here takes {hours:hours}, and is as tiring as {road_km:road_km} of road."
    ),
    "travel.easy_leg": _("{km:km} here takes {hours:hours}."),
    "travel.toil": _("{hours:hours} of toil is as tiring as {road_km:road_km} of road."),
    "travel.today": _(
        "The day so far is as tiring as {road_km:road_km} of road. The limit is {limit} km."
    ),
    "travel.rolled": _("Reaching {km} km of road costs 1d{sides} long-term fatigue: {points}."),
    "travel.reached": _("Reaching {km} km of road costs {points} long-term fatigue."),
    "night.good": _("A good night, with {hours:hours} of sleep."),
    "night.poor": _("Not a good night: {faults}."),
    "night.interrupted": _("The night is interrupted, with {hours:hours} of sleep so far."),
    "night.too_short": _("only {hours:hours} of sleep ({needed} h needed)"),
    "night.in_armour": _("sleeps in armour"),
    "night.hungry": _("goes hungry"),
    "night.extreme_temperature": _("extreme heat or cold"),
    "day.ended_alone": _("A new day begins, with no fatigue gained or recovered."),
    "day.caught_up": _("Travel and sleep from before the party's latest night no longer count."),
    "day.later_nights": ngettext_lazy(
        "The next good night recovers {points} more.",
        "The next {count} good nights recover {points} more.",
        "count",
    ),
    "day.healed": ngettext_lazy(
        "Hit points healed in {count} day, at {rate} a day: {points}.",
        "Hit points healed in {count} days, at {rate} a day: {points}.",
        "count",
    ),
    "dice.needed": _("Dice to roll: {count}d{sides}."),
    "dice.needed_at_most": _(
        "Dice to roll: up to {count}d{sides}. Rolling stops when nothing is left to recover."
    ),
    "fight.gets_up": _("This gets the character up again."),
    "remark.spare_dice": ngettext_lazy(
        "The last typed die was not needed, and does not count.",
        "The last {count} typed dice were not needed, and do not count.",
        "count",
    ),
    "replay.in_round": _("{step} (round {round})"),
    "replay.more": _("{step} then gives {points} more fatigue."),
    "replay.less": _("{step} then gives {points} less fatigue."),
    "replay.refused": _("The later step “{step}” could not be played again. {why}"),
    "preview.result": _("Afterwards: fatigue {total}, penalty {penalty}."),
    "preview.span": _("{first} to {last}"),
}


def _leg(**values: Value) -> Reason:
    """At full pace, "20 km is as tiring as 20 km of road" would say nothing."""
    return Reason("travel.easy_leg" if values["percent"] == 100 else "travel.leg", **values)


REPHRASINGS: dict[str, Callable[..., Reason]] = {"travel.leg": _leg}

# The paragraph of the rules pages that explains the reasons whose codes start like this.
PARAGRAPHS = {
    "adjust": "corrections",
    "breather": "rounds",
    "day": "nights",
    "load": "load",
    "night": "nights",
    "replay": "corrections",
    "skill": "skills",
    "travel": "marching",
}
