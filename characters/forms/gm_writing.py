from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from characters.forms.belongings import NotesField
from characters.models.gm_line import MAX_LINE
from characters.models.party import MAX_NOTE

AT_MOST = _("At most {most} characters.")


class LineForm(forms.Form):
    text = forms.CharField(
        label=_("What happened"),
        max_length=MAX_LINE,
        help_text=format_lazy(AT_MOST, most=MAX_LINE),
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    for_players = forms.BooleanField(
        label=_("Players may read it"),
        required=False,
        help_text=_("They read it in the recap, where you can change this later."),
    )

    def clean_text(self) -> str:
        return " ".join(self.cleaned_data["text"].split())


def _note(label: object, readers: object) -> NotesField:
    return NotesField(
        label=format_lazy("{}", label),
        required=False,
        max_length=MAX_NOTE,
        help_text=format_lazy("{} {}", readers, format_lazy(AT_MOST, most=MAX_NOTE)),
        widget=forms.Textarea({"rows": 5}),
    )


class PartyNotesForm(forms.Form):
    note = _note(_("Party note"), _("Players read it."))
    gm_note = _note(_("GM's note"), _("Players never read it."))
