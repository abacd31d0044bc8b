"""Each forecast of a sheet, against playing what it describes one round or night at a time."""

from fractions import Fraction

from hypothesis import example, given

from rules.dice import Dice
from rules.forecasts import outlook
from rules.runequest.steps import Rest
from rules.steps import EndRound, Sleep
from rules.wording import say
from tests.rules.playing import columns, do, on_site
from tests.rules.strategies import campaigns
from tests.rules.test_properties import moments

MINUTE = Fraction(1, 60)


def foretold(campaign, code):
    """Each moment that has this forecast, with its values."""
    for _, _, who, _ in moments(*campaign):
        yield from (
            (who, each.values) for each in (*outlook(who), who.sheet.outlook) if each.code == code
        )


def later(who, step, dice=Dice.highest):
    return who.play(step, dice())[0]


def test_a_round_that_had_an_action_is_not_one_with_no_action():
    who = columns(do("cast", power=5))
    assert "gone after 5 rounds with no action" in say(outlook(who)[1])


def test_a_round_that_has_begun_is_said_to_be_counted():
    acted = columns(do("routine", actions=["dodge"]), do("act", action="dodge"), bm=-1)
    assert say(outlook(acted)[0]).endswith("in 5 rounds, counting this one.")
    assert say(outlook(later(acted, EndRound()))[0]).endswith("in 4 rounds.")


@given(campaigns())
def test_short_term_marks_are_gone_after_that_many_rounds_with_no_action(campaign):
    for who, forecast in foretold(campaign, "columns.forecast.rounds"):
        who, quiet = on_site(who, do("magic_defence", up=False)), 0
        while who.state.short:
            quiet += not who.state.this_round.deeds
            who = on_site(who, do("idle"), do("end_round"))
        assert quiet == forecast["count"]


@given(campaigns())
def test_resting_takes_that_many_rounds_at_best(campaign):
    for who, forecast in foretold(campaign, "runequest.forecast.rounds"):
        who, rounds = on_site(who, do("stance", stance="rest")), 0
        while who.state.short:
            who, rounds = later(who, EndRound()), rounds + 1
        assert rounds == forecast["count"] <= forecast["average"]


@given(campaigns())
def test_the_line_under_the_penalty_names_the_round_that_tires(campaign):
    for who, forecast in foretold(campaign, "runequest.next_tick"):
        now = who.sheet.penalty
        for _ in range(forecast["count"]):
            assert who.sheet.penalty == now
            who = later(who, EndRound())
        assert who.sheet.penalty_reason(who.sheet.penalty) == forecast["penalty"]


@given(campaigns())
def test_that_many_more_marks_bring_the_next_penalty(campaign):
    for who, forecast in foretold(campaign, "columns.to_penalty"):
        almost = on_site(who, do("adjust", short=forecast["count"] - 1))
        assert almost.sheet.penalty == who.sheet.penalty
        assert on_site(almost, do("adjust", short=1)).sheet.penalty == forecast["penalty"]


@given(campaigns())
def test_rest_takes_those_hours_with_the_best_dice_and_the_worst(campaign):
    def long_after(who, hours, dice):
        while hours > 0:
            who, hours = later(who, Rest(hours=min(hours, Fraction(24))), dice), hours - 24
        return who.state.long

    for who, forecast in foretold(campaign, "runequest.forecast.hours"):
        for hours, dice in [(forecast["least"], Dice.highest), (forecast["most"], Dice.lowest)]:
            assert long_after(who, hours, dice) == 0 < long_after(who, hours - MINUTE, dice)


@given(campaigns())
@example(
    ("columns", {}, [do("heal", points=9), do("sleep", hours=2, interrupted=True, hungry=True)])
)
def test_long_term_fatigue_is_gone_after_that_many_good_nights(campaign):
    for who, forecast in foretold(campaign, "forecast.nights"):
        night, good = Sleep(hours=Fraction(who.house_rules.good_night_hours)), 0
        while who.state.long:
            who, effect = who.play(night, Dice.lowest())
            good += any(each.code == "night.good" for each in effect.why)
        assert max(good, 1) == forecast["count"]  # in RuneQuest, a poor night may do
