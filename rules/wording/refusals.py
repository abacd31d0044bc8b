"""Why input was refused, and what would work."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, pgettext_lazy

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MESSAGES: dict[str, "StrOrPromise"] = {
    "number.too_long": _("A number can have at most {most} characters."),
    "number.unreadable": _("“{text}” is not a number. Write it like 2, 0.25, 1/4 or 1½."),
    "number.denominator": _("The number below the line must be from 1 to {most}."),
    "number.ambiguous": _("“{text}” can be read two ways. Write {large} or {small}."),
    "number.other_unit": _("Give this in {wanted}, not in “{typed}”."),
    "unit.km": "km",
    "unit.hours": pgettext_lazy("give this in", "hours"),
    "unit.days": pgettext_lazy("give this in", "days"),
    "unit.rounds": pgettext_lazy("give this in", "rounds"),
    "unit.hit_points": pgettext_lazy("give this in", "hit points"),
    "unit.armour_points": pgettext_lazy("give this in", "armour points"),
    "unit.load": pgettext_lazy("give this in", "ENC or BEP"),
    "unit.fatigue": pgettext_lazy("give this in", "points of fatigue"),
    "unit.power": pgettext_lazy("give this in", "levels of power (E)"),
    "input.whole": _("Give a whole number from {least} to {most}."),
    "input.amount": _("Give a number from 0 to {most}."),
    "input.amount_above_zero": _("Give a number above 0, and up to {most}."),
    "input.text": _("Give a text of 1 to {most} characters."),
    "input.missing": _("This is required."),
    "input.unknown_key": _("This key is unknown here."),
    "input.choice": _("Choose one of: {choices}."),
    "input.true_or_false": _("Give true or false."),
    "input.too_many": _("Give at most {most}."),
    "input.empty": _("Give at least one."),
    "input.list": _("Give a list."),
    "input.object": _("Give an object."),
    "input.malformed": _("This cannot be read."),
    "ceiling.passed": _(
        "That would take the fatigue, or a count of rounds or damage, past {most}, "
        "which is the most that a sheet holds."
    ),
    "ceiling.too_fine": _("That distance or time is too fine a fraction to keep. Round it."),
    "file.unreadable": _("Cannot read {file}: {cause}."),
    "file.not_json": _("The file is not valid JSON: see line {line}, column {column}."),
    "file.not_utf8": _("The file is not UTF-8 text. Save it as UTF-8."),
    "file.too_deep": _("The file is nested too deeply."),
    "file.same_name": _("The name “{name}” is used twice."),
    "file.too_large": _("The file is larger than {most} MB."),
    "list.workbook": _("This is a workbook. Copy its cells and paste them, or save it as CSV."),
    "list.not_text": _("This is not text. Paste the list, or save it as CSV."),
    "list.empty": _("There are no items in this."),
    "list.both": _("Give a pasted list or a file, not both."),
    "list.line": _("Line {line}: {fault}"),
    "list.too_long": _("Line {line} is too long, or has a quote that is never closed."),
    "list.two_columns": _("Line {line}: “{first}” and “{second}” mean the same. Rename one."),
    "list.no_name_column": _("Line {line}: the header has no column called Name or Item."),
    "list.no_load_column": _("Line {line}: the header has no column called ENC, BEP or Load."),
    "list.weight_column": _(
        "Line {line}: “{head}” is a weight, and kg or lb are not ENC or BEP. "
        "If the column does hold loads, call it Load."
    ),
    "list.weight": _("“{text}” is a weight. Give the load in ENC or BEP."),
    "list.maybe_total": _("“{name}” may be a total and not an item. If so, leave it out."),
    "list.no_name": _("There is no name."),
    "list.no_load": _("There is no load. Give 0 for something that counts for nothing."),
    "list.count": _("The count “{text}” is not a whole number."),
    "list.spare_cells": _("“{text}” has more cells than the header, perhaps from a decimal comma."),
    "list.two_numbers": _(
        "In “{text}” it is not clear which number is the load. Write it like “3 x Torch 1/4”, "
        "or add a header."
    ),
    "list.no_container": _("There is no item called “{name}” for this to be inside."),
    "list.two_containers": _(
        "Several items are called “{name}”. Write “{name} #2” for the second."
    ),
    "list.too_many_lines": _("The list has more than {most} lines. Give a part of it."),
    "list.yes_or_no": _("“{text}” under “{head}” is neither yes nor no."),
    "list.undecided": _("Choose whether this is carried."),
    "dice.too_few": _("Too few dice: this needs another d{sides}."),
    "dice.no_such_face": _("Die number {place} is a d{sides}, so give 1 to {sides}."),
    "dice.spare": ngettext_lazy(
        "The last die is not needed, and will not count.",
        "The last {count} dice are not needed, and will not count.",
        "count",
    ),
    "gear.too_many": _("A character can have at most {most} items."),
    "gear.too_deep": _("Containers can be at most {most} deep."),
    "gear.no_container": _("“{item}” is inside an item that does not exist."),
    "gear.circle": _("“{item}” would be in a container that is inside itself."),
    "gear.item_or_role": _("Give either an item or a role."),
    "gear.no_role": _("No item is marked as {role}."),
    "gear.nothing_taken_off": _("Nothing is left to pick up."),
    "gear.no_item": _("The character has no such item."),
    "skills.too_many": _("A character can have at most {most} skills."),
    "gear.too_few": _("That is more than there is of {item}: {count} left."),
    "gear.at_home": _("{item} has been left at home, and is out of reach."),
    "gear.stack_full": _("A stack holds at most {most}, so {item} cannot take that many."),
    "camp.woken_late": _("The camp lasts {length}, so give fewer hours than that."),
    "camp.woken_late_again": _("{length} of the night is left, so give fewer hours than that."),
    "journey.too_many_legs": _("A plan holds at most {most} legs."),
    "journey.too_many_days": _("A plan holds at most {most} days, and this one would take more."),
    "travel.too_far": _(
        "That is too far: a day can be as tiring as {limit} km of road at most. {km:km_left} are "
        "still possible on this terrain."
    ),
    "travel.too_far_mounted": _(
        "That is too far: a day's riding can be as tiring as {limit} km of road at most. "
        "{km:km_left} are still possible on this terrain."
    ),
}
