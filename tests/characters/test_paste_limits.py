"""Pasted texts are charged the time that they take, which here is by a clock that tests set."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from characters.services import heavy_work
from characters.web import paste_limits
from tests.cast import Visitor

PLACES = [
    "/characters/{hero.pk}/gear/import/",
    "/characters/{hero.pk}/skills/paste/",
    "/characters/paste/",
    "/parties/{party.pk}/gear/paste/",
    "/parties/{party.pk}/npcs/paste/",
    "/parties/{party.pk}/characters/paste/",
    "/join/{party.invitation}/paste/",
    "/bestiary/columns/paste/",
]


@pytest.fixture
def each_takes(monkeypatch):
    return lambda seconds: monkeypatch.setattr(
        paste_limits, "thread_time", count(step=seconds).__next__
    )


def paste(visitor, path="/characters/paste/", text="Sword 12"):
    return visitor.post(path, {"text": text, "system": "columns"}).status_code


@pytest.mark.parametrize("place", PLACES)
def test_slow_texts_soon_stop_their_sender_at_any_address(place, each_takes, gm, hero, party):
    each_takes(3)
    path = place.format(hero=hero, party=party)
    phones = [Visitor(gm, REMOTE_ADDR=f"10.0.0.{number}") for number in range(5)]
    assert [paste(phone, path) == 429 for phone in phones] == [False] * 4 + [True]
    assert phones[0].get(path).status_code == 200


def test_one_guest_does_not_use_up_their_clubs_time_but_several_do(
    each_takes, as_gm, as_owner, outsider
):
    each_takes(5)
    for visitor in (as_gm, as_owner):
        assert [paste(visitor) == 429 for _ in range(3)] == [False, False, True]
    assert paste(Visitor(outsider)) == 429
    assert paste(Visitor(outsider, REMOTE_ADDR="10.0.0.2")) != 429


def test_a_minute_of_previews_while_typing_is_allowed(each_takes, as_owner, hero):
    each_takes(0.1)
    path = f"/characters/{hero.pk}/gear/import/"
    assert {paste(as_owner, path, "3 x Torch 1/4") for _ in range(60)} == {200}


def test_only_a_long_text_waits_for_other_large_jobs(as_owner, monkeypatch):
    monkeypatch.setattr(heavy_work, "LONGEST_WAIT", 0)
    job = heavy_work.heavy_job()
    with ThreadPoolExecutor(1) as elsewhere:
        elsewhere.submit(job.__enter__).result()
        try:
            short, long = paste(as_owner), paste(as_owner, text="Sword 12\n" * 2000)
        finally:
            elsewhere.submit(job.__exit__, None, None, None).result()
    assert (short == 503, long) == (False, 503)
