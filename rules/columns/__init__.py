"""The fatigue columns for Drager og Dæmoner: marks in a grid against d20 skills."""

from rules.columns.character import Characteristics, HouseRules, State
from rules.columns.fights import FIGHTS
from rules.columns.handbook import HANDBOOK
from rules.columns.old_prices import prices_in
from rules.columns.play import play
from rules.columns.sheet import ColumnsSheet
from rules.columns.skills import ColumnsSkill
from rules.columns.steps import STEPS, Roll
from rules.columns.trials import trials
from rules.columns.vocabulary import STAT_LABELS
from rules.steps import March, Toil
from rules.system import ExampleParty, System


def _example_party() -> ExampleParty:
    # Imported on use: its names are translated by Django, which `rules.scenario` must not load.
    from rules.columns.example import example

    return example()


COLUMNS = System(
    key="columns",
    characteristics=Characteristics,
    house_rules=HouseRules,
    state=State,
    skill=ColumnsSkill,
    steps=STEPS,
    rolled_steps=(March, Toil, Roll),
    camp_steps=(),
    fights=FIGHTS,
    play=play,
    sheet=ColumnsSheet,
    healing_tires=True,
    handbook=HANDBOOK,
    trials=trials,
    example_party=_example_party,
    prices_in=prices_in,
    stat_labels=STAT_LABELS,
)
