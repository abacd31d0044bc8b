"""Loading a party's members: what they know, and which queries that takes."""

from fractions import Fraction
from random import Random

import pytest

from characters import access
from characters.models import Character, Item
from characters.models.belongings import gear_of, skills_of
from characters.models.character import members_of, owned_by
from characters.services import batches, characters, fights, npcs, skills
from rules.steps import EndRound
from rules.systems import SYSTEMS
from tests.cast import play, stored
from tests.characters.campaigns import Campaign


def give(character, name, load, count=1, inside=None):
    return Item.objects.create(
        character=character, name=name, load=Fraction(load), count=count, inside=inside
    )


@pytest.fixture
def pack(hero, friend):
    give(friend, "Spear", 2)
    give(hero, "Arrows", "1/3", count=10)
    pack = give(hero, "Pack", 1)
    give(hero, "Candles", "1/3", count=2, inside=pack)
    give(hero, "Rope", "5/2", inside=pack)
    return pack


def loads(characters):
    return [character.adventurer.gear.carried_load for character in characters]


def test_members_know_their_loads_without_reading_an_item(
    party, pack, orc, django_assert_num_queries
):
    with django_assert_num_queries(2) as queries:
        members = members_of(party)
        assert loads(members) == [Fraction(15, 2), 2, 0]
        assert [member.adventurer.gear.dropped for member in members] == [(), (), ()]
    assert '"characters_item"."name"' not in queries[1]["sql"]


def test_a_members_items_are_read_once_when_asked_for(party, hero, pack, django_assert_num_queries):
    gear, whole = members_of(party)[0].adventurer.gear, stored(hero).adventurer.gear
    with django_assert_num_queries(1):
        assert (gear.items, gear.packed) == (whole.items, whole.packed)
        assert gear.pack.item.name == "Pack"
        assert gear.with_dropped(str(pack.pk), True).carried_load == Fraction(10, 3)


def test_what_is_in_a_dropped_pack_is_not_carried(party, hero, pack, django_assert_num_queries):
    play(hero.owner, hero, "drop", item=str(pack.pk))
    with django_assert_num_queries(3):
        members = members_of(party)
        assert loads(members) == [Fraction(10, 3), 2]
        assert [each.item.name for each in members[0].adventurer.gear.dropped] == ["Pack"]
    assert loads(owned_by(hero.owner)) == [Fraction(10, 3)]


def test_an_archived_members_gear_waits_until_it_is_used(
    party, hero, pack, django_assert_num_queries
):
    characters.set_archived(hero.owner, hero.pk, archived=True)
    archived, active = members_of(party)
    with django_assert_num_queries(0):
        assert loads([active]) == [2]
    with django_assert_num_queries(1):
        assert loads([archived]) == [Fraction(15, 2)]


def test_some_members_are_loaded_by_id_and_never_a_stranger(
    party, friend, pack, outsider, django_assert_num_queries
):
    stranger = Character.objects.create(owner=outsider, characteristics_json={})
    with django_assert_num_queries(2):
        members = members_of(party, [friend.pk, stranger.pk])
        assert (members, loads(members)) == ([friend], [2])
    with django_assert_num_queries(0):
        assert members_of(party, []) == []


def test_players_see_neither_the_hidden_nor_the_archived(party, gm, hero, friend, orc):
    npcs.set_hidden(gm, orc.pk, hidden=True)
    characters.set_archived(gm, friend.pk, archived=True)
    assert access.seen_by_players(party) == [hero]


def test_the_released_query_functions_give_their_rows(party, hero, friend, pack):
    axe = hero.system.skill(name="Axe", value=9)
    skills.save_skill(hero.owner, hero.pk, None, axe)
    assert skills_of(hero.pk) == [(hero.skills.get().pk, axe.dump())]
    by_character = gear_of(party.pk, "character__party")
    assert [len(by_character[pk].items) for pk in (hero.pk, friend.pk, 0)] == [4, 1, 0]


@pytest.mark.parametrize("system", SYSTEMS)
def test_members_agree_with_their_own_sheets_throughout_a_campaign(party, hero, friend):
    campaign = Campaign(party, Random(1).choice)
    for event in Campaign.EVENTS * 3:
        campaign.happen(event)
        for member in members_of(campaign.party):
            alone = stored(member)
            assert (loads([member]), member.sheet.total) == (loads([alone]), alone.sheet.total)
            assert member.adventurer.gear.dropped == alone.adventurer.gear.dropped
            assert member.latest == member.entries.order_by("sequence").last()


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_batch_returns_the_party_as_it_is_stored(
    party, gm, hero, friend, orc, django_assert_num_queries
):
    """A reply is rendered from the scene that the batch returns, which is not read again."""

    def facts(character):
        adventurer = character.adventurer
        return character.version, character.latest_id, character.fight, adventurer.state

    def run(decide):
        scene = batches.run(gm, party.pk, decide)
        with django_assert_num_queries(0):
            returned = [facts(character) for character in scene.characters]
        assert returned == [facts(stored(character)) for character in scene.characters]

    play(hero.owner, hero, "adjust", short=20)
    run(lambda scene: fights.set_fighters(scene, [hero.pk, orc.pk]))
    run(lambda scene: fights.end_rounds(scene, 1, EndRound(count=20)))
    run(lambda scene: fights.set_down(scene, orc.pk, down=True))
    run(lambda scene: fights.set_fighters(scene, [hero.pk, friend.pk]))
    run(lambda scene: fights.end_fight(scene, breather=True))


def test_the_largest_id_is_merely_not_found(as_gm):
    for path in ("characters", "parties"):
        assert as_gm.get(f"/{path}/{'9' * 18}/").status_code == 404
