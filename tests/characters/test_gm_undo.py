import pytest

from characters.models import Entry, Item, Party
from characters.services import membership, parties
from rules.reasons import Reason
from tests.cast import play, stored, total
from tests.pages import Page


def table(party):
    return Party.objects.get(pk=party.pk).table


def undo_regardless(visitor, party):
    """What a board would send if its Undo were not disabled."""
    assert visitor.open(party).button("Undo").disabled
    return Page(visitor.htmx(f"/parties/{party.pk}/undo/", target=""))


def test_a_batch_is_undone_as_one_all_the_way_back(party, hero, orc, gm, as_gm):
    as_gm.start_fight(party, hero, orc)
    play(gm, orc, "magic_defence", up=True)
    as_gm.press(party, "End round")
    as_gm.htmx(f"/parties/{party.pk}/fight/down/{orc.pk}/", down="true")
    as_gm.press(party, "Undo")
    state = stored(orc).adventurer.state
    assert (state.routine, state.magic_defence, table(party).fight.down) == (
        ("attack", "parry"),
        True,
        (),
    )
    as_gm.press(party, "Undo")
    assert (total(orc), table(party).fight.round) == (0, 1)
    as_gm.press(party, "Undo")
    assert not stored(orc).adventurer.state.magic_defence
    as_gm.press(party, "Undo")
    assert (table(party).fight, stored(orc).adventurer.state) == (None, orc.system.state())
    assert Reason("undo.nothing") in undo_regardless(as_gm, party).notices


def test_players_later_taps_are_kept_with_their_dice_and_stay_theirs(
    party, hero, owner, as_gm, as_owner
):
    pack = Item.objects.create(character=hero, name="Pack", load=13)
    play(owner, hero, "magic_defence", up=True)
    as_gm.start_fight(party, hero)
    as_gm.press(party, "End round")
    play(owner, hero, "act", action="attack")
    play(owner, hero, "drop", item=str(pack.pk))
    play(owner, hero, "march", km=20, faces=[7])
    assert total(hero) == 1 + 2 + 7
    as_gm.press(party, "Undo")
    assert (total(hero), stored(hero).sheet.carried) == (9, 0)
    as_owner.undo(hero)
    as_owner.undo(hero)
    assert (total(hero), stored(hero).sheet.carried) == (2, 13)


def test_the_gms_single_step_is_taken_back_from_under_a_players(party, hero, gm, owner, as_gm):
    play(gm, hero, "heal", points=10)
    play(owner, hero, "cast", power=3)
    button = as_gm.open(party).button("Undo")
    assert (Reason("step.heal", points=10) in button, "Borghild" in button) == (True, True)
    as_gm.press(party, "Undo")
    assert total(hero) == 3
    assert "Undone: Healed 10, Borghild" in as_gm.open(party)


@pytest.mark.parametrize("system", ["runequest"])
def test_if_a_later_step_cannot_be_played_again_nothing_changes(party, hero, gm, owner, as_gm):
    play(owner, hero, "toil", hours=8)
    play(gm, hero, "sleep")
    play(owner, hero, "march", km=30)
    before = Entry.objects.count()
    march, why = Reason("step.march", km=30), Reason("travel.too_far", km=16)
    refusal = Reason(
        "batch.refused", name="Borghild", why=Reason("replay.refused", step=march, why=why)
    )
    assert refusal in Page(as_gm.press(party, "Undo")).notices
    assert Entry.objects.count() == before


def test_a_strike_follows_its_entry_when_both_are_played_again(party, hero, owner, as_gm, as_owner):
    as_gm.start_fight(party, hero)
    as_gm.press(party, "End round")
    entry = play(owner, hero, "cast", power=5).latest.sequence
    as_owner.htmx(f"/characters/{hero.pk}/strike/", entry=entry)
    as_gm.press(party, "Undo")
    assert total(hero) == 0
    assert f"/characters/{hero.pk}/strike/" not in as_owner.open(hero).paths


def test_a_sheets_undo_stops_at_a_batch(party, orc, as_gm):
    as_gm.start_fight(party, orc)
    as_gm.press(party, "End round")
    assert as_gm.open(orc).button("Undo").disabled
    reply = as_gm.htmx(f"/characters/{orc.pk}/undo/", entry=stored(orc).latest.sequence)
    assert Reason("undo.party_wide") in Page(reply).notices
    assert total(orc) == 2


def test_undo_passes_no_change_of_party(party, hero, orc, gm, owner, as_gm):
    play(owner, hero, "magic_defence", up=True)
    as_gm.start_fight(party, hero, orc)
    as_gm.press(party, "End round")
    play(gm, hero, "heal", points=5)
    membership.leave(owner, hero.pk)
    membership.bring(owner, party.invitation, hero.pk)
    as_gm.press(party, "Undo")
    assert (total(hero), total(orc)) == (6, 0)


def test_undo_means_what_its_button_said_and_a_repeat_counts_once(party, orc, gm, as_gm):
    play(gm, orc, "cast", power=1)
    first = f"entry-{stored(orc).latest_id}"
    second = f"entry-{play(gm, orc, 'cast', power=2).latest_id}"
    assert Reason("undo.overtaken") in Page(as_gm.press(party, "Undo", target=first)).notices
    for _ in range(2):
        assert as_gm.press(party, "Undo", target=second, key="k").status_code == 200
    assert total(orc) == 1


def test_the_partys_log_is_paged_and_keeps_its_batches_together(party, orc, as_gm):
    as_gm.start_fight(party, orc)
    for _ in range(30):
        as_gm.press(party, "End round")
    first = as_gm.open(f"/parties/{party.pk}/log/")
    for page, rounds in [(first, range(6, 31)), (as_gm.follow(first, "Earlier"), range(1, 6))]:
        ended = [n for n in range(1, 31) if Reason("fight.round_ended", round=n) in page]
        lines = page.lines(Reason("step.end_round"))
        assert (ended, len(lines)) == (list(rounds), len(rounds))
        assert all("Orc" in line and "2" in line.numbers for line in lines)


def test_a_sheet_does_not_point_to_a_board_that_cannot_undo(party, hero, owner, as_gm, as_owner):
    as_gm.start_fight(party, hero)
    as_gm.press(party, "End round")
    assert "GM" in as_owner.open(hero).button("Undo")
    parties.hand_over(party.gm, party.pk, owner.pk)
    on_board, on_sheet = (as_owner.open(each).button("Undo") for each in (party, hero))
    assert (on_board.disabled, on_sheet.disabled) == (True, True)
    assert on_sheet.text == on_board.text
    stale = as_owner.htmx(f"/characters/{hero.pk}/undo/", entry=stored(hero).latest.sequence)
    assert Reason("undo.nothing") in Page(stale).notices
