"""Adding NPCs, grouping them, taking them along, and choosing among them."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.forms.board import CharactersField, SeveralToABox
from characters.forms.character import SystemForm
from characters.forms.fields import NumberField
from characters.forms.layout import Half, Third, TwoThirds
from characters.models import Beast, Character, Party
from rules.schema import MAX_NAME, Whole

MOST_NPCS_AT_ONCE = 20
MOST_WITH_ONE_TAP = 12

GroupNames = Mapping[int, str]  # by id


class GroupField(forms.TypedChoiceField):
    default_error_messages = {"invalid_choice": _("That group has left the board. Choose again.")}

    def __init__(self, groups: GroupNames, blank: object, **options: Any) -> None:
        choices = [("", blank), *groups.items()]
        super().__init__(choices=choices, coerce=int, empty_value=None, required=False, **options)


class ArrivalForm(forms.Form):
    """How new NPCs come onto the board, whatever they are made from."""

    number = NumberField(
        Whole(1, MOST_NPCS_AT_ONCE), label=_("How many"), initial=1, bound_field_class=Third
    )
    travels_as = forms.ChoiceField(
        label=_("Travels with the party"),
        choices=[("", _("No")), *Character.TravelsAs.choices],
        required=False,
    )
    hidden = forms.BooleanField(label=_("Hidden from the players"), required=False)

    def __init__(self, data: QueryDict | None, groups: GroupNames) -> None:
        super().__init__(data)
        for name in ("travels_as", "hidden"):
            self.fields[name].bound_field_class = Half
        if groups:
            self.fields["group"] = GroupField(
                groups, _("None that is there already"), label=_("Add to a group")
            )
            self.order_fields(["number", "group"])


class FromBestiaryForm(ArrivalForm):
    """The number is one tap, and each entry is a submit button."""

    number = forms.TypedChoiceField(  # type: ignore[assignment]
        label=_("How many"),
        choices=[(number, number) for number in range(1, MOST_WITH_ONE_TAP + 1)],
        coerce=int,
        initial=1,
        widget=forms.RadioSelect,
    )

    def __init__(self, data: QueryDict | None, groups: GroupNames, beasts: QuerySet[Beast]) -> None:
        super().__init__(data, groups)
        errors = {
            "required": _("Choose which one to send in."),
            "invalid_choice": _("That one is no longer in your bestiary."),
        }
        self.fields["beast"] = forms.ModelChoiceField(beasts, error_messages=errors)


class PastedNpcsForm(ArrivalForm):
    keep = forms.BooleanField(label=_("Also save it to my bestiary"), required=False, initial=True)

    def __init__(self, data: QueryDict | None, groups: GroupNames) -> None:
        super().__init__(data, groups)
        if groups:
            self.fields["group"].bound_field_class = TwoThirds


class NpcForm(SystemForm):
    def __init__(self, data: QueryDict | None, party: Party, groups: GroupNames) -> None:
        super().__init__(party.system, data, party, None)
        self.initial = dict.fromkeys(self.scores, party.system.average_score)
        for field in self.fields.values():
            field.help_text = ""  # a GM in mid-fight knows the abbreviations
        arrival = ArrivalForm(None, groups).fields
        if groups:
            arrival["group"].bound_field_class = Half
        name = forms.CharField(label=_("Name"), max_length=MAX_NAME)
        name.bound_field_class = TwoThirds
        self.fields = {"name": name, "number": arrival.pop("number"), **self.fields, **arrival}


class MoveToGroupForm(forms.Form):
    new_name = forms.CharField(
        label=_("Or start a new group, called"), max_length=MAX_NAME, required=False
    )
    renamed = forms.CharField(
        label=_("Or rename its whole group to"), max_length=MAX_NAME, required=False
    )

    def __init__(self, data: QueryDict | None, npc: Character, groups: GroupNames) -> None:
        super().__init__(data)
        self.fields["group"] = GroupField(
            groups, _("No group"), label=_("Group"), initial=npc.group_id
        )
        self.order_fields(["group"])
        if npc.group_id is None:
            del self.fields["renamed"]

    def clean(self) -> None:
        if self.cleaned_data.get("renamed") and self.changed_data != ["renamed"]:
            self.add_error("renamed", _("Either move the NPC or rename its group, not both."))


class TravelsAsForm(forms.Form):
    travels_as = forms.ChoiceField(
        label=_("Travels with the party"),
        choices=[
            ("", _("No")),
            (Character.TravelsAs.FOLLOWER, _("As a follower, who fights and keeps watch")),
            (Character.TravelsAs.BEAST, _("As a beast, which does neither")),
        ],
        required=False,
        widget=forms.RadioSelect,
    )


class ChooseNpcsForm(forms.Form):
    def __init__(
        self, data: QueryDict | None, offered: Iterable[Character], ticked: Iterable[Character]
    ) -> None:
        super().__init__(data)
        self.fields["npcs"] = CharactersField(
            offered, ticked, label=_("Which ones"), widget=SeveralToABox
        )
