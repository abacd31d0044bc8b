"""A log holds message codes and their values, and is put into words each time that it is read.

So a message may be reworded, and may leave a value out, but it must stay, and it cannot ask for a
value that the release did not store.
"""

from fractions import Fraction
from itertools import product

import pytest
from django.utils import translation

from rules.reasons import Reason, Value
from rules.wording import say
from tests.release.messages import STORED_MESSAGES

NESTED = Reason("step.breather")
# 1 and 2 reach both forms of a plural. A fraction can choose no plural, and takes no sign.
SAMPLES: dict[str, list[Value]] = {
    "whole": [1, 2],
    "number": [1, Fraction(7, 3)],
    "text": ["Åsa {the} 100%"],
    "reason": [NESTED],
    "reasons": [(NESTED,), (NESTED, NESTED)],
}


def stored_forms(code: str) -> list[Reason]:
    values = STORED_MESSAGES[code]
    choices = [[sample for kind in kinds for sample in SAMPLES[kind]] for kinds in values.values()]
    return [Reason(code, **dict(zip(values, chosen, strict=True))) for chosen in product(*choices)]


@pytest.mark.parametrize("code", STORED_MESSAGES)
def test_a_stored_message_can_be_said_in_every_language(code: str) -> None:
    for language, reason in product(("en", "da", "sv"), stored_forms(code)):
        with translation.override(language):
            assert say(reason).strip(), f"{reason} says nothing in {language}"
