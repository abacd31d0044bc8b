"""What the recap tells, of which evenings, and at what cost."""

from datetime import timedelta
from fractions import Fraction

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import Batch, Entry
from characters.pages import recap
from characters.services import evenings as reading
from characters.services import gm_writing, rolls, strikes
from characters.services.example import make_example
from rules.steps import March, Sleep, Toil
from rules.systems import SYSTEMS
from tests.cast import HTMX, Visitor, play, stored
from tests.characters.fighters import (
    end_round,
    join_fighter,
    redo_on_board,
    send_in,
    start_fight,
    undo_on_board,
    undo_on_sheet,
)
from tests.characters.open_screens import OpenScreen
from tests.characters.recaps import (
    end_fight,
    evenings,
    evenings_on,
    let_pass,
    march,
    night,
    opening,
    put_down,
    together,
)

FIT = "No one is hurt, or tired enough for a penalty."
both_systems = pytest.mark.parametrize("system", SYSTEMS)


@pytest.fixture
def hero(owner, party):
    return join_fighter(owner, party, "Borghild")


@pytest.fixture
def friend(teammate, party):
    return join_fighter(teammate, party, "Corvin")


@pytest.fixture
def both(hero, friend):
    return hero, friend


@both_systems
def test_an_evening_in_a_few_lines(gm, party, both, hero, friend, as_gm, as_owner):
    march(party, both, 2, to="The Mill")
    march(party, both, 3, to="Greywater Ford")
    orcs = send_in(party, 3)
    start_fight(party, *both, *orcs)
    end_round(party)
    play(gm, orcs[0], "hurt", points=20)
    put_down(party, orcs[1])
    end_round(party)
    play(gm, hero, "hurt", points=5)
    end_fight(party)
    night(party, both, poorly=[friend])
    let_pass()
    for reader in (as_gm, as_owner):
        *told, plight = opening(reader, party)
        assert told == [
            "Travelled 5 km to Greywater Ford. Passed The Mill.",
            "Fought Orc × 3: 3 rounds. Fell: Orc × 2.",
            "Slept, but it was a poor night for Corvin.",
        ]
        assert plight.startswith("Still tired or hurt: Borghild (")
        assert "5 damage" in plight
        assert "Orc" not in plight


@both_systems
def test_a_party_that_plays_on_its_own_sheets(gm, party, both, hero, friend, as_owner):
    [orc] = send_in(party, 1)
    play(hero.owner, hero, "march", km=4)
    play(hero.owner, hero, "end_round")
    play(friend.owner, friend, "march", km=4)  # recorded late
    play(hero.owner, hero, "end_round", count=2)
    play(friend.owner, friend, "end_round", count=2)
    play(gm, orc, "hurt", points=20)
    for each in both:
        play(each.owner, each, "breather")
    for each in both:
        play(each.owner, each, "end_round")
    for each in both:
        play(each.owner, each, "sleep", hours=9)
    assert opening(as_owner, party)[:-1] == [
        "Travelled 4 km.",
        "Fought Orc: 3 rounds. Fell: Orc.",
        "In action for 1 round.",  # with no foe, it may have been a climb
        "Slept well.",
    ]


def test_rivers_are_told_where_they_were_crossed(party, hero, as_gm):
    march(party, [hero], 2, to="The Mill")
    together(party, {}, "journey.crossed", km_beyond=Fraction(1))
    march(party, [hero], 3, to="Ravenhold")
    assert opening(as_gm, party)[0] == (
        "Travelled 5 km. Passed The Mill. Crossed a river. Came to Ravenhold."
    )


@both_systems
@pytest.mark.parametrize(
    ("wounds", "cancelled", "fell"),
    [
        ([7, 7], 0, False),
        ([20, 14], 0, True),
        ([7, 20], 0, True),
        ([7, -7, 7], 1, True),
        ([7, 7, -10], 0, False),
        ([3, 20, 5], 2, True),
    ],
)
def test_who_fell_follows_a_cancelled_wound(gm, party, hero, as_gm, wounds, cancelled, fell):
    [orc] = send_in(party, 1)  # with 13 hit points
    start_fight(party, hero, orc)
    entries = [
        play(gm, orc, "hurt" if points > 0 else "heal", points=abs(points)).latest
        for points in wounds
    ]
    strikes.strike(gm, orc.pk, entries[cancelled].sequence)
    assert stored(orc).is_down == fell
    end_fight(party)
    assert opening(as_gm, party)[0] == "Fought Orc: 1 round." + " Fell: Orc." * fell


@both_systems
def test_someone_who_joins_a_fight_down_did_not_fall_in_it(gm, party, hero, as_gm):
    [orc] = send_in(party, 1)
    for _ in range(2):
        start_fight(party, hero, orc)
        play(gm, orc, "hurt", points=20)
        end_fight(party)
    assert opening(as_gm, party)[:2] == ["Fought Orc: 1 round. Fell: Orc.", "Fought Orc: 1 round."]


def test_days_on_the_road_share_their_lines(party, both, hero, friend, as_gm):
    for poorly in ([], [hero], []):
        together(party, {each: [March(km=1), March(km=2)] for each in both})
        night(party, both, poorly=poorly)
    together(party, {}, "journey.crossed")
    together(party, {hero: [Toil(hours=1)]})
    march(party, [friend], 4, to="Ravenhold", beyond=1)
    assert opening(as_gm, party)[:2] == [
        "Travelled 13 km. Crossed a river. Passed Ravenhold. Toiled for 1 h.",
        "Slept for 3 nights, not all of them good for Borghild.",
    ]
    assert "Days 1 to 4" in as_gm.open(party)


def test_a_broken_night(party, hero, as_gm):
    together(party, {hero: [Sleep(hours=2, interrupted=True)]})
    start_fight(party, hero)
    end_fight(party)
    together(party, {hero: [Sleep(hours=0), March(km=1)]}, day=2)
    assert opening(as_gm, party) == [
        "Woken in the night.",
        "A fight: 1 round.",
        "Slept, but it was a poor night for Borghild.",
        "Travelled 1 km.",
        FIT,
    ]


def test_days_of_rest(party, both, as_gm):
    night(party, both)
    Entry.objects.filter(step_json__do="sleep").update(step_json={"do": "rest_days", "days": 4})
    assert opening(as_gm, party) == ["Rested for 4 days.", FIT]


def test_why_someone_fell_may_be_said_after_the_fight(party, both, hero, as_owner):
    start_fight(party, *both)
    put_down(party, hero)
    end_fight(party)
    put_down(party, hero, "dead")
    assert opening(as_owner, party) == [
        "A fight: 1 round. Dead: Borghild.",
        "Still tired or hurt: Borghild (Dead).",
    ]


def test_what_is_undone_or_cancelled_is_left_out(gm, party, hero, as_gm):
    [orc] = send_in(party, 1)
    march(party, [hero], 1)
    play(hero.owner, hero, "march", km=2)
    undo_on_sheet(hero.owner, hero)
    start_fight(party, hero, orc)
    rolls.roll_in_secret(gm, party.pk, "Listen", [hero.pk])  # its table has the fight
    undo_on_board(party)
    assert opening(as_gm, party) == ["Travelled 1 km.", FIT]

    redo_on_board(party)
    strikes.strike(gm, orc.pk, play(gm, orc, "hurt", points=20).latest.sequence)
    end_round(party)
    undo_on_board(party)
    end_fight(party)
    march(party, [hero], 3, to="Nowhere")
    let_pass()
    undo_on_board(party)
    assert opening(as_gm, party) == ["Travelled 1 km.", "Fought Orc: 1 round.", FIT]


def test_a_fight_over_two_evenings(party, hero, as_gm):
    start_fight(party, hero, *send_in(party, 1))
    end_round(party)
    let_pass()
    end_round(party)
    end_fight(party)
    assert [lines[0] for lines in evenings(as_gm, party)] == [
        "Fought on against Orc: 3 rounds.",
        "Fought Orc: not over, in round 2.",
    ]


@pytest.mark.parametrize(("minutes", "count"), [(359, 1), (360, 2)])
def test_six_hours_part_two_evenings(party, hero, as_gm, minutes, count):
    march(party, [hero], 1)
    let_pass(timedelta(minutes=minutes))
    march(party, [hero], 2)
    assert len(evenings(as_gm, party)) == count


def test_any_line_keeps_an_evening_going(party, hero, as_gm):
    march(party, [hero], 1)
    for _ in range(2):
        let_pass(timedelta(hours=5))
        play(hero.owner, hero, "breather")
    march(party, [hero], 2)
    assert evenings(as_gm, party) == [["Travelled 3 km.", FIT]]


def test_the_last_evening_stays_first_until_the_next_is_over(party, hero, as_gm):
    march(party, [hero], 1)
    play(hero.owner, hero, "hurt", points=3)
    let_pass()
    play(hero.owner, hero, "heal", points=1, natural=True)
    assert opening(as_gm, party) == ["Travelled 1 km.", "Still tired or hurt: Borghild (2 damage)."]
    march(party, [hero], 2)
    tonight = ["Travelled 2 km.", "Still tired or hurt: Borghild (2 damage)."]
    last_time = ["Travelled 1 km.", "Tired or hurt at the end: Borghild (3 damage)."]
    assert opening(as_gm, party) == last_time + tonight
    let_pass()
    assert opening(as_gm, party) == tonight


def test_what_is_done_between_evenings_does_not_take_their_place(gm, party, hero, as_gm):
    march(party, [hero], 1)
    for between in (
        lambda: send_in(party, 2),
        lambda: play(hero.owner, hero, "sleep", hours=9),
        lambda: gm_writing.add_line(gm, party.pk, "A raven came.", shown=True),
    ):
        let_pass(timedelta(days=1))
        between()
    let_pass()
    assert opening(as_gm, party) == ["Travelled 1 km.", FIT, "Slept well.", "A raven came."]


def all_evenings(visitor, party):
    page = visitor.open(f"/parties/{party.pk}/recap/")
    found = evenings_on(page)
    while "Earlier evenings" in page:
        page = visitor.follow(page, "Earlier evenings")
        found += evenings_on(page)
    return found


def test_earlier_evenings_are_paged(party, hero, as_owner, monkeypatch):
    monkeypatch.setattr(reading, "LINES_AT_ONCE", 2)
    distances = range(1, 2 * recap.ON_A_PAGE + 2)
    for km in distances:
        march(party, [hero], km)
        night(party, [hero])
        let_pass()
    assert len(evenings(as_owner, party)) == recap.ON_A_PAGE
    told = [lines[0] for lines in all_evenings(as_owner, party)]
    assert told == [f"Travelled {km} km." for km in reversed(distances)]


@pytest.mark.parametrize("before", ["0", "-1", "abc", "9" * 30, "999999"])
def test_any_position_gives_a_page(party, hero, as_owner, before):
    march(party, [hero], 1)
    assert as_owner.get(f"/parties/{party.pk}/recap/?before={before}").status_code == 200


def test_a_very_long_evening_is_told_in_parts(party, hero, as_gm, monkeypatch):
    monkeypatch.setattr(reading, "MOST_LINES", 4)
    for _ in range(10):
        play(hero.owner, hero, "march", km=1)
    assert opening(as_gm, party)[0] == "Travelled 4 km."
    assert "very long evening" in as_gm.open(party)
    told = [lines[0] for lines in all_evenings(as_gm, party)]
    assert told == ["Travelled 4 km.", "Travelled 4 km.", "Travelled 2 km."]


def test_it_reads_no_more_of_a_longer_campaign(party, hero, as_gm, monkeypatch):
    monkeypatch.setattr(reading, "LINES_AT_ONCE", 5)
    counts = []
    for _ in range(2):
        for _ in range(8):
            march(party, [hero], 1)
            night(party, [hero])
            let_pass()
        with CaptureQueriesContext(connection) as queries:
            as_gm.get(party.get_absolute_url())
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize("path", ["", "roster/"])
def test_an_update_leaves_it_to_be_fetched_later(party, hero, as_gm, monkeypatch, path):
    screen = OpenScreen(as_gm, party.get_absolute_url() + path)
    with monkeypatch.context() as patch:
        patch.delattr(reading, "before")
        play(hero.owner, hero, "march", km=1)
        [later] = screen.poll().select("#recap-later [hx-get]")
    assert "Travelled 1 km." in as_gm.open(later["hx-get"], headers=HTMX)

    start_fight(party, hero)
    screen.poll()
    assert screen.now.select("#recap-later [hx-get]") == []


def test_a_fights_board_has_none_of_it(gm, party, hero, as_gm):
    march(party, [hero], 1)
    gm_writing.write_notes(gm, party.pk, note="Owed", gm_note="Forged")
    start_fight(party, hero)
    board = as_gm.open(party)
    assert [words for words in ("Travelled", "Owed", "Forged") if words in board] == []
    assert "Travelled 1 km." in as_gm.follow(board, "Recap")


def test_someone_whom_the_first_release_put_down(party, both, hero, as_gm):
    """It marked them on the table, and gave them no entry."""
    start_fight(party, *both)
    put_down(party, hero)
    Entry.objects.filter(step_json__do="go_down").update(step_json={"do": "fresh_round"})
    assert Batch.objects.latest("sequence").table_json["fight"]["down"] == [hero.pk]
    assert evenings(as_gm, party)[0][0].endswith("Fell: Borghild.")


@both_systems
def test_the_example_has_something_to_tell(gm, owner, system):
    party = make_example(gm, owner, SYSTEMS[system])
    page = Visitor(owner).open(party)
    for words in ("Travelled", "rounds", "wait at the ford", "Still tired or hurt", "6 pennies"):
        assert words in page
    assert "who laid the ambush" not in page
