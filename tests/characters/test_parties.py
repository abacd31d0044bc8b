import io
import re

import pytest
from django.core.management import call_command

from characters.models import Character, Party, User
from characters.services import characters
from rules.systems import SYSTEMS
from tests.cast import HTMX, Visitor, draft, play, stored, text
from tests.characters.test_characters import COLUMNS


def test_a_gm_starts_a_party_and_a_player_follows_the_link(as_gm, owner, as_owner):
    board = as_gm.post("/parties/new/", {"name": "Wardens", "system": "columns"}).url
    link = re.search(r'value="http://[^/]+(/join/.*?)"', as_gm.get(f"{board}invite/").text)[1]
    brought = characters.create(owner, draft("Old hand"))
    characters.create(owner, draft("Stranger", "runequest"))
    assert "Stranger" not in as_owner.reads(link)
    as_owner.post(link, {"bring": brought.pk})
    as_owner.post(f"{link}new/", COLUMNS)
    assert all(words in as_gm.reads(board) for words in ("Old hand Joined Wardens", "Borghild"))


def test_only_ones_own_free_character_of_that_system_can_be_brought(party, friend, owner, as_owner):
    other_system = characters.create(owner, draft("Stranger", "runequest"))
    link = f"/join/{party.invitation}/"
    assert "another game system" in text(as_owner.post(link, {"bring": other_system.pk}))
    assert as_owner.post(link, {"bring": friend.pk}).status_code == 404
    assert as_owner.get("/join/guessed/").status_code == 404


def test_a_player_leaves_with_the_character_and_its_log(hero, party, owner, as_owner, as_gm):
    play(owner, hero, "heal", points=5)
    as_owner.post(f"/characters/{hero.pk}/leave/")
    assert "Healed 5 KP" in as_owner.reads(hero)
    assert as_owner.get(party.get_absolute_url()).status_code == 404
    assert as_gm.get(hero.get_absolute_url()).status_code == 404


def test_the_partys_house_rules_apply_while_a_character_is_in_it(hero, party, owner, as_owner):
    Party.objects.update(house_rules_json={"row_penalties": [-7]})
    assert play(owner, hero, "heal", points=1).sheet.penalty == -7
    as_owner.post(f"/characters/{hero.pk}/leave/")
    assert stored(hero).latest.penalty == 0


def test_the_board_shows_everyone_and_marks_the_worst_off(hero, friend, party, gm, as_gm):
    play(gm, hero, "cast", power=15)
    play(gm, friend, "heal", points=30)
    board = as_gm.reads(party)
    assert "Borghild Olle −1 15 marks 14 more to −2 0 BEP BM 0 Spell E15 +15" in board
    assert "Corvin Worst off · Tove −2 30 marks" in board


def test_a_lone_character_is_not_the_worst_off(hero, party, gm, as_gm):
    play(gm, hero, "cast", power=15)
    assert "Borghild Olle −1 15 marks" in as_gm.reads(party)


def test_a_page_that_is_up_to_date_gets_no_content(hero, party, owner, as_gm):
    def news(subject, version):
        return as_gm.get(subject.get_absolute_url(), {"since": version}, headers=HTMX).status_code

    versions = [(hero, stored(hero).version), (party, Party.objects.get().version)]
    assert [news(*each) for each in versions] == [204, 204]
    play(owner, hero, "breather")
    assert [news(*each) for each in versions] == [200, 200]


def test_the_gm_has_all_rights_to_a_character_with_no_player(party, as_gm):
    as_gm.post(f"/parties/{party.pk}/characters/new/", COLUMNS)
    prepared = party.characters.get(owner=None)
    assert as_gm.tap(prepared, "breather").status_code == 200
    assert "no player to leave with" in text(as_gm.post(f"/characters/{prepared.pk}/leave/"))
    as_gm.post(f"/characters/{prepared.pk}/delete/")
    assert not Character.objects.exists()


def test_deleting_a_party_deletes_no_players_character(hero, party, gm, as_gm, as_owner):
    play(gm, characters.prepare(gm, party.pk, draft("Hireling")), "breather")
    play(gm, hero, "heal", points=3)
    as_gm.post(f"/parties/{party.pk}/delete/")
    assert list(Character.objects.all()) == [hero]
    assert "Left The Company" in as_owner.reads(hero)
    assert "Healed 3 KP" in as_owner.reads(hero)


@pytest.mark.django_db(transaction=True)
def test_demo_makes_two_accounts_whose_home_pages_lead_everywhere():
    call_command("demo", "--password", "first", stdout=io.StringIO())
    call_command("demo", stdout=(printed := io.StringIO()))
    password = printed.getvalue().split()[-1]
    assert (Party.objects.count(), User.objects.count()) == (len(SYSTEMS), 2)
    assert password != "first"
    for name, pattern in [("demo-gm", r"/parties/\d+/"), ("demo-player", r"/characters/\d+/")]:
        visitor = Visitor()
        credentials = {"username": name, "password": password}
        links = re.findall(pattern, visitor.post("/accounts/login/", credentials, follow=True).text)
        assert len(links) == len(SYSTEMS)
        assert all("Now at −" in visitor.reads(link) for link in links)
