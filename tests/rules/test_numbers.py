from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.numbers import parse_number, show_number, write_number
from rules.reasons import Refused


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("1/4", "1/4"),
        ("1 1/2", "3/2"),
        ("½", "1/2"),
        ("1½", "3/2"),
        ("1 ½", "3/2"),
        ("1\N{NO-BREAK SPACE}1⁄2", "3/2"),
        ("0,25", "1/4"),
        ("0,125", "1/8"),
        (" .5 ", "1/2"),
        ("3.", "3"),
        ("−2", "-2"),
        ("+2", "2"),
        ("1/100", "1/100"),
        ("0.00004", "0"),
        ("0.00005", "1/10000"),
        ("0" * 29 + "1", "1"),
    ],
)
def test_numbers_are_read_as_people_type_them(text, number):
    assert parse_number(text) == Fraction(number)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "number.unreadable"),
        ("1e-10000000", "number.unreadable"),
        ("NaN", "number.unreadable"),
        ("1 2", "number.unreadable"),
        ("1.5/2", "number.unreadable"),
        ("1/0", "number.denominator"),
        ("1/1001", "number.denominator"),
        ("1,000", "number.ambiguous"),
        ("0" * 31, "number.too_long"),
    ],
)
def test_what_is_no_number_is_refused_with_its_cause(text, code):
    with pytest.raises(Refused) as refused:
        parse_number(text)
    assert refused.value.reason.code == code


@pytest.mark.parametrize(
    ("number", "text"),
    [("25/2", "12½"), ("-1", "−1"), ("1/10", "0.1"), ("2/3", "⅔"), ("139999/7000", "≈19.99")],
)
def test_numbers_are_shown_as_people_read_them(number, text):
    assert show_number(Fraction(number)) == text


@given(st.fractions(0, 10_000, max_denominator=100) | st.decimals(0, 10_000, places=4))
def test_a_written_number_is_read_back_exactly(number):
    assert parse_number(write_number(Fraction(number))) == Fraction(number)
