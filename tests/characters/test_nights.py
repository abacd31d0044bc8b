"""The party's night: its watches, being woken, and what the next camp remembers."""

import pytest

from characters.models import Party
from characters.transfer import export, reading, storing
from rules.reasons import Reason
from tests.cast import play
from tests.characters.camping import Road, hours_slept, nights, state
from tests.pages import Page

BOTH = pytest.mark.parametrize("system", ["columns", "runequest"])
NINE = {"camp-hours": 9}


def woken(after):
    return {"kind": "camp", "camp-woken_after": after}


def slept(road):
    return [hours_slept(each) for each in road.three]


def on_watch(road):
    board = road.open()
    return [each.name for each in road.three if "On watch" in board.row(each.name)]


class TestABrokenNight:
    def test_woken_twice_gives_what_the_unbroken_night_gives(self, road):
        road.tire(18)
        road.camp(NINE | woken(3))
        road.camp(woken(2))
        assert (slept(road), road.table.day) == ([2, 3, 5], 1)
        road.gm.press(road.party, "Sleep the rest")
        assert (slept(road), road.longs(), road.table.day) == ([6] * 3, [20] * 3, 2)

    @BOTH
    def test_goes_on_when_a_program_posts_the_same_camp_again(self, road):
        same = road.open("camp/").submission("Make camp").fields | NINE
        same = {
            name: value for name, value in same.items() if name not in ("key", "nights", "shown")
        }
        for fields in (woken(3), woken(4), {}):
            assert road.gm.post(f"{road.url}camp/", same | fields).status_code == 302
        assert (slept(road), road.table.day) == ([6] * 3, 2)

    @BOTH
    def test_its_form_names_it_and_offers_three_things(self, road):
        road.camp()
        road.camp(NINE | woken(4))
        form = road.open("camp/")
        assert "Night 2 is under way: 4 h has passed, and 5 h is left. Corvin was on watch" in form
        kinds = [each["value"] for each in form.select("[name=kind]")]
        assert kinds[:3] == ["sleep_on", "camp", "break_camp"]

    def test_cannot_be_woken_after_what_is_left(self, road):
        road.camp(NINE | woken(4))
        refusal = Reason("camp.woken_late_again", length=Reason("time.hours", hours=5))
        assert refusal in Page(road.camp(woken(5))).errors("camp-woken_after")

    def test_breaking_camp_ends_it_with_the_hours_so_far(self, road):
        road.camp(NINE | woken(4))
        road.gm.submit(road.gm.follow(road.open(), "Break camp"), "Go on")
        assert (slept(road), road.longs(), road.table.day) == ([1, 3, 4], [7, 5, 4], 2)

    @BOTH
    def test_setting_off_ends_it_and_one_undo_brings_it_back(self, road):
        road.march(70)
        road.camp(NINE | woken(2))
        road.gm.start_fight(road.party, *road.three)
        road.gm.post(f"{road.url}fight/end/")
        assert Reason("warning.ends_night", day=1) in road.open("march/")
        assert road.preview("march/", {"march-km": 15}).count(Reason("night.poor")) == 3
        road.march(15)
        assert (road.km(), road.table.day, road.table.is_night_broken) == ([15] * 3, 2, False)
        assert [[night.code for night in nights(each)] for each in road.three] == [
            ["night.poor"]
        ] * 3
        assert road.gm.htmx(f"{road.url}camp/rest/").status_code == 422
        today = road.open().select("#party-log details")[0]
        assert ("Day 2" in today, Reason("step.march", km=15) in today) == (True, True)
        road.undo()
        assert (road.km(), road.table.day, road.table.is_night_broken) == ([70] * 3, 1, True)

    def test_a_march_that_was_opened_before_does_not_end_it_unasked(self, road):
        old = road.open("march/")
        road.camp(woken(2))
        form = Page(road.gm.submit(old, "Set off", {"march-km": 5}))
        assert (Reason("warning.unseen") in form, road.table.day) == (True, 1)
        road.gm.submit(form, "Set off anyway")
        assert road.km() == [5] * 3

    def test_no_one_sleeps_the_hours_that_they_were_away(self, road):
        pim = road.three[2]
        road.camp(NINE | woken(1))
        road.mark(pim, absent=True)
        road.camp(woken(4))
        road.mark(pim, absent=False)
        road.camp()
        assert slept(road) == [6, 6, 2]

    def test_someone_who_arrives_sleeps_what_is_left_with_no_watch(self, road, hero):
        road.mark(hero, absent=True)
        road.camp({"camp-hours": 10} | woken(4))
        road.mark(hero, absent=False)
        road.camp({f"goes_{hero.pk}": "on"})
        assert slept(road) == [6, 5, 5]

    def test_hours_on_ones_own_sheet_meanwhile_are_not_slept_twice(self, road, hero, owner):
        road.camp(NINE | woken(3))
        play(owner, hero, "sleep", hours=2, interrupted=True)
        road.camp()
        assert slept(road) == [6] * 3

    def test_cold_lasts_and_armour_can_be_kept_on(self, road, hero):
        road.camp({"camp-extreme_temperature": "on"} | woken(3))
        road.camp({f"sleeper_{hero.pk}-in_armour": "on"})
        [night] = nights(hero)
        assert night.values["faults"] == (
            Reason("night.in_armour"),
            Reason("night.extreme_temperature"),
        )
        assert f"sleeper_{hero.pk}-in_armour" not in road.open("camp/").values

    @pytest.mark.parametrize("system", ["runequest"])
    def test_sleeping_the_rest_takes_typed_dice(self, road, hero):
        road.tire(9)
        road.camp({"camp-hours": 3} | woken(1))
        assert road.gm.htmx(f"{road.url}camp/rest/", **{f"dice_{hero.pk}": "x"}).status_code == 422
        road.gm.htmx(f"{road.url}camp/rest/", **{f"dice_{hero.pk}": "1 1 1 1 1 1"})
        assert (state(hero).long, road.table.day) == (3, 2)

    @BOTH
    def test_goes_on_after_export_and_import(self, road, gm):
        road.march(5, {"march-to": "Ravenhold 2.5"})
        road.camp(NINE | woken(4) | {f"sleeper_{road.three[0].pk}-in_armour": "on"})
        party = storing.store(gm, reading.read(export.of_party(Party.objects.get())))
        copy = Road(party, road.gm, list(party.characters.order_by("pk")))
        assert (on_watch(copy), copy.table.location) == (["Corvin"], "Ravenhold 2.5")
        copy.camp(woken(3))
        assert (on_watch(copy), slept(copy)) == (["Pim"], [4, 4, 6])
        copy.undo()
        copy.undo()
        assert f"sleeper_{copy.three[0].pk}-in_armour" not in copy.open("camp/").values


class TestWatches:
    def test_typed_hours_never_pass_what_the_watch_leaves(self, road, hero):
        road.camp(NINE | {f"sleeper_{hero.pk}-hours": 12})
        assert slept(road) == [6] * 3

    @pytest.mark.parametrize(("after", "name"), [(1, "Borghild"), (3, "Borghild"), ("6:01", "Pim")])
    def test_the_preview_the_board_and_the_log_say_who_was_on_watch(self, road, after, name):
        said = Reason("camp.on_watch", name=name)
        assert said in road.preview("camp/", NINE | woken(after))
        road.camp(NINE | woken(after))
        road.gm.start_fight(road.party, *road.three)
        assert (on_watch(road), said in road.open("log/")) == ([name], True)

    def test_no_one_is_on_the_watch_of_someone_who_has_gone_down(self, road, friend):
        road.camp(NINE | woken(1))
        road.gm.start_fight(road.party, *road.three)
        road.gm.post(f"{road.url}fight/down/{friend.pk}/", {"down": "true"})
        road.gm.post(f"{road.url}fight/end/")
        road.camp(woken(3))
        assert (on_watch(road), Reason("camp.none_on_watch") in road.open("log/")) == ([], True)

    @pytest.mark.parametrize(
        ("moved", "turn", "order"),
        [(2, 1, "Pim, Borghild, Corvin"), (0, 2, "Corvin, Borghild, Pim")],
    )
    def test_their_order_can_be_changed_and_is_remembered(self, road, moved, turn, order):
        change = NINE | {f"sleeper_{road.three[moved].pk}-turn": turn}
        assert Reason("camp.watches", names=order) in road.preview("camp/", change)
        road.camp(change | woken(1))
        assert on_watch(road) == order.split(", ")[:1]
        road.camp()
        assert Reason("camp.watches", names=order) in road.open("camp/")


@BOTH
class TestCompanions:
    def test_march_and_sleep_with_no_ticking_and_only_a_follower_watches(self, road):
        mule, guide = road.add_npc("Mule", "beast"), road.add_npc("Guide", "follower")
        road.march(12)
        assert [state(each).day.road_km for each in (mule, guide)] == [12, 12]
        road.camp({"camp-hours": 8, f"sleeper_{mule.pk}-watch": "on"})
        assert [hours_slept(each) for each in (*road.three, guide, mule)] == [6, 6, 6, 6, 8]


@BOTH
class TestWhatIsRemembered:
    def settings(self, road):
        ticks = ("camp-", "sleeper_")
        values = road.open("camp/").values
        return {name: values[name] for name in values if name.startswith(ticks)}

    def test_standing_settings_are_and_one_nights_are_not(self, road, hero):
        standing = {"camp-hours": ["10"], f"sleeper_{hero.pk}-in_armour": ["on"]}
        once = {"camp-extreme_temperature": "on", f"sleeper_{hero.pk}-hungry": "on"}
        at_first = self.settings(road)
        road.camp(standing | once | {f"sleeper_{hero.pk}-hours": 2})
        assert self.settings(road) == at_first | standing

    def test_those_of_a_night_that_was_undone_are_not_until_it_is_redone(self, road, hero):
        road.camp({"camp-hours": 11})
        before = self.settings(road)
        road.camp({"camp-hours": 10, f"sleeper_{hero.pk}-in_armour": "on"})
        after = self.settings(road)
        road.undo()
        assert self.settings(road) == before != after
        road.gm.press(road.party, "Redo")
        assert self.settings(road) == after


@pytest.mark.parametrize(
    ("path", "field", "typed"),
    [("march/", "march-km", text) for text in ("0", "−3", "abc")]
    + [("camp/", "camp-hours", "168")],
)
def test_a_preview_says_what_is_wrong(road, path, field, typed):
    summary = road.preview(path, {field: typed}).one("#summary")
    assert ("Fill this in" in summary, bool(summary.select(".red"))) == (False, True)
