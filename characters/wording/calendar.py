"""Days, nights, marches and journeys."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from rules.reasons import Reason, Value

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MESSAGES: dict[str, "StrOrPromise"] = {
    # Lines of the party's log
    "camp.night": _("Night {day}"),
    "camp.woken": _("Woken after {length}"),
    "camp.woken_again": _("Woken again, {length} into the night"),
    "camp.on_watch": _("{woken}, with {name} on watch"),
    "camp.none_on_watch": _("{woken}, with no one on watch"),
    "camp.rest_of_night": _("The rest of night {day}"),
    "camp.broken": _("Night {day} ends early"),
    "camp.broken_for": _("Night {day} ends early. {march}"),
    "march.to": _("{march} to {place}"),
    "journey.walked": _("Day {day}: {km:km}"),
    "journey.crossed": _("Day {day}: across the river"),
    "calendar.set": _("It is now day {day}"),
    "calendar.set_at": _("It is now day {day}, at {place}"),
    # Previews
    "preview.sentence": "{line}.",
    "camp.then_day": _("Then it is day {day}."),
    "camp.all_have_slept": _("Everyone has slept already, so this only ends the day."),
    "camp.no_watch": _("No one keeps watch."),
    "camp.left_out": _("Left out of the camps, and so gains and loses nothing at night."),
    "march.too_far_for_some": _("Not everyone who is ticked can go that far today."),
    # Refusals
    "dice.unreadable": _("The dice of {name} are not numbers with spaces between them."),
    "camp.not_woken": _("No night has been interrupted."),
    "camp.fighting": _("End the fight first."),
    "camp.finish_first": _("A night is under way. Sleep on, or break camp, first."),
    "calendar.no_night_missed": _("{name} has not missed a night, so none was given."),
    "journey.camp_first": _("There is no more to walk today. Make camp first."),
    "journey.past_the_day": _("Today's stage is {km:km_left}."),
    "journey.no_travellers": _("No one can go: every player character is absent or down."),
    # Warnings
    "warning.day_spent": _(
        "Crossing the river has taken the whole day. If you go on, it still counts on this day."
    ),
    "warning.ends_night": _(
        "Night {day} is under way. Setting off ends it, with the hours slept so far."
    ),
    "warning.second_night": _(
        "{name} has already slept night {day}, and the party's day has not ended. "
        "If you go on, this counts as a second night."
    ),
}


def _day_set(**values: Value) -> Reason:
    return Reason("calendar.set_at" if values["place"] else "calendar.set", **values)


REPHRASINGS = {"calendar.set": _day_set}
