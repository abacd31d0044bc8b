"""Totals stop at the ceiling, and what the first release stored above it can be worked off."""

from fractions import Fraction

import pytest

from characters.models import Item
from characters.services import batches, fights, house_rules, undo
from rules import ceiling
from rules.ceiling import CEILING
from rules.reasons import Refused
from rules.steps import EndRound
from tests.cast import play, stored, text, total

PAST_IT = "the most that a sheet holds"


@pytest.fixture
def system():
    return "runequest"


def carry(character, count):
    return Item.objects.create(
        character=character, name="Anvil", load=Fraction(10_000), count=count
    )


def sprint(user, character):
    play(user, character, "stance", stance="sprint")
    play(user, character, "end_round", count=1000)


@pytest.fixture
def overtired(owner, hero, monkeypatch):
    """As the first release could leave a character."""
    with monkeypatch.context() as patch:
        patch.setattr(ceiling, "CEILING", ceiling.MOST_STORED)
        carry(hero, 500)
        sprint(owner, hero)
        play(owner, hero, "adjust", short=-5)
    assert total(hero) > CEILING
    return hero


def test_every_page_shows_a_total_near_the_ceiling_and_one_above_it(
    as_gm, party, teammate, friend, overtired
):
    carry(friend, 41)
    sprint(teammate, friend)
    of_sheet = ("", "skills/", "gear/", "rest/", "why/", "log/", "print/", "log.csv", "export.json")
    of_party = ("", "log/", "recap/", "roster/", "gear/", "print/", "camp/", "march/", "journey/")
    urls = [each.get_absolute_url() + page for each in (friend, overtired) for page in of_sheet]
    urls += [party.get_absolute_url() + page for page in of_party]
    assert {url: as_gm.get(url).status_code for url in urls} == dict.fromkeys(urls, 200)


def test_a_step_past_the_ceiling_is_refused(as_owner, owner, hero):
    carry(hero, 1000)
    play(owner, hero, "stance", stance="sprint")
    before = total(hero)
    assert PAST_IT in text(as_owner.tap(hero, "end_round", count=1000))
    assert total(hero) == before


def test_a_step_is_previewed_as_it_would_be_answered(as_owner, owner, hero):
    carry(hero, 1000)
    play(owner, hero, "stance", stance="sprint")
    url = f"/characters/{hero.pk}/steps/end_round/"
    assert "Afterwards" in text(as_owner.get(f"{url}preview/", {"count": 2}))
    for reply in (as_owner.get(f"{url}preview/", {"count": 1000}), as_owner.htmx(url, count=1000)):
        assert PAST_IT in text(reply)
        assert "Afterwards" not in text(reply)


def test_previews_of_gear_and_house_rules_know_the_ceiling(
    as_gm, gm, party, hero, friend, monkeypatch
):
    house_rules.save(gm, party.pk, party.system.house_rules(load_points="excess"))
    anvil, sheet, board = carry(friend, 1), hero.get_absolute_url(), party.get_absolute_url()
    loot = party.pile_items.create(name="Anvil", load=Fraction(10_000))

    def previews():
        replies = {
            "list": as_gm.post(f"{sheet}gear/import/", {"text": "Name;ENC\nAnvil;10000"}),
            "take": as_gm.get(f"{sheet}take/{loot.pk}/"),
            "give": as_gm.get(f"{board}gear/{loot.pk}/give/"),
            "move": as_gm.get(f"{friend.get_absolute_url()}gear/{anvil.pk}/move/"),
            "rules": as_gm.submit(
                as_gm.open(f"{board}house-rules/"), "Preview", {"load_points": "all"}
            ),
        }
        return {name: PAST_IT in text(reply) for name, reply in replies.items()}

    assert not any(previews().values())
    monkeypatch.setattr(ceiling, "CEILING", 1000)
    assert [name for name, is_refused in previews().items() if not is_refused] == []


def test_a_march_is_previewed_as_refused(as_gm, party, hero, monkeypatch):
    monkeypatch.setattr(ceiling, "CEILING", 5)
    form = as_gm.open(f"{party.get_absolute_url()}march/")
    reply = text(as_gm.submit(form, "Preview", {"march-km": 40}))
    assert PAST_IT in reply
    assert "Afterwards" not in reply


def test_an_edit_past_the_ceiling_is_refused(as_owner, hero):
    url, anvils = f"/characters/{hero.pk}/gear/new/", {"load": 10_000, "count": 100_000}
    replies = [as_owner.htmx(url, name=f"Anvil {number}", **anvils) for number in range(4)]
    assert [PAST_IT in text(reply) for reply in replies] == [False, False, False, True]
    assert total(hero) == CEILING


def test_a_batch_past_the_ceiling_names_the_character(as_gm, party, owner, hero):
    carry(hero, 1000)
    as_gm.start_fight(party, hero)
    play(owner, hero, "stance", stance="sprint")
    reply = text(as_gm.htmx(f"/parties/{party.pk}/fight/round/", round=1, count=1000))
    assert "because of Borghild" in reply
    assert PAST_IT in reply


def test_a_house_rule_past_the_ceiling_is_refused(gm, party, hero):
    rules = party.system.house_rules
    house_rules.save(gm, party.pk, rules(load_points="excess"))
    for count in (100_000, 100_000, 100_000):
        carry(hero, count)
    Item.objects.create(character=hero, name="Straw", load=Fraction(3))
    with pytest.raises(Refused, match=r"ceiling\.passed"):
        house_rules.save(gm, party.pk, rules(load_points="all"))
    assert total(hero) <= CEILING


def test_a_correction_past_the_ceiling_is_refused(gm, owner, hero):
    carry(hero, 1000)
    play(owner, hero, "stance", stance="sprint")
    play(owner, hero, "stance", stance="light")
    play(gm, hero, "end_round", count=1000)
    with pytest.raises(Refused, match=r"ceiling\.passed"):
        undo.undo(owner, hero.pk, None)


@pytest.mark.parametrize("system", ["columns", "runequest"])
def test_the_rounds_of_a_sheet_and_of_a_fight_stop_there_too(
    as_gm, gm, party, owner, hero, orc, monkeypatch
):
    monkeypatch.setattr(ceiling, "CEILING", 1000)
    with pytest.raises(Refused, match=r"ceiling\.passed"):
        play(owner, hero, "end_round", count=1000)
    as_gm.start_fight(party, orc)
    as_gm.htmx(f"/characters/{orc.pk}/absent/", absent=1)
    with pytest.raises(Refused, match=r"ceiling\.passed"):
        batches.run(gm, party.pk, lambda scene: fights.end_rounds(scene, 1, EndRound(count=1000)))


def test_what_is_above_the_ceiling_cannot_grow(owner, overtired):
    with pytest.raises(Refused, match=r"ceiling\.passed"):
        play(owner, overtired, "end_round")


def test_what_is_above_the_ceiling_can_be_undone_even_by_way_of_more(owner, overtired):
    before = total(overtired)
    assert undo.undo(owner, overtired.pk, None).sheet.total == before + 5
    assert undo.undo(owner, overtired.pk, None).state.short == 0


def test_what_is_above_the_ceiling_can_be_lightened_and_rested_off(as_owner, owner, overtired):
    anvil = overtired.items.get(name="Anvil")
    as_owner.htmx(f"/characters/{overtired.pk}/gear/{anvil.pk}/delete/")
    assert total(overtired) == stored(overtired).state.short > CEILING
    assert play(owner, overtired, "breather").sheet.total == 0
