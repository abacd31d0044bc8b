import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from characters.models import Party, User
from characters.services import gifts, gm_undo
from characters.services.verifying import faults
from rules.holdings import PILE
from rules.reasons import Refused
from tests.cast import PASSWORD, Visitor, join, play, total
from tests.characters.gear_tables import has, in_the_party, stock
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


def test_two_players_who_take_the_last_potion_at_once_get_one_between_them(
    server, party, hero, friend
):
    def take(taker):
        try:
            gifts.take(taker.owner, taker.pk, potion.pk, PILE)
        except Refused:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(2) as phones:
        for potions in range(1, 11):
            potion = stock(party, "Potion")
            assert sorted(phones.map(take, [hero, friend])) == [False, True]
            assert (has(party), in_the_party(party).total()) == ([], potions)
    assert list(faults()) == []


def test_concurrent_repeats_make_one_party(server, owner):
    headers, data = signed_in(owner), {"name": "One", "system": "columns", "key": "same"}
    for path in ("/parties/new/", "/example/"):
        with ThreadPoolExecutor(8) as phones:
            replies = list(phones.map(server.request, [path] * 8, [data] * 8, [headers] * 8))
        assert {reply.status for reply in replies} == {302}
    assert (owner.parties.count(), owner.characters.count()) == (2, 1)


def test_players_tap_while_the_gm_ends_rounds_and_undoes(server, party, gm):
    heroes = [join(User.objects.create_guest("Guest"), party, f"Hero {n}") for n in range(4)]
    Visitor(gm).start_fight(party, *heroes)
    gms, done = signed_in(gm), Counter()

    def tap(hero, headers):
        url = f"/characters/{hero.pk}/steps/cast/"
        return {server.request(url, {"tap": 1, "power": n}, headers).status for n in range(1, 26)}

    def as_gm(path, **data):
        assert server.request(f"/parties/{party.pk}/{path}/", data, gms).status == 200
        done[path] += 1

    with ThreadPoolExecutor(len(heroes)) as pool:
        phones = [pool.submit(tap, hero, signed_in(hero.owner)) for hero in heroes]
        while not all(phone.done() for phone in phones) or not done["undo"]:
            now = Party.objects.get(pk=party.pk)
            if done.total() % 3 == 2:
                as_gm("undo", target=gm_undo.name_of(gm_undo.next_to_undo(now)))
            else:
                as_gm("fight/round", tap=1, round=now.table.fight.round)
    assert [phone.result() for phone in phones] == [{200}] * len(heroes)
    rounds = done["fight/round"] - done["undo"]
    assert Party.objects.get(pk=party.pk).table.fight.round == rounds + 1
    for hero in heroes:
        steps = [e.step_json for e in hero.entries.standing_steps().order_by("sequence")]
        assert [step["power"] for step in steps if step["do"] == "cast"] == list(range(1, 26))
        assert sum(step["do"] == "end_round" for step in steps) == rounds
    assert list(faults()) == []


def all_at_once(server, path, data, headers):
    with ThreadPoolExecutor(6) as presses:
        sent = [
            presses.submit(server.request, path, data | {"key": "k"}, headers) for _ in range(6)
        ]
    replies = [each.result() for each in sent]
    assert len({(reply.status, reply.getheader("Location")) for reply in replies}) == 1
    assert replies[0].status in (200, 302)
    return replies


def test_concurrent_repeats_of_an_undo_and_a_deletion_all_succeed(server, hero, owner):
    sheet, headers = hero.get_absolute_url(), signed_in(owner)
    entry = play(owner, hero, "cast", power=3).latest
    all_at_once(server, f"{sheet}undo/", {"entry": entry.sequence}, headers)
    assert (total(hero), hero.entries.count()) == (0, 2)
    [reply, *_] = all_at_once(server, f"{sheet}delete/", {}, headers)
    assert (reply.getheader("Location"), owner.characters.count()) == ("/", 0)


def test_concurrent_repeats_of_joining_and_setting_a_password_share_a_session(server, party):
    def one_session(path, data, cookie):
        headers = {"Cookie": f"csrftoken={'t' * 32}; {cookie}", "X-CSRFToken": "t" * 32}
        replies = all_at_once(server, path, data, headers)
        [session] = {
            re.search(r"\w+sessionid=\w+", each.getheader("Set-Cookie"))[0] for each in replies
        }
        assert "Nils" in server.request("/accounts/", None, {"Cookie": session}).text
        return session

    guest = one_session(f"/join/{party.invitation}/", {"name": "Nils"}, "")
    passwords = {"username": "Nils", "password1": PASSWORD, "password2": PASSWORD}
    one_session("/accounts/signup/", passwords, guest)
    assert not User.objects.get(display_name="Nils").is_guest
