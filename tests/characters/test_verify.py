import pytest

from characters.models import Batch, Character, Entry
from characters.services.verifying import faults
from tests.cast import play


@pytest.fixture(autouse=True)
def evening(hero, owner, party, as_gm, as_owner):
    for power in (1, 2, 3):
        play(owner, hero, "cast", power=power)
    as_owner.undo(hero)
    as_gm.start_fight(party, hero)
    as_gm.press(party, "end-round")
    as_gm.press(party, "undo")


@pytest.mark.parametrize(
    ("model", "sequence", "damage", "cause"),
    [
        (Entry, 2, {"sequence": 99}, "entry 3: An entry is missing"),
        (Entry, 2, {"state_json": {"short": 4}}, "entry 2: The fatigue does not follow"),
        (Entry, 2, {"total": 0}, "entry 2: The fatigue does not follow"),
        (Entry, 4, {"undo_target": 1}, "entry 4: Undo points at the wrong entry"),
        (Entry, 1, {"effect_json": {"title": 7}}, "entry 1: "),
        (Entry, 1, {"step_json": {"do": "fly"}}, "entry 1: "),
        (Batch, 1, {"sequence": 99}, "batch 2: An entry is missing"),
        (Batch, 2, {"table_json": {"day": "first"}}, "batch 2: "),
        (Batch, 3, {"undo_target": 2, "undoes": 3}, "batch 3: Undo points at the wrong entry"),
    ],
)
def test_damage_is_found_and_named(model, sequence, damage, cause):
    assert list(faults()) == []
    model.objects.filter(sequence=sequence).update(**damage)
    [fault] = faults()
    assert cause in fault


def test_a_sheet_that_has_fallen_behind_its_log_is_found(hero):
    Character.objects.update(latest=hero.entries.get(sequence=2))
    [fault] = faults()
    assert "(Borghild), entry 2: The present state is not that of the newest entry" in fault
