"""The journey's forms, sent after the plan has changed."""

import pytest

from characters.models import Journey
from rules.reasons import Reason
from tests.pages import Page


@pytest.fixture
def url(party, hero, as_gm):
    """Of a journey with legs of 5, 6 and 5 km."""
    url = f"/parties/{party.pk}/journey/"
    for km in (5, 6, 5):
        as_gm.submit(as_gm.open(url), "Add the leg", {"leg-km": km})
    return url


@pytest.fixture
def arrange(url, as_gm):
    def press(**button):
        as_gm.post(f"{url}legs/", {"stamp": Journey.objects.get().stamp} | button)

    return press


def ahead():
    return [(leg.km, leg.ground) for leg in Journey.objects.get().route[1]]


def test_changes_to_different_fields_of_a_leg_are_both_kept(url, as_gm):
    old = as_gm.open(f"{url}legs/2/")
    as_gm.submit(as_gm.open(f"{url}legs/2/"), "Save", {"ground": "path"})
    as_gm.submit(old, "Save", {"km": "9"})
    assert ahead() == [(5, "road"), (9, "path"), (5, "road")]


def test_a_leg_is_followed_when_it_moves_even_past_its_twin(url, arrange, as_gm):
    old = as_gm.open(f"{url}legs/3/")
    arrange(earlier=3)
    arrange(earlier=2)
    arrange(remove=3)
    as_gm.submit(old, "Save", {"ground": "path"})
    assert ahead() == [(5, "path"), (5, "road")]


def test_a_leg_of_a_plan_with_no_ids_is_followed_too(url, arrange, as_gm):
    Journey.objects.update(leg_ids_json={})
    old = as_gm.open(f"{url}legs/2/")
    arrange(earlier=2)
    as_gm.submit(old, "Save", {"km": "9"})
    assert [km for km, ground in ahead()] == [9, 5, 5]


def test_a_conflict_stays_with_its_leg(url, arrange, as_gm):
    old = as_gm.open(f"{url}legs/2/")
    as_gm.submit(as_gm.open(f"{url}legs/2/"), "Save", {"km": "8"})
    arrange(earlier=2)
    form = Page(as_gm.submit(old, "Save", {"km": "9"}))
    assert "Saved meanwhile: “8”. Yours: “9”." in form.errors("km")
    as_gm.submit(form, "Save")
    assert [km for km, ground in ahead()] == [9, 5, 5]


def test_what_has_been_walked_of_a_leg_is_not_put_back(url, as_gm):
    old = as_gm.open(f"{url}legs/2/")
    as_gm.submit(as_gm.open(url), "Walk day", {"km": "7"})
    as_gm.submit(old, "Save", {"ground": "path"})
    assert ahead() == [(4, "path"), (5, "road")]


def test_a_removed_leg_can_be_added_again_and_does_not_replace_its_successor(url, arrange, as_gm):
    old = as_gm.open(f"{url}legs/3/")
    arrange(remove=3)
    as_gm.submit(as_gm.open(url), "Add the leg", {"leg-km": 5})
    form = Page(as_gm.submit(old, "Save", {"ground": "path"}))
    assert Reason("journey.leg_gone") in form
    as_gm.submit(form, "Add the leg")
    assert ahead()[2:] == [(5, "road"), (5, "path")]


def test_the_effort_is_saved_though_the_route_has_changed(url, arrange, as_gm):
    old = as_gm.open(url)
    arrange(remove=1)
    as_gm.submit(old, "Replan", {"road_km": "30"})
    assert Journey.objects.get().effort.road_km == 30


def test_an_old_effort_does_not_replace_a_newer_one_unseen(url, as_gm):
    untouched, old = as_gm.open(url), as_gm.open(url)
    as_gm.submit(as_gm.open(url), "Replan", {"road_km": "30"})
    as_gm.submit(untouched, "Replan")
    form = Page(as_gm.submit(old, "Replan", {"road_km": "20"}))
    assert "Saved meanwhile: “30”. Yours: “20”." in form.errors("road_km")
    as_gm.submit(form, "Replan")
    assert Journey.objects.get().effort.road_km == 20


@pytest.mark.parametrize(
    ("button", "legs"), [("Add the leg", 4), ("Add a river", 4), ("Remove : 6 km", 2)]
)
def test_a_button_that_is_pressed_twice_acts_once_and_reports_no_failure(url, as_gm, button, legs):
    page = as_gm.open(url)
    replies = [as_gm.submit(page, button, {"leg-km": "7"}) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [302, 302]
    assert len(Journey.objects.get().route[1]) == legs
