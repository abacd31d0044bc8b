"""An item's marks and count, the suggestion of a role, the lump, and very small loads."""

from fractions import Fraction

import pytest

from characters.models import Item
from characters.services import stacks
from characters.services.verifying import faults
from characters.transfer import export
from rules.systems import SYSTEMS
from tests.cast import join, play, stored
from tests.characters.packing import load
from tests.characters.test_export_corrections import imported


@pytest.fixture
def coins(hero):
    return Item.objects.create(character=hero, name="Coins", load=Fraction(1, 200), count=120)


def address(item):
    return f"/characters/{item.character_id}/gear/{item.pk}/"


@pytest.mark.parametrize(
    ("typed", "count"), [("85", 85), ("+85", 205), ("−12", 108), (" - 12", 108), ("-120", 0)]
)
def test_a_count_is_a_number_or_a_change(coins, as_owner, typed, count):
    as_owner.submit(as_owner.open(address(coins)), "Save", {"count": typed})
    assert Item.objects.get().count == count


@pytest.mark.parametrize("typed", ["-121", "+99999", "+", "+-3", "+1/2", "many"])
def test_a_count_that_cannot_be_is_refused_as_typed(coins, as_owner, typed):
    reply = as_owner.submit(as_owner.open(address(coins)), "Save", {"count": typed})
    assert (reply.status_code, Item.objects.get().count) == (422, 120)
    assert f'value="{typed}"' in reply.text


def test_a_change_adds_to_what_another_phone_has_saved(coins, hero, gm, as_owner):
    form = as_owner.open(address(coins))
    stacks.change_count(gm, hero.pk, coins.pk, -20)
    assert as_owner.submit(form, "Save", {"count": "85"}).status_code == 422
    as_owner.submit(form, "Save", {"count": "+85"})
    assert Item.objects.get().count == 185


def test_marks_are_kept_by_a_request_that_omits_them_and_cleared_by_the_form(coins, hero, as_owner):
    def marks():
        return Item.objects.values_list("role", "at_home").get()

    as_owner.submit(as_owner.open(address(coins)), "Save", {"role": "pack", "at_home": "on"})
    as_owner.post(address(coins), {"name": "Purse", "load": 1})
    assert (marks(), load(hero)) == (("pack", True), 0)
    sent = as_owner.open(address(coins)).submission("Save")
    as_owner.post(sent.url, {k: v for k, v in sent.fields.items() if k != "at_home"} | {"role": ""})
    assert marks() == ("", False)
    as_owner.undo(hero)
    assert marks() == ("pack", True)


def test_what_was_in_a_deleted_chest_at_home_stays_at_home(hero, as_owner):
    chest = Item.objects.create(character=hero, name="Chest", load=5, at_home=True)
    Item.objects.create(character=hero, name="Anvil", load=9, inside=chest)
    as_owner.post(address(chest) + "delete/")
    assert (hero.items.get().name, load(hero)) == ("Anvil", 0)


def test_a_role_is_suggested_once_and_never_set_unasked(hero, as_owner):
    for name in ("Ryggsäck", "Ringbrynja"):
        as_owner.post(f"/characters/{hero.pk}/gear/new/", {"name": name, "load": 2})
    assert "Is “Ryggsäck” a pack?" in as_owner.open(hero)
    assert not hero.items.exclude(role="").exists()
    as_owner.press(hero, "Yes")
    assert "Is “Ringbrynja” armour?" in as_owner.open(hero)
    as_owner.post(address(hero.items.last()) + "role/", {"role": "none"})
    assert list(hero.items.values_list("role", flat=True)) == ["pack", ""]
    as_owner.submit(as_owner.open(address(hero.items.first())), "Save", {"role": ""})
    assert not as_owner.open(hero).buttons("Yes")
    assert as_owner.htmx(address(hero.items.first()) + "role/", role="hat").status_code == 422


def test_adding_an_item_offers_to_replace_the_lump_as_one_change(owner, party, as_owner):
    hero = join(owner, party, "Ragna", load=12)
    hero.items.update(name="Ospecificerad utrustning")
    new = f"/characters/{hero.pk}/gear/new/"
    assert "Replace “Unlisted gear” (12 BEP)" in as_owner.open(new)
    as_owner.submit(as_owner.open(new), "Add", {"name": "Axe", "load": 2})
    assert load(hero) == 14
    as_owner.submit(as_owner.open(new), "Add", {"name": "Rope", "load": 1, "replace_lump": "on"})
    assert load(hero) == 3
    assert "Unlisted gear" not in as_owner.open(new)
    as_owner.undo(hero)
    assert load(hero) == 14


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_most_items_with_the_most_denominators_go_everywhere(hero, owner, party, as_gm):
    pack = Item.objects.create(character=hero, name="Pack", load=Fraction(1, 512), role="pack")
    Item.objects.bulk_create(
        Item(character=hero, name="Coin", load=Fraction(1, n), count=99_999, inside=pack)
        for n in range(502, 1001)
    )
    whole = load(hero)
    assert len(str(whole.denominator)) > 400
    play(owner, hero, "drop", role="pack")
    play(owner, hero, "pick_up", role="pack")
    for page in ("gear/", "log/", "why/", "print/", "gear.csv", "log.csv"):
        assert as_gm.get(hero.get_absolute_url() + page).status_code == 200
    assert as_gm.get(party.get_absolute_url()).status_code == 200
    assert load(imported(owner, export.of_character(stored(hero)))) == whole
    assert list(faults()) == []
