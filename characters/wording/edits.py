"""Forms that are out of date."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "camp.already": _(
        "The night has moved on since you opened this form, so nothing was done. "
        "Look it over, and send it again if you still mean it."
    ),
    "fight.another": _(
        "Another fight has started since you opened this form, so nothing was done. "
        "Send it again if you mean the new fight."
    ),
    "fight.begun": _(
        "A fight has started since you opened this form, with {names}. Nothing was changed. "
        "Save to put those ticked here in their place."
    ),
    "fight.over": _(
        "That fight has ended, so nothing was changed. You can start a new one with those ticked."
    ),
    "outing.party_changed": _(
        "Nothing was done yet: the party has changed since you opened this form. "
        "Check the tick for {names}, and send it again."
    ),
    "outing.settings_changed": _(
        "Nothing was done yet: the camp's settings have changed since you opened the form. "
        "Look them over, and send it again."
    ),
    "journey.leg_gone": _(
        "That leg was walked or removed while you were editing it. "
        "You can add what you typed to the end of the route."
    ),
    "warning.unseen": _(
        "Nothing was done yet: there is a warning that you had not seen. Send it again to go on."
    ),
    "journey.changed": _("The plan has just changed. Look it over, and try again."),
    "notes.overtaken": _(
        "The notes were changed while you wrote: see above. Save again to replace them with yours."
    ),
}
