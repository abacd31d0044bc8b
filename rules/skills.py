from collections.abc import Callable, Sequence
from typing import Annotated, ClassVar

from pydantic import StrictBool

from rules.reasons import Figure, Reason
from rules.rolls import RollSkill, SkillNote
from rules.schema import Name, Schema, Whole
from rules.steps import Step

MAX_SKILLS = 300


class Skill(Schema):
    """A skill as written on the sheet. A system may add fields of its own."""

    name: Name
    value: Annotated[int, Whole(0, 999)]
    note: SkillNote = None  # such as its damage
    pinned: StrictBool | None = None  # None leaves it to `on_buttons`

    site_fields = ("note", "pinned")
    most_pinned: ClassVar[int] = 6
    die: ClassVar[int] = 100  # the sides of the one that it is rolled with
    guessed_fields: ClassVar[tuple[str, ...]] = ()  # the choices that `guess` can fill in

    @classmethod
    def guess(
        cls, name: str, say: Callable[[Reason], str] | None = None, note: str = ""
    ) -> dict[str, str]:
        """The field values that a skill's name and note suggest. `say` is no longer used."""
        return {}

    @property
    def doubt(self) -> Reason | None:
        """What to tell the player if a field that `guess` fills in disagrees with the name."""
        return None

    @property
    def can_be_pinned(self) -> bool:
        return True

    @property
    def has_price(self) -> bool:
        return False

    @property
    def needs_power(self) -> bool:
        return False

    def rolled(
        self, modifier: int = 0, power: int | None = None, *, with_note: bool = False
    ) -> RollSkill:
        """The step of a roll on the site. `with_note` also rolls the note's dice on a success."""
        return RollSkill.parse(self._roll_fields(modifier, with_note))

    def paid(self, power: int | None = None) -> Step | None:
        """The step that pays its price and rolls nothing, if it has a price."""
        return None

    def _roll_fields(self, modifier: int, with_note: bool) -> dict[str, object]:
        note = {"note": self.note, "rolls_note": with_note} if self.note else {}
        return {"skill": self.name, "modifier": modifier, **note}

    def modified(self, modifier: Figure) -> Figure:
        exact = self.value + modifier.value
        code = "skill.floored" if exact < 0 else "skill.effective"
        why = Reason(code, base=self.value, loss=-modifier.value, value=exact)
        return Figure(max(0, exact), (why, *modifier.why))


def on_buttons(skills: Sequence[Skill]) -> list[int]:
    """The places in the list of those that are pinned.

    The first few are by default. One that has been pinned by hand displaces the last of those.
    """
    eligible = [place for place, skill in enumerate(skills) if skill.can_be_pinned]
    most = skills[0].most_pinned if skills else 0
    by_hand = [place for place in eligible if skills[place].pinned]
    by_default = [place for place in eligible[:most] if skills[place].pinned is None]
    return sorted((by_hand + by_default)[:most])
