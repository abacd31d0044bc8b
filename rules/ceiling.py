"""How large a character's numbers may grow."""

from fractions import Fraction

from rules.reasons import Reason, Refused
from rules.schema import Whole

# No change takes the total fatigue past this, nor a count of rounds, hours or damage.
CEILING = 10**9
# The first release had no ceiling but SQLite's 64 bits, and what it stored still opens.
MOST_STORED = 9 * 10**18
STORED = Whole(0, MOST_STORED)
# The sum of typed fractions with every denominator has about 440 digits below the line.
FINEST = 10**500


def check_growth(before: int, after: int) -> None:
    """What is above the ceiling already may stay there or come down."""
    if after > max(before, CEILING):
        raise Refused(Reason("ceiling.passed", most=CEILING))


def check_fineness(measure: Fraction) -> None:
    if measure.denominator > FINEST:
        raise Refused(Reason("ceiling.too_fine"))
