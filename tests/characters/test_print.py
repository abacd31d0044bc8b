"""What the printouts say. `tests/browser/test_printing.py` has how they fit."""

import pytest

from characters.models import Character
from characters.services import batches, characters, fights
from rules.systems import SYSTEMS
from tests.cast import join, play
from tests.characters.fighters import join_fighter, send_in, start_fight


@pytest.fixture(params=SYSTEMS)
def system(request):
    return request.param


@pytest.fixture
def hero(owner, party):
    return join_fighter(owner, party, "Borghild")


@pytest.fixture
def printed(as_gm):
    return lambda subject, query="": as_gm.open(f"{subject.get_absolute_url()}print/{query}")


def names(page):
    return [heading.select("b")[0].text for heading in page.select("th[scope=row]")]


def test_a_sheet_has_its_hit_points_and_a_blank_one_leaves_the_box_empty(hero, owner, printed):
    play(owner, hero, "hurt", points=15)
    assert "Hit points 13 Armour points 4 Left −2 Penalty" in printed(hero)
    assert "Hit points 13 Armour points 4 Left Penalty" in printed(hero, "?blank")


def test_a_sheet_without_hit_points_does_not_mention_them(friend, printed):
    assert "points" not in printed(friend).select("header")[0]


def test_a_skill_has_its_note(hero, printed):
    assert printed(hero).row("Axe").text == "Axe 1D8+1 14 before fatigue 14"


def test_a_sheet_says_exhausted_down_and_its_conditions(party, gm, hero, owner, printed):
    assert "Exhausted ·" not in printed(play(owner, hero, "condition", text="prone"))
    play(owner, hero, "condition", text="Bladesharp 2", rounds=3)
    play(owner, hero, "adjust", long=200)
    start_fight(party, hero)
    for cause, said in [(None, "Down"), ("surrendered", "Surrendered")]:
        batches.run(
            gm, party.pk, lambda s, c=cause: fights.set_down(s, hero.pk, down=True, cause=c)
        )
        assert f"Exhausted · {said} · prone · Bladesharp 2 (3 rounds)" in printed(hero)
    assert "prone" not in printed(hero, "?blank")


@pytest.mark.parametrize("system", ["columns"])
@pytest.mark.parametrize(("fys", "columns"), [(15, 7), (51, 19), (87, 31), (200, 69)])
def test_every_mark_has_a_box_however_wide_the_grid(hero, owner, printed, fys, columns):
    scores = hero.adventurer.characteristics.model_copy(update={"fys": fys})
    characters.edit(owner, hero.pk, hero.name, scores)
    play(owner, hero, "adjust", long=20, short=25)
    marked, blank = printed(hero).boxes, printed(hero, "?blank").boxes
    long, short, empty = marked[0], marked[20], blank[0]
    assert len({long, short, empty}) == 3
    assert marked == [long] * 20 + [short] * 25 + [empty] * (11 * columns - 45)
    assert blank == [empty] * 11 * columns


def test_the_party_has_players_first_and_only_npcs_are_left_out(party, owner, printed):
    send_in(party, 20)
    join(owner, party, "Borghild")
    page = printed(party)
    assert names(page) == ["Borghild", *(f"Orc {number}" for number in range(1, 20))]
    assert "And 1 more" in page


def test_the_party_has_no_npc_that_is_hidden_or_put_away(party, printed):
    hidden, away, _ = send_in(party, 3)
    Character.objects.filter(pk=hidden.pk).update(hidden=True)
    Character.objects.filter(pk=away.pk).update(archived=True)
    assert names(printed(party)) == ["Orc 3"]
