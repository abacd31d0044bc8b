from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from characters.forms.fields import NumberField
from characters.forms.layout import Half
from rules.steps import COUNT
from rules.units import Unit
from rules.wording import words


class DamageForm(forms.Form):
    """The damage as it was rolled, before any armour."""

    def __init__(self, armour_points: int, data: QueryDict | None, auto_id: str = "id_%s") -> None:
        super().__init__(data, auto_id=auto_id)
        self.fields["damage"] = NumberField(
            COUNT, unit=Unit.HIT_POINTS, label=words("field.hurt.points"), bound_field_class=Half
        )
        self.fields["damage"].widget.attrs["autofocus"] = True
        if armour_points:
            self.fields["ignore_armour"] = forms.BooleanField(
                label=_("Ignore the armour (%(points)s)") % {"points": armour_points},
                required=False,
                bound_field_class=Half,
            )

    @property
    def ignore_armour(self) -> bool:
        return bool(self.cleaned_data.get("ignore_armour"))
