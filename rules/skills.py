from collections.abc import Callable
from typing import Annotated, ClassVar

from rules.reasons import Figure, Reason
from rules.schema import Name, Schema, Whole

MAX_SKILLS = 300


class Skill(Schema):
    """A skill as written on the sheet. A system may add fields of its own."""

    name: Name
    value: Annotated[int, Whole(0, 999)]

    guessed_fields: ClassVar[tuple[str, ...]] = ()  # the choices that `guess` can fill in

    @classmethod
    def guess(cls, name: str, say: Callable[[Reason], str]) -> dict[str, str]:
        """The field values that a skill's name suggests. `say` gives the player's own words."""
        return {}

    def modified(self, modifier: Figure) -> Figure:
        exact = self.value + modifier.value
        code = "skill.floored" if exact < 0 else "skill.effective"
        why = Reason(code, base=self.value, loss=-modifier.value, value=exact)
        return Figure(max(0, exact), (why, *modifier.why))
