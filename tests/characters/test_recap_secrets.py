"""The recap tells players nothing that the roster would not have."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Character, Entry, Party
from characters.services import characters, gm_writing, membership, npc_groups, npcs, rolls
from characters.transfer import export
from tests.cast import Visitor, draft, play
from tests.characters.fighters import end_round, join_fighter, now, pks, send_in, start_fight
from tests.characters.recaps import end_fight, evenings, let_pass, march, night, opening, put_down


@pytest.fixture
def hero(owner, party):
    return join_fighter(owner, party, "Borghild")


@pytest.fixture
def assassin(gm, party):
    npcs.add(gm, party.pk, draft("Assassin", hp=9), 1, hidden=True)
    return party.characters.get(name="Assassin")


@pytest.fixture
def ambush(gm, party, hero, assassin):
    """Two orcs are seen, and a third is not. One of each kind falls, and so does the assassin."""
    orcs = send_in(party, 3)
    npcs.set_hidden(gm, orcs[2].pk, hidden=True)
    start_fight(party, hero, assassin, *orcs)
    end_round(party)
    put_down(party, orcs[0], "fled")
    put_down(party, orcs[2])
    play(gm, assassin, "hurt", points=20)
    rolls.roll_in_secret(gm, party.pk, "Listen", [hero.pk])
    end_fight(party)
    return [assassin, *orcs]


FOR_PLAYERS = "Fought Orc × 2: 2 rounds. Fell: Orc 1."
FOR_THE_GM = (
    "Fought Assassin (hidden), Orc × 2, Orc 3 (hidden): 2 rounds. "
    "Fell: Assassin (hidden), Orc 3 (hidden). Fled: Orc 1."
)


@pytest.mark.parametrize("afterwards", ["stay", "are put away", "are deleted"])
def test_a_hidden_npc_is_neither_named_nor_counted(gm, party, ambush, as_gm, as_owner, afterwards):
    if afterwards == "are put away":
        npc_groups.put_away(gm, party.pk, pks(ambush))
    if afterwards == "are deleted":
        npcs.clear_away(gm, party.pk, pks(ambush))
    assert opening(as_owner, party)[0] == FOR_PLAYERS
    assert evenings(as_owner, party)[0][0] == FOR_PLAYERS
    assert opening(as_gm, party)[0] == FOR_THE_GM


def test_nor_in_an_imported_party(gm, party, ambush, as_gm):
    npcs.clear_away(gm, party.pk, pks(ambush))
    as_gm.post("/import/", {"file": SimpleUploadedFile("party.json", export.of_party(now(party)))})
    imported = Party.objects.latest("pk")
    assert imported != party
    assert opening(as_gm, imported, "roster/")[0] == FOR_PLAYERS
    assert opening(as_gm, imported)[0] == FOR_THE_GM


def test_a_stub_that_does_not_say_that_it_was_shown_counts_as_hidden(gm, party, ambush, as_owner):
    npcs.clear_away(gm, party.pk, pks(ambush))
    last_lines = Entry.objects.filter(effect_json__title__code="log.cleared_away")
    last_lines.update(effect_json={"title": {"code": "log.cleared_away"}})
    assert opening(as_owner, party)[0] == "A fight: 2 rounds."


def test_the_gms_roster_leads_only_to_what_players_read(gm, party, ambush, as_gm):
    gm_writing.add_line(gm, party.pk, "A traitor.", shown=False)
    roster = as_gm.open(f"/parties/{party.pk}/roster/")
    later = as_gm.open(f"/parties/{party.pk}/recap/opening/?on=roster")
    for page in (roster, as_gm.follow(roster, "All evenings"), later):
        assert FOR_PLAYERS in page
        assert [word for word in ("Assassin", "traitor") if word in page.response.text] == []


def test_a_fight_among_hidden_npcs_leaves_no_trace(gm, party, hero, assassin, as_gm, as_owner):
    march(party, [hero], 1)
    start_fight(party, assassin)
    end_round(party)
    end_fight(party)
    gm_writing.add_line(gm, party.pk, "A traitor.", shown=False)
    march(party, [hero], 2)
    let_pass()
    start_fight(party, assassin)
    end_fight(party)
    march(party, [assassin], 9, to="The Lair")
    assert "A fight among Assassin (hidden): 2 rounds." in opening(as_gm, party)
    for hidden in (True, False):
        npcs.set_hidden(gm, assassin.pk, hidden=hidden)
        assert [lines[:-1] for lines in evenings(as_owner, party)] == [["Travelled 3 km."]]


def test_a_fight_is_over_for_players_when_only_hidden_npcs_go_on(party, hero, assassin, as_owner):
    start_fight(party, hero, assassin)
    end_round(party)
    start_fight(party, assassin)
    end_round(party)
    assert opening(as_owner, party)[0] == "A fight: 2 rounds."


@pytest.mark.parametrize("hidden", [False, True])
def test_a_companion_is_on_the_partys_side(gm, party, hero, assassin, as_owner, hidden):
    Character.objects.filter(pk=assassin.pk).update(travels_as="follower", hidden=hidden)
    start_fight(party, hero, assassin)
    play(gm, assassin, "hurt", points=2)
    end_fight(party)
    night(party, [hero, assassin], poorly=[assassin])
    seen = [
        "Slept, but it was a poor night for Assassin.",
        "Still tired or hurt: Assassin (2 damage).",
    ]
    unseen = ["Slept well.", "No one is hurt, or tired enough for a penalty."]
    assert opening(as_owner, party) == ["A fight: 1 round.", *(unseen if hidden else seen)]
    npcs.clear_away(gm, party.pk, [assassin.pk])
    assert opening(as_owner, party)[:2] == ["A fight: 1 round.", (unseen if hidden else seen)[0]]


@pytest.mark.parametrize("go", [membership.leave, characters.delete])
def test_a_character_who_has_gone_is_still_in_the_story(party, hero, friend, go):
    march(party, [hero], 3)
    start_fight(party, hero, friend)
    put_down(party, hero)
    end_fight(party)
    go(hero.owner, hero.pk)
    told = opening(Visitor(friend.owner), party)
    assert told[:2] == ["Travelled 3 km.", "A fight: 1 round. Fell: Borghild."]
    assert "Borghild" not in told[2]
