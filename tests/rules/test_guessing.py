"""What a skill's name suggests, and when a stored skill disagrees with it."""

import pytest

from rules.systems import SYSTEMS
from rules.wording import say

RUNEQUEST, COLUMNS = SYSTEMS["runequest"].skill, SYSTEMS["columns"].skill

KINDS = {
    None: "Diving, Swindle, Climate lore, Dodgy dealings, Magic lore, Jump attack, Shop, Magistrate"
    ", Simulera, Springa, Förhoppning, Kunskap om magi, Spear, Divination",
    "dodge": "Dodge, DODGING, Ducka, Undvika, Undvige, Undvigelse, Dodge attack",
    "climb": "Rock climbing, Climb (rope), Klättra, Bergsklättring, Klatre, Bjergklatring",
    "jump": "Long jump, Hoppa, Längdhopp, Hoppe, Længdespring",
    "swim": "Swim, Swimming, Simma, Simning, Svømme, Svømning",
    "magic": "Spirit magic, Sorcery, Andemagi, Åndemagi, Trollformel, Besværgelse",
    "divine": "Divine magic, Rune magic, Gudamagi, Guddommelig magi",
}
ACTIONS = {
    None: "Climb, Listen, Passwords, Sword smithing, Vapensmide, Bowing, Stava, Smyga",
    "attack": "Axe, Broadsword, Långsvärd, Krumsabel, Stridsøkse, Shield bash, 1H long spear, Bett",
    "parry": "Shield, Buckler, Rundskjold, Stor sköld, Sword parry, Parera",
    "dodge": "Dodge, Undvika, Undvige, Ducka",
    "two_handed": "Greatsword, Two-handed axe, Spear (2H), Tvåhandssvärd, Tohåndsøkse, Hillebard",
    "spell": "Spell: Fire, Elementarmagi, Besværgelse",
}


def each_name(table):
    return [(name, guess) for guess, names in table.items() for name in names.split(", ")]


@pytest.mark.parametrize(("name", "kind"), each_name(KINDS))
def test_a_kind_is_guessed_from_whole_words(name, kind):
    assert RUNEQUEST.guess(name) == ({"kind": kind} if kind else {})


@pytest.mark.parametrize(("name", "action"), each_name(ACTIONS))
def test_an_action_is_guessed_from_whole_words(name, action):
    assert COLUMNS.guess(name) == ({"action": action} if action else {})


@pytest.mark.parametrize(
    ("schema", "name", "note", "guess"),
    [
        (COLUMNS, "Tentakel", "1T6+1", {"action": "attack"}),
        (COLUMNS, "Tentakel", "at night", {}),
        (COLUMNS, "Shield", "1D4", {"action": "parry"}),
        (COLUMNS, "Halberd", "3D4", {"action": "two_handed"}),
        (COLUMNS, "First aid", "1D3", {}),
        (RUNEQUEST, "Jump kick", "1D6", {}),
        (RUNEQUEST, "Climb", "1D6 if I fall", {"kind": "climb"}),
    ],
)
def test_a_skill_with_damage_is_an_attack(schema, name, note, guess):
    assert schema.guess(name, say, note) == guess


@pytest.mark.parametrize(
    ("name", "kind", "likelier"),
    [
        ("Diving", "divine", "General"),
        ("Swindle", "swim", "General"),
        ("Climate lore", "climb", "General"),
        ("Listen", "dodge", "General"),
        ("Rock climbing", "general", "Climb"),
        ("Divine magic", "magic", "Divine magic"),
    ],
)
def test_a_kind_that_disagrees_with_the_name_is_pointed_out(name, kind, likelier):
    assert f"suggests “{likelier}”" in say(RUNEQUEST(name=name, value=40, kind=kind).doubt)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Bladesharp", "magic"),
        ("Heal wound", "divine"),
        ("Shield", "divine"),
        ("Diving", "swim"),
        ("Acrobatics", "dodge"),
        ("Klättra", "climb"),
        ("Sorcery", "general"),
    ],
)
def test_a_plausible_kind_is_left_in_peace(name, kind):
    assert RUNEQUEST(name=name, value=40, kind=kind).doubt is None


@pytest.mark.parametrize(
    ("name", "action", "doubted"),
    [
        ("Listen", "dodge", True),
        ("Undvige", "attack", True),
        ("Greatsword", "attack", True),
        ("Sword", "parry", False),
        ("Sword", "two_handed", False),
        ("Shield", "spell", False),
        ("Dodge", None, False),
    ],
)
def test_an_action_is_doubted_only_if_the_name_speaks_against_it(name, action, doubted):
    doubt = COLUMNS.parse({"name": name, "value": 9} | ({"action": action} if action else {})).doubt
    assert bool(doubt and say(doubt)) == doubted
