"""A database that the release wrote opens whole, on the kind of database that the run uses."""

import json
from collections import defaultdict
from urllib.parse import urlsplit
from uuid import NAMESPACE_URL, uuid5

import pytest
from django.urls import resolve

from characters.models import Batch, Character, Claim, Entry, Item, Party, Receipt, Skill, User
from characters.services import bestiary, characters, companions, npc_groups, npcs
from tests.release import figures, pages
from tests.release.messages import STORED_MESSAGES
from tests.release.playing_on import play_on_alone, play_on_party, post, verify
from tests.release.stored import (
    PASSWORD,
    SECRET_KEY,
    reported_figures,
)
from tests.release.tables import now
from tests.server import posting_as

FIGURES = reported_figures()
OPEN_TO_PLAYERS = {"party", "roster", "recap", "recap_opening", "party_rules", "house_rules"}
COMMON_STEPS = {"end_round", "breather", "march", "toil", "sleep", "adjust", "drop", "pick_up"}
RELEASED_STEPS = {
    "columns": COMMON_STEPS | {"act", "routine", "idle", "cast", "magic_defence", "heal"},
    "runequest": COMMON_STEPS | {"stance", "rest", "slow_walk", "meal"},
}


def test_the_real_server_opens_it_and_everyone_gets_back_in(released_site):
    [(session,)] = released_site.sql("SELECT session_key FROM django_session")
    [(guests,)] = released_site.sql("SELECT id FROM characters_character WHERE name = 'Bjørn'")
    entries = released_site.entries()
    with released_site.serve(env={"FATIGUE_SECRET_KEY": SECRET_KEY}) as server:
        sheet = f"/characters/{guests}/"
        assert server.request(sheet, None, {"Cookie": f"sessionid={session}"}).status == 200
        gm, tap = server.sign_in("Greta", PASSWORD), {"tap": 1, "action": "attack"}
        assert server.request(f"{sheet}steps/act/", tap, gm).status == 200
    assert released_site.entries() == entries + 1
    released_site.run("verify")


def test_a_tap_that_waited_across_the_upgrade_counts_once(released_site):
    [(session,)] = released_site.sql("SELECT session_key FROM django_session")
    [(pk, guest)] = released_site.sql(
        "SELECT id, owner_id FROM characters_character WHERE name = 'Bjørn'"
    )
    path, tap = f"/characters/{pk}/steps/act/", {"action": "attack", "key": "1-2-3-4", "tap": "1"}
    # The key that the release stored for this tap, whose reply never reached the phone.
    key = uuid5(NAMESPACE_URL, json.dumps([guest, path, [(n, [v]) for n, v in tap.items()]]))
    released_site.sql(
        f"UPDATE characters_entry SET key = '{key.hex}'"
        f" WHERE id = (SELECT latest_id FROM characters_character WHERE id = {pk})"
    )
    entries, headers = released_site.entries(), posting_as(session)
    with released_site.serve(env={"FATIGUE_SECRET_KEY": SECRET_KEY}) as server:
        repeat = server.request(path, tap, headers)
        assert (repeat.status, "Bjørn" in repeat.text) == (200, True)
        assert released_site.entries() == entries
        assert server.request(path, tap | {"key": "new"}, headers).status == 200
        assert released_site.entries() == entries + 1


def test_the_id_of_a_deleted_item_is_not_handed_out_again(released_site, request):
    [(newest,)] = released_site.sql("SELECT max(id) FROM characters_item")
    released_site.sql(f"DELETE FROM characters_item WHERE id = {newest}")
    request.getfixturevalue("migrated")
    assert Item.objects.create(character=Character.objects.first(), name="Rope", load=1).pk > newest


def test_every_stored_key_has_a_receipt(migrated):
    receipts = set(Receipt.objects.values_list("key", flat=True))
    for model in (Entry, Batch, Item, Skill, Character, Party):
        keys = set(model.objects.exclude(key=None).values_list("key", flat=True))
        assert keys, model
        assert keys <= receipts, model


def test_the_figures_are_those_that_the_release_reported(migrated):
    verify()
    assert figures.of_everything() == FIGURES


@pytest.mark.parametrize("name", FIGURES["parties"])
def test_every_page_of_a_party_renders(migrated, name):
    party = Party.objects.get(name=name)
    hero, *others = party.characters.order_by("pk")
    pages.render(party.gm, pages.of_party(party) + pages.log_pages(party) + pages.log_pages(hero))
    pages.render(party.gm, pages.of_character(hero, forms=False), forbidden={"delete_character"})

    gms_own = {route for route, *_ in pages.routes()} - OPEN_TO_PLAYERS
    pages.render(hero.owner, pages.of_party(party), forbidden=gms_own)
    sheet = pages.of_character(hero, forms=bool(party.table.fight))  # once for each system
    pages.render(hero.owner, sheet, forbidden={"character_options", "picker"})

    for place, other in enumerate(others):
        pages.render(
            other.owner or party.gm,
            pages.of_character(other, forms=False),
            languages=pages.language_in_turn(place),
            forbidden={"character_options", "picker"},
        )


def make_use_of_an_npc(party):
    """The release had no groups, bestiary or companions, so one of its NPCs serves for each."""
    npc = party.characters.filter(npc=True).earliest("pk")
    bestiary.add_npc(party.gm, npc.pk)
    twin = characters.copy(party.gm, npc.pk)
    npcs.set_hidden(party.gm, twin.pk, hidden=False)
    companions.set_travels_as(party.gm, twin.pk, "follower")
    return npc_groups.move_to(party.gm, npc.pk, None, new_name="Band")


def test_every_other_page_renders(migrated):
    party, claim = Party.objects.order_by("pk").first(), Claim.objects.order_by("pk").first()
    npc = make_use_of_an_npc(party)
    for user in (party.gm, User.objects.get(username="pia")):
        pages.render(user, pages.of_site(party, user))
    pages.render(
        party.gm, pages.of_party(party) + pages.of_character(npc, forms=False), languages=["en"]
    )
    pages.render(claim.user, ["/", "/accounts/", f"/claims/{claim.character_id}/"])
    for place, alone in enumerate(Character.objects.filter(party=None)):
        languages = pages.language_in_turn(place)
        pages.render(alone.owner, pages.of_lone_character(alone), languages=languages)


def test_those_pages_leave_no_route_out(migrated):
    party = Party.objects.order_by("pk").first()
    hero = party.characters.order_by("pk").first()
    npc = make_use_of_an_npc(party)
    visited = pages.of_site(party, party.gm) + pages.of_party(party)
    visited += pages.of_character(hero, forms=True) + pages.of_character(npc, forms=False)
    assert {resolve(urlsplit(path).path).url_name for path in visited} == {
        name for name, *_ in pages.routes()
    }


def test_play_goes_on(migrated):
    for party in Party.objects.all():
        play_on_party(party)
    for alone in Character.objects.filter(party=None):
        play_on_alone(alone)
    for claim in Claim.objects.all():
        party = claim.character.party
        post(party.gm, party, f"claims/{claim.pk}/", approve=1)
        assert now(claim.character).owner == claim.user
    verify()


def test_it_holds_every_step_and_every_kind_of_entry(migrated):
    for system, steps in RELEASED_STEPS.items():
        entries = Entry.objects.filter(character__system_key=system, character__party__isnull=False)
        assert {each.step_json["do"] for each in entries.filter(kind="step")} == steps
        assert {each.effect.typed for each in entries if each.effect.rolls} == {True, False}
        assert entries.filter(kind="step", undoes__isnull=False).exists()  # played again
        assert entries.filter(kind="undo", batch=None).exists()
        assert entries.filter(kind="undo", batch__isnull=False).exists()
        assert entries.filter(author=None).exists()
        assert Item.objects.filter(character__system_key=system, inside__inside__dropped=True)
        tables = [party.table for party in Party.objects.filter(system_key=system)]
        assert {bool(table.fight) for table in tables if table.sleep_left} == {True, False}
    assert set(Entry.objects.values_list("kind", flat=True)) == {"step", "undo", "party"}
    assert Entry.objects.filter(strikes__isnull=False).exists()
    assert Claim.objects.exists()
    assert {"Guest", "Gæst", "Gäst"} <= set(User.objects.values_list("display_name", flat=True))


def test_it_holds_exactly_the_pinned_messages(migrated):
    found = defaultdict(list)

    def kind_of(value):
        match value:
            case {"code": code, **values}:
                found[code].append({name: kind_of(each) for name, each in values.items()})
                return {"reason"}
            case list():
                assert all(kind_of(each) == {"reason"} for each in value)
                return {"reasons"}
            case {"ratio": _}:
                return {"number"}
            case int():
                return {"whole", "number"}
        return {"text"}

    for row in (*Entry.objects.all(), *Batch.objects.all()):
        kind_of([row.effect_json["title"], *row.effect_json.get("why", [])])
    assert found.keys() == STORED_MESSAGES.keys()
    for code, pinned in STORED_MESSAGES.items():
        for values in found[code]:
            assert values.keys() == pinned.keys(), code
            assert all(values[name] & set(kinds) for name, kinds in pinned.items()), code
