"""Why a form that is being filled in cannot be previewed."""

from django import forms


def what_is_wrong(*bound: forms.BaseForm) -> list[str]:
    """A line for each fault, which names its field. A field that is still empty is no fault."""
    lines = []
    for form in bound:
        lines += [str(error) for error in form.non_field_errors()]
        for field in form:
            if str(field.data or "").strip():
                lines += [f"{field.label}: {error}" for error in field.errors]
    return lines
