"""RuneQuest: fatigue points against percentile skills."""

from rules.runequest.character import Characteristics, HouseRules, RuneQuestSkill, State
from rules.runequest.fights import FIGHTS
from rules.runequest.handbook import HANDBOOK
from rules.runequest.old_prices import prices_in
from rules.runequest.play import play
from rules.runequest.sheet import RuneQuestSheet
from rules.runequest.steps import ROLLED_STEPS, STEPS, Meal, Rest, SlowWalk
from rules.runequest.trials import trials
from rules.runequest.vocabulary import STAT_LABELS
from rules.system import ExampleParty, System


def _example_party() -> ExampleParty:
    # Imported on use: its names are translated by Django, which `rules.scenario` must not load.
    from rules.runequest.example import example

    return example()


RUNEQUEST = System(
    key="runequest",
    characteristics=Characteristics,
    house_rules=HouseRules,
    state=State,
    skill=RuneQuestSkill,
    steps=STEPS,
    rolled_steps=ROLLED_STEPS,
    camp_steps=(Meal, Rest, SlowWalk),
    fights=FIGHTS,
    play=play,
    sheet=RuneQuestSheet,
    handbook=HANDBOOK,
    trials=trials,
    example_party=_example_party,
    prices_in=prices_in,
    stat_labels=STAT_LABELS,
)
