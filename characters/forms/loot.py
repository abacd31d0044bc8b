"""Taking from the loot pile, adding to it, and sharing it out."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2s
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from characters.forms.fields import NumberField, VersionField
from characters.forms.gear_list import list_field
from characters.forms.schema import show_refusal
from characters.models import Character
from characters.site_names import in_readers_language
from rules import gear_lists, loot
from rules.gear import MAX_COUNT, Gear, Item, Packed
from rules.gear_lists.rows import Row, check
from rules.reasons import Reason, Refused
from rules.schema import Whole
from rules.wording import say


class HowManyForm(forms.Form):
    """Once it is valid, `count` is None for all of the item."""

    use_required_attribute = False

    def __init__(self, item: Item, data: QueryDict | None) -> None:
        super().__init__(data, initial={"count": item.count or None})
        self.item = item
        self.fields["count"] = NumberField(
            Whole(1, MAX_COUNT),
            label=_("How many of the %(count)s?") % {"count": item.count},
            required=item.count > 1 and (data is None or "count" in data),
            # Even a lone item says so, since more may join it before the press arrives.
            widget=forms.TextInput if item.count > 1 or self._has_asked else forms.HiddenInput,
        )
        self.fields["of"] = VersionField(item.count)

    @property
    def count(self) -> int | None:
        count: int | None = self.cleaned_data["count"]
        return count

    @property
    def _has_asked(self) -> bool:
        return self.data.get("count", "") not in ("", str(self.item.count))

    def clean(self) -> None:
        item, count = self.item, self.cleaned_data.get("count")
        if count and count > item.count:
            refusal = Reason("gear.too_few", item=in_readers_language(item.name), count=item.count)
            if self.cleaned_data.get("of") not in ("", str(item.count)):
                left = Reason("gift.several", count=item.count, item=item.name)
                refusal = Reason("loot.fewer", what=left)
            self.add_error("count", say(refusal))


class LootListForm(forms.Form):
    """Once it is cleaned, `rows` holds what was read. Once it is valid, `gear` holds the items."""

    rows: Sequence[Row] = ()
    gear: Gear
    text = list_field(required=True)

    def clean(self) -> None:
        if self.errors:
            return
        try:
            checked = check(gear_lists.read(self.cleaned_data["text"]), Gear())
        except Refused as refusal:
            show_refusal(self, Refused(refusal.reason, "text"))
            return
        self.rows = checked.rows
        if checked.gear is not None:
            self.gear = checked.gear
        for row in self.rows:
            if row.fault:
                values = {"number": row.line, "name": row.name or "?", "why": say(row.fault)}
                self.add_error("text", _("Line %(number)s, %(name)s: %(why)s") % values)


@dataclass(frozen=True)
class Lot:
    """An item in the pile, with the field that says who gets it."""

    packed: Packed
    container: str
    field: forms.BoundField


class ShareOutForm(forms.Form):
    use_required_attribute = False

    def __init__(self, pile: Gear, company: Sequence[Character], data: QueryDict | None) -> None:
        self.pile, self.company = pile, company
        defaults = {
            _field_name(key): loot.EVENLY if loot.can_divide(packed) else ""
            for key, packed in pile.packed.items()
        }
        if data is not None:  # an item may have come since the form was opened
            data = data.copy()
            data.update({name: defaults[name] for name in defaults if name not in data})
        sharers = [each for each in company if not each.is_beast]
        ticked = [each.pk for each in sharers if _has_a_share(each)]
        super().__init__(data, initial=defaults | {"among": ticked})
        self.fields["seen"] = VersionField(self.digest)
        self.fields["among"] = forms.TypedMultipleChoiceField(
            label=_("Divide the stacks among"),
            choices=[(each.pk, each.name) for each in sharers],
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"invalid_choice": say(Reason("gift.no_such_holder"))},
        )
        for key, packed in pile.packed.items():
            self.fields[_field_name(key)] = self._field_for(packed)

    @property
    def digest(self) -> str:
        return blake2s(repr(list(self.pile.items.values())).encode(), digest_size=8).hexdigest()

    @property
    def is_out_of_date(self) -> bool:
        return self.data.get("seen", "") not in ("", self.digest)

    @property
    def lots(self) -> list[Lot]:
        names = {key: in_readers_language(item.name) for key, item in self.pile.items.items()}
        return [
            Lot(packed, names.get(packed.item.inside or "", ""), self[_field_name(key)])
            for key, packed in self.pile.packed.items()
        ]

    @property
    def plan(self) -> loot.Plan:
        chosen = {key: self.cleaned_data[_field_name(key)] for key in self.pile.items}
        return {key: c if c == loot.EVENLY else int(c) for key, c in chosen.items() if c}

    def _field_for(self, packed: Packed) -> forms.Field:
        stays = _("Stays in its container") if packed.item.inside else _("Stays in the pile")
        choices: list[tuple[Any, str]] = [("", stays)]
        if loot.can_divide(packed):
            choices.append((loot.EVENLY, _("Divide evenly")))
        return forms.ChoiceField(
            choices=choices + [(each.pk, each.name) for each in self.company],
            required=False,
            error_messages={"invalid_choice": _("That can no longer be done. Choose again.")},
        )


def _field_name(item_key: str) -> str:
    return f"item-{item_key}"


def _has_a_share(character: Character) -> bool:
    """Unless the GM says otherwise. Someone who is merely down has one."""
    return character.is_present and not (character.hidden or character.state.cause)
