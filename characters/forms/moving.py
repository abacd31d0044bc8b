"""The forms of an item's dialog."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from characters.forms.fields import NumberField
from characters.site_names import in_readers_language
from rules.gear import MAX_COUNT, Gear, Packed
from rules.schema import Whole

ID = {"min_value": 0, "max_value": 2**63 - 1, "required": False, "widget": forms.HiddenInput}


class MoveItemForm(forms.Form):
    """Its buttons send `to`, a holder, or `press`, which is "put_in" or "split"."""

    to = forms.IntegerField(**ID)  # type: ignore[arg-type]

    def __init__(self, gear: Gear, packed: Packed, data: QueryDict | None) -> None:
        item, places = packed.item, _places(gear, packed)
        elsewhere = (key for key in places if key != (item.inside or ""))
        super().__init__(data, initial={"count": item.count, "inside": next(elsewhere, "")})
        if item.count > 1 or (data and "count" in data):
            self.fields["count"] = NumberField(Whole(1, MAX_COUNT), label=_("How many?"))
        self.fields["inside"] = forms.TypedChoiceField(
            label=_("Put in"),
            required=False,
            coerce=int,
            empty_value=None,
            choices=list(places.items()),
            error_messages={"invalid_choice": _("The item cannot go there. Choose again.")},
        )
        self.has_places = len(places) > 1

    @property
    def how_many(self) -> int | None:
        """None for all."""
        count: int | None = self.cleaned_data.get("count")
        return count


def _places(gear: Gear, packed: Packed) -> dict[Any, str]:
    """By item key. The containers that are carried come first."""
    itself = {each.item.key for each in packed.unpack()}
    others = [each for key, each in gear.packed.items() if key not in itself]
    names = {each.item.key: _name_of(each) for each in others}
    at_hand = (each for each in others if each.carried)
    containers = [each.item.key for each in at_hand if each.contents or each.item.role == "pack"]
    return {key: names[key] for key in containers} | {"": _("Not in a container")} | names


def _name_of(packed: Packed) -> str:
    name = in_readers_language(packed.item.name)
    return name if packed.carried else _("%(name)s (not carried)") % {"name": name}
