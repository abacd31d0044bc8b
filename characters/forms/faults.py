"""Why a form that is being filled in cannot be previewed."""

from django import forms
from django.core.exceptions import ValidationError


def what_is_wrong(*bound: forms.BaseForm) -> list[str]:
    """A line for each fault, which names its field. A field that is still empty is no fault."""
    lines = []
    for form in bound:
        lines += [str(error) for error in form.non_field_errors()]
        for field in form:
            faults = [each for each in field.errors.as_data() if each.code != "required"]
            lines += [f"{field.label}: {text}" for fault in faults for text in fault.messages]
    return lines


def take_dice(form: forms.BaseForm) -> tuple[list[int], list[str]]:
    """Remove the field `dice` from a form that is yet to be validated: its faces, and its faults.

    Half-typed dice then cannot hide the preview, which says what dice are needed.
    """
    if "dice" not in form.fields:
        return [], []
    typed = form["dice"]
    try:
        return form.fields.pop("dice").clean(typed.data), []
    except ValidationError as fault:
        return [], [f"{typed.label}: {text}" for text in fault.messages]
