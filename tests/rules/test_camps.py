from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.camps import Night, Sleeper, advice, share_out
from rules.wording import say


@pytest.mark.parametrize(
    ("watchers", "said"),
    [(4, "10 h 40 min"), (0, "8 h gives"), (2, "16 h"), (8, "9 h 9 min"), (1, "Too few")],
)
def test_the_length_that_rests_everyone(watchers, said):
    assert said in say(advice([Sleeper()] * watchers + [Sleeper(watch=False)], 8))


def test_each_sleeps_when_not_on_watch_unless_the_gm_says_otherwise():
    sleepers = [
        Sleeper(),
        Sleeper(),
        Sleeper(watch=False),
        Sleeper(hours=2),
        Sleeper(watch=False, hours=12),
    ]
    assert [share.sleep.hours for share in share_out(Night(hours=9), sleepers, 8)] == [
        6,
        6,
        9,
        2,
        9,
    ]


def test_an_ambush_finds_the_first_watch_with_no_sleep():
    shares = share_out(Night(woken_after=3), [Sleeper()] * 4, 8)
    assert [share.sleep.hours for share in shares] == [Fraction(1, 3), Fraction(8, 3), 3, 3]


@given(st.integers(2, 30), st.integers(1, 12), st.integers(1, 11))
def test_the_suggested_night_rests_everyone_however_it_is_interrupted(watchers, needed, twelfths):
    night = Night(woken_after=Fraction(needed * twelfths, 12))
    for share in share_out(night, [Sleeper()] * watchers, needed):
        assert share.rest.hours >= 0
        assert needed <= share.sleep.hours + share.rest.hours < needed + Fraction(1, 60)
