import io
import json
from pathlib import Path

import pytest
from django.core.management import call_command

from tests.rules.playing import do, scenario, skill

CASES = sorted((Path(__file__).parent / "cases").glob("*.json"))


def replay(*files):
    """The lines printed, and the exit status."""
    printed, status = io.StringIO(), 0
    try:
        call_command("replay", *files, stdout=printed)
    except SystemExit as stop:
        status = stop.code
    return [json.loads(line) for line in printed.getvalue().splitlines()], status


@pytest.fixture
def replay_content(tmp_path):
    def run(content):
        file = tmp_path / "scenario.json"
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        (line,), _ = replay(file)
        return line

    return run


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_the_example_cases(case):
    expected = json.loads(case.read_text(encoding="utf-8"))["expect"]
    (line,), status = replay(case)
    if "refused_at" in expected:
        assert (line["refused_at"], status) == (expected["refused_at"], 1)
    else:
        assert (line, status) == (expected, 0)


def test_a_refused_file_does_not_stop_the_next(tmp_path):
    lines, status = replay(tmp_path / "missing.json", CASES[0])
    assert (lines[0]["refused_at"], "total" in lines[1], status) == (0, True, 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_are_read_as_editors_save_them(replay_content, encoding):
    content = scenario("columns", skills=[{"name": "Økse", "value": 9}])
    saved = json.dumps(content, ensure_ascii=False, indent=1).replace("\n", "\r\n").encode(encoding)
    assert replay_content(saved)["skills"] == {"Økse": 9}


def test_a_json_decimal_is_exact(replay_content):
    gear = [{"name": "Bead", "load": 0.1, "count": 130}]
    assert replay_content(scenario("runequest", gear=gear))["load"] == 0


def item(name, **more):
    return {"name": name, "load": 1, **more}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"{", "line 1"),
        (b"[]", "object"),
        (b"[" * 100_000, "nested"),
        (scenario("columns") | {"system": "gurps"}, "columns, runequest"),
        (scenario("columns") | {"extra": 1}, "extra: This key is unknown"),
        (scenario("columns") | {"house_rules": None}, "house_rules"),
        (scenario("columns", siz=10), "character.siz"),
        (scenario("runequest", strength=10), "character.strength"),
        (scenario("columns", bm=None), "−20 to 0"),
        (scenario("columns", bm=1), "−20 to 0"),
        (scenario("columns", fys=0), "1 to 200"),
        (scenario("columns", fys=201), "1 to 200"),
        (scenario("columns", fys=15.0), "whole number"),
        (scenario("columns", fys="15"), "whole number"),
        (scenario("columns", fys=True), "whole number"),
        (scenario("columns", load="10000.0001"), "0 to 10000"),
        (scenario("columns", load=1e-30), "not a number"),
        (scenario("columns", gear=[item("A", count=100_001)]), "0 to 100000"),
        (scenario("columns", gear=[item("A" * 101)]), "1 to 100"),
        (scenario("columns", gear=[item("A"), item("A")]), "twice"),
        (scenario("columns", gear=[item("A", inside="B")]), "does not exist"),
        (scenario("columns", gear=[item("A", inside="B"), item("B", inside="A")]), "itself"),
        (scenario("columns", skills=[{"name": "A", "value": 1000}]), "0 to 999"),
        (scenario("columns", skills=[{"name": "A", "value": 1, "kind": "swim"}]), "kind"),
        (scenario("columns", skills=[{"name": f"{n}", "value": 1} for n in range(301)]), "300"),
        (scenario("columns", house_rules={"minimum_tick": 1}), "unknown"),
        (scenario("columns", house_rules={"row_penalties": []}), "at least one"),
        (scenario("columns", house_rules={"row_penalties": [-1, 0]}), "milder"),
        (scenario("columns", house_rules={"row_penalties": [0] * 31}), "30"),
        (scenario("columns", house_rules={"bm_table": [[1, 0], [1, -1]]}), "rise"),
        (scenario("runequest", house_rules={"exhausted_at": 0}), "1 to 1000"),
        (scenario("runequest", house_rules={"good_night_hours": 25}), "1 to 24"),
        (scenario("columns", hp=0), "character.hp: "),
        (scenario("runequest", hp=1001), "1 to 1000"),
        (scenario("runequest", hp=None), "1 to 1000"),
        (scenario("columns", hp=12.5), "whole number"),
        (scenario("columns", armour_points=2), "character.armour_points: This key is unknown"),
        (scenario("runequest", armour_points=2), "character.armour_points: This key is unknown"),
        (scenario("columns", skills=[skill("A", 1, note="1D8")]), "1.note: This key is unknown"),
        (scenario("runequest", skills=[skill("A", 1, pinned=None)]), "pinned: This key is unknown"),
        (scenario("runequest", skills=[skill("A", 1, action="attack")]), "action: This key is"),
        (scenario("columns", skills=[skill("A", 1, action=None)]), "Choose one of"),
        (scenario("columns", skills=[skill("A", 1, action="kick")]), "other, spell"),
        (scenario("columns", skills=[skill("A", 1), skill("A", 2)]), "twice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_outside_the_steps_is_refused_at_zero(replay_content, content, cause):
    line = replay_content(content)
    assert line["refused_at"] == 0
    assert cause in line["reason"]


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("attack", "object"),
        (do("meal"), "Choose one of"),
        (do("act"), "required"),
        (do("act", action="attack", power=1), "unknown"),
        (do("end_round", count=1001), "1 to 1000"),
        (do("routine", actions=["attack"] * 7), "at most 6"),
        (do("magic_defence", up=1), "true or false"),
        (do("march", km=0), "above 0"),
        (do("march", km=5, hours=None), "above 0"),
        (do("march", km=81), "80 km are still possible"),
        (do("march", km=40, dice=[1]), "Too few"),
        (do("march", km=20, dice=[11]), "1 to 10"),
        (do("march", km=20, dice=None), "list"),
        (do("sleep", hours="24.0001"), "0 to 24"),
        (do("adjust", long=-1001), "−1000 to 1000"),
        (do("drop", item="Anvil"), "no such item"),
    ],
)
def test_the_first_step_that_cannot_be_played_is_named(replay_content, step, cause):
    line = replay_content(scenario("columns", do("breather"), step, "also wrong"))
    assert line["refused_at"] == 2
    assert cause in line["reason"]


def test_faces_left_over_are_not_checked(replay_content):
    assert replay_content(scenario("columns", do("march", km=20, dice=[4, 99])))["long"] == 4


AXE = do("roll", skill="Axe")
REFUSED_IN_BOTH = [
    (do("hurt"), "required"),
    (do("hurt", points=0), "1 to 1000"),
    (do("hurt", points=1001), "1 to 1000"),
    (do("heal", points=None), "1 to 1000"),
    (do("heal", points=1, natural=None), "true or false"),
    (do("hurt", points=1, natural=True), "natural: This key is unknown"),
    (do("hurt", points=1, armour=2), "armour: This key is unknown"),
    (do("hurt", points=1, puts_down=None), "puts_down: This key is unknown"),
    (do("roll"), "required"),
    (do("roll", skill="axe"), "no skill called “axe”"),
    (AXE | {"modifier": 201}, "−200 to 200"),
    (AXE | {"modifier": -201}, "−200 to 200"),
    (AXE | {"modifier": None}, "−200 to 200"),
    (AXE | {"dice": []}, "Too few"),
    (AXE | {"dice": [0]}, "give 1 to"),
    (AXE | {"note": "1D8"}, "note: This key is unknown"),
    (AXE | {"rolls_note": True}, "rolls_note: This key is unknown"),
    (AXE | {"towards_routine": True}, "towards_routine: This key is unknown"),
    (do("condition", text="prone"), "Choose one of"),
    (do("end_condition", text="prone"), "Choose one of"),
    (do("go_down"), "Choose one of"),
]


@pytest.mark.parametrize(
    ("system", "step", "cause"),
    [
        *((system, *each) for system in ("columns", "runequest") for each in REFUSED_IN_BOTH),
        ("runequest", AXE | {"power": 1}, "power: This key is unknown"),
        ("runequest", AXE | {"dice": [101]}, "1 to 100"),
        ("columns", AXE | {"dice": [21]}, "1 to 20"),
        ("columns", AXE | {"dice": [1]}, "Too few"),
        ("columns", AXE | {"dice": [20]}, "Too few"),
        ("columns", AXE | {"power": 1}, "not a spell"),
        ("columns", AXE | {"power": None}, "1 to 1000"),
        ("columns", do("roll", skill="Fire"), "needs a power"),
        ("columns", do("roll", skill="Fire", power=0), "1 to 1000"),
        ("columns", do("roll", skill="Fire", power=1001), "1 to 1000"),
        ("columns", do("act", action="attack", skill="Axe"), "skill: This key is unknown"),
        ("columns", do("cast", power=1, skill="Fire"), "skill: This key is unknown"),
    ],
)
def test_the_wounds_and_rolls_that_a_file_cannot_have(replay_content, system, step, cause):
    spells = [skill("Fire", 12, action="spell")] if system == "columns" else []
    line = replay_content(scenario(system, AXE, step, hp=13, skills=[skill("Axe", 14), *spells]))
    assert line["refused_at"] == 2
    assert cause in line["reason"]


@pytest.mark.parametrize("system", ["columns", "runequest"])
def test_hit_points_and_outcomes_are_printed_only_where_there_are_some(replay_content, system):
    skills = [skill("Axe", 14)]
    plain = replay_content(scenario(system, skills=skills))
    rolls = (AXE | {"modifier": modifier, "dice": [19]} for modifier in (-200, 5))
    line = replay_content(scenario(system, *rolls, do("hurt", points=1000), hp=1000, skills=skills))
    assert not {"hp", "rolls"} & plain.keys()
    assert line == plain | {"hp": 0, "rolls": ["failure", "success"]}
