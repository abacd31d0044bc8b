"""The party's loot pile."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MESSAGES: dict[str, "StrOrPromise"] = {
    # Lines of the log
    "loot.added": _("Added to the loot pile: {what}"),
    "loot.removed": _("Removed from the loot pile: {what}"),
    "loot.looted": _("Looted {names}"),
    "loot.shared": _("Shared out the loot"),
    # Refusals
    "loot.gone": _("Someone was quicker: that is no longer there."),
    "loot.fewer": _("Someone was quicker. What is left: {what}."),
    "loot.pile_full": _("The loot pile holds at most {most} items."),
    "loot.no_one_to_loot": _("There is nothing left to loot there."),
    "loot.no_receiver": _("Press the button of whoever is to have it."),
    "loot.pile_changed": _("The pile has changed since this was opened. Check it, and try again."),
    "loot.nothing_shared": _("No one would get anything. Tick who shares, or name who gets what."),
    "loot.beast_shares": _("A beast takes no share, but can be given things by name."),
}
