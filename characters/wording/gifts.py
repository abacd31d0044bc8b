"""Gear that changes hands."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MESSAGES: dict[str, "StrOrPromise"] = {
    # Lines of the log
    "gift.gave": _("Gave away {what}"),
    "gift.gave_to": _("Gave {what} to {receiver}"),
    "gift.got": _("Got {what}"),
    "gift.got_from": _("Got {what} from {source}"),
    "gift.took": _("Took {what} from {source}"),
    "gift.split": _("Split off {what}"),
    "gift.one": "{item}",
    "gift.several": "{count} × {item}",
    "gift.more": _("and {count} more"),
    "gift.pile": _("the loot pile"),
    "edit.more": _("{count} more: {name}"),
    "edit.fewer": _("{count} fewer: {name}"),
    "edit.moved": _("Moved {name}"),
    # Refusals
    "gear.no_longer_here": _("That item has been given away or deleted. The log says by whom."),
    "gift.split_all": _("Type how many to split off. It must be fewer than all."),
    "gift.no_such_holder": _("That is no longer someone to give to or take from."),
    "gift.holder_gone": _("Someone who had a part in that has left, so nothing was moved."),
    "gift.too_few": _("There is no longer enough of “{item}”, so nothing was moved."),
    "gift.has_too_few": _("{name} no longer has enough of “{item}”, so nothing was moved."),
    "gift.too_few_in_pile": _(
        "The loot pile no longer has enough of “{item}”, so nothing was moved."
    ),
}
