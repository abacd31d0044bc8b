"""The release's posts that make or change one character. See `routes.toml`."""

import hashlib
from fractions import Fraction

from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Character, Item
from characters.services import batches, characters, fights, steps
from rules.columns.steps import Act
from rules.steps import EndRound
from tests.release.routes import posts_to
from tests.release.tables import now, state, steps_of

SCORES = {
    "columns": {"fys": 14, "psy": 9, "sty": 13, "people": "dwarf", "bm": -1},
    "runequest": {"str": 15, "con": 11, "siz": 16},
}


def scores(system, **more):
    return {f"{system}-{name}": value for name, value in (SCORES[system] | more).items()}


def make_character(program, path, system, /, **more):
    """Preview the form, and then send it. Returns the character, and where the site leads."""
    fields = {"name": f"New {system}", **scores(system, load="2 1/2"), **more}
    made = Character.objects.filter(name=f"New {system}")
    program.expect(200, path, fields | {"preview": 1})
    program.expect(422, path, fields | {"name": ""})
    assert not made.exists()
    onward = program.submit(path, fields | {"key": "k"})
    character = made.get()
    assert (character.system_key, character.characteristics_json) == (system, SCORES[system])
    assert character.sheet.carried == Fraction(5, 2)
    return character, onward


@posts_to("new_character")
def test_new_character(program, gm):
    for system in SCORES:
        made, onward = make_character(program, "/characters/new/", system, system=system)
        assert (made.owner, made.party, onward) == (gm, None, f"/characters/{made.pk}/")


@posts_to("join_with_new")
def test_join_with_new(program, player, columns, runequest):
    program.force_login(player)
    for party in (columns.party, runequest.party):
        made, onward = make_character(program, f"/join/{party.invitation}/new/", party.system_key)
        assert (made.owner, made.party, onward) == (player, party, f"/characters/{made.pk}/")


@posts_to("prepare_character")
def test_prepare_character(program, columns, runequest):
    for table in (columns, runequest):
        path = f"{table.board}characters/new/"
        made, onward = make_character(program, path, table.party.system_key)
        assert (made.owner, made.party, onward) == (None, table.party, table.board)


@posts_to("add_npcs")
def test_add_npcs(program, columns, runequest):
    for table in (columns, runequest):
        system = table.party.system_key
        fields = {"key": "k", **scores(system, name="Wolf", number=2, hidden="on", load=3)}
        program.change(f"{table.board}npcs/new/", fields, to=table.board)
        wolves = table.party.characters.filter(npc=True, hidden=True).order_by("pk")
        assert [(each.name, each.characteristics_json, each.sheet.carried) for each in wolves] == [
            ("Wolf 1", SCORES[system], 3),
            ("Wolf 2", SCORES[system], 3),
        ]


@posts_to("edit_character")
def test_edit_character(program, columns, runequest):
    for table in (columns, runequest):
        system = table.party.system_key
        fields = {"name": "Hilda", **scores(system)}
        program.expect(200, f"{table.sheet}edit/", fields | {"preview": 1})
        assert now(table.hero).name == "Hild"
        program.submit(f"{table.sheet}edit/", fields, to=table.sheet)
        hero = now(table.hero)
        assert (hero.name, hero.characteristics_json) == ("Hilda", SCORES[system])


# Each step's fields as they are posted, and as they are then stored.
TERRAIN = {"ground": "open", "vegetation": "light", "relief": "hills"}
HARDSHIPS = ("interrupted", "in_armour", "hungry", "extreme_temperature")
COMMON_STEPS = [
    ("adjust", {"short": 5, "long": "40"}, {"short": 5, "long": 40}),
    ("end_round", {"count": 3}, {"count": 3}),
    ("breather", {}, {}),
    (
        "march",
        {"km": "2,5", "mounted": "on", "hours": "1:30", **TERRAIN},
        {"km": "2.5", "mounted": True, "hours": "1.5", **TERRAIN},
    ),
    ("toil", {"hours": "1/2"}, {"hours": "0.5"}),
    (
        "sleep",
        {"hours": 2, **dict.fromkeys(HARDSHIPS, "on")},
        {"hours": "2", **dict.fromkeys(HARDSHIPS, True)},
    ),
]
OWN_STEPS = {
    "columns": [
        ("act", {"action": "dodge"}, {"action": "dodge"}),
        ("routine", {"actions": ["attack", "parry"]}, {"actions": ["attack", "parry"]}),
        ("routine", {"actions": "attack dodge"}, {"actions": ["attack", "dodge"]}),
        ("routine", {}, {"actions": []}),
        ("idle", {}, {}),
        ("cast", {"power": 3}, {"power": 3}),
        ("magic_defence", {"up": "true"}, {"up": True}),
        ("magic_defence", {"up": "false"}, {"up": False}),
        ("heal", {"points": 4}, {"points": 4}),
    ],
    "runequest": [
        ("stance", {"stance": "sprint"}, {"stance": "sprint"}),
        ("rest", {"hours": 1}, {"hours": "1"}),
        ("slow_walk", {"hours": 2}, {"hours": "2"}),
        ("meal", {}, {}),
    ],
}


@posts_to("step")
def test_step(program, player, columns, runequest):
    program.force_login(player)
    for table in (columns, runequest):
        item = {"item": str(table.pack.pk)}
        moves = [("drop", item, item), ("pick_up", item, item)]
        played = [*COMMON_STEPS, *OWN_STEPS[table.party.system_key], *moves]
        first = table.hero.entries.count() + 1
        for sequence, (do, fields, stored) in enumerate(played, start=first):
            program.change(f"{table.sheet}steps/{do}/", fields | {"key": "k"}, to=table.sheet)
            latest = now(table.hero).latest
            assert (latest.sequence, latest.step_json) == (sequence, {"do": do, **stored})

    friend = f"/characters/{runequest.friend.pk}/"
    program.force_login(runequest.friend.owner)
    fields = {"km": 40, "ground": "road", "vegetation": "none", "relief": "flat", "dice": "7 0"}
    program.change(f"{friend}steps/march/", fields, to=friend)
    assert state(runequest.friend).long == 17

    friend = f"/characters/{columns.friend.pk}/"
    program.force_login(columns.friend.owner)
    program.change(f"{friend}steps/act/", {"tap": 1, "round": 1, "action": "attack"}, to=friend)
    assert state(columns.friend).short == 1


def test_a_step_from_the_board_returns_to_the_board(program, columns):
    path = f"{columns.sheet}steps/act/?on=board"
    program.change(path, {"tap": 1, "action": "dodge"}, to=columns.board)
    assert state(columns.hero).short == 2


def test_a_late_tap_counts_in_its_own_round(program, gm, columns):
    """A correction: the release counted it in the present round, on top of the routine."""
    party, hero = columns.party, columns.hero
    batches.run(gm, party.pk, lambda scene: fights.set_fighters(scene, [hero.pk]))
    batches.run(gm, party.pk, lambda scene: fights.end_rounds(scene, 1, EndRound()))
    tap = {"tap": 1, "round": 1, "action": "attack", "key": "k"}
    program.change(f"{columns.sheet}steps/act/", tap, to=columns.sheet)
    assert (now(hero).latest.fight_round, state(hero).short) == (1, 1)


def test_a_refused_step_changes_nothing(program, columns):
    path = f"{columns.sheet}steps/cast/"
    program.expect(422, path, {"power": 0})
    program.refused_tap(path, {"tap": 1, "power": 0}, to=columns.sheet)
    program.refused_tap(f"{path}?on=board", {"tap": 1, "power": 0}, to=columns.board)
    program.expect(404, f"{columns.sheet}steps/stance/", {"stance": "sprint"})
    assert not steps_of(columns.hero)


def attack_and_dodge(gm, hero):
    """Gives the two entries' numbers."""
    played = (steps.play(gm, hero.pk, Act(action=action)) for action in ("attack", "dodge"))
    return [each.latest.sequence for each in played]


@posts_to("undo")
def test_undo(program, gm, columns):
    attack, dodge = attack_and_dodge(gm, columns.hero)
    path = f"{columns.sheet}undo/"
    program.refused_tap(path, {"entry": attack}, to=columns.sheet)
    program.change(path, {"entry": dodge, "key": "k"}, to=columns.sheet)
    assert state(columns.hero).short == 1
    program.change(f"{path}?on=board", {"entry": attack}, to=columns.board)
    assert state(columns.hero).short == 0


@posts_to("strike")
def test_strike(program, gm, columns):
    attack, dodge = attack_and_dodge(gm, columns.hero)
    path = f"{columns.sheet}strike/"
    program.change(path, {"entry": attack, "key": "k"}, to=columns.sheet)
    assert state(columns.hero).short == 2
    program.refused_tap(path, {"entry": attack}, to=columns.sheet)
    program.change(f"{path}?on=board", {"entry": dodge}, to=columns.board)
    assert state(columns.hero).short == 0


def items_of(character):
    rows = character.items.order_by("name")
    return list(rows.values_list("name", "load", "count", "inside__name", "dropped"))


@posts_to("new_item")
def test_new_item(program, columns):
    fields = {"name": "Torch", "load": "1/4", "count": 3, "inside": columns.pack.pk, "key": "k"}
    program.expect(422, f"{columns.sheet}gear/new/", fields | {"load": "heavy"})
    program.change(f"{columns.sheet}gear/new/", fields, to=columns.sheet)
    assert items_of(columns.hero)[1:] == [("Torch", Fraction(1, 4), 3, "Pack", False)]


@posts_to("edit_item")
def test_edit_item(program, columns):
    item = Item.objects.create(character=columns.hero, name="Rope", load=1)
    fields = {"name": "Torch", "load": "0,5", "count": 2, "inside": columns.pack.pk}
    program.change(f"{columns.sheet}gear/{item.pk}/", fields, to=columns.sheet)
    assert items_of(columns.hero)[1:] == [("Torch", Fraction(1, 2), 2, "Pack", False)]


@posts_to("delete_item")
def test_delete_item(program, columns):
    program.change(f"{columns.sheet}gear/{columns.pack.pk}/delete/", to=columns.sheet)
    assert items_of(columns.hero) == []


@posts_to("import_gear")
def test_import_gear(program, columns):
    path = f"{columns.sheet}gear/import/"
    rows = {
        "line": [1, 2, 3],
        "name": ["Sack", "Torch", "Total"],
        "load": ["1", "1/4", "9"],
        "count": ["1", "3", "1"],
        "inside": ["", "Sack", ""],
        "dropped": [1],
        "leave_out": [3],
    }
    listed = [("Sack", 1, 1, None, True), ("Torch", Fraction(1, 4), 3, "Sack", False)]
    pack = ("Pack", 6, 1, None, False)
    program.expect(422, path, {"text": ""})
    program.expect(200, path, {"text": "3 x Torch 1/4"})
    program.expect(200, path, {"file": SimpleUploadedFile("gear.csv", b"Name,Load\nRope,1\n")})
    program.expect(200, path, rows)
    assert items_of(columns.hero) == [pack]
    program.submit(path, rows | {"confirm": 1, "key": "k"}, to=columns.sheet)
    assert items_of(columns.hero) == [pack, *listed]
    program.submit(path, rows | {"confirm": 1, "mode": "replace"}, to=columns.sheet)
    assert items_of(columns.hero) == listed


@posts_to("new_skill")
def test_new_skill(program, columns, runequest):
    for table, own in [(columns, {}), (runequest, {"kind": "swim"})]:
        fields = {"name": "Crawl", "value": 15, **own}
        program.change(f"{table.sheet}skills/new/", fields | {"key": "k"}, to=table.sheet)
        [added] = table.hero.skills.exclude(pk=table.skill.pk)
        assert fields.items() <= added.details_json.items()


@posts_to("edit_skill")
def test_edit_skill(program, runequest):
    fields = {"name": "Crawl", "value": 55, "kind": "swim"}
    program.change(f"{runequest.sheet}skills/{runequest.skill.pk}/", fields, to=runequest.sheet)
    assert fields.items() <= now(runequest.skill).details_json.items()


@posts_to("delete_skill")
def test_delete_skill(program, columns):
    program.change(f"{columns.sheet}skills/{columns.skill.pk}/delete/", to=columns.sheet)
    assert not columns.hero.skills.exists()


@posts_to("notes")
def test_notes(program, columns):
    path, seen = f"{columns.sheet}notes/", hashlib.sha256(b"").hexdigest()
    program.change(path, {"notes": "Owes 5 silver", "seen": seen}, to=columns.sheet)
    program.expect(422, path, {"notes": "Written over older notes", "seen": seen})
    assert now(columns.hero).notes == "Owes 5 silver"


@posts_to("copy_character")
def test_copy_character(program, gm, columns):
    onward = program.submit(f"{columns.sheet}copy/", {"key": "k"})
    twin = gm.characters.get()
    assert (onward, items_of(twin)) == (f"/characters/{twin.pk}/", items_of(columns.hero))


@posts_to("archive_character")
def test_archive_character(program, columns):
    program.submit(f"{columns.sheet}archive/", to=columns.sheet)
    assert now(columns.hero).archived


@posts_to("restore_character")
def test_restore_character(program, gm, columns):
    characters.set_archived(gm, columns.hero.pk, archived=True)
    program.submit(f"{columns.sheet}restore/", to=columns.sheet)
    assert not now(columns.hero).archived


@posts_to("delete_character")
def test_delete_character(program, player, columns):
    program.submit(f"/characters/{columns.npc.pk}/delete/", to=columns.board)
    program.force_login(player)
    program.submit(f"{columns.sheet}delete/", to="/")
    assert list(Character.objects.all()) == [columns.friend]


@posts_to("leave")
def test_leave(program, player, columns):
    program.submit(f"/characters/{columns.friend.pk}/leave/", to=columns.board)
    program.force_login(player)
    program.submit(f"{columns.sheet}leave/", to=columns.sheet)
    assert list(columns.party.characters.all()) == [columns.npc]


@posts_to("set_absent")
def test_set_absent(program, columns):
    program.change(f"{columns.sheet}absent/?on=board", {"absent": 1}, to=columns.board)
    assert now(columns.hero).absent
    program.change(f"{columns.sheet}absent/", to=columns.sheet)
    assert not now(columns.hero).absent


@posts_to("set_hidden")
def test_set_hidden(program, columns):
    sheet = f"/characters/{columns.npc.pk}/"
    program.change(f"{sheet}hidden/?on=board", {"hidden": 1}, to=columns.board)
    assert now(columns.npc).hidden
    program.change(f"{sheet}hidden/", to=sheet)
    assert not now(columns.npc).hidden
