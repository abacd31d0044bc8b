"""Short ways to set a character up and play steps on them."""

from random import Random

from rules.dice import Dice
from rules.scenario import parse_scenario, parse_step
from rules.wording import say

CHARACTERISTICS = {
    "columns": {"fys": 15, "psy": 12, "sty": 12},
    "runequest": {"str": 12, "con": 14, "siz": 13},
}


def scenario(system, *steps, house_rules=None, load=None, **character):
    if load is not None:
        character["gear"] = [{"name": "Pack", "load": load}]
    return {
        "system": system,
        "character": CHARACTERISTICS[system] | character,
        "house_rules": house_rules or {},
        "steps": list(steps),
    }


def play(adventurer, *steps):
    for step in steps:
        adventurer, _ = adventurer.play(*parse_step(adventurer.system, step, Random(1)))
    return adventurer


def after(system, *steps, **details):
    return play(parse_scenario(scenario(system, **details)).adventurer, *steps)


def columns(*steps, **details):
    return after("columns", *steps, **details)


def runequest(*steps, **details):
    return after("runequest", *steps, **details)


def do(name, **fields):
    return {"do": name, **fields}


def skill(name, value, **more):
    return {"name": name, "value": value, **more}


def take(adventurer, step, *faces):
    """A step as the site takes it, with the fields that files lack. Also gives its effect."""
    if isinstance(step, dict):
        step = adventurer.system.read_step(step)
    return adventurer.play(step, Dice.showing(faces))


def on_site(adventurer, *steps):
    for step in steps:
        adventurer, _ = take(adventurer, step)
    return adventurer


def said(reasons):
    return [say(reason) for reason in reasons]
