from collections import Counter
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import Dice
from rules.odds import Odds
from rules.reasons import Refused
from tests.rules.playing import after, do, play
from tests.rules.strategies import campaigns, flag, step

DAYS = st.lists(
    st.one_of(
        step("march", km=st.sampled_from([10, 20, 25, 40]), hours=st.just(12)),
        step("toil", hours=st.just(8)),
        step("sleep", hours=st.sampled_from([3, 8]), in_armour=flag, interrupted=flag),
        step("sleep"),
    ),
    min_size=2,
    max_size=7,
)


def every_outcome(who, step, faces=()):
    """Play the step with every face of every die that it asks for."""
    try:
        yield who.play(step, Dice.showing(faces))[0].state, Fraction(1)
    except Refused as refusal:
        sides = refusal.reason.values["sides"]
        for face in range(1, sides + 1):
            for state, chance in every_outcome(who, step, (*faces, face)):
                yield state, chance / sides


@settings(max_examples=40)
@given(campaigns(), DAYS)
def test_the_odds_are_those_of_playing_with_all_dice(campaign, days):
    system, details, _ = campaign
    # A long march, so that a poor night does not roll more dice than can be tried.
    who = after(system, do("adjust", long=9, short=4), do("toil", hours=2), **details)
    who = play(who, do("march", km=1, hours=24))
    odds, chances = Odds.of(who), {repr(who.state): (who.state, Fraction(1))}
    for data in days:
        step = who.system.parse_step(data)
        try:
            rolls = odds.unluckiest.play(step, Dice.lowest())[1].rolls
        except Refused:
            continue
        if len(chances) * 10 ** len(rolls) > 1500:
            break
        odds, following = odds.after(step), {}
        for state, chance in chances.values():
            for then, share in every_outcome(replace(who, state=state), step):
                following[repr(then)] = then, following.get(repr(then), (0, 0))[1] + chance * share
        chances, penalties = following, Counter()
        for state, chance in chances.values():
            penalties[replace(who, state=state).sheet.penalty] += chance
        mean = sum(penalty * chance for penalty, chance in penalties.items())
        foreseen = odds.penalty
        assert (foreseen.least, foreseen.average, foreseen.most) == (
            max(penalties),
            mean,
            min(penalties),
        )
        lowest = min(state.long for state, _ in chances.values())
        assert odds.long.first == lowest


@given(campaigns(), st.lists(DAYS, min_size=3, max_size=3), st.integers())
def test_a_real_journey_falls_within_its_forecast(campaign, weeks, seed):
    system, details, _ = campaign
    who, dice = after(system, **details), Random(seed)
    odds = Odds.of(who)
    for data in (data for week in weeks for data in week):
        step = who.system.parse_step(data)
        with suppress(Refused):
            who, _ = who.play(step, Dice.rolled(dice))
            odds = odds.after(step)
        assert odds.penalty.most <= who.sheet.penalty <= odds.penalty.least
