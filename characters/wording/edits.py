"""Forms that are out of date."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "journey.camp_first": _("There is no more to walk today. Make camp first."),
    "journey.past_the_day": _("Today's stage is {km:km}."),
    "journey.changed": _("The plan has just changed. Look it over, and try again."),
    "notes.overtaken": _(
        "The notes were changed while you wrote: see above. Save again to replace them with yours."
    ),
}
