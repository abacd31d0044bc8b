"""No text crashes a reader, or makes it work out of step with the text's length.

Work is counted in lines run. That cannot see into a pattern, so the benchmarks time such texts.
"""

import sys
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from rules import gear_lists
from rules.gear import Gear
from rules.gear_lists.headers import MEANINGS
from rules.gear_lists.rows import check
from rules.reasons import Refused
from tests.rules.hostile_texts import READERS, mangled, read_gear, repetitive


def work(read, text):
    """By tracing, since Python 3.11.2 can crash while a profiler runs."""
    steps, tracer_before = count(), sys.gettrace()

    def trace(*_):
        next(steps)
        return trace

    sys.settrace(trace)
    try:
        read(text)
    finally:
        sys.settrace(tracer_before)
    return next(steps)


@pytest.mark.parametrize("read", READERS)
def test_a_mangled_text_is_read_or_refused(read):
    random = Random(14)
    for _ in range(300):
        read(mangled(random))


def test_any_columns_can_be_assigned_to_any_text():
    random = Random(14)
    for _ in range(300):
        meanings = random.sample(["name", "load", *random.sample([*MEANINGS, ""], 3)], 5)
        with suppress(Refused):
            check(gear_lists.read_all(mangled(random), meanings).rows, Gear())


@pytest.mark.parametrize("read", READERS)
def test_work_grows_no_faster_than_the_text(read):
    for seed in range(20):
        short, long = (work(read, repetitive(seed, size)) for size in (1000, 4000))
        assert long < 6 * short, seed


def test_a_wide_header_costs_nothing_for_each_row():
    def table(width, rows):
        return "Name\tENC" + "\tNote" * width + "\nRope\t1" * rows

    def cost_of_rows(width):
        return work(read_gear, table(width, 400)) - work(read_gear, table(width, 100))

    assert cost_of_rows(1000) < 1.1 * cost_of_rows(1)


def test_a_run_of_tabs_is_one_gap():
    """Left as it is, it would give a pattern millions of ways to part the line."""
    [row] = gear_lists.read("Rope\t2" + "\t" * 289 + "note")
    assert row.fault.values["text"] == "Rope\t2\tnote"
