"""A whole list of skills in one form, with a row for each."""

from collections.abc import Sequence
from itertools import takewhile

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from characters.forms.skills import GuessingForm
from rules.reasons import Reason
from rules.skills import MAX_SKILLS, Skill
from rules.wording import say

MOST_ROWS = 2 * MAX_SKILLS  # some are blank or left out. Their fields must fit in one request.
MORE_ROWS = 5
GUESS = "guess"


class SkillRow(GuessingForm):
    """One that is blank or left out is not checked."""

    left_open = GUESS
    pairs_short_fields = False

    def __init__(
        self, schema: type[Skill], data: QueryDict | None, number: int, skill: Skill | None = None
    ) -> None:
        prefix, initial = self.prefix_of(number), skill.dump() if skill else {}
        super().__init__(
            schema, data, without=["pinned"], prefix=prefix, initial=initial, empty_permitted=True
        )
        self.number = number
        for name, field in self.fields.items():
            field.help_text = ""
            field.widget.attrs["autocomplete"] = "off"
            if name in schema.guessed_fields and isinstance(field, forms.ChoiceField):
                field.choices = [*field.widget.choices, (GUESS, self.guess_label)]
                field.initial = None if skill else GUESS
        self.fields["value"].label = _("Value")
        self.fields["leave_out"] = forms.BooleanField(label=_("Leave out"), required=False)

    @staticmethod
    def prefix_of(number: int) -> str:
        return f"skill{number}"

    @property
    def cells(self) -> list[forms.BoundField]:
        return [field for field in self if field.name != "leave_out"]

    @property
    def is_blank(self) -> bool:
        typed = (self[name].value() for name in ("name", "value", "note"))
        return not any(str(each).strip() for each in typed if each is not None)

    @property
    def is_kept(self) -> bool:
        return not (self.is_blank or self["leave_out"].value())

    def has_changed(self) -> bool:
        """Django asks this to decide whether a form that may be empty is checked."""
        return self.is_kept


class SkillRowsForm(forms.Form):
    """Once it is valid, `skills` holds the list. It always ends in a blank row."""

    skills: tuple[Skill, ...]

    def __init__(
        self, schema: type[Skill], data: QueryDict | None, skills: Sequence[Skill] = ()
    ) -> None:
        super().__init__(data)
        initial = dict(enumerate(skills[:MOST_ROWS], start=1))
        numbers = list(initial) if data is None else _numbers_in(data)
        self.rows = [SkillRow(schema, data, number, initial.get(number)) for number in numbers]
        wants_more = data is not None and "more" in data
        ends_blank = bool(self.rows) and self.rows[-1].is_blank
        spare = range(len(numbers) + 1, MOST_ROWS + 1)[
            : MORE_ROWS if wants_more else 1 - ends_blank
        ]
        self.rows += [SkillRow(schema, None, number) for number in spare]
        if wants_more and (blank := next((row for row in self.rows if row.is_blank), None)):
            blank.fields["name"].widget.attrs["autofocus"] = True

    @property
    def checked_rows(self) -> list[SkillRow]:
        """With all their errors, some of which only the whole list shows."""
        self.is_valid()
        return self.rows

    def clean(self) -> None:
        kept, names = [row for row in self.rows if row.is_kept], set()
        for row in kept:
            # A roll finds its skill by name, so the second of two could never be rolled.
            if row.is_valid() and row.parsed.name.casefold() in names:
                row.add_error(
                    "name", _("An earlier row has this name. Rename one, or leave it out.")
                )
            names.add(row.cleaned_data.get("name", "").casefold())
        if len(kept) > MAX_SKILLS:
            self.add_error(None, say(Reason("skills.too_many", most=MAX_SKILLS)))
        elif any(row.errors for row in kept):
            self.add_error(None, _("Correct the marked skills, or leave them out."))
        else:
            self.skills = tuple(row.parsed for row in kept)


def _numbers_in(data: QueryDict) -> list[int]:
    numbers = range(1, MOST_ROWS + 1)
    return list(takewhile(lambda number: f"{SkillRow.prefix_of(number)}-name" in data, numbers))
