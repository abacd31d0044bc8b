import io
from urllib.parse import urlsplit

import pytest
from django.core.management import call_command

from characters.models import Character, Party, User
from characters.services import characters
from rules.reasons import Reason
from rules.systems import SYSTEMS
from rules.wording import say_number
from tests.cast import HTMX, Visitor, draft, play, stored
from tests.characters.test_characters import COLUMNS
from tests.pages import Page

WORST_OFF = "Worst off"


def test_a_gm_starts_a_party_and_a_player_follows_the_link(as_gm, owner, as_owner):
    board = as_gm.post("/parties/new/", {"name": "Wardens", "system": "columns"}).url
    link = urlsplit(as_gm.open(f"{board}invite/").select("input[readonly]")[0]["value"]).path
    brought = characters.create(owner, draft("Old hand"))
    characters.create(owner, draft("Stranger", "runequest"))
    assert "Stranger" not in as_owner.reads(link)
    as_owner.submit(as_owner.open(link), "Bring Old hand")
    as_owner.post(f"{link}new/", COLUMNS)
    page, joined = as_gm.open(board), Reason("log.joined", party="Wardens")
    assert all("Olle" in page.row(name) for name in ("Old hand", "Borghild"))
    assert (stored(brought).latest.effect.title, joined in page) == (joined, True)


def test_only_ones_own_free_character_of_that_system_can_be_brought(party, friend, owner, as_owner):
    other_system = characters.create(owner, draft("Stranger", "runequest"))
    link = f"/join/{party.invitation}/"
    assert Reason("party.other_system") in Page(as_owner.post(link, {"bring": other_system.pk}))
    assert as_owner.post(link, {"bring": friend.pk}).status_code == 404
    assert as_owner.get("/join/guessed/").status_code == 404


def test_a_player_leaves_with_the_character_and_its_log(hero, party, owner, as_owner, as_gm):
    play(owner, hero, "heal", points=5)
    as_owner.post(f"/characters/{hero.pk}/leave/")
    assert as_owner.open(hero).lines(Reason("step.heal", points=5))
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
    board = as_gm.open(party)
    hers, his = board.row("Borghild"), board.row("Corvin")
    assert all(words in hers for words in ("Olle", "−1", Reason("columns.amount", total=15)))
    assert Reason("columns.to_penalty", count=14, penalty=-2) in as_gm.follow(hers, "Borghild")
    assert ("0 BEP" in hers, "room for 12 more" in hers) == (True, True)
    assert any("Borghild" in line for line in board.lines(Reason("step.cast", power=15)))
    assert all(words in his for words in ("Tove", "−2", Reason("columns.amount", total=30)))
    assert (WORST_OFF in hers, WORST_OFF in his) == (False, True)


def test_a_lone_character_is_not_the_worst_off(hero, party, gm, as_gm):
    play(gm, hero, "cast", power=15)
    row = as_gm.open(party).row("Borghild")
    assert all(words in row for words in ("Olle", "−1", Reason("columns.amount", total=15)))
    assert WORST_OFF not in row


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
    leaving = as_gm.post(f"/characters/{prepared.pk}/leave/")
    assert Reason("party.ownerless", name="Borghild") in Page(leaving)
    as_gm.post(f"/characters/{prepared.pk}/delete/")
    assert not Character.objects.exists()


def test_deleting_a_party_deletes_no_players_character(hero, party, gm, as_gm, as_owner):
    play(gm, characters.prepare(gm, party.pk, draft("Hireling")), "breather")
    play(gm, hero, "heal", points=3)
    as_gm.post(f"/parties/{party.pk}/delete/")
    assert list(Character.objects.all()) == [hero]
    assert as_owner.open(hero).lines(Reason("log.left", party="The Company"))
    assert as_owner.open(hero).lines(Reason("step.heal", points=3))


@pytest.mark.django_db(transaction=True)
def test_demo_makes_two_accounts_whose_home_pages_lead_everywhere():
    call_command("demo", stdout=(printed := io.StringIO()))
    password = printed.getvalue().split()[-1]
    call_command("demo", stdout=io.StringIO())  # a second time, which changes nothing
    assert (Party.objects.count(), User.objects.count()) == (len(SYSTEMS), 2)
    played = Character.objects.filter(owner__display_name="demo-player")
    for name, subjects in [("demo-gm", Party.objects.all()), ("demo-player", played)]:
        visitor = Visitor()
        credentials = {"username": name, "password": password}
        home = Page(visitor.post("/accounts/login/", credentials, follow=True))
        assert len(subjects) == len(SYSTEMS)
        for subject in subjects:
            assert subject.get_absolute_url() in home.paths
            worst = min(entry.penalty for entry in subject.entries.all())
            assert worst < 0
            assert visitor.open(subject).select("li")
            assert visitor.open(f"{subject.get_absolute_url()}log/").lines(say_number(worst))
