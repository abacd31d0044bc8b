"""NPCs who travel with the party, as followers or beasts."""

import json
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Item, Party
from characters.services import bestiary, characters, companions, npc_groups, npcs, parties
from characters.services.verifying import faults
from characters.transfer import export
from rules.reasons import Reason, Refused
from rules.systems import SYSTEMS
from tests.cast import Visitor, play, stored
from tests.characters.fighters import (
    fighter,
    join_fighter,
    left,
    now,
    pks,
    redo_on_board,
    send_in,
    start_fight,
    undo_on_board,
)
from tests.characters.open_screens import OpenScreen
from tests.characters.test_foes_keep_their_secrets import everything, fight, found_in
from tests.pages import Page
from tests.rules.playing import CHARACTERISTICS

pytestmark = pytest.mark.parametrize("system", SYSTEMS)

NO_GROUP = Reason("companion.no_group")


def take_along(party, name, travels_as, *, hidden=False):
    draft = fighter(name, party.system_key)
    npcs.add(party.gm, party.pk, draft, 1, hidden=hidden, undoable=True, travels_as=travels_as)
    return party.characters.get(name=name)


@pytest.fixture
def hero(owner, party):
    return join_fighter(owner, party, "Borghild")


@pytest.fixture
def guide(party):
    return take_along(party, "Guide", "follower")


@pytest.fixture
def mule(party):
    return take_along(party, "Mule", "beast")


def sections(board):
    """The names under each heading of the board."""
    return {
        section.select("th")[0].text: [link.text for link in section.select("[scope=row] a")]
        for section in board.select("tbody")
    }


def ticked(form):
    return set(map(int, form.values["characters"]))


def gear_of(companion):
    return f"/parties/{companion.party_id}/gear/"


def healing(healer, patient):
    return f"/characters/{healer.pk}/comrades/{patient.pk}/heal/"


# Making one


def test_the_gm_takes_an_npc_along_from_its_menu_and_turns_it_back(party, hero, orc, as_gm):
    def choose(travels_as):
        menu = as_gm.follow(as_gm.open(party), "More for Orc")
        form = as_gm.follow(menu, "Travels with the party")
        assert form.value("travels_as") == stored(orc).travels_as
        as_gm.submit(form, "Save", {"travels_as": travels_as}, htmx=True)
        return sections(as_gm.open(party))

    assert choose("follower") == {
        "Player characters": ["Borghild"],
        "Travelling with them": ["Orc"],
    }
    assert "Follower" in as_gm.open(party).row("Orc")
    assert choose("") == {"Player characters": ["Borghild"], "NPCs": ["Orc"]}


def test_only_an_npc_can_be_one_and_only_of_a_known_kind(hero, orc, as_gm):
    assert as_gm.htmx(f"/characters/{hero.pk}/travels-as/", travels_as="beast").status_code == 404
    assert as_gm.htmx(f"/characters/{orc.pk}/travels-as/", travels_as="pet").status_code == 422
    assert (stored(hero).travels_as, stored(orc).travels_as) == ("", "")


@pytest.fixture(params=["typed", "from the bestiary", "pasted"])
def add(request, gm, party, system, as_gm):
    """Adds NPCs called Pony through one of the three forms."""
    scores = {f"{system}-{name}": score for name, score in CHARACTERISTICS[system].items()}
    form, button, prefix = as_gm.open(f"/parties/{party.pk}/npcs/new/"), "Add", ""
    if request.param == "typed":
        prefix = f"{system}-"
        typed = scores | {f"{prefix}name": "Pony"}
    elif request.param == "pasted":
        paste = as_gm.follow(form, "Paste a stat block")
        form, button = Page(as_gm.submit(paste, "Preview", {"text": "Pony\nBite 9"})), "Add NPCs"
        typed = scores | {"name": "Pony"}
    else:
        bestiary.add(gm, fighter("Pony", system))
        form, button, typed = as_gm.open(f"/parties/{party.pk}/npcs/new/"), "Pony", {}
    assert form.submission(button).fields[f"{prefix}travels_as"] == [""]

    def add(**fields):
        chosen = {prefix + name: value for name, value in fields.items()}
        return Page(as_gm.submit(form, button, typed | chosen))

    return add


def test_several_are_added_as_companions_in_no_group(party, add):
    add(number=2, travels_as="beast")
    found = party.characters.order_by("pk").values_list("name", "travels_as", "group")
    assert list(found) == [("Pony 1", "beast", None), ("Pony 2", "beast", None)]
    assert not party.groups.exists()


def test_one_cannot_be_added_to_a_group(party, add):
    orcs = send_in(party, 2)
    assert NO_GROUP in add(travels_as="follower", group=orcs[0].group_id)
    assert party.characters.count() == 2


def test_undo_takes_back_its_arrival_and_it_comes_back_as_it_was(party, mule, as_gm):
    undo_on_board(party)
    assert sections(as_gm.open(party)) == {}
    redo_on_board(party)
    assert sections(as_gm.open(party)) == {"Travelling with them": ["Mule"]}
    undo_on_board(party)
    as_gm.submit(as_gm.open(f"/parties/{party.pk}/npcs/away/?all"), "Bring back")
    assert sections(as_gm.open(party)) == {"Travelling with them": ["Mule"]}


def test_it_leaves_its_group_and_joins_no_other(gm, party, as_gm):
    turncoat, other = send_in(party, 2)
    companions.set_travels_as(gm, turncoat.pk, "follower")
    as_gm.press(party, "Hide all")
    assert (stored(turncoat).hidden, stored(other).hidden) == (False, True)
    reply = as_gm.htmx(f"/characters/{turncoat.pk}/group/", group=other.group_id)
    assert NO_GROUP in Page(reply)
    assert stored(turncoat).group is None
    companions.set_travels_as(gm, other.pk, "follower")
    assert not party.groups.exists()


def test_one_that_was_put_away_comes_back(gm, party, orc, as_gm):
    npc_groups.put_away(gm, party.pk, [orc.pk])
    reply = as_gm.htmx(f"/characters/{orc.pk}/travels-as/?on=board", travels_as="follower")
    assert sections(Page(reply)) == {"Travelling with them": ["Orc"]}
    assert now(party).latest.effect.title == Reason("npcs.brought_back", names="Orc")
    assert list(faults()) == []


def test_a_copy_travels_too(gm, mule):
    assert characters.copy(gm, mule.pk).travels_as == "beast"


def test_it_can_be_left_at_the_stable(party, hero, mule, orc, as_gm, as_owner):
    board = as_gm.open(party)
    assert "Mark as absent" not in as_gm.follow(board, "More for Orc")
    as_gm.submit(as_gm.follow(board, "More for Mule"), "Mark as absent")
    assert "Absent" in as_owner.open(party).row("Mule")
    as_gm.submit(as_gm.follow(board, "More for Mule"), "Mark as present")
    assert stored(mule).is_present


# Fights


@pytest.mark.parametrize(("form", "foes_too"), [("fight", True), ("roll", False)])
def test_a_follower_is_ticked_and_a_beast_is_not(
    party, hero, guide, mule, orc, as_gm, form, foes_too
):
    page = as_gm.open(f"/parties/{party.pk}/{form}/")
    assert ticked(page) == {hero.pk, guide.pk, *[orc.pk] * foes_too}
    assert "Mule" in page


def test_in_a_fight_they_never_stand_among_the_foes(party, guide, mule, orc, hero, as_gm):
    send_in(party, 1)
    start_fight(party, hero, guide, orc)
    assert sections(as_gm.open(party)) == {
        "Fighters": ["Borghild", "Guide"],
        "NPCs · 1 of 1 standing": ["Orc"],
        "Companions, not fighting": ["Mule"],
        "Not fighting": ["Orc 1", ""],  # and the link to its stat block
    }
    as_gm.start_fight(party, hero, guide, mule, orc)
    assert sections(as_gm.open(party))["Fighters"] == ["Borghild", "Guide", "Mule"]


def test_a_new_follower_joins_the_fight_and_a_new_beast_does_not(party, hero):
    start_fight(party, hero)
    take_along(party, "Mule", "beast")
    guide = take_along(party, "Guide", "follower")
    assert now(party).table.fight.fighters == (hero.pk, guide.pk)


def test_a_follower_can_be_the_worst_off_and_a_beast_cannot(gm, party, hero, guide, mule, as_gm):
    for character, amount in ((hero, 30), (guide, 60), (mule, 90)):
        play(gm, character, "adjust", short=amount)
    board = as_gm.open(party)
    assert ("Worst off" in board.row("Guide"), board.count("Worst off")) == (True, 1)


# Putting foes away


@pytest.mark.parametrize(
    ("path", "button", "field"),
    [("put-away", "Put away", "npcs"), ("clear", "Clear away", "characters")],
)
def test_no_form_offers_one_and_an_old_form_is_refused(gm, party, as_gm, path, button, field):
    turncoat, other = send_in(party, 2)
    address = f"/parties/{party.pk}/npcs/{path}/"
    old = as_gm.open(address)
    companions.set_travels_as(gm, turncoat.pk, "follower")
    reply = Page(as_gm.submit(old, button, {field: pks([turncoat, other])}))
    assert "The party has changed" in reply
    assert "Orc 1" not in reply
    assert party.characters.filter(archived=False).count() == 2


def test_the_services_pass_it_over(gm, party, mule, orc, as_gm):
    npc_groups.put_away(gm, party.pk, pks([mule, orc]))
    assert (stored(mule).archived, stored(orc).archived) == (False, True)
    with pytest.raises(Refused) as refusal:
        npc_groups.put_away(gm, party.pk, [mule.pk])
    assert refusal.value.reason == Reason("companion.stays")
    npcs.clear_away(gm, party.pk, pks([mule, orc]))
    assert list(party.characters.all()) == [mule]
    assert "Put away NPCs" not in as_gm.open(party)


# What players see


def test_the_roster_has_a_part_for_them(gm, party, orc, mule, hero, as_owner):
    play(gm, mule, "hurt", points=4)
    play(gm, mule, "condition", text="lame")
    roster = as_owner.open(party)
    order = ["Borghild", "Travelling with them", "Mule", "Others", "Orc"]
    assert sorted(order, key=roster.text.index) == order
    for fact in ("9 /13", "lame", stored(mule).sheet.amount):
        assert fact in roster.row("Mule")
    assert roster.row("Mule").paths == {gear_of(mule)}
    assert roster.row("Orc").paths == set()


def test_a_player_reads_its_gear(party, hero, mule, as_owner):
    bags = Item.objects.create(character=mule, name="Bags", load=1)
    Item.objects.create(character=mule, name="<b>Oats</b>", load=2, count=3, inside=bags)
    Item.objects.create(character=mule, name="Anvil", load=50, dropped=True)
    page = as_owner.follow(as_owner.open(party), "Gear")
    assert "Bags 1, and 6 inside 7" in page
    assert "<b>Oats</b> 3 × 2 6" in page
    assert "Anvil dropped" in page
    assert stored(mule).sheet.burden_brief in page


def test_no_one_elses_gear_is_there(gm, party, hero, friend, orc, as_owner):
    stranger = take_along(parties.start(gm, "Others", party.system), "Camel", "beast")
    for each in (friend, orc, stranger):
        Item.objects.create(character=each, name="Crown", load=1)
    assert "Crown" not in as_owner.open(f"/parties/{party.pk}/gear/")
    assert as_owner.get(gear_of(stranger)).status_code == 404
    assert as_owner.htmx(healing(hero, stranger), points=1).status_code == 404


def test_a_player_heals_it_back_onto_its_feet(gm, hero, mule, as_owner):
    play(gm, mule, "hurt", points=13)
    assert stored(mule).is_down
    dialog = as_owner.follow(as_owner.open(f"/characters/{hero.pk}/comrades/"), "Mule")
    as_owner.submit(dialog, "Record healing", {"points": 4}, htmx=True)
    assert (left(mule), stored(mule).is_down) == (4, False)


def test_its_skills_rolls_notes_and_stat_block_stay_the_gms(gm, party, hero, system, as_owner):
    skill = SYSTEMS[system].skill.parse({"name": "Tailwhip", "value": 687, "note": "7D12"})
    wyrm = fighter("Wyrm", system, stat_block="Fears the moon", notes="Fears the moon")
    npcs.add(gm, party.pk, replace(wyrm, skills=(skill,)), 1, hidden=False, travels_as="follower")
    wyrm = party.characters.get(name="Wyrm")
    fight(gm, party, hero, wyrm)
    assert found_in("\n".join(everything(as_owner, party, hero, wyrm))) == {"condition"}


def test_a_hidden_one_is_never_named(gm, party, hero, as_gm, as_owner):
    stowaway = take_along(party, "Stowaway", "", hidden=True)
    version = now(party).roster_version
    companions.set_travels_as(gm, stowaway.pk, "follower")
    assert now(party).roster_version == version
    assert "Hidden from players" in as_gm.open(party).row("Stowaway")
    assert "Stowaway" not in "\n".join(everything(as_owner, party, hero, stowaway))
    assert "Travelling with them" not in as_owner.open(party)
    assert as_owner.htmx(healing(hero, stowaway), points=1).status_code == 404


def test_open_screens_follow_it(gm, party, hero, as_gm, as_owner):
    [orc] = send_in(party, 1)
    screens = [
        OpenScreen(visitor, subject.get_absolute_url())
        for visitor, subject in ((as_gm, party), (as_owner, party), (as_gm, orc))
    ]
    for change in (
        lambda: companions.set_travels_as(gm, orc.pk, "follower"),
        lambda: play(gm, orc, "adjust", short=60),
        lambda: companions.set_travels_as(gm, orc.pk, "beast"),
        lambda: as_owner.htmx(healing(hero, orc), points=1),
        lambda: start_fight(party, hero, orc),
        lambda: companions.set_travels_as(gm, orc.pk, ""),
    ):
        change()
        for screen in screens:
            screen.check()


# Files


def test_the_printout_has_them_after_the_players(party, orc, mule, hero, as_gm):
    paper = as_gm.open(f"/parties/{party.pk}/print/")
    names = [head.text for head in paper.select("[scope=row]")]
    assert names == ["Borghild Olle", "Mule Beast", "Orc NPC"]


def imported(user, data):
    file = SimpleUploadedFile("party.json", json.dumps(data).encode())
    return Page(Visitor(user).post("/import/", {"file": file}))


def test_they_survive_export_and_import(party, hero, guide, mule, orc, outsider):
    imported(outsider, json.loads(export.of_party(now(party))))
    twins = outsider.parties.get().characters.order_by("pk")
    assert [each.travels_as for each in twins] == ["", "follower", "beast", ""]
    assert list(faults()) == []


def test_an_edited_file_makes_no_impossible_companion(party, hero, outsider):
    send_in(party, 2)
    data = json.loads(export.of_party(now(party)))
    for each in data["characters"]:
        each["flags"].append("beast")
    imported(outsider, data)
    twins = outsider.parties.get().characters.order_by("pk")
    assert list(twins.values_list("travels_as", "group")) == [("", None), *[("beast", None)] * 2]
    data["characters"][1]["flags"].append("follower")
    assert "flags" in imported(outsider, data)
    assert Party.objects.count() == 2
