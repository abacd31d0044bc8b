from characters.models import Item
from characters.services import membership
from characters.services.undo import MOST_FORESEEN
from rules.reasons import Reason
from tests.cast import Visitor, play, stored, total
from tests.pages import Page


def test_undo_can_be_repeated_and_removes_no_entry(hero, owner, as_owner):
    for power in (1, 2, 4):
        play(owner, hero, "cast", power=power)
    as_owner.undo(hero)
    play(owner, hero, "cast", power=8)
    totals = [(as_owner.undo(hero), total(hero))[1] for _ in range(3)]
    assert totals == [3, 1, 0]
    assert hero.entries.count() == 8
    assert hero.entries.with_undone().filter(undone=True).count() == 4
    assert len(as_owner.open(hero).lines("undone")) == 4
    assert as_owner.open(hero).button("Undo").disabled


def test_undo_takes_back_only_the_step_that_it_names(hero, owner, as_owner):
    play(owner, hero, "cast", power=1)
    play(owner, hero, "cast", power=2)
    reply = as_owner.htmx(f"/characters/{hero.pk}/undo/", entry=1)
    assert Reason("undo.overtaken") in Page(reply).notices
    assert total(hero) == 3


def test_a_repeated_undo_counts_once(hero, owner, as_owner):
    play(owner, hero, "cast", power=1)
    play(owner, hero, "cast", power=2)
    for _ in range(2):
        assert as_owner.htmx(f"/characters/{hero.pk}/undo/", entry=2, key="k").status_code == 200
    assert total(hero) == 1


def test_a_player_takes_back_their_own_step_and_the_gms_stays(hero, owner, gm, as_owner):
    play(owner, hero, "cast", power=1)
    play(gm, hero, "adjust", long=5)
    reply = as_owner.htmx(f"/characters/{hero.pk}/undo/", entry=2)
    assert Reason("undo.not_yours", author="Gudrun") in Page(reply).notices
    as_owner.undo(hero)
    assert total(hero) == 5
    assert as_owner.open(hero).button("Undo").disabled


def test_the_gm_takes_back_anyones_newest_step_on_a_sheet(hero, owner, gm):
    play(owner, hero, "cast", power=1)
    play(gm, hero, "adjust", long=5)
    assert [(Visitor(gm).undo(hero), total(hero))[1] for _ in range(2)] == [1, 0]


def test_a_players_undo_stops_at_a_party_wide_action(party, hero, owner, gm, as_gm, as_owner):
    as_gm.start_fight(party, hero)
    play(owner, hero, "cast", power=1)
    as_gm.press(party, "End round")
    play(gm, hero, "adjust", long=5)
    assert as_owner.open(hero).button("Undo").disabled
    assert as_owner.htmx(f"/characters/{hero.pk}/undo/", entry="newest").status_code == 422
    assert total(hero) == 6


def test_the_label_gives_the_totals_as_they_are_now(hero, owner, gm, as_owner):
    play(owner, hero, "cast", power=3)
    assert as_owner.open(hero).button("Undo").numbers == ["3", "3", "0"]  # power, now, after
    play(gm, hero, "end_round", count=3)
    assert as_owner.open(hero).button("Undo").numbers == ["3", "1", "0"]


def test_a_change_far_back_is_named_without_totals_and_can_be_undone(hero, owner, gm, as_owner):
    play(owner, hero, "cast", power=3)
    for _ in range(MOST_FORESEEN):
        play(gm, hero, "cast", power=1)
    assert as_owner.open(hero).button("Undo").numbers == ["3"]
    as_owner.undo(hero)
    assert total(hero) == MOST_FORESEEN


def test_an_undo_that_waited_behind_its_press_takes_the_newest(hero, owner, as_owner):
    play(owner, hero, "cast", power=1)
    play(owner, hero, "cast", power=2)
    as_owner.htmx(f"/characters/{hero.pk}/undo/", entry="newest")
    assert total(hero) == 1


def test_undo_stops_at_a_change_of_party(hero, owner, as_owner):
    play(owner, hero, "cast", power=1)
    membership.leave(owner, hero.pk)
    reply = as_owner.htmx(f"/characters/{hero.pk}/undo/", entry=1)
    assert Reason("undo.nothing") in Page(reply).notices
    assert total(hero) == 1


def test_undoing_a_drop_restores_the_earlier_flag_and_keeps_edits(hero, owner, as_owner):
    pack = Item.objects.create(character=hero, name="Pack", load=5)
    play(owner, hero, "drop", item=str(pack.pk))
    play(owner, hero, "drop", item=str(pack.pk))
    as_owner.htmx(f"/characters/{hero.pk}/gear/{pack.pk}/", name="Sack", load="7")
    as_owner.htmx(f"/characters/{hero.pk}/undo/", entry=2)  # a program names the newest step
    assert stored(hero).sheet.carried == 0
    as_owner.htmx(f"/characters/{hero.pk}/undo/", entry=1)
    title = Reason("log.undo", step=Reason("step.drop", item="Pack"))
    assert (stored(hero).latest.effect.title, title in as_owner.open(hero)) == (title, True)
    assert stored(hero).sheet.carried == 7


def test_the_drop_of_an_item_since_deleted_does_not_block_undo(hero, owner, as_owner):
    pack = Item.objects.create(character=hero, name="Pack", load=5)
    play(owner, hero, "cast", power=1)
    play(owner, hero, "drop", item=str(pack.pk))
    pack.delete()
    as_owner.undo(hero)
    assert Reason("undo.item_gone") in stored(hero).latest.effect.why
    assert Reason("undo.item_gone") in as_owner.open(hero)
    as_owner.undo(hero)
    assert total(hero) == 0
