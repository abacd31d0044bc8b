"""The text of a stat block or a list of skills."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.forms.party import system_choices
from characters.forms.schema import show_refusal
from rules import skill_lists, stat_blocks
from rules.reasons import Refused
from rules.schema import MAX_PASTED
from rules.system import AnySystem
from rules.systems import SYSTEMS


class PastedField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        # A browser silently cuts a text at `maxlength`, so that is well above the limit, of which
        # the user must be told. It only keeps the request small enough to be answered.
        attributes = {"rows": 12, "maxlength": 2 * MAX_PASTED, "spellcheck": "false"}
        super().__init__(strip=False, widget=forms.Textarea(attributes), **options)

    def to_python(self, value: Any) -> str:
        # A browser sends each line break as two characters, and a PDF's text may hold NULs.
        text = (super().to_python(value) or "").replace("\r\n", "\n").replace("\0", "")
        if len(text.encode()) > MAX_PASTED:
            too_long = _("This is longer than %(most)s KB. Paste a smaller part of it.")
            raise ValidationError(too_long % {"most": MAX_PASTED // 2**10})
        return text if text.strip() else ""


class StatBlockForm(forms.Form):
    """Once it is valid, `reading` holds what was found."""

    reading: stat_blocks.StatBlock
    text = PastedField(
        label=_("Stat block"),
        help_text=_(
            "From a PDF, a web page or your notes. All of it is kept, also what is not read."
        ),
    )

    def __init__(self, data: QueryDict | None, system: AnySystem | None) -> None:
        """With no `system`, the form asks for one."""
        super().__init__(data)
        self._system = system
        if system is None:
            self.fields["system"] = forms.ChoiceField(
                label=_("Game system"),
                choices=system_choices,
                widget=forms.RadioSelect,
                error_messages=dict.fromkeys(
                    ("required", "invalid_choice"), _("Choose a game system.")
                ),
            )

    @property
    def system(self) -> AnySystem | None:
        return self._system or SYSTEMS.get(self["system"].value())

    def clean(self) -> None:
        if self.system and not self.errors:
            try:
                self.reading = stat_blocks.read(self.system, self.cleaned_data["text"])
            except Refused as refusal:
                show_refusal(self, Refused(refusal.reason, "text"))


class SkillListForm(forms.Form):
    """Once it is valid, `reading` holds what was found."""

    reading: skill_lists.SkillList
    text = PastedField(
        label=_("List of skills"),
        help_text=_("On lines of their own or with commas between, like “Sword 12, 1D8+1”."),
    )

    def __init__(self, data: QueryDict | None, system: AnySystem) -> None:
        super().__init__(data)
        self.system = system

    def clean(self) -> None:
        if not self.errors:
            try:
                self.reading = skill_lists.read(self.system, self.cleaned_data["text"])
            except Refused as refusal:
                show_refusal(self, Refused(refusal.reason, "text"))
