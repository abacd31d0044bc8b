from fractions import Fraction

import pytest

from characters.models import Journey, Party
from rules.reasons import Reason
from tests.cast import join, play, stored, total
from tests.pages import Page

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
        preview = Page(as_gm.htmx(url, **leg, **going(hero), preview=1))
        factors = (
            Reason("travel.factor", terrain=Reason("ground.path"), percent=75),
            Reason("travel.factor", terrain=Reason("relief.hills"), percent=70),
        )
        assert Reason("travel.pace", factors=factors, percent=Fraction(105, 2)) in preview
        assert Reason("travel.leg", km=21, road_km=40, hours=5) in preview
        assert Reason("travel.km_left", km=21) in preview
        fatigue = Reason("preview.span", first=2, last=20)
        penalty = Reason("preview.span", first=0, last=-1)
        assert Reason("preview.result", total=fatigue, penalty=penalty) in preview
        assert Reason("dice.needed", count=2, sides=10) in preview
        assert not hero.entries.exists()

    def test_takes_those_ticked_each_with_their_own_dice(self, url, hero, friend, orc, as_gm):
        as_gm.post(url, ROAD | {"march-km": "20", f"dice_{hero.pk}": "7"} | going(hero, friend))
        assert (total(hero), total(orc), stored(friend).latest.effect.typed) == (7, 0, False)

    def test_is_refused_whole_for_one_who_cannot_go_on(self, url, hero, friend, gm, as_gm):
        play(gm, friend, "march", km=70)
        reply = as_gm.post(url, ROAD | {"march-km": "20"} | going(hero, friend))
        refusal = Reason("batch.refused", name="Corvin", why=Reason("travel.too_far", km=10))
        assert refusal in Page(reply).errors("march-km")
        assert not hero.entries.exists()

    def test_bad_dice_are_named_beside_their_character(self, url, hero, as_gm):
        reply = as_gm.post(url, ROAD | {"march-km": "40", f"dice_{hero.pk}": "7"} | going(hero))
        assert Reason("dice.too_few") in Page(reply).errors(f"dice_{hero.pk}")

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
        length = Reason("time.hours_minutes", hours=10, minutes=40)
        assert Reason("camp.restful", count=4, length=length, needed=8) in as_gm.open(url)
        armour = {f"sleeper_{four[1].pk}-in_armour": "on"}
        preview = Page(
            as_gm.htmx(url, kind="camp", **going(*four, watch=True), **armour, preview=1)
        )
        assert preview.count(Reason("night.good", hours=8)) == 3
        assert preview.count(Reason("night.in_armour")) == 1

    def test_an_interrupted_night_moves_the_day_once(self, url, party, four, owner, as_gm):
        as_gm.post(url, {"kind": "camp", "camp-woken_after": "3"} | going(*four, watch=True))
        assert (table(party).day, total(four[0])) == (1, 10)
        play(owner, four[3], "sleep", hours=5)
        as_gm.start_fight(party, *four)
        assert Reason("camp.fighting") in Page(as_gm.htmx(f"{url}rest/")).notices
        as_gm.htmx(f"/parties/{party.pk}/fight/end/")
        as_gm.press(party, "Sleep the rest")
        assert ([total(each) for each in four], table(party).day) == ([0] * 4, 2)
        assert as_gm.htmx(f"{url}rest/").status_code == 422

    def test_leaves_out_someone_who_has_just_slept(self, url, hero, owner, as_gm):
        assert f"goes_{hero.pk}" in as_gm.open(url).values
        play(owner, hero, "sleep")
        row = as_gm.open(url).row("Borghild")
        assert "just slept" in row
        assert row.field(f"goes_{hero.pk}")["name"] not in row.values

    def test_settings_can_be_tried_on_the_forecast_without_camping(self, url, party, hero, as_gm):
        Journey.objects.create(party=party, legs_json=[{"km": 30}])
        cold = {"kind": "camp", "camp-extreme_temperature": "on", "remember": 1} | going(hero)
        page = Page(as_gm.post(f"{url}?on=journey", cold, follow=True))
        poor = Reason("night.poor", faults=(Reason("night.extreme_temperature"),))
        assert any("Borghild" in each and poor in each for each in page.select("p"))
        assert not hero.entries.exists()

    def test_cannot_be_woken_after_its_end(self, url, hero, as_gm):
        night = {"kind": "camp", "camp-hours": "8", "camp-woken_after": "9"}
        refusal = Reason("camp.woken_late", length=Reason("time.hours", hours=8))
        assert refusal in Page(as_gm.post(url, night | going(hero)))

    @pytest.mark.parametrize("system", ["runequest"])
    def test_offers_the_systems_other_rests(self, url, party, four, as_gm):
        as_gm.post(url, {"kind": "meal", f"dice_{four[0].pk}": "4"} | going(four[0]))
        assert (total(four[0]), table(party).day) == (6, 1)
