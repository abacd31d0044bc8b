"""A party-wide action gives each character one line, however many steps it took them."""

import pytest

from characters.services import batches
from characters.services.batches import Action, Move
from rules.reasons import Reason
from rules.steps import March, Sleep
from rules.systems import SYSTEMS
from tests.cast import play, stored
from tests.characters.fighters import undo_on_board
from tests.characters.open_screens import lines_of_fold

WALKED = Reason("journey.walked", day=1, km=45)
TWO_LEGS = [(March(km=20), [9]), (March(km=25), [8])]


@pytest.fixture(params=SYSTEMS)
def system(request):
    return request.param


@pytest.fixture
def together(gm, party, hero, friend):
    def together(steps):
        def decide(scene):
            moves = [Move(each, step, faces) for step, faces in steps for each in scene.present]
            return Action(WALKED, scene.party.table, moves)

        batches.run(gm, party.pk, decide)

    return together


@pytest.fixture
def places(party, as_gm):
    """For each place that tells of the newest action, Borghild's lines in it."""

    def places():
        board = as_gm.open(party)
        [fold] = [each for each in board.select("details[open]") if WALKED in each]
        why = as_gm.follow(fold.select("li")[0], "Why")
        whole = as_gm.open(f"/parties/{party.pk}/log/")
        found = {
            "board": lines_of_fold(as_gm, fold),
            "foot": board.select("#latest p > span"),
            "why": why.select("li"),
            "whole log": whole.select("li"),
        }
        return {name: _newest_of("Borghild", lines) for name, lines in found.items()}

    return places


def _newest_of(name, lines):
    """Those that follow the first line, which is the action's own."""
    own = []
    for line in lines[1:]:
        if "follows" not in line.element.get("class", ["follows"]) and line.element.name == "li":
            break
        own += [line] if line.text.startswith(name) else []
    return own


def penalty_now(character):
    sheet = stored(character).sheet
    return Reason("log.penalty_now", penalty=sheet.penalty_reason(sheet.penalty))


def test_a_day_of_two_legs_is_one_line_with_the_figures_of_both(hero, together, places):
    together(TWO_LEGS)
    for [line] in places().values():
        assert line.text.startswith("Borghild cost 17")
        assert penalty_now(hero) in line


def test_the_steps_are_in_order_behind_why_each_with_its_dice(together, places):
    together(TWO_LEGS)
    for place in ("why", "whole log"):
        [line] = places()[place]
        marks = ["March (20 km) cost 9", "Typed in: 9", "March (25 km) cost 8", "Typed in: 8"]
        assert sorted(marks, key=line.text.index) == marks
    assert "March" not in places()["board"][0]


def test_a_night_and_a_march_give_their_sum_which_is_no_price(gm, hero, together, places):
    play(gm, hero, "adjust", long=30)
    together([(Sleep(), []), *TWO_LEGS])
    for [line] in places().values():
        assert line.text.startswith("Borghild 13 less fatigue")
        assert penalty_now(hero) in line


def test_a_penalty_that_ends_where_it_began_is_no_news(gm, hero, together, places):
    play(gm, hero, "adjust", long=17)
    together([(Sleep(), []), *TWO_LEGS])
    assert [line.text for line in places()["board"]] == ["Borghild"]


def test_undo_of_it_is_one_line_too(party, as_gm, together, places):
    together(TWO_LEGS)
    undo_on_board(party)
    for [line] in places().values():
        assert line.text.startswith("Borghild 17 less fatigue")
    [undone] = as_gm.open(party).lines(Reason("change.cost", points=17))[:1]
    assert ("undone" in undone, "Penalty now" in undone) == (True, False)
