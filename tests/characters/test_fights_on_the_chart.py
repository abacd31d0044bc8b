"""A chart draws each fight as one unbroken stretch, and nothing else as a fight."""

from functools import partial

import pytest

from characters.pages import history, logs
from characters.services import batches, characters, fights
from rules.systems import SYSTEMS
from tests.cast import play, stored
from tests.characters.fighters import (
    end_round,
    join_fighter,
    now,
    start_fight,
    undo_on_board,
    undo_on_sheet,
    use,
)


@pytest.fixture(params=SYSTEMS)
def system(request):
    return request.param


@pytest.fixture
def hero(owner, party):
    return join_fighter(owner, party, "Borghild")


def drawn(page):
    """The first character's columns, with an F for each that is marked as a fight."""
    return "".join("F" if "fight" in each.events else "." for each in page.histories[0].columns)


def fights_drawn(party, hero):
    """On her own chart, and on the party's."""
    charts = logs.of_character(stored(hero), None), logs.of_party(now(party), None)
    return [len(drawn(each).replace(".", " ").split()) for each in charts]


def on_board(party, action, **options):
    batches.run(party.gm, party.pk, partial(action, **options))


def edit(hero):
    hero = stored(hero)
    stronger = hero.adventurer.characteristics.model_copy(update={"hp": 20})
    characters.edit(hero.owner, hero.pk, hero.name, stronger)


INTERRUPTIONS = {
    "roll": lambda hero: use(hero.owner, hero, "Listen"),
    "damage": lambda hero: play(hero.owner, hero, "hurt", points=3),
    "healing": lambda hero: play(hero.owner, hero, "heal", points=1),
    "condition": lambda hero: play(hero.owner, hero, "condition", text="prone"),
    "correction": lambda hero: play(hero.owner, hero, "adjust", short=1),
    "edit": edit,
    "undo": lambda hero: undo_on_sheet(hero.owner, play(hero.owner, hero, "adjust", short=1)),
}


@pytest.mark.parametrize("columns", [60, 5])
def test_the_gms_fight_is_one_whatever_happens_in_it(party, hero, friend, monkeypatch, columns):
    monkeypatch.setattr(history, "COLUMNS", columns)
    start_fight(party, hero)
    end_round(party)
    for happens in [
        *INTERRUPTIONS.values(),
        lambda hero: on_board(party, fights.set_down, pk=hero.pk, down=True),
        lambda hero: on_board(party, fights.set_down, pk=hero.pk, down=False),
        lambda hero: play(hero.owner, hero, "breather"),
        lambda hero: play(friend.owner, friend, "adjust", long=1),  # who is not in it
        lambda hero: (on_board(party, fights.end_fight, breather=True), undo_on_board(party)),
    ]:
        happens(hero)
        play(friend.owner, friend, "adjust", long=1)
        end_round(party)
    assert fights_drawn(party, hero) == [1, 1]


def test_a_fight_on_ones_own_sheet_is_one_until_a_breather(owner, party, hero):
    for happens in INTERRUPTIONS.values():
        play(owner, hero, "end_round")
        happens(hero)
    play(owner, hero, "end_round")
    assert fights_drawn(party, hero) == [1, 1]
    play(owner, hero, "breather")
    play(owner, hero, "end_round")
    assert fights_drawn(party, hero) == [2, 2]


@pytest.mark.parametrize("between", ["breather", "her own step", "another's step"])
def test_two_fights_stay_two(owner, party, hero, friend, between):
    start_fight(party, hero)
    end_round(party)
    on_board(party, fights.end_fight, breather=between == "breather")
    if between != "breather":
        who = hero if between == "her own step" else friend
        play(who.owner, who, "adjust", long=1)
    start_fight(party, hero)
    end_round(party)
    assert fights_drawn(party, hero)[1] == 2


def test_a_free_roll_is_no_fight_but_a_roll_that_takes_an_action_is(owner, system, hero):
    use(owner, hero, "Listen")
    use(owner, hero, "Axe")
    use(owner, hero, "Listen")
    assert drawn(logs.of_character(stored(hero), None)) == (".F." if system == "columns" else "...")
