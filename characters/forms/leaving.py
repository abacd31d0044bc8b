"""What a party is asked before it moves on: about what lies on the ground, and the loot pile."""

from collections.abc import Iterable, Sequence

from django import forms
from django.utils.translation import gettext as _

from characters.models import Character
from characters.site_names import in_readers_language
from rules.gear import Gear, Packed

MOST_NAMED = 4


def ask_to_pick_up(form: forms.Form, characters: Iterable[Character], label: str = "") -> None:
    """Adds the ticked box `pick_up`, if any of them has something that was taken off."""
    lying = ((each.name, each.adventurer.gear.taken_off) for each in characters)
    if lines := [f"{name}: {names_of(things)}" for name, things in lying if things]:
        form.fields["pick_up"] = forms.BooleanField(
            label=label or _("Pick up packs and armour"),
            help_text=" · ".join(lines),
            required=False,
            initial=True,
        )


def ask_about_pile(form: forms.Form, pile: Gear) -> None:
    """Adds the box `leave_pile`, if there is anything in it."""
    if pile.items:
        form.fields["leave_pile"] = forms.BooleanField(
            label=_("Leave the loot pile behind"),
            help_text=_("It holds %(things)s. Otherwise it is kept, though no one carries it.")
            % {"things": names_of(pile.outermost)},
            required=False,
        )


def is_ticked(form: forms.Form, name: str) -> bool:
    """False for a box that the form had no reason to offer."""
    return name in form.fields and bool(form[name].value())


def names_of(things: Sequence[Packed]) -> str:
    """The heaviest first, and only a few."""
    heaviest = sorted(things, key=lambda packed: packed.load, reverse=True)[:MOST_NAMED]
    names = ", ".join(in_readers_language(packed.item.name) for packed in heaviest)
    if more := len(things) - len(heaviest):
        return _("%(names)s and %(count)s more") % {"names": names, "count": more}
    return names
