"""The GM's forms for fights, marches and camps, sent after the party has moved on."""

import pytest

from characters.models import Party
from rules.reasons import Reason
from tests.cast import join, stored
from tests.pages import Page

pytestmark = pytest.mark.parametrize("system", ["columns", "runequest"])


def table():
    return Party.objects.get().table


def ticked(page):
    return {int(pk) for pk in page.values.get("characters", [])}


@pytest.fixture
def url(party):
    return f"/parties/{party.pk}/"


class TestFights:
    @pytest.fixture(autouse=True)
    def fight(self, party, hero, friend, orc, as_gm):
        as_gm.start_fight(party, hero, friend)

    def test_changes_to_the_fighters_are_both_kept(self, url, party, hero, friend, orc, as_gm):
        old = as_gm.open(f"{url}fight/")
        as_gm.start_fight(party, hero, friend, orc)
        as_gm.submit(old, "Save", {"characters": [hero.pk]})
        assert set(table().fight.fighters) == {hero.pk, orc.pk}

    def test_fighters_does_not_start_a_fight_unasked(self, url, hero, as_gm):
        old = as_gm.open(f"{url}fight/")
        as_gm.post(f"{url}fight/end/")
        form = Page(as_gm.submit(old, "Save", {"characters": [hero.pk]}, htmx=True))
        assert (Reason("fight.over") in form, table().fight) == (True, None)
        as_gm.submit(form, "Start", htmx=True)
        assert table().fight.fighters == (hero.pk,)

    def test_start_does_not_change_a_fight_unasked(self, url, party, hero, orc, as_gm):
        as_gm.post(f"{url}fight/end/")
        old = as_gm.open(f"{url}fight/")
        as_gm.start_fight(party, orc)
        form = Page(as_gm.submit(old, "Start", {"characters": [hero.pk]}))
        assert Reason("fight.begun", names="Orc") in form
        assert (table().fight.fighters, ticked(form)) == ((orc.pk,), {hero.pk})
        as_gm.submit(form, "Save")
        assert table().fight.fighters == (hero.pk,)

    @pytest.mark.parametrize(
        ("path", "button"), [("", "Save"), ("end/", "End the fight"), ("round/", "End several")]
    )
    def test_a_form_acts_on_another_fight_only_if_sent_again(
        self, url, party, orc, as_gm, path, button
    ):
        old = as_gm.open(f"{url}fight/{path}")
        as_gm.post(f"{url}fight/end/")
        as_gm.start_fight(party, orc)
        before = table()
        form = Page(as_gm.submit(old, button))
        assert ("fight has started" in form, table()) == (True, before)
        as_gm.submit(form, button)
        assert table() != before

    def test_a_fight_is_the_same_after_its_end_is_undone(self, url, party, as_gm):
        old = as_gm.open(f"{url}fight/end/")
        as_gm.post(f"{url}fight/end/")
        as_gm.press(party, "Undo")
        as_gm.press(party, "End round")
        as_gm.submit(old, "End the fight")
        assert table().fight is None

    def test_rounds_is_refused_only_once(self, url, party, as_gm):
        old = as_gm.open(f"{url}fight/round/")
        as_gm.press(party, "End round")
        form = Page(as_gm.submit(old, "End several", {"count": "3"}, htmx=True))
        assert Reason("fight.other_round", round=2) in form
        as_gm.submit(form, "End several", htmx=True)
        assert table().fight.round == 5


class TestOutings:
    def km(self, character):
        return stored(character).adventurer.state.day.road_km

    @pytest.mark.parametrize("first", [{}, {"camp-woken_after": "3"}])
    def test_camp_makes_a_second_night_only_if_sent_again(self, url, hero, as_gm, first):
        old = as_gm.open(f"{url}camp/")
        as_gm.submit(as_gm.open(f"{url}camp/"), "Make camp", first)
        before = table()
        previewed = Page(as_gm.submit(old, "Preview", {"camp-hours": "9"}))
        button = "Go on" if first else "Make camp"
        form = Page(as_gm.submit(previewed, button))
        assert (Reason("camp.already") in form, table()) == (True, before)
        if not first:
            assert form.value("camp-hours") == "9"
        as_gm.submit(form, button)
        assert table().day == before.day + 1

    def test_a_march_does_not_make_a_camps_form_old(self, url, hero, as_gm):
        old = as_gm.open(f"{url}camp/")
        as_gm.submit(as_gm.open(f"{url}march/"), "Set off", {"march-km": "5"})
        as_gm.submit(old, "Make camp")
        assert table().day == 2

    def test_march_points_out_someone_who_has_just_joined(self, url, party, hero, teammate, as_gm):
        old = as_gm.open(f"{url}march/")
        late = join(teammate, party, "Pim")
        form = Page(as_gm.submit(old, "Set off", {"march-km": "5"}))
        assert (Reason("outing.party_changed", names="Pim") in form, self.km(hero)) == (True, 0)
        as_gm.submit(form, "Set off")
        assert (self.km(hero), self.km(late)) == (5, 5)

    def test_a_new_npc_holds_up_neither_march_nor_camp(self, url, hero, as_gm, request):
        march, camp = as_gm.open(f"{url}march/"), as_gm.open(f"{url}camp/")
        orc = request.getfixturevalue("orc")
        as_gm.submit(march, "Set off", {"march-km": "5"})
        assert (self.km(hero), self.km(orc)) == (5, 0)
        as_gm.submit(camp, "Make camp")
        assert table().day == 2

    def test_remembered_settings_are_merged_and_seen_before_a_camp(self, url, hero, as_gm):
        camp, remember = f"{url}camp/?on=journey", "Do not camp"
        old, older = as_gm.open(camp), as_gm.open(camp)
        as_gm.submit(as_gm.open(camp), remember, {f"sleeper_{hero.pk}-in_armour": "on"})
        as_gm.submit(old, remember, {"camp-hours": "9"})
        form = Page(as_gm.submit(older, "Make camp"))
        assert (Reason("outing.settings_changed") in form, table().day) == (True, 1)
        assert form.value("camp-hours") == "9"
        assert f"sleeper_{hero.pk}-in_armour" in form.values
        as_gm.submit(form, "Make camp")
        assert table().day == 2


def test_an_old_form_does_not_give_the_party_its_old_name_back(party, as_gm):
    one, other = (as_gm.open(f"/parties/{party.pk}/settings/") for _ in range(2))
    as_gm.submit(one, "Rename", {"name": "The Ravens"})
    as_gm.submit(other, "Rename")
    party.refresh_from_db()
    assert party.name == "The Ravens"
