"""Writing a skill down, and pinning it."""

from typing import Any, ClassVar

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy

from characters.forms.schema import SchemaForm
from rules.skills import Skill

GUESS, NONE = "", "none"


class GuessingForm(SchemaForm[Skill]):
    """A choice that is left open is guessed from the name, by the game system."""

    left_open: ClassVar[str]  # the value of the choice that asks for a guess
    guess_label = gettext_lazy("Guess from the name")

    def clean(self) -> None:
        typed = self.cleaned_data
        guess = self.schema.guess(typed.get("name", ""), note=typed.get("note", ""))
        for name in set(self.schema.guessed_fields) - self.omitted:
            if typed.get(name) == self.left_open:
                typed[name] = guess.get(name)
            elif typed.get(name) == NONE:
                typed[name] = None
        super().clean()


class SkillForm(GuessingForm):
    left_open = GUESS

    def __init__(
        self, schema: type[Skill], data: QueryDict | None, skill: Skill | None = None
    ) -> None:
        """`skill` is the one to edit."""
        super().__init__(schema, data, without=["pinned"], initial=dict(skill or {}))
        self.skill = skill
        for name in schema.guessed_fields:
            field: Any = self.fields[name]
            choices = [(value or NONE, label) for value, label in field.widget.choices]
            field.choices = [(GUESS, self.guess_label), *choices]

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        """A choice that agrees with the guess is left open, so that it follows a new name."""
        if field_name not in self.schema.guessed_fields:
            return super().get_initial_for_field(field, field_name)
        if self.skill is None:
            return GUESS
        guess = self.schema.guess(self.skill.name, note=self.skill.note or "")
        stored = getattr(self.skill, field_name)
        return GUESS if stored == guess.get(field_name, field.initial) else stored or NONE


class PinForm(SchemaForm[Skill]):
    """Asks for what a skill lacks to take a button, such as its action."""

    def __init__(self, skill: Skill, data: QueryDict | None) -> None:
        schema = type(skill)
        rest = set(schema.model_fields) - set(schema.guessed_fields)
        super().__init__(schema, data, without=rest, initial=dict(skill))
        self.guess = schema.guess(skill.name, note=skill.note or "")
        for field in self.fields.values():
            if isinstance(field, forms.ChoiceField):
                field.choices = [choice for choice in field.widget.choices if choice[0]]

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        return self.guess.get(field_name)

    @property
    def changes(self) -> dict[str, object]:
        return {name: value for name, value in self.parsed.dump().items() if name in self.fields}
