import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import transaction

from characters.models import Character
from fatigue_site.turns import InTurn
from tests.cast import total
from tests.server import signed_in


def answering(name, events, delay=None):
    async def application(request, receive, send):
        events.append(f"{name} starts {request}")
        await (delay.wait() if request == "slow" else asyncio.sleep(0))
        if request == "faulty":
            raise ValueError(request)
        events.append(f"{name} ends {request}")

    return application


def run(coroutine):
    """In a thread, since Playwright may have an event loop in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, asyncio.wait_for(coroutine, 60)).result()


def test_requests_are_answered_in_order_and_a_fault_holds_up_no_one():
    events = []
    pages = InTurn(answering("usual", events), answering("spare", events), patience=60)

    async def crowd():
        requests = (pages(request, None, None) for request in ("a", "faulty", "b"))
        return await asyncio.gather(*requests, return_exceptions=True)

    assert [type(result) for result in run(crowd())] == [type(None), ValueError, type(None)]
    order = ["starts a", "ends a", "starts faulty", "starts b", "ends b"]
    assert events == [f"usual {event}" for event in order]


def test_a_slow_request_is_overtaken_until_it_ends():
    events, delay = [], asyncio.Event()
    pages = InTurn(answering("usual", events, delay), answering("spare", events), patience=0)

    async def crowd():
        slow = asyncio.create_task(pages("slow", None, None))
        await asyncio.create_task(pages("a", None, None))
        delay.set()
        await slow
        await pages("b", None, None)

    run(crowd())
    assert events == [
        *("usual starts slow", "spare starts a", "spare ends a", "usual ends slow"),
        *("usual starts b", "usual ends b"),
    ]


@pytest.mark.parametrize("repeats", [1, 3])
def test_a_sheet_opens_while_taps_wait_for_the_database(server, hero, owner, repeats):
    headers, form = signed_in(owner), {"tap": 1, "action": "attack", "key": "same"}
    url = hero.get_absolute_url()
    with ThreadPoolExecutor(repeats) as phones:
        with transaction.atomic():
            Character.objects.filter(pk=hero.pk).update(notes="locked")
            taps = [
                phones.submit(server.request, f"{url}steps/act/", form, headers)
                for _ in range(repeats)
            ]
            assert {server.request(url, headers=headers).status for _ in range(10)} == {200}
            assert not any(tap.done() for tap in taps)
        assert {tap.result().status for tap in taps} == {200}
    assert total(hero) == 1
