"""A whole fight with no paper: from a pasted stat block to a fresh group."""

import json
from dataclasses import replace
from random import Random

import pytest
from playwright.sync_api import expect

from characters.services import membership, npcs, rolls
from rules.fights import GOES_DOWN
from rules.rolls import outcome_of
from rules.scenario import replay
from rules.systems import SYSTEMS
from tests.browser.screens import (
    all_sent,
    control,
    double_tap,
    fill,
    in_round,
    press,
    row,
    shows,
    submit,
    waiting,
)
from tests.cast import draft, play, stored
from tests.rules.playing import do

STAT_BLOCKS = {
    "columns": "Orc\nFYS 6 PSY 5 STY 14\nKP 9\nArmour 2\nScimitar 11 (1D8+1)\nShield 9",
    "runequest": "Orc\nSTR 9 CON 8 SIZ 14\nHP 9 Armour 2 ENC 22\nScimitar 55% 1D8+1\nDodge 30%",
}
AXES = {"columns": {"value": 14, "action": "attack"}, "runequest": {"value": 70}}
DOWN = {"columns": do("routine", actions=[]), "runequest": do("stance", stance="rest")}
ORCS = [f"Orc {number}" for number in (1, 2, 3, 4)]


def fighter(player, party, name):
    system = party.system_key
    axe = party.system.skill.parse({"name": "Axe", "note": "1D8+2", **AXES[system]})
    armed = replace(draft(name, system, load=30, hp=13, armour_points=3), skills=(axe,))
    return membership.join_with_new(player, party.invitation, armed)


def without_site_fields(details):
    return {key: value for key, value in details.dump().items() if key not in details.site_fields}


def logged_steps(character):
    """As a scenario's steps. What only the site does is spelt out as the rules describe it."""
    for entry in character.entries.exclude(step_json=None).order_by("sequence"):
        if entry.step_json["do"] not in character.system.step_types:
            continue
        why, faces = entry.effect.why, [roll.face for roll in entry.effect.rolls]
        for reason in why:
            if reason.code == "columns.routine_finished":
                for action in reason.values["actions"]:
                    yield do("act", action=action.code.removeprefix("action."))
        step = without_site_fields(character.system.parse_step(entry.step_json))
        yield step | ({"dice": faces} if faces else {})
        if GOES_DOWN in why:
            yield DOWN[character.system_key]


def replayed(character):
    who = character.adventurer
    gear = [{"name": item.name, "load": str(item.load)} for item in who.gear.items.values()]
    skills = [without_site_fields(skill) for skill in character.skill_details.values()]
    scenario = {
        "system": character.system_key,
        "character": without_site_fields(who.characteristics) | {"gear": gear, "skills": skills},
        "steps": list(logged_steps(character)),
    }
    return replay(json.dumps(scenario).encode(), Random(0))


def wound(page, name, damage):
    """A tap, a typed number and Enter."""
    press(page, f"Damage to {name}")
    expect(page.get_by_role("dialog").get_by_label("Damage", exact=True)).to_be_focused()
    page.keyboard.type(str(damage))
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()


def has_left(page, name, points):
    expect(control(page, f"Damage to {name}")).to_contain_text(f"{points} /".replace("-", "−"))


@pytest.mark.parametrize("system", SYSTEMS)
def test_from_a_stat_block_through_a_fight_to_a_fresh_group(
    device, gm, owner, teammate, party, system
):
    heroes = [fighter(owner, party, "Borghild"), fighter(teammate, party, "Corvin")]
    board = device(gm, party, laptop=True)
    site_dice, own_dice = device(owner, heroes[0]), device(teammate, heroes[1])

    press(board, "Add NPCs", "Paste a stat block")
    fill(board, Stat_block=STAT_BLOCKS[system])
    press(board, "Preview")
    fill(board, How_many=4)
    press(board, "Add NPCs", "Fight…")
    submit(board, "Start")

    for number, orc in enumerate(ORCS, start=1):
        for page in (board, site_dice, own_dice):
            in_round(page, number)
        for page, place, skill, dice in (
            (site_dice, site_dice.locator("#actions"), "Axe", "The site's dice"),
            (board, row(board, orc), "Scimitar", "The site's dice"),
            (own_dice, own_dice.locator("#actions"), "Axe", "My own dice"),
        ):
            press(place, skill)
            if number == 1:
                press(page, dice)
            if page is own_dice and system == "runequest":
                expect(page.get_by_role("dialog")).to_contain_text("Fumble")
                submit(page, "Use the skill", What_your_die_showed=10 * number)
            expect(page.get_by_role("dialog")).to_be_hidden()
            all_sent(page)
        wound(board, orc, 6)
        has_left(board, orc, 5)
        wound(board, orc, 8)
        expect(control(row(board, orc), "Up again")).to_be_visible()
        wound(site_dice, "Borghild", 5)
        has_left(board, "Borghild", 13 - 2 * number)
        press(board, "End round")
    expect(board.get_by_text("Orc · 0 of 4 standing")).to_be_visible()
    in_round(own_dice, 5)

    press(own_dice, "Damage to Corvin", "Heal a comrade…", "Borghild")
    submit(own_dice, "Record healing", Hit_points_healed=6)
    has_left(site_dice, "Borghild", 11)

    for character in map(stored, party.characters.all()):
        figures, sheet = replayed(character), character.sheet
        assert {name: figures[name] for name in sheet.summary()} == sheet.summary()
        has_left(board, character.name, figures["hp"])
        outcomes = [outcome_of(entry.effect) for entry in character.entries.order_by("sequence")]
        assert figures.get("rolls", []) == list(filter(None, outcomes))
    assert [len(replayed(stored(hero)).get("rolls", [])) for hero in heroes] == {
        "columns": [4, 0],
        "runequest": [4, 4],
    }[system]
    for phone, hero in zip((site_dice, own_dice), heroes, strict=True):
        figures = replayed(stored(hero))
        shows(phone, figures["total"], figures["penalty"])
        chance = phone.locator("#actions .chance")
        expect(chance).to_have_text(str(figures["skills"]["Axe"]))

    press(board, "End fight…")
    submit(board, "End the fight")
    press(board, "More for Orc 1", "Save to the bestiary", "Put away…")
    submit(board, "Put away")
    expect(row(board, "Orc 1")).to_have_count(0)
    press(board, "Add NPCs")
    board.get_by_role("radio", name="4", exact=True).click()
    press(board.get_by_role("dialog"), "Orc")
    for orc in ORCS:
        has_left(board, orc, 9)


def test_damage_is_previewed_and_is_kept_with_no_connection(device, owner, party):
    hero = fighter(owner, party, "Borghild")
    phone = device(owner, hero)
    press(phone, "Damage to Borghild")
    phone.keyboard.type("7")
    expect(phone.get_by_role("dialog")).to_contain_text("7 − 3 armour = 4")
    phone.context.set_offline(True)
    phone.keyboard.type("0")
    expect(phone.get_by_text("7 − 3 armour = 4")).to_be_hidden()
    press(phone, "Close")

    for damage in (7, 5):
        wound(phone, "Borghild", damage)
    expect(waiting(phone)).to_have_text("Borghild: Take damage, Take damage")
    phone.context.set_offline(False)
    has_left(phone, "Borghild", 7)

    press(phone, "Damage to Borghild")
    phone.keyboard.type("many")
    phone.keyboard.press("Enter")
    expect(phone.locator("[aria-invalid]")).to_have_value("many")


@pytest.mark.parametrize(("system", "counted"), [("columns", 2), ("runequest", 1)])
def test_a_double_tap_rolls_twice_only_if_each_roll_is_paid(device, owner, party, counted):
    hero = fighter(owner, party, "Borghild")
    rolls.choose_dice(owner, own=False, own_for_npcs=False)
    phone = device(owner, hero)
    double_tap(control(phone.locator("#actions"), "Axe"))
    all_sent(phone)
    assert hero.entries.filter(step_json__do="roll").count() == counted


def test_a_group_stays_folded_through_updates_and_a_new_penalty_reaches_the_buttons(
    device, gm, owner, party, as_gm
):
    hero = fighter(owner, party, "Borghild")
    npcs.add(gm, party.pk, draft("Wolf"), 2, hidden=False)
    rolls.choose_dice(gm, own=False, own_for_npcs=False)
    as_gm.start_fight(party, *party.characters.all())
    play(owner, hero, "routine", actions=["dodge"] * 6)
    board = device(gm, party, laptop=True)
    board.get_by_text("Wolf · 2 of 2 standing").click()
    expect(control(row(board, "Borghild"), "Axe 14")).to_be_visible()
    press(board, "End round")
    in_round(board, 2)
    penalty = stored(hero).sheet.penalty
    assert penalty < 0
    expect(control(row(board, "Borghild"), f"Axe {14 + penalty}")).to_be_visible()
    press(board, "Hide all")
    expect(control(board, "Show all")).to_be_visible()
    expect(board.get_by_text("Wolf 1", exact=True)).to_be_hidden()
