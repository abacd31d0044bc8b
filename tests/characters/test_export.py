import csv
import io
import json
import re
import zipfile
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Character, Party, User
from characters.transfer import export, reading, storing
from rules.reasons import Reason, Refused
from rules.systems import SYSTEMS
from rules.wording import say
from tests.cast import PASSWORD, Visitor, play, stored
from tests.characters.campaigns import play_campaign
from tests.pages import Page

FILES = sorted((Path(__file__).parent / "exports").glob("*.json"))


def upload(visitor, content, **more):
    return visitor.post("/import/", {"file": SimpleUploadedFile("any.json", content), **more})


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(4))
def test_export_import_and_export_again_gives_the_same(party, hero, friend, outsider, seed):
    party = play_campaign(party, seed)
    first = export.of_party(party)
    twin = Party.objects.get(pk=storing.store(outsider, reading.read(first)).pk)
    assert json.loads(export.of_party(twin)) == json.loads(first)

    def board(party):
        """Without what names the players, whose accounts do not travel."""
        return re.sub("(Olle|Tove|No player) ", "", Visitor(party.gm).reads(party))

    assert board(twin) == board(party)
    for each in (twin, party):
        Visitor(each.gm).press(each, "Undo")
    assert board(twin) == board(party)

    alone = export.of_character(stored(hero))
    copy = stored(storing.store(outsider, reading.read(alone)))
    assert (export.of_character(copy), copy.sheet.summary()) == (
        alone,
        stored(hero).sheet.summary(),
    )


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_file_of_each_format_version_still_opens(file, as_owner, owner):
    made = upload(as_owner, file.read_bytes())
    filed = json.loads(file.read_bytes())["characters"]
    assert as_owner.get(made.url).status_code == as_owner.get(f"{made.url}log/").status_code == 200
    for character, data in zip(Character.objects.order_by("pk"), filed, strict=True):
        assert (character.name, character.entries.count()) == (data["name"], len(data["log"]))
        assert character.adventurer.state == character.system.read_state(data["log"][-1]["state"])


def test_the_file_names_authors_and_holds_no_secrets(party, hero, owner, as_gm):
    play(owner, hero, "breather")
    reply = as_gm.get(f"/parties/{party.pk}/export.json")
    assert reply["Content-Disposition"] == 'attachment; filename="the-company.json"'
    assert '"author":"Olle"' in reply.text
    assert not any(
        word in reply.text for word in (party.invitation, owner.password, '"olle"', '_id"')
    )


def test_an_import_makes_a_new_character_once_whose_steps_can_be_undone(hero, owner, as_owner):
    content = export.of_character(play(owner, hero, "heal", points=5))
    assert len({upload(as_owner, content, key="k")["Location"] for _ in range(2)}) == 1
    twin = owner.characters.exclude(pk=hero.pk).get()
    as_owner.undo(twin)
    assert (stored(twin).sheet.total, stored(hero).sheet.total) == (0, 5)


def spoilt(path, value):
    def spoil(content):
        place = data = json.loads(content)
        for key in path[:-1]:
            place = place[key]
        place[path[-1]] = value
        return json.dumps(data).encode()

    return spoil


ENTRY = ("characters", 0, "log", 1)


def damaged(place="characters.1.log.2", **why):
    return Reason("import.damaged", place=place, **why)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: content[:-30], Reason("import.cut_short")),
        (lambda content: content[:-1] + b",\n}", Reason("import.not_json", line="2", column="1")),
        (lambda content: b"Name,ENC", Reason("import.not_ours")),
        (lambda content: b"PK\x03\x04", Reason("import.archive")),
        (lambda content: content + b" " * 2**26, Reason("file.too_large", most=64)),
        (spoilt(["version"], 3), Reason("import.too_new", version="3")),
        (spoilt(["system"], "gurps"), damaged("system")),
        (spoilt(["characters", 0, "name"], "a\0b"), damaged("characters.1.name")),
        (
            spoilt(["characters", 0, "characteristics", "fys"], 0),
            damaged(
                "characters.1.characteristics.fys", why=Reason("input.whole", least=1, most=200)
            ),
        ),
        (spoilt([*ENTRY, "state"], {"long": 99}), damaged(why=Reason("verify.state"))),
        (
            spoilt([*ENTRY, "state", "day"], {"road_km": "1e-99999999"}),
            damaged("characters.1.log.2.state"),
        ),
        (spoilt([*ENTRY, "effect", "title"], {"code": "no.such"}), damaged()),
        (spoilt([*ENTRY, "undo_target"], 7), damaged(why=Reason("verify.pointer"))),
        (spoilt([*ENTRY, "step"], {"do": "meal"}), damaged()),
    ],
)
def test_a_bad_file_is_refused_whole_with_its_cause(hero, owner, as_owner, spoil, cause):
    play(owner, hero, "heal", points=5)
    content = export.of_character(play(owner, hero, "heal", points=5))
    assert cause in Page(upload(as_owner, spoil(content)))
    assert Character.objects.count() == 1


def places(data, path=()):
    """One place of each kind in a file."""
    if isinstance(data, dict | list):
        for key, inner in data.items() if isinstance(data, dict) else enumerate(data):
            yield (*path, key)
            yield from places(inner, (*path, key))


def test_a_file_with_junk_anywhere_is_refused_or_else_opens(as_owner, owner):
    content = next(file for file in FILES if "party" in file.name).read_bytes()
    kinds = {
        tuple(k for k in path if isinstance(k, str)): path for path in places(json.loads(content))
    }
    for number, path in enumerate(kinds.values()):
        for junk in (None, -1, "x", [], {}, 10**20)[number % 2 :: 2]:
            try:
                file = reading.read(spoilt(path, junk)(content))
            except Refused:
                continue
            assert as_owner.get(storing.store(owner, file).get_absolute_url()).status_code == 200


def test_the_log_as_csv_keeps_numbers_as_numbers_and_names_as_text(hero, owner, as_owner):
    Character.objects.update(name="=evil()")
    play(owner, hero, "march", km=60, faces=[7, 3])
    content = as_owner.get(f"/characters/{hero.pk}/log.csv").content.decode("utf-8-sig")
    (row,) = csv.DictReader(io.StringIO(content))
    shown = [row[name] for name in ("Character", "Step", "Dice", "Fatigue", "Penalty")]
    assert shown == ["'=evil()", say(Reason("step.march", km=60)), "7 + 3", "20", "-1"]


def test_a_user_downloads_everything_and_leaves_others_whole(party, hero, orc, gm, as_gm, as_owner):
    play(gm, hero, "heal", points=4)
    as_gm.start_fight(party, hero, orc)
    as_gm.press(party, "End round")
    archive = zipfile.ZipFile(io.BytesIO(as_gm.get("/accounts/download.zip").content))
    assert len(reading.read(archive.read("parties/1-the-company.json")).characters) == 2

    refused = Page(as_gm.post("/accounts/delete/", {"password": "guess"}))
    assert refused.invalid_fields == {"password"}
    as_gm.post("/accounts/delete/", {"password": PASSWORD})
    assert (list(Character.objects.all()), User.objects.count(), Party.objects.count()) == (
        [hero],
        1,
        0,
    )
    [line] = as_owner.open(hero).lines(Reason("step.heal", points=4))
    assert (Reason("columns.healed") in line, "Gudrun" in line) == (True, False)
    assert hero.entries.get(step_json__do="heal").effect.total == 4
    assert hero.entries.count() == 3
