from playwright.sync_api import expect

from characters.models import Party
from tests.browser.screens import control, fill, press, submit
from tests.cast import join, stored, total


def test_over_the_river_and_the_pass_with_an_ambush_on_the_way(device, gm, party, hero, friend):
    others = [join(hero.owner, party, name) for name in ("Ilvane", "Pim")]
    page = device(gm, party, laptop=True)

    def day():
        return Party.objects.get().table.day

    def camp():
        press(page, "Make camp")
        expect(page.get_by_role("heading", name="The route", exact=True)).to_be_visible()

    press(page, "Journey")
    fill(page, Distance=30)
    press(page, "Add the leg", "Add a river")
    expect(page.get_by_role("heading", name="2 days to go")).to_be_visible()
    fill(page, Distance=27)
    page.get_by_label("Ground").select_option("Path")
    page.get_by_label("Landscape").select_option("Mountains")
    press(page, "Add the leg")
    expect(page.get_by_role("heading", name="5 days to go")).to_be_visible()
    expect(page.get_by_role("rowheader")).to_contain_text(
        ["30 km: Road Camp at the river", "A major river", *["9 km: Path, Mountains"] * 3]
    )

    press(page, "Walk day 1", "Camp…")
    corvin = page.get_by_role("group", name="Corvin")
    corvin.get_by_label("In armour").check()
    expect(corvin).to_contain_text("sleeps in armour")
    expect(page.get_by_text("10 h 40 min")).to_be_visible()
    camp()
    first_march = total(friend)
    assert (total(hero), first_march > 0) == (0, True)

    press(page, "Cross the river", "Camp…")
    expect(corvin.get_by_label("In armour")).to_be_checked()
    fill(page, Woken_after=3)
    camp()
    press(page, "The Company", "Fight…")
    submit(page, "Start")
    press(page, "End round", "End fight")
    submit(page, "End the fight")
    press(page, "Sleep the rest")
    expect(page.get_by_role("heading", name="Day 3 ·")).to_be_visible()
    assert [total(each) for each in (hero, friend, *others)] == [0, first_march, 0, 0]

    press(page, "Journey", "Walk day 3", "Camp…")
    marched = total(hero)
    camp()
    assert (day(), total(hero)) == (4, 0)
    press(page, "Undo Night 3")
    expect(control(page, "Undo Day 3")).to_be_visible()
    assert (day(), total(hero), stored(hero).adventurer.state.day.road_km) == (3, marched, 40)

    for number in (4, 5):
        press(page, "Camp…")
        camp()
        press(page, f"Walk day {number}")
    expect(page.get_by_text("The party has arrived.")).to_be_visible()
    assert total(friend) >= first_march + 6
