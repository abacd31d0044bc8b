"""Edit forms that never write an old value over a newer one.

The hidden field `shown` has a digest of each value that the form was rendered with. A form that
comes back is bound to a merge: the user's value where they changed one, and the saved value
elsewhere. So it is validated as a whole, and is saved like any other form.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from characters.forms.cells import cells_in, in_words
from characters.forms.counts import CountField, is_difference
from characters.forms.fields import VersionField
from characters.forms.merging import Cell, Merged, digests, merge_cells, merge_ticks
from characters.forms.schema import CompoundForm, as_shown

F = TypeVar("F", bound=forms.Form)
Digests = dict[str, list[str]]  # by the field's name in the markup

SHOWN = "shown"


def edit_form(
    make: Callable[[QueryDict | None], F], posted: QueryDict | None, *, saving: bool = True
) -> F:
    """`make` binds a form whose initial values are the saved ones. To save it, hold the lock.

    A field that both sides have changed gets an error, and saving again then wins. While the user
    is not `saving` but previewing, such a conflict is kept for later.
    """
    blank = make(None)
    as_saved = as_shown(*_with_subforms(blank))
    saved = {field.html_name: cells_in(as_saved, field) for field in _editable(blank)}
    to_show = {name: digests(cells) for name, cells in saved.items()}
    if posted is None or not posted.get(SHOWN):
        return _with_shown(blank if posted is None else make(posted), to_show)

    shown, data, conflicts = _read(posted.get(SHOWN, "")), posted.copy(), {}
    for field in _editable(blank):
        name = field.html_name
        merged = _merge(field, shown, posted, saved[name])
        if merged.cells != cells_in(posted, field):
            data.setlist(name, [cell.text for cell in merged.cells])
        if merged.has_conflict and saving:
            conflicts[name] = _both_values(field.field, saved[name], merged.cells)
        elif merged.has_conflict:
            to_show[name] = shown.get(name, [])
    form = _with_shown(make(data), to_show)
    _show_conflicts(form, conflicts)
    return form


def rebased_form(make: Callable[[QueryDict | None], F], posted: QueryDict) -> F:
    """An `edit_form` with just what was typed, for when the thing that it showed is gone."""
    data = posted.copy()
    data.pop(SHOWN, None)
    return edit_form(make, data)


def updated_fields(form: forms.Form, posted: QueryDict) -> set[str]:
    """The fields of an `edit_form` that have taken a newer value than the one that was posted."""
    assert isinstance(form.data, QueryDict)
    return {
        field.html_name
        for field in _editable(form)
        if cells_in(form.data, field) != cells_in(posted, field)
    }


def _merge(
    field: forms.BoundField, shown: Digests, posted: QueryDict, saved: Sequence[Cell]
) -> Merged:
    name = field.html_name
    if name not in shown and name not in posted:  # the old form had no such field
        return Merged(saved)
    if isinstance(field.field, CountField) and is_difference(posted.get(name, "")):
        return Merged(cells_in(posted, field))  # it applies to whatever is saved
    is_ticks = isinstance(field.field.widget, forms.CheckboxSelectMultiple)
    merge = merge_ticks if is_ticks else merge_cells
    return merge(shown.get(name, []), cells_in(posted, field), saved)


def _both_values(field: forms.Field, saved: Sequence[Cell], typed: Sequence[Cell]) -> str:
    return _("Saved meanwhile: “%(saved)s”. Yours: “%(typed)s”.") % {
        "saved": in_words(field, saved, unlike=typed),
        "typed": in_words(field, typed, unlike=saved),
    }


def _show_conflicts(form: forms.Form, conflicts: dict[str, str]) -> None:
    fields = [each for each in _editable(form) if each.html_name in conflicts]
    fields = [each for each in fields if each.form.is_bound]
    for field in fields:
        part = field.form
        part.is_valid()  # fills in `cleaned_data`
        cleaned = dict(part.cleaned_data)
        part.add_error(field.name, conflicts[field.html_name])
        part.cleaned_data = cleaned  # the value is valid, so a preview can still use it
    if fields:
        fields[0].field.widget.attrs["autofocus"] = True  # it may be far down the page
        advice = _(
            "Nothing was saved, since someone else has also changed: %(fields)s. "
            "Compare the values, and send the form again to use yours."
        )
        form.add_error(None, advice % {"fields": ", ".join(str(each.label) for each in fields)})


def _with_subforms(form: forms.Form) -> list[forms.Form]:
    return [form, *(form.subforms if isinstance(form, CompoundForm) else ())]


def _editable(form: forms.Form) -> Iterator[forms.BoundField]:
    for part in _with_subforms(form):
        yield from (field for field in part.visible_fields() if not field.field.disabled)


def _with_shown(form: F, shown: Digests) -> F:
    text = " ".join(f"{name}:{','.join(each)}" for name, each in shown.items())
    form.fields[SHOWN] = VersionField(text)
    return form


def _read(text: str) -> Digests:
    entries = (entry.partition(":") for entry in text.split())
    return {name: cells.split(",") if cells else [] for name, _colon, cells in entries}
