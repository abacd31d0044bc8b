"""Random characters, as a scenario file would hold them, and campaigns as the site plays them."""

from typing import get_args

from hypothesis import strategies as st

from rules.columns.character import Action, People
from rules.conditions import Cause
from rules.runequest.character import Stance
from rules.steps import Ground, Relief, Vegetation
from tests.rules.playing import skill


def one_of(literal):
    return st.sampled_from(get_args(literal))


def step(name, optional=None, **fields):
    return st.fixed_dictionaries({"do": st.just(name), **fields}, optional=optional)


def quarters(least, most):
    return st.integers(least * 4 or 1, most * 4).map(lambda count: f"{count}/4")


flag, hours, score = st.booleans(), quarters(0, 12), st.integers(3, 30)
terrain = {"ground": one_of(Ground), "vegetation": one_of(Vegetation), "relief": one_of(Relief)}
condition = st.sampled_from(["prone", "Prone", "Bladesharp 2"])
ROLL = {
    "modifier": st.integers(-30, 30),
    "note": st.sampled_from(["1D8+1", "knocks down"]),
    "rolls_note": flag,
}
SKILLS = {
    "runequest": [
        skill("Axe", 78),
        skill("Swim", 30, kind="swim"),
        skill("Shield", 10, kind="divine"),
    ],
    "columns": [
        skill("Axe", 14, action="attack"),
        skill("Fire", 12, action="spell"),
        skill("Listen", 9),
    ],
}
COMMON = [
    step("end_round", count=st.integers(1, 20)),
    step("breather"),
    step("march", km=quarters(0, 30), mounted=flag, **terrain),
    step("toil", hours=hours),
    step("sleep", hours=hours, interrupted=flag, in_armour=flag),
    step("adjust", short=st.integers(-30, 30), long=st.integers(-30, 30)),
    step("drop", item=st.just("Pack")),
    step("pick_up", item=st.just("Pack")),
    step("hurt", {"armour": st.integers(0, 6), "puts_down": flag}, points=st.integers(1, 12)),
    step("heal", points=st.integers(1, 12), natural=flag),
    step("condition", {"rounds": st.integers(1, 30)}, text=condition),
    step("end_condition", text=condition),
    step("go_down", {"cause": one_of(Cause)}),
    step("get_up"),
]
STEPS = {
    "runequest": st.one_of(
        *COMMON,
        step("stance", stance=one_of(Stance)),
        step("rest", hours=hours),
        step("slow_walk", hours=hours),
        step("meal"),
        step("roll", ROLL, skill=st.sampled_from(["Axe", "Swim", "Shield"])),
    ),
    "columns": st.one_of(
        *COMMON,
        step("act", action=one_of(Action)),
        step("routine", actions=st.lists(one_of(Action), max_size=6)),
        step("idle"),
        step("cast", power=st.integers(1, 8)),
        step("magic_defence", up=flag),
        step("act", action=one_of(Action), skill=st.just("Axe")),
        step("roll", {**ROLL, "towards_routine": flag}, skill=st.sampled_from(["Axe", "Listen"])),
        step("roll", ROLL, skill=st.just("Fire"), power=st.integers(1, 8)),
    ),
}
CHARACTERISTICS = {
    "runequest": st.fixed_dictionaries({"str": score, "con": score, "siz": score}),
    "columns": st.fixed_dictionaries(
        {"fys": score, "psy": score, "sty": score, "people": one_of(People)}
    ),
}
HOUSE_RULES = {
    "runequest": st.fixed_dictionaries(
        {},
        optional={
            "load_threshold": st.just("as_printed"),
            "load_points": st.just("excess"),
            "tick_rounding": st.just("whole_sixes"),
            "minimum_tick": st.integers(0, 3),
        },
    ),
    "columns": st.fixed_dictionaries(
        {},
        optional={
            "column_rounding": st.sampled_from(["up", "down"]),
            "row_penalties": st.just([-1, -1, -4]),
            "bm_table": st.just([["1/2", 0], [1, -2], [2, -2], [4, -5]]),
            "bm_on_spells": flag,
            "march_tires": flag,
            "first_night_recovers": flag,
        },
    ),
}


@st.composite
def campaigns(draw):
    """A system, the details that `playing.after` takes, and steps."""
    system = draw(st.sampled_from(list(STEPS)))
    details = draw(CHARACTERISTICS[system]) | {
        "house_rules": draw(HOUSE_RULES[system]),
        "load": draw(quarters(0, 70)),
        "skills": SKILLS[system],
        **draw(st.sampled_from([{"hp": 13}, {"hp": 4}, {}])),
    }
    return system, details, draw(st.lists(STEPS[system], min_size=8, max_size=30))
