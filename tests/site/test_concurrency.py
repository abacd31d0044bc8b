from concurrent.futures import ThreadPoolExecutor

from tests.cast import total
from tests.server import signed_in


def tap_all_at_once(server, hero, keys):
    headers = signed_in(hero.owner)

    def tap(key):
        data = {"tap": 1, "action": "attack", "key": key}
        return server.request(f"/characters/{hero.pk}/steps/act/", data, headers).status

    with ThreadPoolExecutor(len(keys)) as phones:
        return set(phones.map(tap, keys))


def test_three_hundred_concurrent_taps_all_count(server, hero):
    assert tap_all_at_once(server, hero, range(300)) == {200}
    assert sorted(hero.entries.values_list("sequence", "total")) == [(n, n) for n in range(1, 301)]


def test_concurrent_repeats_count_once(server, hero):
    assert tap_all_at_once(server, hero, ["same"] * 30) == {200}
    assert total(hero) == 1
