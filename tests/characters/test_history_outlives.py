"""No line goes from a party's log because someone goes from the party."""

import csv
import io
import json
import zipfile

import pytest
from django.core.management import call_command

from characters.models import Character, Entry, Item, Party, Skill, User
from characters.services import (
    accounts,
    allowances,
    characters,
    claims,
    gm_undo,
    membership,
    npcs,
    parties,
    skills,
    strikes,
)
from characters.services.verifying import faults
from characters.transfer import export, reading, storing
from rules.reasons import Reason
from rules.systems import SYSTEMS
from rules.wording import say
from tests.cast import Visitor, draft, join, play, stored

DEPARTURES = {
    "cleared away": lambda party, hero, orc: npcs.clear_away(party.gm, party.pk, [orc.pk]),
    "deleted": lambda party, hero, orc: characters.delete(hero.owner, hero.pk),
    "left": lambda party, hero, orc: membership.leave(hero.owner, hero.pk),
    "removed": lambda party, hero, orc: membership.remove_player(party.gm, party.pk, hero.owner_id),
    "account deleted": lambda party, hero, orc: accounts.delete(hero.owner),
    "left, then deleted": lambda party, hero, orc: (
        membership.leave(hero.owner, hero.pk),
        characters.delete(hero.owner, hero.pk),
    ),
}


def rows_of(user, subject):
    content = Visitor(user).get(f"{subject.get_absolute_url()}log.csv").content
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def imported(user, content):
    made = storing.store(user, reading.read(content))
    return type(made).objects.get(pk=made.pk)


def fresh(party):
    return Party.objects.get(pk=party.pk)


@pytest.fixture
def fought(party, hero, orc, friend, gm, owner, as_gm):
    as_gm.start_fight(party, hero, orc, friend)
    play(owner, hero, "adjust", short=7)
    play(gm, orc, "adjust", short=9)
    as_gm.press(party, "End round")


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("departure", DEPARTURES)
def test_the_lines_stay_and_travel_with_the_party(party, hero, orc, fought, outsider, departure):
    def unsigned(rows):
        return [row | {"By": ""} for row in rows]

    gm, url = party.gm, party.get_absolute_url()
    before = unsigned(rows_of(gm, party))
    step = orc.entries.get(step_json__do="adjust")
    DEPARTURES[departure](party, hero, orc)
    assert unsigned(rows_of(gm, party))[: len(before)] == before
    title = step.effect.title
    for page in (url, f"{url}log/"):
        assert any("Orc" in line for line in Visitor(gm).open(page).lines(title))
    assert title in Visitor(gm).open(f"{url}log/why/?before={step.party_version + 1}")

    content = export.of_party(fresh(party))
    twin = imported(outsider, content)
    assert rows_of(outsider, twin) == rows_of(gm, party)
    assert json.loads(export.of_party(twin)) == json.loads(content)
    assert (twin.characters.count(), list(faults())) == (2, [])


def test_only_the_name_and_the_lines_are_kept(party, gm, owner, outsider):
    hero = characters.create(owner, draft("Borghild", load=3))
    skills.save_skill(owner, hero.pk, None, hero.system.skill(name="Lockpicking", value=50))
    characters.write_notes(owner, hero.pk, "A secret", seen=hero.notes_digest)
    play(owner, hero, "heal", points=1)
    other = parties.start(outsider, "The Others", party.system)
    for points, each in ((2, other), (3, party)):
        membership.leave(owner, hero.pk)
        membership.bring(owner, each.invitation, hero.pk)
        play(owner, hero, "heal", points=points)
    characters.delete(owner, hero.pk)

    assert not any(model.objects.exists() for model in (Character, Item, Skill))
    assert not Entry.objects.filter(party=None).exists()
    assert not Entry.objects.filter(step_json__isnull=False).exists()
    assert {(stub.notes, stub.owner) for stub in Character._base_manager.all()} == {("", None)}
    for points, each in ((2, other), (3, party)):
        (former,) = json.loads(export.of_party(fresh(each)))["party"]["former_members"]
        titles = [line["effect"]["title"] for line in former["log"]]
        assert [title["points"] for title in titles if "points" in title] == [points]

    parties.delete(gm, party.pk)
    assert {entry.party for entry in Entry.objects.all()} == {other}
    accounts.delete(outsider)
    assert (Entry.objects.count(), Character._base_manager.count()) == (0, 0)


def test_a_stub_is_no_member(party, gm, as_gm, outsider, monkeypatch):
    prepared = characters.prepare(gm, party.pk, draft("Spare"))
    play(gm, prepared, "heal", points=2)
    characters.delete(gm, prepared.pk)
    stub = Character._base_manager.get()
    assert as_gm.get(stub.get_absolute_url()).status_code == 404
    for page in (f"/join/{party.invitation}/", f"/parties/{party.pk}/settings/", "/"):
        assert "Spare" not in as_gm.reads(page)
    assert gm_undo.next_to_undo(fresh(party)) is None
    assert gm_undo.next_to_undo(imported(outsider, export.of_party(fresh(party)))) is None
    monkeypatch.setattr(allowances, "CHARACTERS_PER_PARTY", 1)
    characters.prepare(gm, party.pk, draft("Another"))
    call_command("verify", stdout=io.StringIO())


def test_undoing_a_round_leaves_out_those_who_are_gone(party, gm, orc, fought, as_gm):
    npcs.clear_away(gm, party.pk, [orc.pk])
    as_gm.press(party, "Undo")
    assert fresh(party).table.fight.round == 1
    assert not Entry.objects.filter(character__name="Orc", kind="undo").exists()
    assert list(faults()) == []


def test_someone_with_no_lines_leaves_nothing(party, gm, orc):
    npcs.clear_away(gm, party.pk, [orc.pk])
    assert not Character._base_manager.exists()


def test_the_partys_csv_has_its_own_events_and_rounds(party, gm, fought):
    rows = rows_of(gm, party)
    own = [(row["Step"], row["Round"], row["Fatigue"]) for row in rows if not row["Character"]]
    ended = say(Reason("fight.round_ended", round=1))
    assert own == [(say(Reason("fight.started")), "1", ""), (ended, "1", "")]
    assert len(rows) == party.entries.count() + 2
    last = [(row["Character"], row["Round"]) for row in rows[-4:]]
    assert last == [("", "1"), ("Borghild", "1"), ("Orc", "1"), ("Corvin", "1")]


def test_both_csv_files_mark_a_cancelled_entry_in_their_last_column(party, gm, hero, owner):
    play(owner, hero, "act", action="dodge")
    play(owner, hero, "act", action="attack")
    strikes.strike(owner, hero.pk, 1)
    released = ["Time (UTC)", "Character", "By", "Step", "Why", "Dice"]
    released += ["Change", "Fatigue", "Penalty", "Undone"]
    for subject, added in ((hero, ["Cancelled"]), (party, ["Round", "Cancelled"])):
        rows = rows_of(gm, subject)
        assert list(rows[0]) == released + added
        assert len(rows) == hero.entries.count()
        assert [row["Cancelled"] for row in rows[:3]] == ["1", "0", "0"]


def test_the_zip_holds_each_character_once(party, gm, as_gm, outsider):
    join(gm, party, "Own")
    join(gm, parties.start(outsider, "The Others", party.system), "Visiting")
    characters.create(gm, draft("Alone"))
    archive = zipfile.ZipFile(io.BytesIO(as_gm.get("/accounts/download.zip").content))
    files = [reading.read(archive.read(name)) for name in archive.namelist()]
    names = [character.name for file in files for character in file.characters]
    assert sorted(names) == ["Alone", "Own", "Visiting"]


def authors(character):
    steps = character.entries.filter(step_json__do="heal").order_by("sequence")
    return [entry.author for entry in steps]


def test_a_lone_characters_own_steps_become_the_importers(gm, hero, owner, outsider):
    for user in (owner, gm):
        play(user, hero, "heal", points=1)
    assert authors(imported(outsider, export.of_character(stored(hero)))) == [outsider, None]


def test_an_imported_party_tells_any_gms_steps_from_the_players(party, gm, hero, friend, outsider):
    own = join(gm, party, "Own")
    for character, user in ((hero, hero.owner), (hero, gm), (own, gm), (friend, friend.owner)):
        play(user, character, "heal", points=1)
    parties.hand_over(gm, party.pk, friend.owner_id)
    play(friend.owner, hero, "heal", points=1)
    twin = imported(outsider, export.of_party(fresh(party)))
    assert {member.name: authors(member) for member in twin.characters.all()} == {
        "Borghild": [None, outsider, outsider],
        "Corvin": [outsider],
        "Own": [None],
    }


def test_whoever_takes_an_imported_character_gets_its_players_steps(party, gm, hero, outsider):
    for user in (hero.owner, gm):
        play(user, hero, "heal", points=1)
    twin = imported(outsider, export.of_party(fresh(party)))
    taken = claims.claim(hero.owner, twin.invitation, twin.characters.get().pk)
    assert authors(taken) == [hero.owner, outsider]


def test_a_deleted_accounts_kept_lines_have_no_name(party, gm, owner, fought):
    accounts.delete(owner)
    rows = rows_of(gm, party)
    assert {row["By"] for row in rows if row["Character"] == "Borghild"} == {"", "Gudrun"}
    assert b"Olle" not in export.of_party(fresh(party))


def test_undo_gets_past_an_imported_approval(party, gm, teammate, outsider):
    lost = join(User.objects.create_guest("Anna"), party, "Asta")
    play(gm, lost, "heal", points=3)
    claims.claim(teammate, party.invitation, lost.pk)
    claims.answer(gm, party.pk, lost.claims.get().pk, approved=True)
    twin = imported(outsider, export.of_party(fresh(party)))
    for _ in range(2):
        Visitor(outsider).press(twin, "Undo")
    assert (twin.characters.get().sheet.total, list(faults())) == (0, [])
