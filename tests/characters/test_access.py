"""Every route, tried by everyone. A route that is not listed here fails the test."""

import re

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from characters.models import Item, Journey, Skill
from characters.services import bestiary, gm_writing
from rules.reasons import Reason
from tests.cast import HTMX, Visitor, draft, stored

OK, SIGN_IN = "allowed", "sent to sign in"
READ_ONLY = frozenset({OK, 403})
PEOPLE = ["gm", "owner", "teammate", "outsider", "nobody"]
ANYONE = [OK, OK, OK, OK, OK]
SIGNED_IN = [OK, OK, OK, OK, SIGN_IN]
SHEET = [OK, OK, 404, 404, SIGN_IN]
OWNER = [403, OK, 404, 404, SIGN_IN]
GMS_SHEET = [OK, 403, 404, 404, SIGN_IN]
NPC = [OK, 404, 404, 404, SIGN_IN]
BEAST = [OK, 404, 404, 404, SIGN_IN]
PARTY = [OK, OK, OK, 404, SIGN_IN]
GM = [OK, 403, 403, 404, SIGN_IN]

RULES = {
    "healthz": ANYONE,
    "home": ANYONE,
    "example": ANYONE,
    "login": ANYONE,
    "sign_up": ANYONE,
    "logout": SIGNED_IN,
    "account": SIGNED_IN,
    "password": SIGNED_IN,
    "new_character": SIGNED_IN,
    "new_party": SIGNED_IN,
    "join": ANYONE,
    "invited_rules": ANYONE,
    "await_approval": SIGNED_IN,
    "claim_back": [404, OK, 404, 404, SIGN_IN],
    "join_with_new": SIGNED_IN,
    "sheet": SHEET,
    "skills": SHEET,
    "gear": SHEET,
    "rest": SHEET,
    "why": SHEET,
    "character_rules": SHEET,
    "log": SHEET,
    "step": SHEET,
    "preview_step": SHEET,
    "undo": SHEET,
    "redo": SHEET,
    "strike": SHEET,
    "character_options": GMS_SHEET,
    "picker": GMS_SHEET,
    "set_absent": GMS_SHEET,
    "set_hidden": NPC,
    "new_item": SHEET,
    "edit_item": SHEET,
    "move_item": SHEET,
    "preview_move": SHEET,
    "count_item": SHEET,
    "delete_item": SHEET,
    "suggested_role": SHEET,
    "new_skill": SHEET,
    "edit_skill": SHEET,
    "delete_skill": SHEET,
    "preview_skill": SHEET,
    "pin_skill": SHEET,
    "use_skill": SHEET,
    "preview_roll": SHEET,
    "ask_before_use": SHEET,
    "choose_skill": SHEET,
    "choose_dice": SIGNED_IN,
    "secret_roll": GM,
    "damage": SHEET,
    "preview_damage": SHEET,
    "comrades": SHEET,
    "heal_comrade": SHEET,
    "preview_healing": SHEET,
    "conditions": SHEET,
    "set_group_hidden": GM,
    "join_fight": GM,
    "notes": SHEET,
    "edit_character": SHEET,
    "copy_character": SHEET,
    "archive_character": SHEET,
    "restore_character": SHEET,
    "leave": SHEET,
    "delete_character": OWNER,
    "party": PARTY,
    "roster": PARTY,
    "language": ANYONE,
    "import": SIGNED_IN,
    "delete_account": SIGNED_IN,
    "download_everything": SIGNED_IN,
    "import_gear": SHEET,
    "character_files": SHEET,
    "export_character": SHEET,
    "gear_csv": SHEET,
    "log_csv": SHEET,
    "print_sheet": SHEET,
    "party_files": GM,
    "export_party": GM,
    "party_log_csv": GM,
    "print_party": GM,
    "party_rules": PARTY,
    "rules": ANYONE,
    "rules_index": ANYONE,
    "house_rules": [OK, READ_ONLY, READ_ONLY, 404, SIGN_IN],
    "party_packs": GM,
    "march": GM,
    "camp": GM,
    "set_day": GM,
    "sleep_the_rest": GM,
    "journey": GM,
    "arrange_legs": GM,
    "edit_leg": GM,
    "clear_journey": GM,
    "reset_invitation": GM,
    "answer_claim": GM,
    "party_undo": GM,
    "party_redo": GM,
    "fighters": GM,
    "end_rounds": GM,
    "set_down": GM,
    "end_fight": GM,
    "add_npcs": GM,
    "clear_npcs": GM,
    "paste_npcs": GM,
    "put_away": GM,
    "npcs_away": GM,
    "npc_group": NPC,
    "travels_as": NPC,
    "party_gear": PARTY,
    "take_loot": SHEET,
    "give_loot": GM,
    "add_loot": GM,
    "paste_loot": GM,
    "loot_fallen": GM,
    "share_out": GM,
    "save_to_bestiary": NPC,
    "bestiary": SIGNED_IN,
    "paste_beast": SIGNED_IN,
    "export_bestiary": SIGNED_IN,
    "edit_beast": BEAST,
    "delete_beast": BEAST,
    "stat_block": SHEET,
    "paste_skills": SHEET,
    "paste_character": SIGNED_IN,
    "join_with_pasted": SIGNED_IN,
    "paste_prepared": GM,
    "remove_player": GM,
    "hand_over": GM,
    "party_log": GM,
    "log_fold": GM,
    "log_why": GM,
    "add_line": GM,
    "show_line": GM,
    "party_notes": GM,
    "recap": PARTY,
    "recap_opening": PARTY,
    "invite": GM,
    "prepare_character": GM,
    "party_settings": GM,
    "delete_party": GM,
}


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield pattern.name, prefix + str(pattern.pattern)


@pytest.fixture
def address(hero, friend, orc, mule, party):
    skill = Skill.objects.create(character=hero, details_json={"name": "Axe", "value": 9})
    Journey.objects.create(party=party, legs_json=[{"km": 30}, {"do": "river"}])
    gm_writing.add_line(party.gm, party.pk, "It rains.", shown=True)
    values = {
        "item_pk": Item.objects.create(character=hero, name="Rope", load=1, count=2).pk,
        "skill_pk": skill.pk,
        "character_pk": hero.pk,
        "comrade_pk": friend.pk,
        "loot_pk": Item.objects.create(party_pile=party, name="Ingot", load=1, count=9).pk,
        "group_pk": party.groups.create(name="Orcs").pk,
        "beast_pk": bestiary.add(party.gm, draft("Wolf")).pk,
        "player_pk": friend.owner_id,
        "claim_pk": 1,
        "number": 1,
        "system": party.system_key,
        "do": "breather",
        "invitation": party.invitation,
    }

    def of(name, route):
        subject = party if route.startswith("parties") else orc if RULES[name] is NPC else hero
        known = values | {"pk": subject.pk}
        return reverse(name, kwargs={key: known[key] for key in re.findall(r":(\w+)>", route)})

    return of


def outcome(response):
    if "/accounts/login/?next=" in response.get("Location", response.get("HX-Redirect", "")):
        return SIGN_IN
    return response.status_code if response.status_code in (403, 404) else OK


@pytest.mark.parametrize(("name", "route"), list(routes()))
def test_who_may_use_each_route(request, address, name, route):
    url = address(name, route)
    for person, expected in zip(PEOPLE, RULES[name], strict=True):
        user = None if person == "nobody" else request.getfixturevalue(person)
        outcomes = set()
        for method, headers in [("get", {}), ("post", {}), ("get", HTMX), ("post", HTMX)]:
            with transaction.atomic():
                response = getattr(Visitor(user), method)(url, headers=headers)
                transaction.set_rollback(True)
            if response.status_code != 405:
                outcomes.add(outcome(response))
        assert outcomes == (expected if expected is READ_ONLY else {expected}), person


@pytest.mark.parametrize(("name", "route"), list(routes()))
def test_following_a_link_changes_nothing(
    address, gm, owner, name, route, django_assert_max_num_queries
):
    for visitor in (Visitor(gm), Visitor(owner), Visitor()):
        with django_assert_max_num_queries(50) as queries:
            visitor.get(address(name, route))
        # PostgreSQL brackets the parts of a union, and reads a long log through a cursor.
        reading = ("SELECT", "(SELECT", "DECLARE")
        assert [query for query in queries if not query["sql"].startswith(reading)] == []


def test_an_item_cannot_be_reached_through_another_character(hero, friend, as_owner):
    item = Item.objects.create(character=friend, name="Purse", load=1)
    gear = f"/characters/{hero.pk}/gear"
    assert as_owner.htmx(f"{gear}/{item.pk}/", name="Mine", load=1).status_code == 404
    assert as_owner.htmx(f"{gear}/new/", name="Coin", load=1, inside=item.pk).status_code == 422
    assert as_owner.tap(hero, "drop", item=item.pk).status_code == 422
    as_owner.htmx(f"{gear}/{item.pk}/delete/")
    assert list(Item.objects.values_list("name", "dropped")) == [("Purse", False)]


def test_a_player_sees_only_the_name_fatigue_and_penalty_of_the_others(
    hero, friend, party, as_owner
):
    Item.objects.create(character=friend, name="Stolen crown", load=33)
    Visitor(friend.owner).tap(friend, "cast", power=12)
    page = as_owner.open(party)
    assert Reason("columns.amount", total=15) in page.row("Corvin")
    assert page.row("Corvin").numbers == ["15", "−1"]
    burden = stored(friend).sheet.burden
    secrets = ("crown", "33", "BM", burden, Reason("action.spell"), Reason("step.cast"))
    assert [secret for secret in secrets if secret in page] == []
    assert party.invitation not in page.response.text
