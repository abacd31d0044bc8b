from collections.abc import Callable
from typing import Annotated

from rules.columns.character import DEEDS, Deed
from rules.columns.steps import Act, Cast, Roll
from rules.columns.vocabulary import action_suggested, disagrees
from rules.reasons import Reason
from rules.schema import OneOf
from rules.skills import Skill
from rules.steps import Step


class ColumnsSkill(Skill):
    action: Annotated[Deed | None, OneOf(DEEDS)] = None

    most_pinned = 4
    die = 20
    guessed_fields = ("action",)

    @classmethod
    def guess(
        cls, name: str, say: Callable[[Reason], str] | None = None, note: str = ""
    ) -> dict[str, str]:
        action = action_suggested(name, note)
        return {"action": action} if action else {}

    @property
    def doubt(self) -> Reason | None:
        if self.action and disagrees(self.action, self.name, self.note or ""):
            return Reason("reading.other_action", action=Reason(f"action.{self.action}"))
        return None

    @property
    def has_price(self) -> bool:
        return self.action is not None

    @property
    def can_be_pinned(self) -> bool:
        return self.has_price

    @property
    def needs_power(self) -> bool:
        return self.action == "spell"

    def rolled(
        self, modifier: int = 0, power: int | None = None, *, with_note: bool = False
    ) -> Roll:
        spell = {"power": power} if power is not None else {}
        fields = self._roll_fields(modifier, with_note)
        return Roll.parse(fields | spell | {"towards_routine": True})

    def paid(self, power: int | None = None) -> Step | None:
        if self.needs_power:
            return Cast.parse({"skill": self.name, "power": power})
        return Act.parse({"skill": self.name, "action": self.action}) if self.action else None
