from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import loot
from rules.gear import MAX_ITEMS, Gear, Item
from rules.holdings import PILE
from rules.reasons import Refused


def item(name, count=1, inside=None, **flags):
    return Item(name, name, Fraction(1), count, inside, **flags)


def counts(*gears):
    found = Counter()
    for each in (each for gear in gears for each in gear.items.values()):
        found[each.name] += each.count
    return found


def test_a_stack_is_divided_evenly_and_the_remainder_stays():
    shares = loot.shares(Gear([item("Coin", 11), item("Gem", 2)]), EVERYTHING, [1, 2, 3])
    assert [counts(shares[pk]) for pk in (1, 2, 3)] == [{"Coin": 3}] * 3
    assert counts(shares[PILE]) == {"Coin": 2, "Gem": 2}


EVERYTHING = {"Coin": loot.EVENLY, "Gem": loot.EVENLY}


def test_a_container_goes_with_what_is_left_in_it():
    pile = Gear([item("Chest"), item("Coin", 5, "Chest"), item("Ring", 1, "Chest")])
    shares = loot.shares(pile, {"Chest": 1, "Coin": loot.EVENLY, "Ring": 2}, [1, 2])
    theirs = [(each.name, each.count, each.inside) for each in shares[1].items.values()]
    assert sorted(theirs) == [("Chest", 1, None), ("Coin", 1, "Chest"), ("Coin", 2, None)]
    assert (counts(shares[2]), counts(shares[PILE])) == ({"Coin": 2, "Ring": 1}, {})


@given(st.data())
def test_no_plan_makes_or_loses_anything(data):
    items = []
    for name in "abcdef":
        inside = data.draw(st.sampled_from([None, *(each.key for each in items)]))
        items.append(item(name, data.draw(st.integers(0, 9)), inside))
    choices = st.sampled_from([loot.EVENLY, 1, 2, 3])
    plan = data.draw(st.dictionaries(st.sampled_from("abcdef"), choices))
    shares = loot.shares(Gear(items), plan, data.draw(st.sets(st.integers(1, 3))))
    assert counts(*shares.values()) == counts(Gear(items))


def test_looting_finds_what_was_dropped_but_not_what_is_at_home():
    gear = [item("Club", dropped=True), item("Bed", at_home=True), item("Gold", 9, "Bed")]
    after = loot.looted({PILE: Gear([item("Club")]), 1: Gear(gear)}, [1])
    assert (counts(after[PILE]), counts(after[1])) == ({"Club": 2}, {"Bed": 1, "Gold": 9})
    assert after[PILE].carried_load == 2


def test_a_full_pile_says_so():
    full = Gear(item(str(number)) for number in range(MAX_ITEMS))
    with pytest.raises(Refused) as refusal:
        loot.pile_with(full, Gear([item("Straw")]))
    assert refusal.value.reason.code == "loot.pile_full"
