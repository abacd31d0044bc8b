import re

import pytest
from bs4 import BeautifulSoup

from characters.models import Journey, Party
from tests.cast import join, play, stored, text, total

ROAD = {"kind": "march", "march-ground": "road", "march-vegetation": "none", "march-relief": "flat"}


def going(*characters, watch=False):
    ticks = {f"goes_{each.pk}": "on" for each in characters}
    return ticks | {f"sleeper_{each.pk}-watch": "on" for each in characters if watch}


def table(party):
    return Party.objects.get(pk=party.pk).table


class TestMarch:
    @pytest.fixture
    def url(self, party):
        return f"/parties/{party.pk}/march/"

    def test_is_foreseen_and_nothing_is_saved(self, url, hero, as_gm):
        leg = ROAD | {"march-km": "21", "march-ground": "path", "march-relief": "hills"}
        preview = text(as_gm.htmx(url, **leg, **going(hero), preview=1))
        assert "Path 75% × Hills 70% = 52½%" in preview
        assert "40 road km, in 5 h" in preview
        assert "leaves 21 km today" in preview
        assert "fatigue 2 to 20, penalty 0 to −1. Needs 2d10." in preview
        assert not hero.entries.exists()

    def test_takes_those_ticked_each_with_their_own_dice(self, url, hero, friend, orc, as_gm):
        as_gm.post(url, ROAD | {"march-km": "20", f"dice_{hero.pk}": "7"} | going(hero, friend))
        assert (total(hero), total(orc), stored(friend).latest.effect.typed) == (7, 0, False)

    def test_is_refused_whole_for_one_who_cannot_go_on(self, url, hero, friend, gm, as_gm):
        play(gm, friend, "march", km=70)
        reply = as_gm.post(url, ROAD | {"march-km": "20"} | going(hero, friend))
        assert re.search(r'km_error">.*?because of Corvin.*?10 km are still possible', reply.text)
        assert not hero.entries.exists()

    def test_bad_dice_are_named_beside_their_character(self, url, hero, as_gm):
        reply = as_gm.post(url, ROAD | {"march-km": "40", f"dice_{hero.pk}": "7"} | going(hero))
        assert re.search(rf'dice_{hero.pk}_error">.*?Too few dice', reply.text)

    @pytest.mark.parametrize("hours", ["2,5", "2:30", "2 h 30 min", "2½ h"])
    def test_can_be_toil(self, url, hero, as_gm, hours):
        as_gm.post(url, {"kind": "toil", "toil-hours": hours} | going(hero))
        assert stored(hero).adventurer.state.day.road_km == 20


class TestCamp:
    @pytest.fixture
    def url(self, party):
        return f"/parties/{party.pk}/camp/"

    @pytest.fixture
    def four(self, hero, friend, party, owner, gm):
        four = [hero, friend, join(owner, party, "Third"), join(owner, party, "Fourth")]
        for each in four:
            play(gm, each, "adjust", long=10)
        return four

    def test_suggests_a_length_and_says_who_will_not_recover(self, url, four, as_gm):
        assert "10 h 40 min gives everyone 8 h" in as_gm.reads(url)
        armour = {f"sleeper_{four[1].pk}-in_armour": "on"}
        preview = text(
            as_gm.htmx(url, kind="camp", **going(*four, watch=True), **armour, preview=1)
        )
        assert (preview.count("A good night of 8 h"), preview.count("sleeps in armour")) == (3, 1)

    def test_remembers_its_settings_even_past_an_undo(self, url, party, four, as_gm):
        settings = {"kind": "camp", "camp-hours": "8", f"sleeper_{four[1].pk}-hungry": "on"}
        as_gm.post(url, settings | going(*four, watch=True))
        assert ([total(each) for each in four], table(party).day) == ([12] * 4, 2)
        as_gm.press(party, "undo")
        assert table(party).day == 1
        assert "6 of 8 h slept, goes hungry" in as_gm.reads(url)

    def test_an_interrupted_night_moves_the_day_once(self, url, party, four, owner, as_gm):
        as_gm.post(url, {"kind": "camp", "camp-woken_after": "3"} | going(*four, watch=True))
        assert (table(party).day, total(four[0])) == (1, 10)
        play(owner, four[3], "sleep", hours=5)
        as_gm.start_fight(party, *four)
        assert "End the fight first" in text(as_gm.htmx(f"{url}rest/"))
        as_gm.htmx(f"/parties/{party.pk}/fight/end/")
        as_gm.press(party, "sleep-the-rest")
        assert ([total(each) for each in four], table(party).day) == ([0] * 4, 2)
        assert as_gm.htmx(f"{url}rest/").status_code == 422

    def test_leaves_out_someone_who_has_just_slept(self, url, hero, owner, as_gm):
        play(owner, hero, "sleep")
        page = as_gm.get(url)
        assert "Has just slept" in page.text
        box = BeautifulSoup(page.text, "html.parser").select_one(".member [type=checkbox]")
        assert not box.has_attr("checked")

    def test_settings_can_be_tried_on_the_forecast_without_camping(self, url, party, hero, as_gm):
        Journey.objects.create(party=party, legs_json=[{"km": 30}])
        cold = {"kind": "camp", "camp-extreme_temperature": "on", "remember": 1} | going(hero)
        page = text(as_gm.post(f"{url}?on=journey", cold, follow=True))
        assert "Borghild: Not a good night: extreme heat or cold" in page
        assert not hero.entries.exists()

    def test_cannot_be_woken_after_its_end(self, url, hero, as_gm):
        night = {"kind": "camp", "camp-hours": "8", "camp-woken_after": "9"}
        assert "The camp lasts 8 h" in text(as_gm.post(url, night | going(hero)))

    @pytest.mark.parametrize("system", ["runequest"])
    def test_offers_the_systems_other_rests(self, url, party, four, as_gm):
        as_gm.post(url, {"kind": "meal", f"dice_{four[0].pk}": "4"} | going(four[0]))
        assert (total(four[0]), table(party).day) == (6, 1)
