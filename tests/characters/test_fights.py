import pytest

from characters.models import Batch, Character, Item, Party
from characters.services import log
from rules.reasons import Reason, Refused
from tests.cast import Visitor, play, stored, total
from tests.pages import Page

runequest = pytest.mark.parametrize("system", ["runequest"])


def fight_of(party):
    return Party.objects.get(pk=party.pk).table.fight


def test_npcs_start_with_a_routine_and_players_with_their_last(
    party, hero, friend, orc, owner, as_gm
):
    play(owner, hero, "routine", actions=["dodge", "dodge"])
    play(owner, hero, "breather")
    as_gm.start_fight(party, hero, friend, orc)
    board = as_gm.open(party)
    routines = [stored(each).adventurer.state.routine for each in (hero, friend, orc)]
    assert routines == [("dodge", "dodge"), (), ("attack", "parry")]
    assert "Corvin has not acted" in board.button("End round")
    assert stored(hero).sheet.round_change == 4
    assert Reason("columns.round.routine") in board.row("Borghild")
    assert stored(hero).sheet.round_end in board.row("Borghild")
    play(friend.owner, friend, "idle")
    assert "tires 2 fighters" in as_gm.open(party).button("End round")
    as_gm.press(party, "End round")
    assert [total(each) for each in (hero, friend, orc)] == [4, 0, 2]
    assert all(words in as_gm.open(party) for words in ("Round 2", "0:05"))


@runequest
def test_a_runequest_fight_counts_ticks_and_rolls_rest_dice(party, hero, friend, gm, as_gm):
    Item.objects.create(character=hero, name="Mail", load=12)
    play(gm, friend, "adjust", short=99)
    as_gm.start_fight(party, hero, friend)
    as_gm.htmx(f"/parties/{party.pk}/fight/down/{friend.pk}/", down="true")
    as_gm.press(party, "End round", count=20)
    state, rolls = stored(hero).adventurer.state, stored(friend).latest.effect.rolls
    assert (state.short, state.count, len(rolls)) == (2, 5, 20)
    assert total(friend) == 99 - sum(roll.face - 1 for roll in rolls)
    assert all(words in as_gm.open(party) for words in ("Round 21", "4:00"))


def test_the_board_announces_the_round_and_whose_penalty_it_moved(party, hero, orc, gm, as_gm):
    play(gm, hero, "magic_defence", up=True)
    play(gm, orc, "adjust", short=13)
    as_gm.start_fight(party, hero, orc)
    ended = Reason("fight.round_ended", round=1)
    reply = Page(as_gm.press(party, "End round"))
    [announced] = [each for each in reply.select("[aria-live], [role=status]") if ended in each]
    assert ("Orc" in announced, "Borghild" in announced) == (True, False)
    assert announced.numbers == ["1", "2", "−1"]  # the round; Orc's marks and penalty
    why = as_gm.follow(reply.lines(ended)[0], "Why")
    assert Reason("change.cost", points=1) in why.lines("Borghild")[0]


def test_a_round_is_never_ended_twice(party, hero, as_gm, as_owner):
    assert as_owner.open(hero).buttons("End round")
    as_gm.start_fight(party, hero)
    assert not as_owner.open(hero).buttons("End round")
    assert Reason("fight.gm_ends_rounds") in Page(as_owner.tap(hero, "end_round")).notices
    as_gm.press(party, "End round", key="k")
    assert as_gm.press(party, "End round", key="k", round="1").status_code == 200
    stale = Page(as_gm.press(party, "End round", round="1"))
    assert Reason("fight.other_round", round=2) in stale.notices
    assert fight_of(party).round == 2


def test_a_tap_on_the_board_for_someone_outside_the_fight_is_not_late(party, hero, orc, as_gm):
    as_gm.start_fight(party, orc)
    reply = as_gm.tap(hero, "act", action="attack", round=1)
    assert (total(hero), Page(reply).notices.text) == (1, "")


def test_those_removed_absent_or_gone_are_left_out(
    party, hero, friend, orc, owner, as_gm, as_owner
):
    as_gm.start_fight(party, hero, friend, orc)
    as_gm.start_fight(party, hero, friend)
    as_gm.htmx(f"/characters/{friend.pk}/absent/", absent=1)
    as_owner.post(f"/characters/{hero.pk}/leave/")
    assert as_gm.press(party, "End round").status_code == 200
    assert not Batch.objects.latest("pk").entries.exists()
    assert "Corvin" not in as_gm.reads(f"/parties/{party.pk}/fight/")


@pytest.mark.parametrize(("choice", "left"), [({"breather": "on"}, 0), ({}, 2)])
def test_ending_the_fight_offers_a_breather(party, hero, orc, as_gm, as_owner, choice, left):
    as_gm.start_fight(party, hero, orc)
    as_gm.press(party, "End round")
    as_gm.htmx(f"/parties/{party.pk}/fight/end/", **choice)
    assert (fight_of(party), total(orc)) == (None, left)
    assert as_owner.tap(hero, "end_round").status_code == 200


def test_a_batch_is_all_or_nothing(party, hero, orc, as_gm, monkeypatch):
    as_gm.start_fight(party, hero, orc)
    draft_step = log.draft_step

    def refuse_the_orc(character, *arguments, **more):
        if character.npc:
            raise Refused(Reason("gear.no_item"))
        return draft_step(character, *arguments, **more)

    monkeypatch.setattr(log, "draft_step", refuse_the_orc)
    refusal = Reason("batch.refused", name="Orc", why=Reason("gear.no_item"))
    assert refusal in Page(as_gm.press(party, "End round")).notices
    assert (fight_of(party).round, hero.entries.count()) == (1, 0)


NPC = {"columns-name": "Orc", "columns-number": "4", "columns-people": "orc"} | {
    f"columns-{name}": "12" for name in ("fys", "psy", "sty")
}


def test_npcs_come_several_at_once_join_the_fight_and_are_cleared_away(party, hero, as_gm):
    as_gm.start_fight(party, hero)
    for key in ("first", "first", "second"):
        as_gm.htmx(f"/parties/{party.pk}/npcs/new/", **NPC, key=key)
    orcs = party.characters.filter(npc=True).order_by("pk")
    assert [orc.name for orc in orcs] == [f"Orc {number}" for number in range(1, 9)]
    assert set(fight_of(party).fighters) == {hero.pk, *(orc.pk for orc in orcs)}
    play(hero.owner, hero, "idle")
    assert "tires 8 fighters" in as_gm.open(party).button("End round")
    assert as_gm.htmx(f"/parties/{party.pk}/npcs/clear/", characters=[hero.pk]).status_code == 422
    as_gm.htmx(f"/parties/{party.pk}/npcs/clear/", characters=[orc.pk for orc in orcs])
    assert list(Character.objects.all()) == [hero]
    assert as_gm.press(party, "Undo").status_code == 200


def test_players_see_a_shown_npcs_name_and_penalty_and_nothing_of_a_hidden_one(
    party, hero, orc, gm, as_gm, as_owner
):
    play(gm, orc, "heal", points=99)
    roster = as_owner.open(party)
    assert roster.row("Orc").numbers == ["−5"]
    assert not any(secret in roster for secret in ("99", "exhausted"))
    as_gm.htmx(f"/characters/{orc.pk}/hidden/", hidden=1)
    as_gm.start_fight(party, hero, orc)
    as_gm.htmx(f"/parties/{party.pk}/fight/down/{orc.pk}/", down="true")
    pages = ["/", party, hero, f"/characters/{hero.pk}/log/", f"/join/{party.invitation}/"]
    seen = [as_owner.open(page) for page in pages]
    seen += [as_gm.open(f"/parties/{party.pk}/roster/"), Visitor().open(pages[-1])]
    assert {page.response.status_code for page in seen} == {200}
    assert not any("Orc" in page.response.text for page in seen)
    for button in ("take", "claim"):
        assert as_owner.post(pages[-1], {button: orc.pk}).status_code == 404


class TestStrike:
    @pytest.fixture
    def strike(self, hero, owner, party, as_gm, as_owner):
        as_gm.start_fight(party, hero)
        play(owner, hero, "cast", power=5)
        as_gm.press(party, "End round")
        play(owner, hero, "act", action="attack")
        return lambda entry=1: as_owner.htmx(f"/characters/{hero.pk}/strike/", entry=entry)

    def test_gives_the_marks_back_once_and_names_the_entry(self, hero, strike, as_owner):
        spell = Reason("step.cast", power=5)
        [before] = as_owner.open(hero).lines(spell)
        strike()
        effect = stored(hero).latest.effect
        assert effect.title == Reason("log.strike", step=spell, price=5, round=1)
        assert (effect.total, hero.entries.with_struck().get(struck=True).sequence) == (-5, 1)
        cancelling, cancelled = as_owner.open(hero).lines(spell)
        assert effect.title in cancelling
        assert set(cancelled.text.split()) - set(before.text.split()), "no word marks it"
        assert (strike().status_code, total(hero)) == (422, 1)

    def test_can_be_undone_and_made_again(self, hero, strike, as_owner):
        strike()
        as_owner.undo(hero)
        assert (total(hero), strike().status_code, total(hero)) == (6, 200, 1)

    def test_lasts_until_the_next_breather(self, hero, owner, strike, as_owner):
        path = f"/characters/{hero.pk}/strike/"
        assert path in as_owner.open(f"/characters/{hero.pk}/log/").paths
        play(owner, hero, "breather")
        assert path not in as_owner.open(hero).paths
        assert Reason("strike.too_late") in Page(strike()).notices

    def test_is_only_for_actions_and_spells(self, strike):
        assert strike(entry=2).status_code == 422
