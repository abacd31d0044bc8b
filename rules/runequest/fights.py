from rules.fights import FightRules
from rules.reasons import Reason
from rules.runequest.character import Stance, State
from rules.runequest.steps import TakeStance
from rules.steps import Step


def _taking(stance: Stance, state: State) -> list[Step]:
    return [] if state.stance == stance else [TakeStance(stance=stance)]


def carrying_on(state: State) -> tuple[list[Step], Reason]:
    stance: Stance = "sprint" if state.stance == "sprint" else "strenuous"
    return _taking(stance, state), Reason(f"stance.{stance}")


FIGHTS = FightRules(
    round_seconds=12,
    joining=lambda state, npc: _taking("strenuous", state),
    going_down=lambda state: _taking("rest", state),
    carrying_on=carrying_on,
    has_set_aside=lambda state: state.set_aside is not None,
)
