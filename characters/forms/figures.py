"""All of a character's figures in one form: for correcting a stat block, or a bestiary's entry."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.forms.belongings import NotesField
from characters.forms.character import SystemForm
from characters.forms.fields import VersionField
from characters.forms.pasted_text import PastedField
from characters.forms.schema import as_shown
from characters.forms.skill_rows import SkillRowsForm
from characters.models import Beast
from characters.site_names import in_readers_language
from rules.gear import Gear
from rules.schema import MAX_NAME, MAX_NOTES
from rules.skills import Skill
from rules.stat_blocks import StatBlock
from rules.system import AnySystem


class FiguresForm(forms.Form):
    in_full = False
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME)

    def __init__(
        self,
        data: QueryDict | None,
        system: AnySystem,
        initial: Mapping[str, Any] | None = None,
        skills: Sequence[Skill] = (),
    ) -> None:
        """`initial` has the name, the load and the characteristics."""
        super().__init__(data, initial=dict(initial or {}), use_required_attribute=False)
        self.fields["name"].widget.attrs["autocomplete"] = "off"
        self.part = SystemForm(system, data, None, None, in_full=self.in_full)
        self.part.initial = self.initial
        self.part.fields["load"].help_text = ""
        self.skill_rows = SkillRowsForm(system.skill, data, skills)

    def is_valid(self) -> bool:
        return super().is_valid() and self.part.is_valid() and self.skill_rows.is_valid()

    @property
    def all_forms(self) -> list[forms.Form]:
        return [self, self.part, *self.skill_rows.checked_rows]


def as_read(system: AnySystem, reading: StatBlock) -> FiguresForm:
    """It is bound, so that whatever the text lacks is marked at once."""
    found = {"name": reading.name, "load": reading.load, **reading.characteristics}
    form = FiguresForm(
        as_shown(*FiguresForm(None, system, found, reading.skills).all_forms), system
    )
    lacking = {"required": _("Not found in the text.")}
    for field in (form.fields["name"], *form.part.fields.values()):
        field.error_messages = field.error_messages | lacking
    return form


class BeastForm(FiguresForm):
    in_full = True
    notes = NotesField(
        label=_("Notes"), required=False, max_length=MAX_NOTES, widget=forms.Textarea({"rows": 3})
    )
    text = PastedField(
        label=_("Stat block"), help_text=_("Editing it changes no figure."), required=False
    )

    def __init__(
        self,
        data: QueryDict | None,
        beast: Beast,
        gear: Gear,
        skills: Sequence[Skill],
        *,
        digest: str,
    ) -> None:
        texts = {"name": beast.name, "notes": beast.notes, "text": beast.stat_block}
        initial = texts | beast.characteristics_json | {"load": gear.carried_load or None}
        super().__init__(data, beast.system, initial, skills)
        self.fields["seen"] = VersionField(digest)
        if names := [in_readers_language(item.name) for item in gear.items.values()]:
            warning = _("Another total replaces its gear: %(names)s.")
            self.part.fields["load"].help_text = warning % {"names": ", ".join(names)}
