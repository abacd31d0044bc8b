"""A press that changes something, for every route that takes a POST."""

import hashlib
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial

from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Character, Claim, Item, Journey, User
from characters.services import (
    batches,
    bestiary,
    characters,
    claims,
    fights,
    gm_undo,
    gm_writing,
    npc_groups,
    npcs,
    outings,
    steps,
    undo,
)
from characters.transfer import export
from characters.views.steps import NEWEST
from rules.camps import Night, Sleeper
from rules.columns.steps import Act
from rules.steps import March
from tests.release.tables import PASSWORD, draft, now

SCORES = {"columns-fys": 12, "columns-psy": 12, "columns-sty": 12}
SKILL_ROWS = {"corrected": 1, "confirm": 1, "skill1-name": "Bite", "skill1-value": 9}
PASTED = {"text": "Wolf", "name": "Wolf", **SCORES, **SKILL_ROWS}
NEW_PASSWORD = "a longer march"
PRESSES = {}


@dataclass
class Press:
    user: User | None
    path: str
    fields: dict = field(default_factory=dict)


def press(route, case=""):
    """Register a function from a `Table` to the press, for which it sets the scene."""

    def register(function):
        PRESSES[f"{route} {case}".strip()] = function
        return function

    return register


def on_sheet(table, path, fields=None):
    return Press(table.hero.owner, table.sheet + path, fields or {})


def on_board(table, path, fields=None):
    return Press(table.party.gm, table.board + path, fields or {})


def joining(table, user, fields, path=""):
    return Press(user, f"/join/{table.party.invitation}/{path}", fields)


def dodge(table):
    return steps.play(table.hero.owner, table.hero.pk, Act(action="dodge")).latest


def fighting(table):
    decide = partial(fights.set_fighters, pks=[table.hero.pk, table.npc.pk])
    batches.run(table.party.gm, table.party.pk, decide)
    return table


def wolves(table, *, fight=False):
    """The id of a hidden group, which is in no fight."""
    party = npcs.add(table.party.gm, table.party.pk, draft("Wolf", "columns"), 2, hidden=True)
    if fight:
        fighting(table)
    return party.groups.get().pk


def private_line(table):
    scene = gm_writing.add_line(table.party.gm, table.party.pk, "It rains.", shown=False)
    return scene.party.latest.sequence


def stamp_of_a_plan(table):
    legs = [March(km=km).dump() for km in (10, 20, 30)]
    return {"stamp": Journey.objects.create(party=table.party, legs_json=legs).stamp}


def goes(table, kind, own):
    return {"kind": kind, f"goes_{table.hero.pk}": "on", **own}


def on_npc(table, path, fields=None):
    return Press(table.party.gm, f"/characters/{table.npc.pk}/{path}", fields or {})


def on_beast(table, path, fields=None):
    beast = bestiary.add(table.party.gm, draft("Troll", "columns"))
    return Press(table.party.gm, f"/beasts/{beast.pk}/{path}", fields or {})


def npc_put_away(table):
    npc_groups.put_away(table.party.gm, table.party.pk, [table.npc.pk])
    return {"npcs": table.npc.pk}


def coins(table):
    return Item.objects.create(party_pile=table.party, name="Coin", load=0, count=9).pk


def fallen_npc(table):
    Item.objects.create(character=table.npc, name="Club", load=1)
    decide = partial(fights.set_down, pk=table.npc.pk, down=True)
    batches.run(table.party.gm, fighting(table).party.pk, decide)
    return table.npc.pk


def signing_up(user):
    fields = {"username": "Nils", "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    return Press(user, "/accounts/signup/", fields)


def signing_in(user):
    return Press(user, "/accounts/login/", {"username": "Greta", "password": PASSWORD})


PRESSES |= {
    "example": lambda t: Press(t.hero.owner, "/example/", {"system": "columns"}),
    "example as a newcomer": lambda t: Press(None, "/example/", {"system": "columns"}),
    "language": lambda t: Press(None, "/language/", {"language": "sv", "next": "/rules/"}),
    "login": lambda t: signing_in(None),
    "login as a guest": lambda t: signing_in(t.friend.owner),
    "login again": lambda t: signing_in(t.party.gm),
    "logout": lambda t: Press(t.hero.owner, "/accounts/logout/"),
    "sign_up": lambda t: signing_up(None),
    "sign_up as a guest": lambda t: signing_up(t.friend.owner),
    "delete_account": lambda t: Press(t.hero.owner, "/accounts/delete/", {"password": PASSWORD}),
    "password": lambda t: Press(
        t.hero.owner,
        "/accounts/password/",
        {"old_password": PASSWORD, "new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD},
    ),
    "join": lambda t: joining(t, None, {"name": "Nils"}),
    "join with a claim": lambda t: joining(t, None, {"name": "Nils", "claim": t.friend.pk}),
    "join_with_new": lambda t: joining(t, t.hero.owner, {"name": "Ylva", **SCORES}, "new/"),
    "new_character": lambda t: Press(
        t.hero.owner, "/characters/new/", {"name": "Ylva", "system": "columns", **SCORES}
    ),
    "new_party": lambda t: Press(
        t.party.gm, "/parties/new/", {"name": "Owls", "system": "columns"}
    ),
    "step": lambda t: on_sheet(t, "steps/act/", {"tap": 1, "action": "attack"}),
    "step in a dialog": lambda t: on_sheet(t, "steps/march/?on=rest", {"km": 15}),
    "step on the board": lambda t: Press(
        t.party.gm, f"{t.sheet}steps/act/?on=board", {"tap": 1, "action": "attack"}
    ),
    "undo": lambda t: on_sheet(t, "undo/", {"entry": dodge(t).sequence}),
    "strike": lambda t: on_sheet(t, "strike/", {"entry": dodge(t).sequence}),
    "new_item": lambda t: on_sheet(t, "gear/new/", {"name": "Torch", "load": 1}),
    "edit_item": lambda t: on_sheet(t, f"gear/{t.pack.pk}/", {"name": "Sack", "load": 1}),
    "move_item": lambda t: on_sheet(t, f"gear/{t.pack.pk}/move/", {"to": 0}),
    "count_item": lambda t: on_sheet(t, f"gear/{t.pack.pk}/count/", {"count": "+2"}),
    "delete_item": lambda t: on_sheet(t, f"gear/{t.pack.pk}/delete/"),
    "suggested_role": lambda t: on_sheet(t, f"gear/{t.pack.pk}/role/", {"role": "pack"}),
    "import_gear": lambda t: on_sheet(
        t,
        "gear/import/",
        {"line": 1, "name": "Sack", "load": 1, "count": 1, "inside": "", "confirm": 1},
    ),
    "new_skill": lambda t: on_sheet(t, "skills/new/", {"name": "Axe", "value": 9}),
    "edit_skill": lambda t: on_sheet(t, f"skills/{t.skill.pk}/", {"name": "Axe", "value": 9}),
    "delete_skill": lambda t: on_sheet(t, f"skills/{t.skill.pk}/delete/"),
    "pin_skill": lambda t: on_sheet(t, f"skills/{t.skill.pk}/pin/", {"action": "attack"}),
    "use_skill": lambda t: on_sheet(t, f"skills/{t.skill.pk}/use/", {"tap": 1}),
    "use_skill in its dialog": lambda t: on_sheet(t, f"skills/{t.skill.pk}/use/", {"dice": 7}),
    "ask_before_use": lambda t: on_sheet(t, f"skills/{t.skill.pk}/ask/"),
    "ask_before_use to go on to the roll dialog": lambda t: on_sheet(
        t, f"skills/{t.skill.pk}/ask/", {"own_dice": 1}
    ),
    "choose_dice": lambda t: Press(t.hero.owner, "/accounts/dice/", {"own": True}),
    "heal_comrade": lambda t: on_sheet(t, f"comrades/{t.friend.pk}/heal/", {"points": 2}),
    "secret_roll": lambda t: on_board(
        t, "roll/", {"skill": t.skill.details_json["name"], "characters": t.hero.pk}
    ),
    "add_line": lambda t: on_board(t, "log/new/", {"text": "It rains.", "for_players": "on"}),
    "show_line": lambda t: on_board(t, f"log/{private_line(t)}/shown/", {"for_players": 1}),
    "party_notes": lambda t: on_board(t, "notes/", {"note": "Owed", "gm_note": "Forged"}),
    "set_group_hidden": lambda t: on_board(t, f"groups/{wolves(t)}/hidden/"),
    "join_fight": lambda t: on_board(t, f"groups/{wolves(t, fight=True)}/join/", {"show": 1}),
    "notes": lambda t: on_sheet(t, "notes/", {"notes": "Hm", "seen": hashlib.sha256().hexdigest()}),
    "edit_character": lambda t: on_sheet(t, "edit/", {"name": "Ylva", **SCORES}),
    "copy_character": lambda t: on_sheet(t, "copy/"),
    "archive_character": lambda t: on_sheet(t, "archive/"),
    "delete_character": lambda t: on_sheet(t, "delete/"),
    "leave": lambda t: on_sheet(t, "leave/"),
    "leave by the GM": lambda t: Press(t.party.gm, f"{t.sheet}leave/"),
    "set_absent": lambda t: Press(t.party.gm, f"{t.sheet}absent/?on=board", {"absent": 1}),
    "set_hidden": lambda t: Press(t.party.gm, f"/characters/{t.npc.pk}/hidden/", {"hidden": 1}),
    "reset_invitation": lambda t: on_board(t, "invite/reset/"),
    "party_undo": lambda t: on_board(
        t, "undo/", {"target": gm_undo.name_of(now(fighting(t).party).latest)}
    ),
    "fighters": lambda t: on_board(t, "fight/", {"characters": t.hero.pk}),
    "end_rounds": lambda t: on_board(fighting(t), "fight/round/", {"tap": 1, "round": 1}),
    "set_down": lambda t: on_board(fighting(t), f"fight/down/{t.hero.pk}/", {"down": "true"}),
    "end_fight": lambda t: on_board(fighting(t), "fight/end/"),
    "march": lambda t: on_board(t, "march/", goes(t, "march", {"march-km": 15})),
    "camp": lambda t: on_board(t, "camp/", goes(t, "camp", {"camp-hours": 8})),
    "set_day": lambda t: on_board(t, "day/", {"day": 40, "location": "Ravenhold"}),
    "journey": lambda t: on_board(t, "journey/", {"press": "add", "stamp": "0.0.0", "leg-km": 30}),
    "journey walked": lambda t: on_board(
        t, "journey/", {"press": "walk", "km": 5, **stamp_of_a_plan(t)}
    ),
    "arrange_legs": lambda t: on_board(t, "journey/legs/", {"river": 1, **stamp_of_a_plan(t)}),
    "arrange_legs to remove one": lambda t: on_board(
        t, "journey/legs/", {"remove": 1, **stamp_of_a_plan(t)}
    ),
    "edit_leg": lambda t: on_board(t, "journey/legs/2/", {"km": 7, **stamp_of_a_plan(t)}),
    "clear_journey": lambda t: on_board(t, "journey/clear/", stamp_of_a_plan(t)),
    "house_rules": lambda t: on_board(t, "house-rules/", HOUSE_RULES),
    "add_npcs": lambda t: on_board(
        t, "npcs/new/", {"columns-name": "Wolf", "columns-number": 2, **SCORES}
    ),
    "add_npcs from the bestiary": lambda t: on_board(
        t, "npcs/new/", {"beast": bestiary.add_npc(t.party.gm, t.npc.pk).pk, "number": 4}
    ),
    "put_away": lambda t: on_board(t, "npcs/put-away/", {"npcs": t.npc.pk}),
    "npcs_away": lambda t: on_board(t, "npcs/away/", npc_put_away(t)),
    "npcs_away to delete them": lambda t: on_board(
        t, "npcs/away/", npc_put_away(t) | {"delete": 1}
    ),
    "take_loot": lambda t: on_sheet(t, f"take/{coins(t)}/?on=party_gear", {"count": 2}),
    "give_loot": lambda t: on_board(
        t, f"gear/{coins(t)}/give/?on=party_gear", {"count": 2, "to": t.hero.pk}
    ),
    "give_loot to remove it": lambda t: on_board(t, f"gear/{coins(t)}/give/", {"remove": 1}),
    "add_loot": lambda t: on_board(t, "gear/new/", {"name": "Gem", "load": 0, "count": 2}),
    "paste_loot": lambda t: on_board(t, "gear/paste/", {"text": "3 x Torch 1/4"}),
    "loot_fallen": lambda t: on_board(t, "gear/loot/", {"npcs": fallen_npc(t)}),
    "share_out": lambda t: on_board(t, "gear/share/", {f"item-{coins(t)}": t.hero.pk}),
    "npc_group": lambda t: on_npc(t, "group/?on=board", {"new_name": "Raiders"}),
    "travels_as": lambda t: on_npc(t, "travels-as/?on=board", {"travels_as": "beast"}),
    "save_to_bestiary": lambda t: on_npc(t, "save-to-bestiary/?on=board"),
    "edit_beast": lambda t: on_beast(t, "", PASTED),
    "delete_beast": lambda t: on_beast(t, "delete/"),
    "paste_beast": lambda t: Press(t.party.gm, "/bestiary/columns/paste/", PASTED),
    "paste_npcs": lambda t: on_board(t, "npcs/paste/", PASTED | {"number": 2, "keep": "on"}),
    "paste_prepared": lambda t: on_board(t, "characters/paste/", PASTED),
    "paste_character": lambda t: Press(
        t.hero.owner, "/characters/paste/", PASTED | {"system": "columns"}
    ),
    "join_with_pasted": lambda t: joining(t, t.hero.owner, PASTED, "paste/"),
    "paste_skills": lambda t: on_sheet(t, "skills/paste/", SKILL_ROWS),
    "clear_npcs": lambda t: on_board(t, "npcs/clear/", {"characters": t.npc.pk}),
    "remove_player": lambda t: on_board(t, f"players/{t.hero.owner_id}/remove/"),
    "hand_over": lambda t: on_board(t, f"players/{t.hero.owner_id}/hand-over/"),
    "prepare_character": lambda t: on_board(t, "characters/new/", {"name": "Ylva", **SCORES}),
    "party_settings": lambda t: on_board(t, "settings/", {"name": "Owls"}),
    "delete_party": lambda t: on_board(t, "delete/"),
}

HOUSE_RULES = {
    "save": 1,
    "column_rounding": "down",
    "row_penalties": [0, -1, -3],
    "good_night_hours": 7,
    "recovery_per_fys": 3,
    "lost_sleep_per_hour": 2,
    "prices": [2, 3, 4, 5, 6],
    "bm_table": ["1", "0", "2 1/2", "-2"],
}


@press("import")
def import_file(table):
    file = SimpleUploadedFile("hild.json", export.of_character(now(table.hero)))
    return Press(table.hero.owner, "/import/", {"file": file})


@press("damage")
def damage(table):
    Character.objects.filter(pk=table.hero.pk).update(
        characteristics_json=table.hero.characteristics_json | {"hp": 12}
    )
    return on_sheet(table, "damage/", {"damage": 3})


@press("redo")
def redo(table):
    undone = undo.undo(table.hero.owner, table.hero.pk, dodge(table).sequence)
    return on_sheet(table, "redo/", {"entry": undone.latest.sequence})


@press("undo", "of whatever is newest")
def undo_the_newest(table):
    dodge(table)
    dodge(table)
    return on_sheet(table, "undo/", {"entry": NEWEST})


@press("party_redo")
def party_redo(table):
    start = gm_undo.name_of(now(fighting(table).party).latest)
    party = gm_undo.undo(table.party.gm, table.party.pk, start)
    return on_board(table, "redo/", {"target": gm_undo.name_of(party.latest)})


@press("restore_character")
def restore_character(table):
    characters.set_archived(table.hero.owner, table.hero.pk, archived=True)
    return on_sheet(table, "restore/")


@press("join", "to play a prepared character")
def take(table):
    prepared = characters.prepare(table.party.gm, table.party.pk, draft("Ylva", "columns"))
    return joining(table, None, {"name": "Nils", "take": prepared.pk})


@press("answer_claim")
def answer_claim(table):
    claims.claim(User.objects.create_guest("Gus"), table.party.invitation, table.friend.pk)
    return on_board(table, f"claims/{Claim.objects.get().pk}/", {"approve": 1})


@press("claim_back")
def claim_back(table):
    old_phone = table.friend.owner
    claims.claim(User.objects.create_guest("Gus"), table.party.invitation, table.friend.pk)
    claims.answer(table.party.gm, table.party.pk, Claim.objects.get().pk, approved=True)
    return Press(old_phone, f"/claims/{table.friend.pk}/again/")


@press("party_packs")
def party_packs(table):
    table.hero.items.update(role="pack")
    return on_board(table, "packs/", {"do": "drop"})


@press("sleep_the_rest")
def sleep_the_rest(table):
    pk, night = table.hero.pk, Night(woken_after=Fraction(3))
    batches.run(
        table.party.gm,
        table.party.pk,
        lambda scene: outings.night(scene, night, {pk: Sleeper(watch=False)}, {pk: ()}),
    )
    return on_board(table, "camp/rest/")
