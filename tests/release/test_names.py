"""The names in `names.txt` can still be imported, and still take the release's arguments."""

import inspect
import re
from collections import defaultdict
from fractions import Fraction
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from rules.dice import Dice
from rules.gear import Gear
from rules.reasons import Reason, Refused
from tests.release.tables import now


def listed_by_module() -> dict[str, list[str]]:
    listed, module = defaultdict(list), ""
    for line in Path(__file__).with_name("names.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            module = line.strip("[]")
        elif line and not line.startswith("#"):
            listed[module].append(line)
    return listed


LISTED = listed_by_module()


def released_calls(parameters: list[str]) -> list[tuple[list[str], list[str]]]:
    """The extremes of what a caller could pass, each as its positional and keyword arguments."""
    star = next((place for place, each in enumerate(parameters) if each.startswith("*")), None)
    positional = [each for each in parameters[:star] if each != "/"]
    only_positional = parameters[: parameters.index("/")] if "/" in parameters else []
    keywords = [each for each in parameters[len(parameters[:star]) :] if not each.startswith("*")]
    if any(re.fullmatch(r"\*\*\w+", each) for each in parameters):
        keywords.append("any_keyword=")
    extra = ["any_argument"] if any(re.fullmatch(r"\*\w+", each) for each in parameters) else []
    calls = [
        (positional + extra, keywords),
        (only_positional, positional[len(only_positional) :] + keywords),
        ([each for each in positional if "=" not in each], [k for k in keywords if "=" not in k]),
    ]
    return [tuple([name.rstrip("=") for name in names] for names in call) for call in calls]


def check_call(owner: object, name: str, parameters: list[str]) -> None:
    signature = inspect.signature(getattr(owner, name))
    is_method = inspect.isclass(owner) and inspect.isfunction(inspect.getattr_static(owner, name))
    instance = ["self"] if is_method else []
    for positional, keywords in released_calls(parameters):
        bound = signature.bind(*instance, *positional, **{each: each for each in keywords})
        for parameter, argument in bound.arguments.items():
            # Each argument is its own name, so one that lands in another's place shows.
            if isinstance(argument, str) and argument != parameter:
                raise TypeError(f"{argument} is now taken as {parameter}")


def check_attribute(owner: object, name: str) -> None:
    declared = (vars(each).get("__annotations__", {}) for each in getattr(owner, "__mro__", ()))
    if not any(name in annotations for annotations in declared):
        found = inspect.getattr_static(owner, name)
        if inspect.isclass(owner) and inspect.isfunction(found):
            raise TypeError(f"{name} has become a method")


def check_line(module: object, line: str) -> None:
    if call := re.fullmatch(r"([\w.]+)\((.*)\)", line):
        *path, name = call[1].split(".")
        check_call(reduce(getattr, path, module), name, call[2].replace(",", " ").split())
    else:
        path, _, names = line.rpartition(": ")
        owner = reduce(getattr, path.split("."), module) if path else module
        for name in names.split():
            check_attribute(owner, name)


@pytest.mark.parametrize("module", LISTED)
def test_a_module_keeps_its_names_and_their_parameters(module):
    imported, broken = import_module(module), []
    for line in LISTED[module]:
        try:
            check_line(imported, line)
        except (AttributeError, TypeError) as error:
            broken.append(f"{line}: {error!r}")
    assert not broken, "\n".join(broken)


@pytest.mark.parametrize(
    "changed",
    [
        lambda a, *, c=0: None,
        lambda b, a=0, *, c=0: None,
        lambda a, b, *, c=0: None,
        lambda a, *, b=0, c=0: None,
        lambda a, b=0, /, *, c=0: None,
        lambda a, b=0, *, renamed=0: None,
        lambda a, b=0, *, c=0, new: None,
    ],
)
def test_the_check_refuses_a_change_that_breaks_a_caller(changed):
    class Module:
        kept = staticmethod(lambda a, b=0, new=0, *, c=0: None)
        broken = staticmethod(changed)

    check_line(Module, "kept(a, b=, *, c=)")
    with pytest.raises(TypeError):
        check_line(Module, "broken(a, b=, *, c=)")


def test_the_attributes_that_only_an_instance_has(columns, runequest):
    refusal = Refused(Reason("undo.nothing"), "entry")
    assert (refusal.reason.code, refusal.path) == ("undo.nothing", ("entry",))

    dice = Dice.showing([2])
    dice.roll(3)
    assert (dice.typed, [roll.face for roll in dice.rolls]) == (True, [2])

    gear = Gear.totalling(Fraction(3))
    assert (gear.carried_load, len(gear.outermost)) == (3, 1)
    assert gear.items.keys() == gear.packed.keys()

    for table in (columns, runequest):
        who = now(table.hero).adventurer
        assert (who.sheet.carried, who.sheet.who, who.sheet.state) == (6, who, who.state)
