from fractions import Fraction

import pytest

from rules.gear import Gear, Item
from rules.reasons import Refused
from tests.rules.playing import columns, do

GEAR = [
    {"name": "Pack", "load": 1, "count": 2},
    {"name": "Pouch", "load": "1/2", "inside": "Pack"},
    {"name": "Coin", "load": "0,01", "count": 50, "inside": "Pouch"},
    {"name": "Axe", "load": 2},
]


def test_a_containers_count_does_not_multiply_its_contents():
    assert columns(gear=GEAR).gear.carried_load == 5


def test_a_dropped_container_takes_all_that_is_in_it():
    assert columns(do("drop", item="Pack"), gear=GEAR).gear.carried_load == 2


def test_picking_up_sets_only_the_named_items_flag():
    steps = do("drop", item="Pouch"), do("drop", item="Pack")
    assert columns(*steps, do("pick_up", item="Pack"), gear=GEAR).gear.carried_load == 4
    assert columns(*steps, do("pick_up", item="Pouch"), gear=GEAR).gear.carried_load == 2


def boxes(depth):
    return [
        Item(f"{n}", "Box", Fraction(1), inside=f"{n - 1}" if n else None) for n in range(depth)
    ]


def test_an_item_may_lie_in_twenty_containers_and_no_more():
    assert Gear(boxes(21)).carried_load == 21
    with pytest.raises(Refused, match="too_deep"):
        Gear(boxes(22))


def test_five_hundred_items_fit_and_no_more():
    items = [Item(f"{n}", "Nail", Fraction(1)) for n in range(501)]
    assert Gear(items[:500]).carried_load == 500
    with pytest.raises(Refused, match="too_many"):
        Gear(items)


def camping_gear(*dropped):
    rows = [
        ("anvil", 50, None),
        ("purse", 1, None),
        ("coins", 2, "purse"),
        ("pack", 1, None),
        ("pot", 3, "pack"),
        ("spoon", 1, "pot"),
    ]
    return Gear(Item(n, n, Fraction(load), 1, inside, n in dropped) for n, load, inside in rows)


@pytest.mark.parametrize(
    ("dropped", "outermost"),
    [((), []), (("pack", "spoon"), ["pack"]), (("anvil", "pot"), ["anvil", "pot"])],
)
def test_dropped_lists_only_what_is_not_inside_another_dropped_item(dropped, outermost):
    assert [packed.item.name for packed in camping_gear(*dropped).dropped] == outermost


def test_the_pack_is_the_heaviest_outermost_container_whether_dropped_or_not():
    assert camping_gear().pack.item.name == camping_gear("pack").pack.item.name == "pack"
    assert Gear.totalling(Fraction(9)).pack is None
