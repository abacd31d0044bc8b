from characters.models import Entry, Item
from characters.services.history import COLUMNS, histories
from rules.reasons import Reason
from tests.cast import play, stored


def history_of(character):
    return histories([character], character.entries.all(), "sequence")[0]


def chart_in_words(page, name):
    return [line for line in page.select("details p") if line.text.startswith(name)]


def test_fatigue_is_split_by_kind_with_events_marked_and_undone_steps_left_out(
    hero, owner, as_owner
):
    play(owner, hero, "march", km=20, faces=[6])
    play(owner, hero, "cast", power=99)
    as_owner.undo(hero)
    play(owner, hero, "act", action="dodge")
    play(owner, hero, "sleep")
    columns = [(c.fatigue["long"], c.fatigue["short"], *c.events) for c in history_of(hero).columns]
    assert columns == [(6, 0, "march"), (6, 2, "fight"), (0, 0, "night")]
    [words] = chart_in_words(as_owner.open(f"/characters/{hero.pk}/log/"), "Borghild")
    assert words.numbers == ["6", "8", "0"]
    assert all(event in words for event in ("march", "fight", "night"))


def test_a_long_log_gives_a_chart_of_bounded_size_that_keeps_its_peak(hero, owner):
    first = play(owner, hero, "cast", power=1).latest
    Entry.objects.bulk_create(
        Entry(
            character=hero,
            sequence=number,
            kind="step",
            effect_json=first.effect_json,
            state_json={"short": (marks := 77 if number == 1234 else number % 9)},
            total=marks,
            penalty=0,
        )
        for number in range(2, 3000)
    )
    history = history_of(hero)
    assert (len(history.columns), history.peak) == (COLUMNS, 77)


def test_the_partys_chart_has_each_player_on_one_time_line(party, hero, friend, orc, gm, as_gm):
    for character, points in [(hero, 3), (friend, 5), (orc, 9), (hero, 1)]:
        play(gm, character, "heal", points=points)
    page = as_gm.open(f"/parties/{party.pk}/log/")
    charts = {
        name: [words.numbers for words in chart_in_words(page, name)]
        for name in ("Borghild", "Corvin", "Orc")
    }
    assert charts == {"Borghild": [["3", "3", "4"]], "Corvin": [["0", "5", "5"]], "Orc": []}


def test_each_drop_button_says_what_it_would_change(hero, as_owner):
    pack = Item.objects.create(character=hero, name="Pack", load=1)
    Item.objects.create(character=hero, name="Anvil", load=18, inside=pack)
    Item.objects.create(character=hero, name="Feather", load=0)
    page = as_owner.open(hero)
    assert Reason("columns.hint.moving", before=-2, after=0) in page.button("Drop Pack")
    assert Reason("hint.no_change") in page.button("Drop Feather")
    as_owner.submit(page, "Drop Pack", htmx=True)
    assert stored(hero).sheet.bm.value == 0
