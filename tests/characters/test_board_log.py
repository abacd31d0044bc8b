"""The board's log is short lines, folded by round and day, with the arithmetic behind Why?."""

from functools import partial

import pytest

from characters.models import Item, Party
from characters.pages import board_log
from characters.services import batches, fights
from rules.reasons import Reason
from rules.steps import EndRound
from tests.cast import HTMX, play
from tests.characters.open_screens import lines_of_fold
from tests.characters.test_outings import going


@pytest.fixture
def folds(party, as_gm):
    """Each fold by its title, newest first."""

    def folds():
        found = as_gm.open(party).select("details")
        return [(fold.select("summary")[0].text, fold) for fold in found]

    return folds


@pytest.fixture
def end_round(party, gm):
    def end_round():
        first = Party.objects.get().table.fight.round
        batches.run(gm, party.pk, partial(fights.end_rounds, first=first, step=EndRound()))

    return end_round


def titles(folds):
    return [title for title, _fold in folds]


def powers(lines):
    """Tests tell their taps apart by the power of the spell."""
    return [int(line.numbers[0]) for line in lines if Reason("step.cast") in line]


def rounds_ended(lines):
    return [int(line.numbers[0]) for line in lines if Reason("fight.round_ended") in line]


def test_each_line_is_in_the_fold_of_its_round_or_day(party, hero, gm, as_gm, folds, end_round):
    play(gm, hero, "cast", power=1)
    as_gm.post(f"/parties/{party.pk}/camp/", {"kind": "camp"} | going(hero))
    play(gm, hero, "cast", power=2)
    as_gm.start_fight(party, hero)
    for power in (3, 4, 5):
        play(gm, hero, "cast", power=power)
        end_round()
    play(gm, hero, "cast", power=6)
    found = [
        (title, fold.element.has_attr("open"), powers(lines_of_fold(as_gm, fold)))
        for title, fold in folds()
    ]
    assert found == [
        ("Round 4", True, [6]),
        ("Round 3", True, [5]),
        ("Rounds 1 to 2", False, [4, 3]),
        ("Day 2", False, [2]),
        ("Day 1 · Night 1", False, [1]),
    ]
    assert [powers(fold.select("li")) for _title, fold in folds()] == [[6], [5], [], [], []]


def test_going_down_starts_no_new_fold(party, hero, orc, as_gm, folds):
    as_gm.start_fight(party, hero, orc)
    as_gm.press(party, "Down", row="Orc")
    assert titles(folds()) == ["Round 1", "Day 1"]
    assert Reason("fight.down", name="Orc") in folds()[0][1]


def test_after_undo_the_newest_fold_is_the_present_round_and_no_line_is_lost(
    party, hero, owner, as_gm, folds, end_round
):
    as_gm.start_fight(party, hero)
    play(owner, hero, "cast", power=1)
    end_round()
    as_gm.press(party, "Undo")
    play(owner, hero, "cast", power=2)
    assert [title for title, _fold in folds()] == ["Round 1", "Day 1"]
    assert powers(folds()[0][1].select("li")) == [2, 1]
    lines = [line for _title, fold in folds() for line in lines_of_fold(as_gm, fold)]
    ended = Reason("fight.round_ended", round=1)
    undoing, undone = (line for line in lines if ended in line)
    assert (Reason("log.undo", step=ended) in undoing, "undone" in undone) == (True, True)
    assert powers(lines) == [2, 1]


def test_a_rounds_usual_cost_is_left_out_but_a_new_penalty_is_not(
    party, orc, gm, as_gm, folds, end_round
):
    play(gm, orc, "adjust", short=11)
    as_gm.start_fight(party, orc)
    end_round()
    assert not dict(folds())["Round 1"].lines("Orc")
    end_round()
    [line] = dict(folds())["Round 2"].lines("Orc")
    assert Reason("log.penalty_now") in line


def test_a_long_fight_has_few_folds_and_the_whole_log_has_the_rest(
    party, hero, as_gm, folds, end_round
):
    as_gm.start_fight(party, hero)
    for _ in range(40):
        end_round()
    assert titles(folds()) == ["Round 41", "Round 40", "Rounds 12 to 39"]
    lines = [line for _title, fold in folds() for line in lines_of_fold(as_gm, fold)]
    assert rounds_ended(lines) == list(range(40, 11, -1))
    earlier = as_gm.follow(as_gm.follow(as_gm.open(party), "The whole log"), "Earlier")
    assert rounds_ended(earlier.select("li"))[-11:] == list(range(11, 0, -1))


def test_more_lines_than_fit_are_each_reached_once(party, hero, gm, as_gm, folds, end_round):
    for power in range(1, 4):
        play(gm, hero, "cast", power=power)
    as_gm.start_fight(party, hero)
    for power in range(4, 61):
        play(gm, hero, "cast", power=power)
        if power in (10, 30):
            end_round()
    shown = folds()
    assert sum(len(fold.select("li")) for _title, fold in shown) == board_log.MOST_LINES
    lines = [line for _title, fold in shown for line in lines_of_fold(as_gm, fold)]
    assert (powers(lines), rounds_ended(lines)) == (list(range(60, 0, -1)), [2, 1])


@pytest.mark.parametrize("most", [3, 4, 7])
def test_no_line_is_lost_or_repeated_wherever_a_page_of_lines_ends(
    party, hero, friend, orc, gm, as_gm, folds, end_round, monkeypatch, most
):
    def every_line():
        return [line.text for _title, fold in folds() for line in lines_of_fold(as_gm, fold)]

    as_gm.start_fight(party, hero, friend, orc)
    for each in (hero, friend):
        play(gm, each, "routine", actions=["attack", "parry"])
    for number in range(1, 17):  # in round 8, all three reach a new penalty together
        end_round()
        if number > 8 and number % 3:
            play(gm, hero, "cast", power=number)
    as_gm.htmx(f"/parties/{party.pk}/fight/end/", breather="on")
    play(gm, hero, "cast", power=99)
    in_large_pages = every_line()
    monkeypatch.setattr(board_log, "MOST_LINES", most)
    monkeypatch.setattr(board_log, "MOST_LINES_ON_DEMAND", most)
    assert every_line() == in_large_pages
    assert len(in_large_pages) > 4 * most


def test_a_party_wide_action_is_whole_when_the_open_folds_end_inside_it(
    party, hero, friend, orc, gm, as_gm, folds
):
    for each in (hero, friend, orc):
        play(gm, each, "adjust", long=5)
    as_gm.post(f"/parties/{party.pk}/camp/", {"kind": "camp"} | going(hero, friend, orc))
    for _ in range(board_log.MOST_LINES - 1):
        play(gm, hero, "act", action="attack")
    lines = lines_of_fold(as_gm, dict(folds())["Day 1"])
    recovered = [line.text.split()[0] for line in lines if "recovered" in line]
    assert sorted(recovered) == ["Borghild", "Corvin", "Orc"]


class TestWhy:
    def test_a_tap_is_short_and_opens_to_its_own_arithmetic(self, party, hero, gm, as_gm):
        Item.objects.create(character=hero, name="Mail", load=13)
        [arithmetic] = play(gm, hero, "act", action="attack").latest.effect.why
        play(gm, hero, "act", action="dodge")
        [line] = as_gm.open(party).lines(Reason("action.attack"))
        why = as_gm.follow(line, "Why")
        assert (arithmetic in line, arithmetic in why) == (False, True)
        assert ("Borghild" in why, Reason("action.dodge") in why) == (True, False)

    def test_a_party_wide_action_opens_to_everyones_part(
        self, party, hero, orc, gm, as_gm, end_round
    ):
        play(gm, hero, "routine", actions=["dodge"])
        as_gm.start_fight(party, hero, orc)
        end_round()
        end_round()
        [line] = as_gm.open(party).lines(Reason("fight.round_ended", round=2))
        why = as_gm.open(line.link("Why"), headers=HTMX)
        assert (rounds_ended(why.select("li")), why.select("html")) == ([2], [])
        for entry in party.batches.latest("pk").entries.all():
            [part] = why.lines(entry.character.name)
            assert entry.effect.why
            assert all(reason in part for reason in entry.effect.why)

    @pytest.mark.parametrize("before", ["", "x", "-1", "1", "9" * 18, "9" * 30])
    def test_a_version_that_has_no_line_is_no_fault(self, party, hero, as_gm, before):
        assert as_gm.get(f"/parties/{party.pk}/log/why/", {"before": before}).status_code == 200


@pytest.mark.parametrize(
    "query", ["", "start=0", "end=9", "start=-1&end=9", "start=x&end=9", f"start=0&end={2**63}"]
)
def test_a_range_that_cannot_be_read_is_a_bad_request(party, as_gm, query):
    assert as_gm.get(f"/parties/{party.pk}/log/lines/?{query}").status_code == 400


@pytest.mark.parametrize(
    ("start", "end", "found"), [(9, 1, []), (1, 1, []), (2**63 - 1, 1, []), (0, 2**63 - 1, [3])]
)
def test_an_empty_or_endless_range_gives_what_is_in_it(party, hero, gm, as_gm, start, end, found):
    play(gm, hero, "cast", power=3)
    fold = as_gm.open(f"/parties/{party.pk}/log/lines/?start={start}&end={end}")
    assert (fold.response.status_code, powers(lines_of_fold(as_gm, fold))) == (200, found)
