"""The words for reading stat blocks and lists of skills."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MESSAGES: dict[str, "StrOrPromise"] = {
    "reading.other_kind": _("Its kind is “{kind}”, but its name suggests “{likelier}”."),
    "reading.other_action": _("Its action is “{action}”, which its name does not suggest."),
    "reading.too_long": _("The text is longer than {most} KB. Give only the part that you need."),
    "reading.too_many_figures": _(
        "The text has more than {most} numbers. Give only the part that you need."
    ),
    "reading.not_text": _("This is not plain text. Copy the text out of the document."),
    "reading.missing": _("No figure was found for {name}."),
    "reading.average": _("“{text}” is read as its average, {value}."),
    "reading.worked_out": _("“{text}” is read as {value}."),
    "reading.several": _("“{text}” has more than one figure, and is read as {value}."),
    "reading.left_out": _("“{text}” is left out. {why}"),
    "reading.given_before": _("It has already been given as {value}."),
    "reading.of_weapon": _("It follows a skill, and may belong to a weapon or a shield."),
    "reading.count": _("It may be the number of attacks."),
    "reading.unread": _("These have a figure, but are not read as skills: {text}"),
    "reading.armour_added": _(
        "The armour points, {value}, are {natural} natural and {worn} worn, added together."
    ),
    "reading.percentage": _("It is a percentage, and this game rolls a d{die}."),
    "reading.armour_of_locations": _("The armour points, {value}, come from the hit locations."),
    "reading.armour_differs": _(
        "The hit locations have from {least} to {most} armour points. Choose one figure for all."
    ),
    "reading.second_creature": _("There is more than one set of figures. Only the first is read."),
    "reading.more_doubts": _("Further remarks, not shown: {count}."),
}
