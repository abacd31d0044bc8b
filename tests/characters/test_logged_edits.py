"""A change to gear, skills or characteristics is a line in the log, which Undo takes back."""

from itertools import pairwise

import pytest

from characters.models import Entry
from characters.services import characters, gear, house_rules, skills
from characters.services.edits import Belongings
from characters.services.verifying import faults
from rules.gear import ItemDetails
from rules.gear_lists.rows import Row
from rules.reasons import Reason
from tests.cast import play, stored, total
from tests.pages import Page

pytestmark = pytest.mark.parametrize("system", ["runequest"])  # where the load is part of the total


@pytest.fixture
def save(hero, owner):
    def save(name, load, item=None, *, by=owner, count=1, inside=None):
        details = ItemDetails(name=name, load=load, count=count)
        gear.save_item(by, hero.pk, item and item.pk, details, inside=inside and inside.pk)
        return hero.items.get(name=name)

    return save


def belongings(character):
    return Belongings.of(stored(character))


def test_each_total_follows_from_the_one_before(party, hero, owner, gm, save, as_owner):
    mail = save("Mail", 30)
    play(owner, hero, "adjust", short=3)
    house_rules.save(gm, party.pk, party.system.house_rules(load_points="excess"))
    scores = hero.system.characteristics.parse(hero.characteristics_json | {"str": 3})
    characters.edit(owner, hero.pk, "Borghild", scores)
    gear.delete_item(owner, hero.pk, mail.pk)
    log = list(hero.entries.order_by("sequence"))
    assert [entry.kind for entry in log] == ["edit", "step", "note", "edit", "edit"]
    assert all(entry.effect.total for entry in log)
    assert all(one.total + then.effect.total == then.total for one, then in pairwise(log))
    assert log[-1].total == total(hero) == 3
    assert Reason("edit.deleted", name="Mail") in as_owner.open(hero)


def test_verify_finds_a_total_that_does_not_follow(hero, owner, save):
    save("Mail", 30)
    play(owner, hero, "adjust", short=3)
    Entry.objects.filter(sequence=2).update(total=20)
    assert len(list(faults())) == 1


def test_undo_skips_a_house_rule(party, hero, gm, save, as_owner):
    save("Mail", 30)
    house_rules.save(gm, party.pk, party.system.house_rules(load_points="excess"))
    as_owner.undo(hero)
    assert (hero.items.count(), list(faults())) == (0, [])


def test_a_deleted_pack_comes_back_as_it_was_and_its_drop_can_be_undone(
    hero, owner, save, as_owner
):
    pack = save("Pack", 2)
    save("Rope", 20, inside=pack)
    play(owner, hero, "drop", item=str(pack.pk))
    before = belongings(hero)
    as_owner.htmx(f"/characters/{hero.pk}/gear/{pack.pk}/delete/")
    deleted = belongings(hero)
    for button, expected in [("Undo", before), ("Redo", deleted), ("Undo", before)]:
        as_owner.press(hero, button)
        assert belongings(hero) == expected
    as_owner.undo(hero)
    assert stored(hero).sheet.carried == 22


def test_undo_keeps_what_someone_else_has_changed_since(hero, gm, save, as_owner):
    rope = save("Rope", 1)
    save("Cord", 2, rope)
    save("Cord", 5, rope, by=gm, count=3)
    as_owner.undo(hero)
    assert list(hero.items.values_list("name", "load", "count")) == [("Rope", 5, 3)]


def test_an_undo_that_would_put_an_item_inside_itself_is_refused(hero, gm, save, as_owner):
    sack = save("Sack", 1)
    box = save("Box", 1, inside=sack)
    save("Box", 1, box)
    save("Sack", 1, sack, by=gm, inside=box)
    before = belongings(hero)
    assert Reason("gear.circle") in Page(as_owner.undo(hero)).notices
    assert belongings(hero) == before


def test_a_list_that_replaced_the_gear_is_one_undo(hero, owner, save, as_owner):
    save("Rope", 1, inside=save("Pack", 2))
    before = belongings(hero)
    gear.add_list(owner, hero.pk, [Row(1, "Axe", "3"), Row(2, "Tent", "4")], replacing=True)
    assert Reason("edit.list", added=2, deleted=2) in as_owner.open(hero)
    as_owner.undo(hero)
    assert belongings(hero) == before


def test_skills_and_characteristics_go_back_step_by_step(hero, owner, as_owner):
    history = [belongings(hero)]
    skills.save_skill(owner, hero.pk, None, hero.system.skill(name="Swim", value=40))
    history.append(belongings(hero))
    swim = hero.skills.get()
    skills.save_skill(
        owner, hero.pk, swim.pk, hero.system.skill(name="Swim", value=45, kind="swim")
    )
    assert Reason(
        "house.changed", rule=Reason("field.value"), before=40, after=45
    ) in as_owner.open(hero)
    history.append(belongings(hero))
    scores = hero.system.characteristics.parse(hero.characteristics_json | {"con": 3})
    characters.edit(owner, hero.pk, "Borga", scores)
    history.append(belongings(hero))
    skills.delete_skill(owner, hero.pk, swim.pk)
    for earlier in reversed(history):
        as_owner.undo(hero)
        assert belongings(hero) == earlier


def test_saving_with_no_change_adds_no_line(hero, save):
    save("Rope", 1, save("Rope", 1))
    assert hero.entries.count() == 1


def test_the_board_takes_back_the_gms_edit(party, hero, gm, save, as_gm):
    save("Anvil", 50, by=gm)
    assert Reason("edit.added", name="Anvil") in as_gm.open(party).button("Undo")
    as_gm.press(party, "Undo")
    assert not hero.items.exists()
