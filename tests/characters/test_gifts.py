"""Giving, splitting and counting from a sheet, and taking those back."""

import json

import pytest

from characters.models import Party
from characters.services import characters, gear, gifts, membership, npcs, stacks, undo
from characters.services.verifying import faults
from characters.transfer import export, reading, storing
from rules.gear import MAX_COUNT, MAX_ITEMS, ItemDetails
from rules.holdings import PILE
from rules.reasons import Reason, Refused
from tests.cast import Visitor, play, stored
from tests.characters.gear_tables import has, rows_of, stock
from tests.pages import Page

BOTH = pytest.mark.parametrize("system", ["columns", "runequest"])


def dialog(visitor, item):
    return visitor.open(f"/characters/{item.character_id}/gear/{item.pk}/move/?on=gear")


def give(visitor, item, name, **fields):
    return visitor.submit(dialog(visitor, item), f"Give : {name}", fields, htmx=True)


@pytest.fixture(autouse=True)
def logs_stay_whole(db):
    yield
    assert list(faults()) == []


@BOTH
class TestAGift:
    def test_is_a_typed_part_of_a_stack_with_a_line_in_both_logs(self, hero, friend, as_owner):
        give(as_owner, stock(hero, "Ration", "1/2", 6), "Corvin", count="4")
        assert (has(hero), has(friend)) == ([("Ration", 2)], [("Ration", 4)])
        assert "Gave 4 × Ration to Corvin" in as_owner.open(f"/characters/{hero.pk}/log/")
        assert "Got 4 × Ration from Borghild" in Visitor(friend.owner).open(friend)

    def test_first_shows_what_it_does_to_each_and_no_one_elses_load(self, hero, friend, as_owner):
        stock(friend, "Anvil", 11)
        page = dialog(as_owner, stock(hero, "Ingot", 6, 5))
        assert "30 → 0" in page.one("#own-change")
        theirs = page.one(f"#change-for-{friend.pk}")
        assert ("→" in theirs, "11" in theirs.numbers, "41" in theirs.numbers) == (
            True,
            False,
            False,
        )
        fewer = Page(as_owner.get(page.one("[hx-get*=preview]")["hx-get"], {"count": "1"}))
        assert "30 → 24" in fewer.one("#own-change")
        assert fewer.one(f"#change-for-{friend.pk}").text != theirs.text

    def test_of_a_container_has_its_contents_and_no_role(self, hero, friend, as_owner):
        pack = stock(hero, "Pack", role="pack", dropped=True)
        stock(hero, "Flint", inside=stock(hero, "Pouch", inside=pack))
        stock(friend, "Pack")
        before = rows_of(hero)
        give(as_owner, pack, "Corvin")
        theirs = stored(friend).adventurer.gear
        assert (has(hero), theirs.carried_load) == ([], 4)
        assert [(each.item.role, each.load) for each in theirs.outermost] == [(None, 1), (None, 3)]
        as_owner.undo(hero)
        assert (rows_of(hero), has(friend)) == (before, [("Pack", 1)])
        as_owner.press(hero, "Redo")
        assert (has(hero), len(has(friend))) == ([], 4)

    def test_goes_to_the_pile_or_a_companion(self, party, hero, mule, as_owner):
        coins = stock(hero, "Penny", "1/100", 50)
        give(as_owner, coins, "The loot pile", count="20")
        give(as_owner, coins, mule.name)
        assert (has(hero), has(party), has(mule)) == ([], [("Penny", 20)], [("Penny", 30)])

    def test_is_undone_and_redone_on_the_board_if_the_gm_made_it(self, party, hero, friend, as_gm):
        give(as_gm, stock(hero, "Rope", 30), "Corvin")
        seen = stored(friend).version
        as_gm.press(party, "Undo")
        assert (has(hero), has(friend), stored(friend).version) == ([("Rope", 1)], [], seen + 1)
        as_gm.press(party, "Redo")
        assert (has(hero), has(friend)) == ([], [("Rope", 1)])


@pytest.mark.parametrize(
    ("theirs", "joins"),
    [
        ({"name": "RÅTTGIFT"}, True),
        ({"name": "Råttgift", "load": 2}, False),
        ({"name": "Råttgift", "dropped": True}, False),
        ({"name": "Råttgift", "at_home": True}, False),
        ({"name": "Råttgift", "count": MAX_COUNT}, False),
    ],
)
def test_it_joins_what_is_carried_and_has_the_same_name_and_load(
    hero, friend, owner, theirs, joins
):
    stock(friend, **theirs)
    before = rows_of(friend)
    gifts.give(owner, hero.pk, stock(hero, "Råttgift").pk, friend.pk)
    assert len(has(friend)) == (1 if joins else 2)
    undo.undo(owner, hero.pk, None)
    assert rows_of(friend) == before


class TestUndo:
    @pytest.fixture
    def given(self, hero, friend, owner):
        """The receiver's stack, which they wrote down as 10 and which now has 14."""
        gear.save_item(friend.owner, friend.pk, None, ItemDetails(name="Arrow", load=0, count=10))
        gifts.give(owner, hero.pk, stock(hero, "Arrow", 0, 6).pk, friend.pk, 4)
        return friend.items.get()

    def test_moves_the_same_count_back_whatever_was_done_since(self, given, hero, friend, gm):
        stacks.change_count(friend.owner, friend.pk, given.pk, -9)
        gifts.split(friend.owner, friend.pk, given.pk, 3, None)
        gear.delete_item(gm, hero.pk, hero.items.get().pk)
        undo.undo(hero.owner, hero.pk, None)
        assert (has(hero), sum(count for _, count in has(friend))) == ([("Arrow", 4)], 1)
        undo.undo(gm, hero.pk, None)
        assert has(hero) == [("Arrow", 6)]

    def test_is_refused_if_the_receiver_has_too_few(self, given, hero, friend, as_owner):
        stacks.change_count(friend.owner, friend.pk, given.pk, -11)
        refusal = Reason("gift.has_too_few", name="Corvin", item="Arrow")
        assert refusal in Page(as_owner.undo(hero)).notices
        assert (has(hero), has(friend)) == ([("Arrow", 2)], [("Arrow", 3)])

    def test_is_refused_if_the_receiver_has_left(self, given, hero, friend, as_owner):
        membership.leave(friend.owner, friend.pk)
        assert Reason("gift.holder_gone") in Page(as_owner.undo(hero)).notices

    def test_by_the_receiver_takes_their_own_change_and_keeps_the_gift(self, given, friend):
        undo.undo(friend.owner, friend.pk, None)
        assert has(friend) == [("Arrow", 4)]
        Visitor(friend.owner).press(friend, "Redo")
        assert has(friend) == [("Arrow", 14)]

    def test_works_on_an_imported_party(self, given, party, hero, friend, gm):
        gifts.give(gm, friend.pk, given.pk, PILE)
        copy = storing.store(gm, reading.read(export.of_party(Party.objects.get())))
        giver, receiver = copy.characters.order_by("pk")
        assert has(copy) == [("Arrow", 14)]
        undo.undo(gm, receiver.pk, None)
        undo.undo(gm, giver.pk, None)
        assert (has(giver), has(receiver), has(copy)) == ([("Arrow", 6)], [("Arrow", 10)], [])
        assert (has(hero), has(party)) == ([("Arrow", 2)], [("Arrow", 14)])

    def test_on_a_character_imported_alone_touches_no_one_else(self, given, hero, friend, owner):
        copy = storing.store(owner, reading.read(export.of_character(stored(hero))))
        undo.undo(owner, copy.pk, None)
        assert (has(copy), has(friend)) == ([("Arrow", 6)], [("Arrow", 14)])

    @pytest.mark.parametrize(
        "damage",
        [
            {"holder": 9},
            {"item": {"key": "x"}},
            {"item": {"count": -1}},
            {"item": {"load": "1e999"}},
        ],
    )
    def test_a_file_with_a_damaged_gift_is_refused(self, given, damage):
        file = json.loads(export.of_party(Party.objects.get()))
        lot = file["characters"][0]["log"][-1]["exchange"]["put"][0]
        lot |= damage | {"item": lot["item"] | damage.get("item", {})}
        with pytest.raises(Refused) as refusal:
            reading.read(json.dumps(file).encode())
        assert "exchange" in refusal.value.reason.values["place"]


class TestWhoMay:
    def test_a_player_gives_to_no_foe_and_no_hidden_companion(self, hero, orc, mule, gm, as_owner):
        rope = stock(hero, "Rope")
        npcs.set_hidden(gm, mule.pk, hidden=True)
        assert mule.name not in dialog(as_owner, rope)
        for other in (orc.pk, mule.pk, hero.pk, 10**9):
            reply = as_owner.htmx(f"/characters/{hero.pk}/gear/{rope.pk}/move/", to=other)
            assert Reason("gift.no_such_holder") in Page(reply)
        assert has(hero) == [("Rope", 1)]

    def test_a_player_takes_from_no_other_player(self, hero, friend, owner):
        with pytest.raises(Refused):
            gifts.take(owner, hero.pk, stock(friend, "Gem").pk, friend.pk)

    def test_a_hidden_giver_is_not_named(self, hero, orc, gm, as_owner):
        npcs.set_hidden(gm, orc.pk, hidden=True)
        gifts.give(gm, orc.pk, stock(orc, "Cursed ring").pk, hero.pk)
        undo.undo(gm, orc.pk, None)
        for path in ("log/", "log.csv", "export.json"):
            seen = as_owner.get(f"/characters/{hero.pk}/{path}").getvalue().decode()
            assert ("Cursed ring" in seen, "Orc" in seen) == (True, False)


class TestRefusals:
    @pytest.mark.parametrize("count", ["7", "0", "lots"])
    def test_a_bad_count_moves_nothing(self, hero, friend, as_owner, count):
        reply = give(as_owner, stock(hero, "Ration", 1, 6), "Corvin", count=count)
        assert (reply.status_code, Page(reply).value("count"), has(friend)) == (422, count, [])

    def test_an_item_that_has_gone_meanwhile(self, hero, friend, gm, as_owner):
        rope = stock(hero, "Rope")
        old = dialog(as_owner, rope)
        gifts.give(gm, hero.pk, rope.pk, PILE)
        assert Reason("gear.no_longer_here") in Page(as_owner.submit(old, "Give : Corvin"))

    def test_too_many_is_said_once(self, hero, friend, as_owner):
        reply = give(as_owner, stock(hero, "Ration", 1, 6), "Corvin", count="7")
        assert Page(reply).count(Reason("gear.too_few", count=6)) == 1

    def test_what_is_at_home_is_out_of_reach(self, hero, friend, owner, as_owner):
        gem = stock(hero, "Gem", inside=stock(hero, "Chest", at_home=True))
        page = dialog(as_owner, gem)
        assert (Reason("gear.at_home", item="Gem") in page, page.buttons("Give")) == (True, [])
        with pytest.raises(Refused):
            gifts.give(owner, hero.pk, gem.pk, friend.pk)

    def test_a_receiver_with_no_room(self, hero, friend, as_owner):
        for number in range(MAX_ITEMS):
            stock(friend, f"Pebble {number}", 0)
        assert Reason("gear.too_many") in Page(give(as_owner, stock(hero, "Rope"), "Corvin"))
        assert has(hero) == [("Rope", 1)]


class TestRepacking:
    @pytest.fixture
    def alone(self, hero, owner):
        """It needs no party."""
        membership.leave(owner, hero.pk)
        return characters.copy(owner, hero.pk)

    def test_an_item_goes_into_the_pack_in_two_taps(self, alone, as_owner):
        stock(alone, "Sword")
        pack, rope = stock(alone, "Sack", role="pack"), stock(alone, "Rope")
        as_owner.submit(dialog(as_owner, rope), "Move")
        assert alone.items.get(name="Rope").inside == pack
        assert stored(alone).latest.effect.title == Reason("edit.moved", name="Rope")

    def test_a_pack_on_the_ground_is_not_suggested(self, alone, as_owner):
        stock(alone, "Sack", role="pack", dropped=True)
        purse = stock(alone, "Purse", role="pack")
        page = dialog(as_owner, stock(alone, "Rope"))
        assert (page.value("inside"), "Sack (not carried)" in page) == (str(purse.pk), True)

    @pytest.mark.parametrize(("button", "is_packed"), [("Move", True), ("Split off", False)])
    def test_a_part_of_a_stack_becomes_a_stack(self, alone, as_owner, button, is_packed):
        pack, coins = stock(alone, "Sack", role="pack"), stock(alone, "Penny", 0, 120)
        before = rows_of(alone)
        as_owner.submit(dialog(as_owner, coins), button, {"count": "20"})
        assert has(alone)[1:] == [("Penny", 100), ("Penny", 20)]
        assert (alone.items.last().inside == pack) == is_packed
        as_owner.undo(alone)
        assert rows_of(alone) == before

    def test_splitting_off_all_is_refused(self, alone, as_owner):
        reply = as_owner.submit(dialog(as_owner, stock(alone, "Penny", 0, 5)), "Split off")
        assert Reason("gift.split_all") in Page(reply).errors("count")


class TestCounts:
    def form(self, visitor, item):
        return visitor.open(f"/characters/{item.character_id}/gear/{item.pk}/count/")

    @pytest.mark.parametrize(
        ("typed", "left"), [("85", 80), ("+85", 200), ("−12", 103), ("- 12", 103)]
    )
    def test_send_a_difference(self, hero, gm, as_owner, typed, left):
        coins = stock(hero, "Penny", 0, 120)
        old = self.form(as_owner, coins)
        stacks.change_count(gm, hero.pk, coins.pk, -5)
        as_owner.submit(old, "Save", {"count": typed})
        assert has(hero) == [("Penny", left)]

    def test_the_buttons_stay_down_to_none_and_go_no_further(self, hero, as_owner):
        stock(hero, "Torch", 1, 2)
        for _ in range(2):
            as_owner.press(hero, "− Torch")
        refusal = Reason("gear.too_few", item="Torch", count=0)
        assert refusal in Page(as_owner.press(hero, "− Torch")).notices
        as_owner.press(hero, "+ Torch")
        assert has(hero) == [("Torch", 1)]
        assert Reason("edit.more", count=1, name="Torch") in as_owner.open(hero).button("Undo")

    def test_undo_keeps_what_another_phone_has_added(self, hero, gm, as_owner):
        torches = stock(hero, "Torch", 1, 2)
        as_owner.press(hero, "− Torch")
        stacks.change_count(gm, hero.pk, torches.pk, 10)
        as_owner.undo(hero)
        assert has(hero) == [("Torch", 12)]

    def test_a_stack_is_dropped_from_its_dialog(self, hero, owner, as_owner):
        torches = stock(hero, "Torch", 1, 2)
        as_owner.submit(dialog(as_owner, torches), "Drop")
        assert stored(hero).sheet.carried == 0
        play(owner, hero, "pick_up", item=str(torches.pk))
