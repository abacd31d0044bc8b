from rules.columns.character import Action, State
from rules.columns.steps import MagicDefence, Routine
from rules.fights import FightRules
from rules.steps import Step

NPC_ROUTINE: tuple[Action, ...] = ("attack", "parry")


def joining(state: State, npc: bool) -> list[Step]:
    actions = state.last_routine or (NPC_ROUTINE if npc else ())
    return [Routine(actions=actions)] if actions != state.routine else []


def going_down(state: State) -> list[Step]:
    steps: list[Step] = [Routine(actions=())] if state.routine else []
    return [*steps, MagicDefence(up=False)] if state.magic_defence else steps


FIGHTS = FightRules(5, joining, going_down, strikable=frozenset({"act", "cast"}))
