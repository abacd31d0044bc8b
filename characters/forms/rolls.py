"""Rolling a skill, and choosing whose dice to roll."""

from collections.abc import Sequence

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.forms.board import CharactersField
from characters.forms.fields import D100, DiceField, EitherField, NumberField
from characters.forms.layout import Half
from characters.models import Character, User
from rules.rolls import MODIFIER
from rules.skills import Skill
from rules.steps import COUNT
from rules.units import Unit
from rules.wording import words


def _modifier_field() -> NumberField:
    return NumberField(
        MODIFIER, label=words("field.modifier"), required=False, bound_field_class=Half
    )


class RollForm(forms.Form):
    def __init__(self, skill: Skill, data: QueryDict | None) -> None:
        super().__init__(data)
        self.skill = skill
        if skill.needs_power:
            self.fields["power"] = NumberField(
                COUNT,
                unit=Unit.POWER,
                label=words("field.power"),
                initial=1,
                bound_field_class=Half,
            )
        self.fields["modifier"] = _modifier_field()
        self.fields["dice"] = DiceField(
            label=_("What your die showed"),
            help_text=_("From 1 to 100, where 00 is 100.")
            if skill.die == D100
            else _("After a 1 or a 20, add a second die, like 1 14."),
            zero=D100 if skill.die == D100 else 0,
            only_one=skill.die == D100,  # "7 3" may be two d10 that show 73
            bound_field_class=Half,
        )

    @property
    def modifier(self) -> int:
        return self.cleaned_data["modifier"] or 0

    @property
    def power(self) -> int | None:
        return self.cleaned_data.get("power")


class DiceChoiceForm(forms.Form):
    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(data)
        labels = {"no": _("The site's dice"), "yes": _("My own dice")}
        self.fields["own"] = EitherField(
            label=_("For players' characters"), initial=user.own_dice, **labels
        )
        if user.parties.exists():
            self.fields["own_for_npcs"] = EitherField(
                label=_("For NPCs"), initial=user.own_dice_for_npcs, **labels
            )


class SecretRollForm(forms.Form):
    """For characters whose skills have been fetched."""

    def __init__(self, data: QueryDict | None, present: Sequence[Character]) -> None:
        super().__init__(data)
        skills = (skill for each in present for skill in each.skill_details.values())
        names = {skill.name.casefold(): skill.name for skill in skills}
        self.fields["skill"] = forms.ChoiceField(
            label=words("field.skill"),
            choices=[(name, name) for _folded, name in sorted(names.items())],
        )
        self.fields["skill"].bound_field_class = Half
        self.fields["modifier"] = _modifier_field()
        ticked = [each for each in present if each.is_adventuring and not each.is_down]
        self.fields["characters"] = CharactersField(present, ticked, label=_("Who rolls"))
