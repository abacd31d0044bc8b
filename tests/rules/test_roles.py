"""Packs and armour: the steps that take a role, and the guess at a role from a name."""

from fractions import Fraction

import pytest

from rules.gear import Gear, Item
from rules.numbers import parse_number, show_number
from rules.reasons import Refused
from rules.roles import role_by_name, suggestion
from rules.scenario import parse_scenario
from rules.steps import Drop
from rules.wording import say
from tests.rules.playing import columns, do

GEAR = [
    {"name": "Pack", "load": 0, "role": "pack"},
    {"name": "Mail", "load": 3, "role": "armour"},
    {"name": "Helm", "load": 1, "role": "armour"},
]


@pytest.mark.parametrize(
    ("role", "names"),
    [
        (
            "pack",
            "Pack; Backpack (large); Leather rucksack; Saddlebags; Ryggsäck; Läderryggsäck; "
            "Packning; Ränsel; Rygsæk; Læderrygsæk; Oppakning; Backpack with straps",
        ),
        (
            "armour",
            "Mail shirt; Chain mail; Coat of mail; Leather armor; Plate armour; Full plate; Helm; "
            "Ringbrynja; Läderrustning; Järnhjälm, öppen; Hjälm av stål; Ringbrynje; Panser; "
            "Læderrustning; Benskinner",
        ),
        (
            None,
            "Pack of cards; Pack mule; Package; Armour repair kit; Oil for armour; Plate; "
            "Tin plate; Blackmail; Linen shirt; Coat of arms; Round shield; Klätterutrustning; "
            "Ospecificerad utrustning; Klatreudrustning; Förpackning; Sovsäck; Wilhelm; 12; (",
        ),
    ],
)
def test_a_name_suggests_a_role_by_whole_words_and_compounds(role, names):
    names = names.split("; ")
    assert {name: role_by_name(name) for name in names} == dict.fromkeys(names, role)


def test_spares_and_what_has_been_answered_for_get_no_suggestion():
    one = Fraction(1)
    answered = [
        Item("1", "Backpack", one, role="pack"),
        Item("2", "Helmet", one, inside="1"),
        Item("3", "Plate armour", one, at_home=True),
        Item("4", "Gauntlets", one, role_declined=True),
    ]
    assert suggestion(Gear(answered)) is None
    mail = Item("5", "Mail", one)
    assert suggestion(Gear([*answered, mail])) == (mail, "armour")


@pytest.mark.parametrize("fields", [{}, {"item": "Pack", "role": "pack"}, {"role": "hat"}])
def test_a_drop_takes_an_item_or_a_role(fields):
    with pytest.raises(Refused):
        Drop.parse(fields)


def test_a_role_that_no_item_has_is_refused():
    with pytest.raises(Refused, match=r"gear\.no_role"):
        columns(do("drop", role="armour"), gear=GEAR[:1])


def test_a_role_picks_up_what_was_dropped_by_name_too():
    who = columns(do("drop", item="Helm"), do("pick_up", role="armour"), gear=GEAR)
    assert who.gear.carried_load == 4


def test_a_written_bm_follows_the_pack_on_every_button():
    who = columns(gear=GEAR, bm=-2, bm_without_pack=-1)
    assert say(who.sheet.change_on_moving(who.gear.packed["Pack"])) == "BM −2 → −1"
    assert say(who.sheet.change_on_moving(who.gear.packed["Mail"])) == "no change"
    assert columns(gear=[], bm=-2, bm_without_pack=-1).sheet.bm.value == -2


def test_a_scenario_has_no_bm_without_pack_alone():
    character = {"fys": 9, "psy": 9, "sty": 9, "bm_without_pack": -1}
    with pytest.raises(Refused) as refusal:
        parse_scenario({"system": "columns", "character": character, "steps": []})
    assert refusal.value.path == ("character", "bm_without_pack")


@pytest.mark.parametrize(
    ("typed", "shown"), [("1/200", "0.005"), ("1/300", "1/300"), ("1/1000", "0.001")]
)
def test_a_coin_is_never_shown_as_nothing(typed, shown):
    assert show_number(parse_number(typed)) == shown
