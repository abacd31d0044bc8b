from rules.columns.character import Action, Round, State
from rules.columns.steps import MAX_ROUTINE, MagicDefence, Routine, name_actions
from rules.fights import FightRules
from rules.reasons import Reason
from rules.steps import Step

NPC_ROUTINE: tuple[Action, ...] = ("attack", "parry")


def joining(state: State, npc: bool) -> list[Step]:
    actions = _usable(state.last_routine) or (NPC_ROUTINE if npc else ())
    return [Routine(actions=actions)] if actions != state.routine else []


def going_down(state: State) -> list[Step]:
    steps: list[Step] = [Routine(actions=())] if state.routine else []
    return [*steps, MagicDefence(up=False)] if state.magic_defence else steps


def carrying_on(state: State) -> tuple[list[Step], Reason]:
    deeds = state.this_round.deeds_in_order.items()
    done = tuple(
        deed for deed, times in deeds if deed != "spell" for _ in range(min(times, MAX_ROUTINE))
    )
    actions = _usable(state.routine or done or state.last_routine) or NPC_ROUTINE
    return [Routine(actions=actions)], Reason("columns.each_round", actions=name_actions(actions))


def _usable(actions: tuple[Action, ...]) -> tuple[Action, ...]:
    """A round may have more than a routine can, and so may what the first release imported."""
    return actions[:MAX_ROUTINE]


FIGHTS = FightRules(
    round_seconds=5,
    joining=joining,
    going_down=going_down,
    carrying_on=carrying_on,
    strikable=frozenset({"act", "cast", "roll"}),
    of_one_round=frozenset({"act", "cast", "roll", "idle"}),
    has_begun_round=lambda state: state.this_round != Round(),
    has_set_aside=lambda state: state.set_aside is not None,
)
