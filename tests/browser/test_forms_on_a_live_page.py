from playwright.sync_api import expect

from characters.models import Item, Journey
from tests.browser.screens import fill, press
from tests.server import signed_in


def test_updates_keep_a_refused_leg_and_the_version_of_the_effort(device, server, gm, party, hero):
    Journey.objects.create(party=party, legs_json=[{"km": 100}])
    url = f"/parties/{party.pk}/journey/"
    page = device(gm, url, laptop=True)
    fill(page, Distance="far")
    page.get_by_label("Ground").select_option("Path")
    press(page, "Add the leg")
    distance = page.get_by_label("Distance")
    expect(distance).to_have_attribute("aria-invalid", "true")

    march = {"tap": 1, "km": 12, "ground": "road", "vegetation": "none", "relief": "flat"}
    server.request(f"/characters/{hero.pk}/steps/march/", march, signed_in(hero.owner))
    expect(page.get_by_text("This leaves less for today")).to_be_visible()
    expect(distance).to_have_value("far")
    expect(distance).to_have_attribute("aria-invalid", "true")
    expect(page.get_by_label("Ground")).to_have_value("path")

    effort = {"press": "effort", "road_km": 20, "stamp": Journey.objects.get().stamp}
    server.request(url, effort, signed_in(gm))
    expect(page.get_by_role("heading", name="6 days to go")).to_be_visible()
    page.locator("[name=road_km]").fill("30")
    press(page, "Replan the days")
    expect(page.get_by_text("Saved meanwhile: “20”. Yours: “30”.")).to_be_visible()
    expect(page.locator("[name=road_km]")).to_be_in_viewport()


def test_a_dialog_shows_a_conflict_and_then_that_its_item_is_gone(device, owner, hero, as_gm):
    rope = Item.objects.create(character=hero, name="Rope", load=1)
    url = f"/characters/{hero.pk}/gear/{rope.pk}/"
    page = device(owner, hero, laptop=True)
    press(page, "Rope", "Edit…")
    dialog = page.get_by_role("dialog")
    fill(dialog, Count=4)
    as_gm.submit(as_gm.open(url), "Save", {"count": "2"})
    press(dialog, "Save")
    expect(dialog).to_contain_text("Saved meanwhile: “2”. Yours: “4”.")

    as_gm.submit(as_gm.open(url), "Delete")
    press(dialog, "Save")
    expect(dialog).to_contain_text("was deleted while")
    press(dialog, "Add it again")
    expect(dialog).to_contain_text("Rope is added")
    assert hero.items.get().count == 4
