"""What the reader of gear lists points out without refusing it, and its words for columns."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MESSAGES: dict[str, "StrOrPromise"] = {
    "list.is_sum": _("“{name}” is the sum of the rows above, so it is taken for a total."),
    "list.is_total": _("This is taken for a total or a limit."),
    "list.heading": _("This is taken for a heading."),
    "list.above_header": _("This stands above the header, so it is not taken for an item."),
    "list.count_in_name": _("The count {count} is taken from the name, and the load is for each."),
    "list.maybe_count": _("This is read as one item. If {count} is the count, give it as that."),
    "list.rounded": _("{total} cannot be divided exactly by {count}, so the total is {result}."),
    "list.no_role": _("“{text}” is neither pack nor armour, so it is not read."),
    "list.goes_in": _("It goes in “{name}”."),
    "list.loose": _("“{name}” is not an item, so this is in no container."),
    "list.put_aside": _("It is not carried, since “{name}” is not."),
    "list.not_in_scenario": _("“{name}” is not carried, but a scenario's gear cannot say so."),
    "list.unknown_column": _("The column “{head}” was not read."),
    "list.column.name": _("Name"),
    "list.column.load": _("Load of each"),
    "list.column.total": _("Load of all"),
    "list.column.count": _("Count"),
    "list.column.inside": _("Inside"),
    "list.column.place": _("Container or place"),
    "list.column.dropped": _("Dropped"),
    "list.column.at_home": _("Left at home"),
    "list.column.role": _("Pack or armour"),
}
