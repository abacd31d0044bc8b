import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from characters.services import heavy_work
from characters.services.heavy_work import MOST_JOBS, Busy, heavy_job
from tests.server import wait_for


def job(done, name):
    with heavy_job():
        done.append(name)


def test_jobs_run_in_the_order_that_they_came_and_one_too_many_is_turned_away():
    done = []
    with ThreadPoolExecutor(MOST_JOBS) as threads, heavy_job():
        for number in range(1, MOST_JOBS):
            threads.submit(job, done, number)
            wait_for(lambda number=number: len(heavy_work._threads) > number)
        with pytest.raises(Busy):
            threads.submit(job, done, "one too many").result()
        job(done, "inside the first")
    assert done == ["inside the first", *range(1, MOST_JOBS)]


def test_a_job_that_has_waited_too_long_gives_up_its_place(monkeypatch):
    monkeypatch.setattr(heavy_work, "LONGEST_WAIT", 0)
    done = []
    with ThreadPoolExecutor(1) as thread:
        with heavy_job(), pytest.raises(Busy):
            thread.submit(job, done, "early").result()
        thread.submit(job, done, "later").result()
    assert done == ["later"]


def test_a_job_that_fails_leaves_the_process_as_it_found_it():
    usual, done = sys.getswitchinterval(), []
    with suppress(ZeroDivisionError), heavy_job():
        assert sys.getswitchinterval() < usual
        raise ZeroDivisionError
    with ThreadPoolExecutor(1) as thread:
        thread.submit(job, done, "next").result()
    assert (done, sys.getswitchinterval()) == (["next"], pytest.approx(usual))
