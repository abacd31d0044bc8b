"""The board shows what its scene needs: a fight, or the road."""

import pytest

from characters.models import Item, Journey, Party
from rules.forecasts import rested_after
from rules.reasons import Reason
from rules.systems import SYSTEMS
from rules.wording import say
from tests.cast import play, stored, total
from tests.characters.test_outings import going

COMBAT = {"columns": "Attack", "runequest": "Sprinting"}  # one of a fighter's buttons


def groups(board):
    """Each group's title, and the names in it."""
    return {
        group.select("th")[0].text: [name.text for name in group.select("th[scope=row] a")]
        for group in board.select("tbody")
    }


def hint_of_end_round(visitor, party):
    return visitor.open(party).button("End round").select("small")[0].text


class TestFight:
    @pytest.mark.parametrize("system", SYSTEMS)
    def test_it_groups_fighters_foes_and_the_rest(self, party, hero, friend, orc, as_gm):
        as_gm.start_fight(party, hero, orc)
        assert groups(as_gm.open(party)) == {
            "Fighters": ["Borghild"],
            "NPCs · 1 of 1 standing": ["Orc"],
            "Not fighting": ["Corvin"],
        }
        as_gm.press(party, "Down", row="Orc")
        board = as_gm.open(party)
        assert groups(board)["NPCs · 0 of 1 standing"] == ["Orc"]
        assert [button.text for button in board.row("Orc").select("button")] == ["Up again"]

    def test_it_leaves_out_what_is_for_the_road(self, party, hero, as_gm):
        as_gm.start_fight(party, hero)
        paths = as_gm.open(party).paths
        assert f"/parties/{party.pk}/fight/end/" in paths
        assert not paths & {f"/parties/{party.pk}/{each}/" for each in ("march", "camp")}

    def test_end_round_says_who_is_awaited_and_then_who_will_tire(
        self, party, hero, friend, orc, gm, as_gm
    ):
        as_gm.start_fight(party, hero, friend, orc)
        assert hint_of_end_round(as_gm, party) == "2 have not acted"
        play(gm, hero, "act", action="attack")
        assert hint_of_end_round(as_gm, party) == "Corvin has not acted"
        play(gm, friend, "idle")
        assert hint_of_end_round(as_gm, party) == "tires 1 fighter"
        as_gm.press(party, "Down", row="Orc")
        assert hint_of_end_round(as_gm, party) == "tires no one"

    @pytest.mark.parametrize("system", SYSTEMS)
    def test_someone_who_is_not_fighting_has_buttons_only_in_their_menu(
        self, party, hero, friend, as_gm, system
    ):
        as_gm.start_fight(party, hero)
        board, before = as_gm.open(party), stored(friend).adventurer.state
        assert board.row("Borghild").buttons(COMBAT[system])
        assert board.row("Corvin").select("button") == []
        menu = as_gm.follow(board, "More for Corvin")
        assert as_gm.submit(menu, COMBAT[system]).url == party.get_absolute_url()
        assert stored(friend).adventurer.state != before

    def test_a_fighters_row_and_menu_have_each_action_once_between_them(self, party, hero, as_gm):
        as_gm.start_fight(party, hero)
        row = as_gm.open(party).row("Borghild")
        buttons = [
            *row.select("[name=action]"),
            *as_gm.follow(row, "More").select("[name=action]"),
        ]
        actions = [action for action, _name, _price in stored(hero).sheet.actions]
        assert [button["value"] for button in buttons] == actions

    def test_a_spell_is_cast_from_the_rows_picker(self, party, hero, as_gm):
        as_gm.start_fight(party, hero)
        picker = as_gm.follow(as_gm.open(party).row("Borghild"), "Spell…")
        assert (as_gm.submit(picker, "Power 3").url, total(hero)) == (party.get_absolute_url(), 3)


class TestRoad:
    @pytest.mark.parametrize("system", SYSTEMS)
    def test_it_has_no_combat_buttons(self, party, hero, orc, as_gm, system):
        board = as_gm.open(party)
        assert groups(board) == {"Player characters": ["Borghild"], "NPCs": ["Orc"]}
        assert (board.select("table button"), board.buttons("End round")) == ([], [])
        assert not as_gm.follow(board, "More for Borghild").buttons(COMBAT[system])
        assert board.link("March…") == f"/parties/{party.pk}/march/"

    @pytest.mark.parametrize("system", SYSTEMS)
    def test_a_row_shows_load_and_recovery(self, party, hero, friend, gm, as_gm):
        Item.objects.create(character=hero, name="Anvil", load=23)
        tired = play(gm, hero, "adjust", long=40)
        board = as_gm.open(party)
        hers, his = board.row("Borghild"), board.row("Corvin")
        assert ("23" in hers.numbers, tired.sheet.burden_brief in hers) == (True, True)
        recovery = rested_after(tired.adventurer)
        assert (say(recovery) in hers, say(recovery) in his) == (True, False)
        assert stored(friend).sheet.room in his
        assert hers.link("Gear…") == f"/characters/{hero.pk}/gear/"

    def test_a_dropped_pack_is_named_and_can_be_picked_up(self, party, hero, as_gm):
        for name, load in [("Hat", 1), ("Pack", 13)]:
            Item.objects.create(character=hero, name=name, load=load, dropped=True)
        row = as_gm.open(party).row("Borghild")
        assert "Pack, Hat left on the ground" in row
        assert Reason("columns.hint.moving", before=0, after=-1) in row.button("Pick up Pack")
        assert as_gm.submit(row, "Pick up").url == party.get_absolute_url()
        assert stored(hero).sheet.carried == 13
        assert "Hat left on the ground" in as_gm.open(party).row("Borghild")

    def test_the_heading_says_how_far_the_party_has_come_today(self, party, hero, gm, as_gm):
        assert "Day 1 · no travel yet" in as_gm.open(party).select("h1")[0]
        play(gm, hero, "march", km=12)
        assert "as tiring as 12 km of road" in as_gm.open(party).select("h1")[0]

    @pytest.mark.parametrize(
        ("legs", "said"), [([{"km": 100}], "40 km"), ([{"do": "river"}], "across the river")]
    )
    def test_a_planned_journey_gives_the_next_stage(self, party, hero, as_gm, legs, said):
        Journey.objects.create(party=party, legs_json=legs)
        board = as_gm.open(party)
        assert board.link(f"Next stage… {said}") == f"/parties/{party.pk}/journey/"
        assert f"/parties/{party.pk}/march/" in board.paths

    def test_a_broken_night_comes_before_the_next_stage(self, party, hero, as_gm):
        Journey.objects.create(party=party, legs_json=[{"km": 100}])
        night = {"kind": "camp", "camp-woken_after": 3}
        as_gm.post(f"/parties/{party.pk}/camp/", night | going(hero))
        board = as_gm.open(party)
        assert "Next stage" not in board
        as_gm.submit(board, "Sleep the rest")
        board = as_gm.open(party)
        assert (Party.objects.get().table.day, board.buttons("Sleep the rest")) == (2, [])
        assert "Next stage" in board


@pytest.mark.parametrize("system", ["runequest"])
def test_no_one_is_worst_off_among_equals(gm, party, hero, friend, as_gm):
    play(gm, hero, "adjust", long=5)
    assert "Worst off" in as_gm.open(party).row("Borghild")
    play(gm, friend, "adjust", long=5)
    assert "Worst off" not in as_gm.open(party)


def test_the_row_of_a_fallen_foe_says_nothing_of_rest_or_room(party, hero, orc, as_gm):
    notes = ("rested", "room for")
    assert all(note in as_gm.open(party).row("Orc") for note in notes)
    as_gm.start_fight(party, hero, orc)
    as_gm.press(party, "Down", row="Orc")
    as_gm.htmx(f"/parties/{party.pk}/fight/end/")
    assert not any(note in as_gm.open(party).row("Orc") for note in notes)
