"""A request that proves large takes its turn, and does its work before it takes the locks."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from itertools import cycle
from unittest.mock import Mock

import pytest
from django.db import connection, transaction

from characters import workload
from characters.models import Entry, Party, User
from characters.services import (
    batch_limits,
    characters,
    heavy_work,
    journeys,
    parties,
    purging,
    replay,
    strikes,
    undo,
)
from characters.services.batches import Scene
from characters.services.verifying import faults
from characters.web import large_requests
from rules.reasons import Refused
from rules.wording import say
from tests.benchmarks.large_parties import lengthen, plan, recruit
from tests.cast import HTMX, Visitor, draft, play, stored, text, total
from tests.characters.presses import PRESSES
from tests.release.tables import PASSWORD, lay_table

PARTY_WIDE = [
    *("step on the board", "end_rounds", "end_fight", "fighters", "camp", "march", "party_packs"),
    *("party_settings", "house_rules", "hand_over", "put_away"),
]
WITH_GEAR = ["share_out", "take_loot", "add_npcs", "party_redo", "delete_party"]


@pytest.fixture
def turns(monkeypatch):
    """A list that grows with each turn that a request takes."""
    taken = []

    @contextmanager
    def counted():
        with heavy_work.heavy_job():
            taken.append(1)
            yield

    monkeypatch.setattr(large_requests, "heavy_job", counted)
    return taken


@pytest.fixture
def all_is_large(monkeypatch):
    monkeypatch.setattr(workload, "LARGE", 0)


@contextmanager
def under_the_lock():
    """A list of the statements from a large job's first write until its transaction ends."""
    statements, depth = [], len(connection.atomic_blocks)

    def record(execute, sql, *rest):
        is_in_job = heavy_work._has_turn() and len(connection.atomic_blocks) > depth
        if is_in_job and (statements or sql.startswith(("INSERT", "UPDATE", "DELETE"))):
            statements.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(record):
        yield statements


def reads_gear(statements):
    return [sql for sql in statements if re.match(r'SELECT .* FROM "characters_(item|skill)"', sql)]


def walk(visitor, party, **fields):
    stamp = journeys.plan_of(Party.objects.get(pk=party.pk)).stamp
    return visitor.post(f"/parties/{party.pk}/journey/", {"press": "walk", "stamp": stamp} | fields)


def correct(visitor, party, how):
    latest = Party.objects.get(pk=party.pk).latest
    target = "newest" if how == "undo" else f"batch-{latest.pk}"
    return visitor.htmx(f"/parties/{party.pk}/{how}/", target=target, key=f"{how}{latest.pk}")


def test_a_full_table_with_a_horde_of_foes_takes_no_turn(as_gm, party, turns):
    members = recruit(party, 40, items=15, skills=15)
    plan(party, 10)
    for page in ("", "journey/", "camp/", "gear/", "print/"):
        assert as_gm.get(party.get_absolute_url() + page).status_code == 200
    assert walk(as_gm, party, km=1).status_code == 302
    assert as_gm.start_fight(party, *members).status_code == 200
    assert correct(as_gm, party, "undo").status_code == 200
    assert not turns


def test_every_party_wide_page_of_a_party_of_300_takes_a_turn(as_gm, party, monkeypatch):
    recruit(party, 300)
    monkeypatch.setattr(heavy_work, "MOST_JOBS", 0)
    pages = ("", "roster/", "journey/", "march/", "camp/", "gear/", "print/", "recap/")
    assert {as_gm.get(party.get_absolute_url() + page).status_code for page in pages} == {503}


def test_so_does_the_board_of_a_few_who_own_very_much(as_gm, party, turns):
    recruit(party, 20, items=500, skills=200)
    assert "Soldier 19" in as_gm.reads(party)
    assert len(turns) == 1


def test_a_press_comes_out_the_same_as_a_large_job(db, monkeypatch, turns):
    def result(case, key, large):
        with monkeypatch.context() as patch, rolled_back():
            press = PRESSES[case](table)
            browser = Visitor(press.user and User.objects.get(pk=press.user.pk))
            patch.setattr(workload, "LARGE", large)
            reply = browser.post(press.path, press.fields | key, headers=HTMX)
            rows = Counter(Entry.objects.values_list("character__name", "kind"))
            headers = [reply.get(name) for name in ("HX-Trigger", "Screen")]
            return reply.status_code, headers, bool(reply.content), rows

    gm, player = (User.objects.create_user(name, PASSWORD) for name in ("Greta", "Pia"))
    table = lay_table(gm, player, "columns")
    for case, key in zip(PARTY_WIDE + WITH_GEAR, cycle([{"key": "k"}, {"key": "k"}, {}])):
        assert result(case, key, 0) == result(case, key, workload.LARGE), case
    assert len(turns) == len(PARTY_WIDE + WITH_GEAR)


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@pytest.mark.parametrize("system", ["columns", "runequest"])
def test_a_walk_its_undo_and_its_redo_only_write_under_the_lock(as_gm, party, all_is_large):
    recruit(party, 20, items=5, skills=5)
    plan(party, 5, km="5")
    totals = []
    for act in (partial(walk, key="w"), partial(correct, how="undo"), partial(correct, how="redo")):
        with under_the_lock() as statements:
            assert act(as_gm, party).status_code < 400
        assert 0 < len(statements) < 30  # for 100 entries
        assert not reads_gear(statements)
        totals.append([each.sheet.total for each in Scene.of(party).characters])
    assert min(totals[0]) > max(totals[1]) == 0
    assert totals[2] == totals[0]
    assert list(faults()) == []


@pytest.mark.parametrize("case", PARTY_WIDE)
def test_a_party_wide_action_reads_no_gear_under_the_lock(db, all_is_large, case):
    gm, player = (User.objects.create_user(name, PASSWORD) for name in ("Greta", "Pia"))
    press = PRESSES[case](lay_table(gm, player, "columns"))
    browser = Visitor(press.user)
    with under_the_lock() as statements:
        assert browser.post(press.path, press.fields | {"key": "k"}, headers=HTMX).status_code < 400
    assert statements
    assert not reads_gear(statements)


def test_cancel_entry_far_back_plays_the_log_again_before_it_locks(as_owner, owner, hero, turns):
    first = play(owner, hero, "act", action="dodge").latest
    lengthen(play(owner, hero, "idle"), 600)
    with under_the_lock() as statements:
        as_owner.htmx(f"/characters/{hero.pk}/strike/", entry=first.sequence, key="k")
    assert (total(hero), len(turns)) == (0, 1)
    assert not [sql for sql in statements if "BETWEEN" in sql and "state_json" in sql]


def test_undos_label_does_not_play_a_long_stretch_again(owner, hero, monkeypatch):
    first = play(owner, hero, "act", action="dodge").latest
    lengthen(play(owner, hero, "idle"), 100)
    cancel = strikes.strike(owner, hero.pk, first.sequence).latest
    play(owner, hero, "idle")
    character = undo.undo(owner, hero.pk, None)
    monkeypatch.delattr(replay, "play_again")
    assert undo.total_after(character, cancel) is None


def overtake(monkeypatch, times, tap, before=(batch_limits, "check_items")):
    """Have `tap` committed by another thread, by default after a batch has been worked out."""
    usual, left = getattr(*before), [tap] * times

    def elsewhere():
        left.pop()()
        connection.close()

    def be_overtaken(*arguments, **options):
        if left and heavy_work._has_turn():
            with ThreadPoolExecutor(1) as thread:
                thread.submit(elsewhere).result(timeout=30)
        return usual(*arguments, **options)

    monkeypatch.setattr(*before, be_overtaken)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("taps", [1, large_requests.TRIES])
def test_a_tap_does_not_wait_for_the_work_and_is_never_lost_to_it(
    as_gm, party, owner, hero, all_is_large, monkeypatch, taps
):
    as_gm.start_fight(party, hero)
    overtake(monkeypatch, taps, partial(play, owner, hero, "act", action="attack"))
    end_round = partial(as_gm.htmx, f"/parties/{party.pk}/fight/round/", tap=1, round=1, key="k")
    reply = end_round()
    if taps == large_requests.TRIES:
        assert (reply.status_code, stored(hero).fight.round) == (503, 1)
        reply = end_round()
    assert (reply.status_code, stored(hero).fight.round, total(hero)) == (200, 2, taps)
    assert list(faults()) == []


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("what", ["party", "character"])
def test_nothing_is_written_to_what_was_deleted_meanwhile(gm, party, monkeypatch, what):
    if what == "party":
        subject = characters.prepare(gm, party.pk, draft("Ulf"))
        delete = partial(parties.delete, gm, party.pk)
    else:
        subject = characters.create(gm, draft("Ulf"))
        delete = partial(characters.delete, gm, subject.pk)
    lengthen(play(gm, subject, "act", action="dodge"), 3)
    monkeypatch.setattr(workload, "LARGE", 0)
    monkeypatch.setattr(purging, "purge", Mock())  # a large one waits for this job's turn to end
    overtake(monkeypatch, 1, delete, before=(replay, "record"))
    reply = Visitor(gm).htmx(f"/characters/{subject.pk}/strike/", entry=1, key="k")
    assert (reply.status_code, Entry.objects.filter(kind="cancel").count()) == (404, 0)


@pytest.mark.postgresql
def test_the_party_is_locked_before_a_character_as_a_tap_does(db, monkeypatch):
    gm, player = (User.objects.create_user(name, PASSWORD) for name in ("Greta", "Pia"))
    press, locked = PRESSES["answer_claim"](lay_table(gm, player, "columns")), []

    def record(execute, sql, *rest):
        result = execute(sql, *rest)
        if heavy_work._has_turn() and " FOR UPDATE" in sql:
            locked.append(re.search(r'FROM "characters_(\w+)"', sql)[1])
        return result

    monkeypatch.setattr(workload, "LARGE", 0)
    with connection.execute_wrapper(record):
        reply = Visitor(gm).post(press.path, press.fields | {"key": "k"}, headers=HTMX)
    assert (reply.status_code, locked) == (200, ["party", "character"])


def test_a_change_that_is_committed_is_not_made_again(as_gm, hero, all_is_large):
    as_gm.htmx(f"/characters/{hero.pk}/steps/act/?on=board", tap=1, action="attack")
    assert total(hero) == 1


def test_with_too_many_jobs_waiting_a_press_is_told_to_try_again_and_then_counts(
    as_gm, party, hero, all_is_large, monkeypatch
):
    start = partial(as_gm.htmx, f"/parties/{party.pk}/fight/", characters=hero.pk, key="k")
    with monkeypatch.context() as patch:
        patch.setattr(heavy_work, "MOST_JOBS", 0)
        reply = start()
    assert (reply.status_code, stored(hero).fight) == (503, None)
    assert "Try again" in text(reply)
    assert (start().status_code, stored(hero).fight.round) == (200, 1)


def test_a_party_of_300_walks_a_day_of_100_legs_a_few_legs_at_a_time(as_gm, party):
    recruit(party, 300)
    plan(party, 100)
    scene = Scene.of(party)
    stamp = journeys.plan_of(party).stamp
    with pytest.raises(Refused) as refusal:
        journeys.walk(scene, stamp)
    assert say(refusal.value.reason).endswith("at most 4 legs at once. Walk 1 km first.")
    assert len(journeys.walk(scene, stamp, Fraction(1)).moves) == batch_limits.MOST_LEGS_WALKED


def test_a_batch_past_the_limits_is_refused_and_so_is_its_undo(as_gm, party, monkeypatch):
    recruit(party, 3, items=1)
    plan(party, 2)
    walk(as_gm, party)
    monkeypatch.setattr(batch_limits, "MOST_MOVES", 2)
    assert "too many to take back" in text(correct(as_gm, party, "undo"))
    packs = partial(as_gm.htmx, f"/parties/{party.pk}/packs/", do="drop")
    assert "more than 2 steps at once" in text(packs())
    monkeypatch.undo()
    monkeypatch.setattr(batch_limits, "MOST_ITEMS", 2)
    assert "more than 2 items at once" in text(packs())
    assert Entry.objects.count() == 6


def test_sharing_out_among_those_who_own_too_much_is_refused(as_gm, party, monkeypatch):
    (member,) = recruit(party, 1, items=3)
    coins = party.pile_items.create(name="Coin", load=0, count=9)
    monkeypatch.setattr(batch_limits, "MOST_ITEMS", 3)
    reply = as_gm.post(f"/parties/{party.pk}/gear/share/", {f"item-{coins.pk}": member.pk})
    assert "more than 3 items at once" in text(reply)
    assert party.pile_items.get().count == 9


@pytest.mark.parametrize("system", ["runequest"])
def test_a_correction_that_would_roll_too_many_dice_is_refused(gm, owner, hero, monkeypatch):
    play(owner, hero, "adjust", short=1000)
    play(owner, hero, "stance", stance="rest")
    play(owner, hero, "stance", stance="light")
    play(gm, hero, "end_round", count=100)
    monkeypatch.setattr(replay, "MOST_NEW_TERMS", 50)
    with pytest.raises(Refused, match=r"replay\.too_much"):
        undo.undo(owner, hero.pk, None)
