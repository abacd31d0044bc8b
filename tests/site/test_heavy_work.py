import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from subprocess import PIPE

import pytest

from characters.services import characters, heavy_work
from characters.services.heavy_work import MOST_JOBS, Busy, heavy_job
from tests.benchmarks.large_parties import recruit
from tests.cast import draft
from tests.server import Server, signed_in, wait_for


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


# A server in which a large job runs until its standard input is closed.
WITH_A_LONG_JOB = """
import runpy, sys, threading
from characters.services.heavy_work import heavy_job

def long_job():
    with heavy_job():
        sys.stdin.read()

threading.Thread(target=long_job, daemon=True).start()
runpy.run_module("fatigue_site", run_name="__main__")
"""


def test_however_many_jobs_wait_another_table_is_answered(transactional_db, gm, party, outsider):
    recruit(party, 260)
    elsewhere, headers = characters.create(outsider, draft("Ulf")), signed_in(gm)
    command = (sys.executable, "-c", WITH_A_LONG_JOB, "serve", "--port")
    with Server(*command, stdin=PIPE) as server, ThreadPoolExecutor(20) as tabs:
        path, waiting = f"/parties/{party.pk}/npcs/away/", MOST_JOBS - 1
        asked = [tabs.submit(server.request, path, None, headers) for _ in range(20)]
        wait_for(lambda: sum(not each.done() for each in asked) == waiting)
        assert server.request("/healthz").status == 200
        server.act(outsider, elsewhere, "act", action="attack")
        server.process.stdin.close()
        assert Counter(each.result().status for each in asked) == {200: waiting, 503: 20 - waiting}
