"""Drop pack on a sheet and for the party, and what Undo and a file make of it."""

import pytest

from characters.models import Item
from characters.services import bestiary, characters, gear, redo, undo
from characters.services.verifying import faults
from characters.transfer import export
from rules.systems import SYSTEMS
from tests.cast import join, play, stored
from tests.characters.packing import equip, holds, load
from tests.characters.test_export_corrections import imported


@pytest.fixture
def kit(hero):
    return equip(hero)


@pytest.mark.parametrize("system", SYSTEMS)
def test_drop_pack_is_one_step_for_every_pack(hero, kit, as_owner):
    Item.objects.create(character=hero, name="Satchel", load=2, role="pack")
    assert "→" in as_owner.open(hero).button("Drop pack").text
    entries = hero.entries.count()
    as_owner.press(hero, "Drop pack")
    assert (load(hero), hero.entries.count()) == (14, entries + 1)
    as_owner.press(hero, "Pick up pack")
    assert load(hero) == 26


def test_with_no_marks_the_heaviest_container_comes_off_and_is_offered(hero, kit, as_owner):
    hero.items.update(role="")
    assert as_owner.tap(hero, "drop", role="pack").status_code == 422
    as_owner.press(hero, "Drop pack")
    assert holds(hero) == {"Backpack": "taken_off"}
    assert not hero.items.exclude(role="").exists()
    as_owner.press(hero, "Pick up pack")
    assert holds(hero) == {}
    copy = imported(hero.owner, export.of_character(stored(hero)))
    assert copy.latest.step_json["unmarked"] == str(copy.items.get(name="Backpack").pk)
    as_owner.undo(copy)
    assert holds(copy) == {"Backpack": "taken_off"}


def test_pick_up_pack_leaves_one_that_was_dropped_by_name_or_is_at_home(hero, kit, as_owner):
    sack = Item.objects.create(character=hero, name="Sack", load=2, role="pack")
    Item.objects.create(character=hero, name="Spare", load=2, role="pack", at_home=True)
    as_owner.tap(hero, "drop", item=sack.pk)
    as_owner.press(hero, "Drop pack")
    assert holds(hero) == {"Backpack": "taken_off", "Sack": "dropped"}
    as_owner.press(hero, "Pick up pack")
    assert (holds(hero), load(hero)) == ({"Sack": "dropped"}, 24)


@pytest.mark.parametrize("through_a_file", [False, True])
def test_undo_and_redo_restore_each_item_as_it_was(hero, owner, kit, through_a_file):
    play(owner, hero, "drop", item=str(kit["Helm"].pk))
    play(owner, hero, "drop", role="armour")
    play(owner, hero, "pick_up", item=str(kit["Mail"].pk))
    play(owner, hero, "pick_up", role="armour")
    if through_a_file:
        hero = imported(owner, export.of_character(stored(hero)))
    helm = {"Helm": "dropped"}
    history = [{}, helm, helm | {"Mail": "taken_off"}, helm, {}]
    for expected in reversed(history[:-1]):
        undo.undo(owner, hero.pk, None)
        assert holds(hero) == expected
    for expected in history[1:]:
        redo.redo(owner, hero.pk, redo.next_to_redo(stored(hero), owner).sequence)
        assert holds(hero) == expected
    assert list(faults()) == []


def test_undo_goes_by_the_items_that_were_moved_and_keeps_anothers_later_move(hero, owner, gm, kit):
    play(owner, hero, "drop", role="armour")
    hero.items.update(role="")
    play(gm, hero, "drop", item=str(kit["Helm"].pk))
    undo.undo(owner, hero.pk, None)
    assert holds(hero) == {"Helm": "dropped"}


def test_armour_points_count_while_any_armour_is_carried(owner, party, as_owner):
    hero = join(owner, party, "Ragna", hp=20, armour_points=4)
    kit, address = equip(hero), f"/characters/{hero.pk}/damage/"
    play(owner, hero, "drop", item=str(kit["Mail"].pk))
    as_owner.htmx(address, damage=5)
    play(owner, hero, "drop", role="armour")
    as_owner.htmx(address, damage=5)
    assert stored(hero).adventurer.hit_points.left == 20 - 1 - 5
    assert "Ignore the armour" not in as_owner.open(hero)


def test_a_written_bm_has_another_without_the_pack(hero, as_owner):
    form = as_owner.open(f"/characters/{hero.pk}/edit/")
    assert as_owner.submit(form, "Save", {"columns-bm_without_pack": -1}).status_code == 422
    as_owner.submit(form, "Save", {"columns-bm": -2, "columns-bm_without_pack": -1})
    assert "counts as a pack" in as_owner.open(hero)
    Item.objects.create(character=hero, name="Pack", load=0, role="pack")
    assert "BM −2 → −1" in as_owner.open(hero).button("Drop pack")
    as_owner.press(hero, "Drop pack")
    as_owner.tap(hero, "act", action="attack")
    assert stored(hero).sheet.total == 2

    sent = as_owner.open(f"/characters/{hero.pk}/edit/").submission("Save")
    older = {k: v for k, v in sent.fields.items() if k not in ("shown", "columns-bm_without_pack")}
    as_owner.post(sent.url, older | {"name": "Ragna"})
    assert (stored(hero).name, stored(hero).sheet.bm.value) == ("Ragna", -1)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_gm_drops_every_pack_in_a_fight_with_one_undo(party, hero, friend, mule, orc, as_gm):
    everyone = hero, friend, mule, orc
    for each in everyone:
        equip(each)
    as_gm.start_fight(party, hero, orc)
    address = f"/parties/{party.pk}/packs/"
    dialog = as_gm.open(address)
    as_gm.submit(dialog, "Drop the packs", htmx=True)
    assert [load(each) for each in everyone] == [14, 14, 24, 24]
    assert "Pack off" in as_gm.open(party).row("Borghild")
    assert as_gm.htmx(address, do="drop").status_code == 422
    as_gm.press(party, "Undo")
    assert [load(each) for each in everyone] == [24] * 4
    as_gm.press(party, "Redo")
    as_gm.submit(as_gm.open(address), "Pick it all up")
    assert [load(each) for each in everyone] == [24] * 4


def test_copies_the_bestiary_and_the_printout_keep_the_marks(gm, orc, as_gm):
    kit = equip(orc)
    gear.answer_suggestion(gm, orc.pk, kit["Axe"].pk, None)
    orc.items.filter(name="Helm").update(at_home=True)

    def marks(owned):
        return {i.name: (i.role, i.at_home, i.role_declined) for i in owned.items.values()}

    expected = marks(stored(orc).adventurer.gear)
    assert marks(stored(characters.copy(gm, orc.pk)).adventurer.gear) == expected
    assert marks(bestiary.draft_of(bestiary.add_npc(gm, orc.pk)).gear) == expected
    assert marks(imported(gm, export.of_character(stored(orc))).adventurer.gear) == expected
    assert "armour, at home" in as_gm.open(f"/characters/{orc.pk}/print/")
