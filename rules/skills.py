from typing import Annotated

from rules.reasons import Figure, Reason
from rules.schema import Name, Schema, Whole

MAX_SKILLS = 300


class Skill(Schema):
    """A skill as written on the sheet. A system may add fields of its own."""

    name: Name
    value: Annotated[int, Whole(0, 999)]

    def modified(self, modifier: Figure) -> Figure:
        exact = self.value + modifier.value
        code = "skill.floored" if exact < 0 else "skill.effective"
        why = Reason(code, base=self.value, loss=-modifier.value, value=exact)
        return Figure(max(0, exact), (why, *modifier.why))
