import re

import pytest

from characters.models import Entry, Item, Party
from characters.services import membership, parties
from tests.cast import play, stored, text, total


def table(party):
    return Party.objects.get(pk=party.pk).table


def test_a_batch_is_undone_as_one_all_the_way_back(party, hero, orc, gm, as_gm):
    as_gm.start_fight(party, hero, orc)
    play(gm, orc, "magic_defence", up=True)
    as_gm.press(party, "end-round")
    as_gm.htmx(f"/parties/{party.pk}/fight/down/{orc.pk}/", down="true")
    as_gm.press(party, "undo")
    state = stored(orc).adventurer.state
    assert (state.routine, state.magic_defence, table(party).fight.down) == (
        ("attack", "parry"),
        True,
        (),
    )
    as_gm.press(party, "undo")
    assert (total(orc), table(party).fight.round) == (0, 1)
    as_gm.press(party, "undo")
    assert not stored(orc).adventurer.state.magic_defence
    as_gm.press(party, "undo")
    assert (table(party).fight, stored(orc).adventurer.state) == (None, orc.system.state())
    assert "nothing to take back" in text(as_gm.press(party, "undo"))


def test_players_later_taps_are_kept_with_their_dice_and_stay_theirs(
    party, hero, owner, as_gm, as_owner
):
    pack = Item.objects.create(character=hero, name="Pack", load=13)
    play(owner, hero, "magic_defence", up=True)
    as_gm.start_fight(party, hero)
    as_gm.press(party, "end-round")
    play(owner, hero, "act", action="attack")
    play(owner, hero, "drop", item=str(pack.pk))
    play(owner, hero, "march", km=20, faces=[7])
    assert total(hero) == 1 + 2 + 7
    as_gm.press(party, "undo")
    assert (total(hero), stored(hero).sheet.carried, stored(hero).latest.effect.typed) == (
        9,
        0,
        True,
    )
    as_owner.undo(hero)
    as_owner.undo(hero)
    assert (total(hero), stored(hero).sheet.carried) == (2, 13)


def test_the_gms_single_step_is_taken_back_from_under_a_players(party, hero, gm, owner, as_gm):
    play(gm, hero, "heal", points=10)
    play(owner, hero, "cast", power=3)
    assert "Undo Healed 10 KP, Borghild" in as_gm.reads(party)
    as_gm.press(party, "undo")
    assert total(hero) == 3


@pytest.mark.parametrize("system", ["runequest"])
def test_if_a_later_step_cannot_be_played_again_nothing_changes(party, hero, gm, owner, as_gm):
    play(owner, hero, "toil", hours=8)
    play(gm, hero, "sleep")
    play(owner, hero, "march", km=30)
    before = Entry.objects.count()
    reply = text(as_gm.press(party, "undo"))
    assert "Borghild's later step “March (30 km)” could not be played again" in reply
    assert "16 km are still possible" in reply
    assert Entry.objects.count() == before


def test_a_strike_follows_its_entry_when_both_are_played_again(party, hero, owner, as_gm, as_owner):
    as_gm.start_fight(party, hero)
    as_gm.press(party, "end-round")
    entry = play(owner, hero, "cast", power=5).latest.sequence
    as_owner.htmx(f"/characters/{hero.pk}/strike/", entry=entry)
    as_gm.press(party, "undo")
    assert total(hero) == 0
    assert 'form="strike"' not in as_owner.get(hero.get_absolute_url()).text


def test_a_sheets_undo_stops_at_a_batch(party, orc, as_gm):
    as_gm.start_fight(party, orc)
    as_gm.press(party, "end-round")
    assert "undoes it on the board" in text(as_gm.undo(orc))
    assert total(orc) == 2


def test_undo_passes_no_change_of_party(party, hero, orc, gm, owner, as_gm):
    play(owner, hero, "magic_defence", up=True)
    as_gm.start_fight(party, hero, orc)
    as_gm.press(party, "end-round")
    play(gm, hero, "heal", points=5)
    membership.leave(owner, hero.pk)
    membership.bring(owner, party.invitation, hero.pk)
    as_gm.press(party, "undo")
    assert (total(hero), total(orc)) == (6, 0)


def test_undo_means_what_its_button_said_and_a_repeat_counts_once(party, orc, gm, as_gm):
    play(gm, orc, "cast", power=1)
    first = f"entry-{stored(orc).latest_id}"
    second = f"entry-{play(gm, orc, 'cast', power=2).latest_id}"
    assert "no longer the latest" in text(as_gm.press(party, "undo", target=first))
    for _ in range(2):
        assert as_gm.press(party, "undo", target=second, key="k").status_code == 200
    assert total(orc) == 1


def test_the_partys_log_is_paged_and_keeps_its_batches_together(party, orc, as_gm):
    as_gm.start_fight(party, orc)
    for _ in range(30):
        as_gm.press(party, "end-round")
    first = as_gm.get(f"/parties/{party.pk}/log/")
    second = as_gm.get(f"/parties/{party.pk}/log/" + re.search(r"\?before=\d+", first.text)[0])
    assert [text(page).count("Orc End round +2") for page in (first, second)] == [25, 5]
    assert "End of round 1 R1 Orc End round +2" in text(second)


def test_a_sheet_does_not_point_to_a_board_that_cannot_undo(party, hero, owner, as_gm, as_owner):
    as_gm.start_fight(party, hero)
    as_gm.press(party, "end-round")
    assert "ask the GM" in as_owner.reads(hero)
    parties.hand_over(party.gm, party.pk, owner.pk)
    assert "nothing to undo" in as_owner.reads(party)
    assert "nothing to undo" in as_owner.reads(hero)
    stale = as_owner.htmx(f"/characters/{hero.pk}/undo/", entry=stored(hero).latest.sequence)
    assert "nothing to take back" in text(stale)
