"""Whoever went down in the last fight, on the forms for the next fight, march and camp."""

import pytest

from characters.models import Party
from tests.cast import join, stored

pytestmark = pytest.mark.parametrize("system", ["columns", "runequest"])


@pytest.fixture
def url(party, hero, friend, as_gm):
    """Of a party whose Borghild is down."""
    url = f"/parties/{party.pk}/"
    as_gm.start_fight(party, hero, friend)
    as_gm.post(f"{url}fight/down/{hero.pk}/", {"down": "true"})
    as_gm.post(f"{url}fight/end/")
    return url


def test_is_not_ticked_for_a_fight(url, friend, as_gm):
    form = as_gm.open(f"{url}fight/")
    assert "Borghild down" in form
    as_gm.submit(form, "Start")
    assert Party.objects.get().table.fight.fighters == (friend.pk,)


def test_marches_only_if_ticked(url, hero, friend, as_gm):
    def walked():
        return [stored(each).adventurer.state.day.road_km for each in (hero, friend)]

    form = as_gm.open(f"{url}march/")
    assert "Is down" in form.row("Borghild")
    as_gm.submit(form, "Set off", {"march-km": "5"})
    assert walked() == [0, 5]
    as_gm.submit(as_gm.open(f"{url}march/"), "Set off", {"march-km": "2", f"goes_{hero.pk}": "on"})
    assert walked() == [2, 7]


def test_sleeps_through_the_watches_and_keeps_their_usual_turn(url, party, hero, friend, as_gm):
    third = join(hero.owner, party, "Pim")
    form = as_gm.open(f"{url}camp/")
    assert "stands no watch" in form.row("Borghild")
    as_gm.submit(form, "Make camp", {"camp-hours": "10"})
    slept = [stored(each).latest.step_json["hours"] for each in (hero, friend, third)]
    assert slept == ["10", "5", "5"]
    assert stored(hero).sleeper(3).watch
