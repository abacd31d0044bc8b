import pytest

from characters.models import Batch, Character, Entry
from characters.services.verifying import faults
from rules.reasons import Reason
from rules.wording import say
from tests.cast import play


@pytest.fixture(autouse=True)
def evening(hero, owner, party, as_gm, as_owner):
    for power in (1, 2, 3):
        play(owner, hero, "cast", power=power)
    as_owner.undo(hero)
    as_gm.start_fight(party, hero)
    as_gm.press(party, "End round")
    as_gm.press(party, "Undo")


@pytest.mark.parametrize(
    ("model", "sequence", "damage", "place", "cause"),
    [
        (Entry, 2, {"sequence": 99}, "entry 3", "verify.gap"),
        (Entry, 2, {"state_json": {"short": 4}}, "entry 2", "verify.state"),
        (Entry, 2, {"total": 0}, "entry 2", "verify.state"),
        (Entry, 4, {"undo_target": 1}, "entry 4", "verify.pointer"),
        (Entry, 1, {"effect_json": {"title": 7}}, "entry 1", "input.malformed"),
        (Entry, 1, {"step_json": {"do": "fly"}}, "entry 1", "input.malformed"),
        (Batch, 1, {"sequence": 99}, "batch 2", "verify.gap"),
        (Batch, 2, {"table_json": {"day": "first"}}, "batch 2", "input.malformed"),
        (Batch, 3, {"undo_target": 2, "undoes": 3}, "batch 3", "verify.pointer"),
    ],
)
def test_damage_is_found_and_named(model, sequence, damage, place, cause):
    assert list(faults()) == []
    model.objects.filter(sequence=sequence).update(**damage)
    [fault] = faults()
    assert f"{place}: {say(Reason(cause))}" in fault


def test_a_sheet_that_has_fallen_behind_its_log_is_found(hero):
    Character.objects.update(latest=hero.entries.get(sequence=2))
    [fault] = faults()
    assert f"(Borghild), entry 2: {say(Reason('verify.not_newest'))}" in fault
