"""The Add NPCs dialog, and moving an NPC between groups."""

from dataclasses import replace
from fractions import Fraction

import pytest

from characters.models import Beast
from characters.services import allowances, batch_limits, bestiary, npc_groups, npcs
from rules.reasons import Reason, Refused
from rules.systems import SYSTEMS
from tests.cast import HTMX, Visitor, draft, play, stored
from tests.pages import Page

both_systems = pytest.mark.parametrize("system", SYSTEMS)


@pytest.fixture
def wolf(gm, system):
    bite = SYSTEMS[system].skill(name="Bite", value=12, note="1D8")
    wolf = draft("Wolf", system, load=2, hp=9, armour_points=1)
    return bestiary.add(gm, replace(wolf, skills=(bite,), stat_block="Wolf\nHowls."))


@pytest.fixture
def dialog(as_gm, party):
    return lambda: as_gm.open(f"/parties/{party.pk}/npcs/new/", headers=HTMX)


def on_board(party):
    return list(party.characters.filter(npc=True, archived=False).order_by("pk"))


@both_systems
@pytest.mark.parametrize("htmx", [True, False])
def test_a_number_and_a_beast_send_in_fresh_ones_once(party, wolf, as_gm, dialog, htmx):
    page = dialog()
    for _ in range(2):
        reply = as_gm.submit(page, "Wolf", {"number": 4}, htmx=htmx)
        assert reply.status_code == (200 if htmx else 302)
    wolves = on_board(party)
    assert [each.name for each in wolves] == ["Wolf 1", "Wolf 2", "Wolf 3", "Wolf 4"]
    assert {each.group.name for each in wolves} == {"Wolf"}
    last = wolves[-1]
    assert (last.adventurer.hit_points.left, last.adventurer.armour_points) == (9, 1)
    assert (last.sheet.carried, last.stat_block, last.hidden) == (2, "Wolf\nHowls.", False)
    assert [(each.name, each.note) for each in last.skill_details.values()] == [("Bite", "1D8")]


def test_undo_takes_them_away_again(party, wolf, as_gm, dialog):
    as_gm.submit(dialog(), "Wolf", {"number": 2}, htmx=True)
    as_gm.press(party, "Undo")
    assert on_board(party) == []


def test_only_the_gms_own_beasts_of_this_system_are_on_offer(party, gm, owner, wolf, as_gm, dialog):
    others = [bestiary.add(gm, draft("Broo", "runequest")), bestiary.add(owner, draft("Troll"))]
    (button,) = dialog().select("[name=beast]:not([hidden])")
    assert button["value"] == str(wolf.pk)
    for beast in others:
        reply = as_gm.htmx(f"/parties/{party.pk}/npcs/new/", beast=beast.pk, number=1)
        assert (reply.status_code, on_board(party)) == (422, [])
        assert beast.name not in Page(reply)


def test_a_beast_that_has_been_deleted_is_refused_in_words(party, wolf, as_gm, dialog):
    page = dialog()
    Beast.objects.all().delete()
    assert "no longer in your bestiary" in Page(as_gm.submit(page, "Wolf", htmx=True))


def test_a_full_party_gets_none_of_them(party, wolf, as_gm, dialog, monkeypatch):
    monkeypatch.setattr(allowances, "CHARACTERS_PER_PARTY", 3)
    page = Page(as_gm.submit(dialog(), "Wolf", {"number": 4}, htmx=True))
    assert Reason("limit.party_size", most=3) in page
    assert (page.value("number"), on_board(party)) == ("4", [])


@both_systems
def test_hit_points_and_armour_points_are_optional(party, system, as_gm, dialog):
    as_gm.submit(dialog(), "Add", {f"{system}-name": "Mule"}, htmx=True)
    typed = {"name": "Troll", "hp": 21, "armour_points": 3}
    as_gm.submit(dialog(), "Add", {f"{system}-{name}": typed[name] for name in typed}, htmx=True)
    mule, troll = (each.adventurer for each in on_board(party))
    assert (mule.hit_points, mule.armour_points) == (None, 0)
    assert (troll.hit_points.full, troll.armour_points) == (21, 3)


def test_a_typed_npc_with_a_fault_comes_back_in_sight(wolf, as_gm, dialog):
    assert not dialog().select("details[open]")
    page = Page(as_gm.submit(dialog(), "Add", {"columns-name": "Imp", "columns-hp": "x"}))
    (fold,) = page.select("details[open]")
    assert (fold.invalid_fields, fold.value("columns-name")) == ({"columns-hp"}, "Imp")


@pytest.mark.parametrize("hidden", [True, False])
def test_a_leader_joins_a_group_and_does_not_give_it_away(party, gm, wolf, as_gm, dialog, hidden):
    npcs.add(gm, party.pk, draft("Orc"), 3, hidden=hidden)
    group = party.groups.get()
    assert "Orc × 3" in dialog().field("group")
    as_gm.submit(dialog(), "Add", {"columns-name": "Chief", "columns-group": group.pk}, htmx=True)
    as_gm.submit(dialog(), "Wolf", {"group": group.pk}, htmx=True)
    assert [(each.group, each.hidden) for each in on_board(party)] == [(group, hidden)] * 5


def test_two_groups_of_one_name_are_told_apart(party, gm, dialog):
    for _ in range(2):
        npcs.add(gm, party.pk, draft("Orc"), 2, hidden=False)
    party.groups.update(name="Orc")  # as when one that was put away is brought back
    options = [option.text for option in dialog().field("columns-group").select("option")]
    assert options[1:] == ["Orc × 2 (Orc 1…)", "Orc × 2 (Orc 3…)"]


def test_the_dialog_leads_to_pasting_and_to_the_bestiary(party, dialog):
    assert dialog().link("Paste a stat block") == f"/parties/{party.pk}/npcs/paste/"
    assert dialog().link("Bestiary") == "/bestiary/columns/"


def test_fresh_ones_have_nothing_of_what_befell_the_saved_one(party, gm, as_gm, dialog):
    npcs.add(gm, party.pk, draft("Orc", hp=12), 2, hidden=False)
    first = on_board(party)[0]
    play(gm, first, "hurt", points=5)
    play(gm, first, "adjust", short=9)
    as_gm.htmx(f"/characters/{first.pk}/save-to-bestiary/?on=board")
    as_gm.submit(dialog(), "Orc", htmx=True)
    fresh = on_board(party)[-1]
    assert (fresh.name, fresh.sheet.total, fresh.adventurer.hit_points.left) == ("Orc 3", 0, 12)


def test_an_npc_moves_into_a_new_group_into_another_and_out(party, gm, orc, as_gm):
    npcs.add(gm, party.pk, draft("Wolf"), 2, hidden=False)
    wolves, address = party.groups.get(), f"/characters/{orc.pk}/group/?on=board"
    page = as_gm.open(address)
    for _ in range(2):
        assert as_gm.submit(page, "Save", {"new_name": "Raiders"}).url == party.get_absolute_url()
    assert [group.name for group in party.groups.order_by("pk")] == ["Wolf", "Raiders"]
    assert as_gm.open(address).value("group") == str(stored(orc).group_id)
    as_gm.submit(as_gm.open(address), "Save", {"group": wolves.pk}, htmx=True)
    assert (stored(orc).group, party.groups.count()) == (wolves, 1)
    as_gm.submit(as_gm.open(address), "Save", {"group": ""}, htmx=True)
    assert stored(orc).group is None


def test_one_who_is_put_away_keeps_the_group_if_the_form_is_saved_untouched(party, gm, orc, as_gm):
    group = npc_groups.move_to(gm, orc.pk, None, new_name="Raiders").group
    npc_groups.put_away(gm, party.pk, [orc.pk])
    as_gm.submit(as_gm.open(f"/characters/{orc.pk}/group/"), "Save")
    assert stored(orc).group == group


def test_only_the_gm_groups_and_only_npcs(hero, orc, gm, owner, outsider):
    for user, character in [(gm, hero), (owner, hero), (owner, orc), (outsider, orc)]:
        address = f"/characters/{character.pk}/group/"
        assert Visitor(user).get(address).status_code == 404
        assert Visitor(user).post(address, {"new_name": "Mine"}).status_code == 404


def test_npcs_who_would_bring_too_much_between_them_are_refused(gm, party, monkeypatch):
    monkeypatch.setattr(batch_limits, "MOST_ITEMS", 2)
    with pytest.raises(Refused, match="too_much_at_once"):
        npcs.add(gm, party.pk, draft("Orc", load=Fraction(1)), 3, hidden=False)
    assert not party.characters.exists()
