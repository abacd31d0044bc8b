"""Each released route keeps its path, its name and its methods."""

import pytest
from django.urls import resolve, reverse

from characters.models import Journey, User
from characters.services import claims
from tests.release import test_posts_accounts, test_posts_characters, test_posts_parties
from tests.release.routes import ROUTES
from tests.release.tables import now
from tests.server import heard, signed_in

WORDS = {"system": "columns", "do": "march", "invitation": "some-token_1"}


@pytest.mark.parametrize("name", ROUTES)
def test_a_route_keeps_its_name_and_path(name):
    values = {parameter: WORDS.get(parameter, 7) for parameter in ROUTES[name].parameters}
    path = ROUTES[name].path.format(**values)
    assert reverse(name, kwargs=values) == path
    assert resolve(path).url_name == name


@pytest.mark.parametrize("system", ["columns", "runequest"])
def test_every_page_answers_get_and_head(request, program, player, system):
    table = request.getfixturevalue(system)
    Journey.objects.create(party=table.party, legs_json=[{"do": "march", "km": "10"}])
    claimant = User.objects.create_guest("Gus again")
    claims.claim(claimant, table.party.invitation, table.friend.pk)
    values = WORDS | {
        "system": system,
        "invitation": table.party.invitation,
        "item_pk": table.pack.pk,
        "skill_pk": table.skill.pk,
        "player_pk": player.pk,
        "character_pk": table.friend.pk,
        "number": 1,
    }
    readers = {"await_approval": claimant, "sign_up": claimant, "delete_character": player}
    unexpected = {}
    for name, route in ROUTES.items():
        if "GET" in route.methods:
            program.force_login(readers.get(name, table.party.gm))
            subject = table.party if route.path.startswith("/parties/") else table.hero
            path = route.path.format(pk=subject.pk, **values)
            statuses = {program.get(path).status_code, program.head(path).status_code}
            # To htmx, the waiting page says only that there is no news.
            if statuses != {204 if program.htmx and name == "await_approval" else 200}:
                unexpected[path] = statuses
    assert not unexpected


def test_a_poll_gets_no_content_until_there_is_news(program, columns):
    party, hero = now(columns.party), now(columns.hero)
    for path, version in [
        (columns.sheet, hero.version),
        (columns.board, party.version),
        (f"{columns.board}journey/", party.version),
        (f"{columns.board}roster/", party.roster_version),
    ]:
        assert program.get(path, {"since": version}).status_code == (204 if program.htmx else 200)
        assert program.get(path, {"since": version - 1}).status_code == 200


def test_each_route_that_takes_a_post_has_its_test():
    modules = (test_posts_accounts, test_posts_characters, test_posts_parties)
    tests = [test for each in modules for name, test in vars(each).items() if name[:5] == "test_"]
    tested = {test.route for test in tests if hasattr(test, "route")}
    assert tested == {name for name, route in ROUTES.items() if "POST" in route.methods}


def test_each_socket_gives_its_screens_version(server, gm, columns):
    party, hero, headers = columns.party, columns.hero, signed_in(gm)
    for path, version in [
        (f"/live/sheet/{hero.pk}/", lambda: now(hero).version),
        (f"/live/board/{party.pk}/", lambda: now(party).version),
        (f"/live/roster/{party.pk}/", lambda: now(party).roster_version),
    ]:
        with server.listen(path, headers) as socket:
            assert (before := heard(socket)) == version()
            socket.send("")  # any message asks for the version again
            assert heard(socket) == before
            server.request(f"{columns.sheet}steps/act/", {"tap": 1, "action": "attack"}, headers)
            assert heard(socket) == version() > before
