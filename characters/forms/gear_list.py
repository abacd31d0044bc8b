from itertools import zip_longest

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.forms.schema import show_refusal
from rules import gear_lists
from rules.gear import MAX_ITEMS
from rules.gear_lists.rows import Row
from rules.reasons import Reason, Refused


class GearListForm(forms.Form):
    """Once it is valid, `rows` holds the list."""

    rows: list[Row]
    text = forms.CharField(
        label=_("Paste or type your list"),
        help_text=_("Cells from a spreadsheet with their header, or lines like “3 x Torch 1/4”."),
        required=False,
        strip=False,
        max_length=gear_lists.MAX_BYTES,
        widget=forms.Textarea({"rows": 8, "autofocus": True}),
    )
    file = forms.FileField(label=_("Or choose a CSV file"), required=False, allow_empty_file=True)

    def clean(self) -> None:
        if self.errors:
            return
        text, file = self.cleaned_data["text"], self.cleaned_data["file"]
        try:
            if file and text.strip():
                raise Refused(Reason("list.both"))
            if file:
                text = gear_lists.decode(file.read(gear_lists.MAX_BYTES + 1))
            self.rows = gear_lists.read(text)
        except Refused as refusal:
            show_refusal(self, Refused(refusal.reason, "file" if file else "text"))


def corrected_rows(data: QueryDict) -> list[Row]:
    """The rows of the preview, as the player has left them."""
    columns = (
        data.getlist(name)[:MAX_ITEMS] for name in ("line", "name", "load", "count", "inside")
    )
    dropped, left_out = set(data.getlist("dropped")), set(data.getlist("leave_out"))
    rows = []
    for line, *cells in zip_longest(*columns, fillvalue=""):
        if line.isdecimal() and line not in left_out:
            name, load, count, inside = (" ".join(c.replace("\0", "").split()) for c in cells)
            rows.append(Row(int(line[:9]), name, load, count, inside, line in dropped))
    return rows
