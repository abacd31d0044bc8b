"""Nothing that a player can fetch holds a foe's hit points, skills, rolls or pasted text."""

import io
import re
import zipfile
from dataclasses import replace

import pytest
from django.urls import reverse

from characters.services import npcs, rolls
from rules.systems import SYSTEMS
from tests.cast import HTMX, Visitor, draft, join, play, stored
from tests.characters.test_access import routes
from tests.server import signed_in

# Each is found nowhere else. Digests, tokens and times may hold the digits, but not as a word.
SECRETS = {
    "hit points": r"(?<![\w.:/=-])(743|736)(?![\w.:/=-])",
    "skill": "Tailwhip",
    "damage": "7D12",
    "condition": "Befuddled",
    "roll": "against 687|result\\.roll|Secret roll|secret_roll",
    "pasted text": "Fears the moon",
}


def found_in(text):
    return {name for name, pattern in SECRETS.items() if re.search(pattern, text)}


@pytest.fixture
def hero(owner, party):
    return join(owner, party, "Borghild", hp=13)


@pytest.fixture
def foe(gm, party, system, hero, friend):
    skill = SYSTEMS[system].skill.parse({"name": "Tailwhip", "value": 687, "note": "7D12"})
    wyrm = replace(draft("Wyrm", system, hp=743), skills=(skill,), stat_block="Fears the moon")
    npcs.add(gm, party.pk, wyrm, 2, hidden=False)
    return party.characters.get(name="Wyrm 1")


def fight(gm, party, hero, foe):
    as_gm = Visitor(gm)
    as_gm.start_fight(party, *party.characters.all())
    rolls.use_skill(gm, foe.pk, foe.skills.get().pk)
    play(gm, foe, "hurt", points=7)
    play(gm, foe, "condition", text="Befuddled")
    rolls.roll_in_secret(gm, party.pk, "Tailwhip", [foe.pk, hero.pk])
    as_gm.press(party, "End round")


def everything(visitor, party, hero, foe):
    """Every route, for the player's own character, the foe and the party."""
    others = {
        "skill_pk": foe.skills.earliest("pk").pk,
        "comrade_pk": foe.pk,
        "character_pk": foe.pk,
    }
    others |= {
        "group_pk": foe.group_id or 1,
        "invitation": party.invitation,
    }
    others |= {"do": "hurt", "system": party.system_key}
    for name, route in routes():
        for pk in {party.pk} if route.startswith("parties") else {hero.pk, foe.pk}:
            known = others | {"pk": pk}
            kwargs = {key: known.get(key, 1) for key in re.findall(r":(\w+)>", route)}
            for headers in ({}, HTMX):
                yield text_of(visitor.get(reverse(name, kwargs=kwargs), headers=headers))


def text_of(response):
    content = response.getvalue()
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return content.decode()
    with zipfile.ZipFile(io.BytesIO(content)) as files:
        return " ".join(files.read(name).decode() for name in files.namelist())


@pytest.mark.parametrize("system", SYSTEMS)
def test_in_no_page_or_download(gm, party, hero, foe, as_gm, as_owner):
    fight(gm, party, hero, foe)
    for_player = "\n".join(everything(as_owner, party, hero, foe))
    assert "Wyrm 1" in for_player
    assert found_in(for_player) == set()
    assert found_in("\n".join(everything(as_gm, party, hero, foe))) == set(SECRETS)


@pytest.mark.parametrize("system", SYSTEMS)
def test_in_no_socket_message(server, gm, owner, party, hero, foe):
    headers = signed_in(owner)
    with (
        server.listen(f"/live/roster/{party.pk}/", headers, server.url) as roster,
        server.listen(f"/live/sheet/{hero.pk}/", headers, server.url) as sheet,
    ):
        said = [socket.recv(timeout=10) for socket in (roster, sheet)]
        skill = f"/characters/{foe.pk}/skills/{foe.skills.get().pk}/use/"
        for path, fields in (
            (f"/parties/{party.pk}/fight/", {"characters": hero.pk}),
            (skill, {"tap": 1}),
            (f"/characters/{foe.pk}/damage/", {"damage": 7}),
            (f"/parties/{party.pk}/roll/", {"skill": "Tailwhip", "characters": foe.pk}),
            (f"/parties/{party.pk}/fight/round/", {"tap": 1, "round": 1}),
        ):
            assert server.request(path, fields, signed_in(gm)).status == 200
        newest = {roster: stored(hero).party.roster_version, sheet: stored(hero).version}
        for socket, version in newest.items():
            said.append(socket.recv(timeout=10))
            while said[-1] != str(version):
                said.append(socket.recv(timeout=10))
    assert all(message.isdecimal() for message in said)
