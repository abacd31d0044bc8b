"""Being woken without packs, and the offers to pick them up and to leave the loot."""

import pytest

from characters.models import Item, Party
from characters.services import journeys
from characters.services.batches import Scene
from characters.services.verifying import faults
from characters.transfer import export
from rules.steps import March
from rules.systems import SYSTEMS
from tests.cast import play, stored
from tests.characters.packing import equip, holds, load
from tests.characters.test_export_corrections import imported

pytestmark = pytest.mark.parametrize("system", SYSTEMS)
WOKEN = {"camp-hours": 12, "camp-woken_after": 1}


@pytest.fixture(autouse=True)
def kits(road):
    return [equip(each) for each in road.three]


def loads(road):
    return [load(each) for each in road.three]


def test_the_woken_have_packs_off_and_armour_only_on_watch_or_if_they_sleep_in_it(road):
    fields = WOKEN | {f"sleeper_{road.three[2].pk}-in_armour": "on"}
    assert "Without Backpack, Mail, Helm." in road.preview("camp/", fields)
    road.camp(fields)
    assert loads(road) == [14, 4, 14]
    assert "Backpack, Mail, Helm left on the ground" in road.open().row("Corvin")
    road.gm.start_fight(road.party, *road.three)
    assert "Pack off · Armour off" in road.open().row("Corvin")
    road.undo()
    road.undo()
    assert loads(road) == [24, 24, 24]


def test_woken_again_the_new_watch_has_armour_on_and_the_old_one_has_not(road, kits):
    play(road.party.gm, road.three[1], "drop", item=str(kits[1]["Helm"].pk))
    road.camp(WOKEN)
    road.camp({"camp-woken_after": 4}, path="camp/?kind=camp")
    assert loads(road) == [4, 12, 4]
    road.party = imported(road.party.gm, export.of_party(Party.objects.get(pk=road.party.pk)))
    road.three = road.party.characters.order_by("pk")
    road.undo()
    assert loads(road) == [14, 4, 4]
    assert list(faults()) == []


def send(road, path, button, fields, ticked):
    form = road.open(path)
    if form.select("[name=pick_up]"):
        assert form.select("[name=pick_up][checked]")
    sent = form.submission(button)
    data = {name: value for name, value in sent.fields.items() if ticked or name != "pick_up"}
    assert road.gm.post(sent.url, data | fields).status_code == 302


@pytest.mark.parametrize("ticked", [True, False])
@pytest.mark.parametrize(
    ("scene", "path", "button", "fields"),
    [
        ("fight", "fight/end/", "End the fight", {}),
        ("woken", "", "Sleep the rest", {}),
        ("woken", "journey/", "Sleep the rest", {}),
        ("woken", "camp/", "Go on", {}),
        ("woken", "camp/?kind=break_camp", "Go on", {}),
        ("woken", "march/", "Set off", {"march-km": 5}),
        ("day", "camp/", "Make camp", {}),
        ("day", "camp/?kind=rest_days", "Make camp", {"rest_days-days": 2}),
        ("day", "march/", "Set off", {"march-km": 5}),
        ("day", "journey/", "Walk day", {}),
    ],
)
def test_moving_on_offers_to_pick_up_all_but_what_was_dropped_by_name(
    road, kits, scene, path, button, fields, ticked
):
    hero = road.three[0]
    road.plan(March(km=30))
    play(hero.owner, hero, "drop", item=str(kits[0]["Axe"].pk))
    if scene == "woken":
        road.camp(WOKEN)
    else:
        road.gm.post(road.url + "packs/", {"do": "drop"})
    if scene == "fight":
        road.gm.start_fight(road.party, hero)
    before = loads(road)
    send(road, path, button, fields, ticked)
    assert loads(road) == ([20, 24, 24] if ticked else before)
    road.undo()
    assert loads(road) == before


def test_typed_dice_go_to_the_march_that_follows_the_picking_up(road):
    road.gm.post(road.url + "packs/", {"do": "drop"})
    road.march(20, {f"dice_{road.three[0].pk}": "7"})
    assert (road.longs()[0], loads(road)) == (7, [24] * 3)


def test_whoever_stays_behind_picks_nothing_up(road):
    road.gm.post(road.url + "packs/", {"do": "drop"})
    road.march(5, without=[f"goes_{road.three[1].pk}"])
    assert loads(road) == [24, 14, 24]


def test_the_road_scene_picks_up_what_was_taken_off_and_then_the_rest(road, kits):
    friend = road.three[1]
    play(friend.owner, friend, "drop", item=str(kits[1]["Axe"].pk))
    road.camp(WOKEN)
    road.gm.press(road.party, "Pick up", row="Corvin")
    assert holds(friend) == {"Axe": "dropped"}
    road.gm.press(road.party, "Pick up", row="Corvin")
    assert holds(friend) == {}


def test_the_forecast_is_for_a_party_that_picks_its_packs_up(road):
    def forecast():
        party = Party.objects.get(pk=road.party.pk)
        return [day.penalties for day in journeys.foresee(Scene.of(party), journeys.plan_of(party))]

    road.plan(March(km=10))
    laden = forecast()
    road.gm.post(road.url + "packs/", {"do": "drop"})
    assert forecast() == laden
    road.walk()
    assert [each.least for each in laden[0]] == [stored(each).sheet.penalty for each in road.three]


@pytest.mark.parametrize("planned", [True, False])
def test_setting_off_asks_whether_to_leave_the_pile(road, planned):
    def set_off(**fields):
        return road.walk({"km": 1, **fields}) if planned else road.march(1, fields)

    road.plan(March(km=10))
    assert "loot pile" not in road.open("march/")
    chest = Item.objects.create(party_pile=road.party, name="Chest", load=9)
    Item.objects.create(party_pile=road.party, name="Penny", load=0, count=350, inside=chest)
    assert "It holds Chest." in road.open("journey/" if planned else "march/")
    set_off()
    assert road.party.pile_items.count() == 2
    set_off(leave_pile="on")
    assert road.party.pile_items.count() == 0
    assert "The loot pile is left behind." in road.open()
    road.undo()
    assert road.party.pile_items.get(inside=chest).count == 350
