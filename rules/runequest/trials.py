"""What shows the effect of each of RuneQuest's house rules. See `rules.trials`."""

from fractions import Fraction

from rules.reasons import Reason
from rules.runequest.character import RuneQuester
from rules.runequest.encumbrance import ENC_PER_TICK_POINT, threshold


def trials(who: RuneQuester) -> list[Reason]:
    sheet, (limit, _) = who.sheet, threshold(who)
    return [
        Reason("trial.exhausted_at", total=sheet.capacity),
        Reason("runequest.trial.threshold", limit=limit),
        *(
            Reason("runequest.trial.load", enc=enc, effect=sheet.load_effect(Fraction(enc)))
            for enc in (0, _heavy_load(who))
        ),
    ]


def _heavy_load(who: RuneQuester) -> int:
    """Above STR + CON, and just short of a full six, where the rounding matters most."""
    least = who.characteristics.strength + who.characteristics.con + 1
    return (least // ENC_PER_TICK_POINT + 1) * ENC_PER_TICK_POINT - 1
