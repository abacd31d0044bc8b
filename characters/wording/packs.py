"""Packs and armour that the whole party drops or picks up."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MESSAGES: dict[str, "StrOrPromise"] = {
    # Lines of the log
    "packs.armour_is_off": _("The armour is off, and stops nothing."),
    "packs.dropped": _("The party drops its packs"),
    "packs.picked_up": _("The party picks up its things"),
    "result.pile_left": _("The loot pile is left behind."),
    # How someone stands
    "packs.without.pack": _("Pack off"),
    "packs.without.armour": _("Armour off"),
    # Refusals
    "packs.none_carried": _("No one carries a pack."),
}
