"""A preview says what is wrong, reads a number with its unit, and narrows as dice are typed."""

from fractions import Fraction

import pytest
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils import translation

from characters.forms.faults import what_is_wrong
from characters.forms.fields import NumberField
from characters.forms.schema import SchemaForm
from rules.camps import CampNight
from rules.columns.character import Characteristics
from rules.gear import ItemDetails
from rules.journeys import Effort
from rules.reasons import Reason
from rules.schema import Amount
from rules.steps import Adjust, EndRound, March, Toil
from rules.systems import SYSTEMS
from rules.units import Unit
from rules.wording import words
from rules.wording.quantities import say_hours, say_km
from rules.wounds import Heal
from tests.cast import HTMX, play, stored
from tests.characters.fighters import join_fighter
from tests.pages import Page

INCOMPLETE = "Fill this in"
WHOLE = Reason("input.whole", least=1, most=1000)
ABOVE_ZERO = Reason("input.amount_above_zero", most=1000)
TERRAIN = {"ground": "road", "vegetation": "none", "relief": "flat"}
both_systems = pytest.mark.parametrize("system", SYSTEMS)


@pytest.fixture
def hero(owner, party):
    return join_fighter(owner, party, "Borghild")


@pytest.fixture
def preview(hero, as_owner):
    def preview(path, **typed):
        return Page(as_owner.get(f"/characters/{hero.pk}/{path}/preview/", typed, headers=HTMX))

    return preview


@pytest.fixture
def axe(hero):
    return f"skills/{hero.skills.earliest('pk').pk}/use"


def field_of(schema, name):
    scope = schema.name() if hasattr(schema, "name") else ""
    return SchemaForm(schema, scope=scope).fields[name]


class TestUnits:
    @pytest.mark.parametrize(
        ("schema", "name", "typed", "number"),
        [
            (March, "km", "20 km", 20),
            (March, "km", "20KM", 20),
            (March, "km", "1½ kilometer", Fraction(3, 2)),
            (March, "km", "12,5\N{NO-BREAK SPACE}km.", Fraction(25, 2)),
            (Effort, "road_km", "40 km väg", 40),
            (Toil, "hours", "3 hours", 3),
            (Toil, "hours", "3 timmar", 3),
            (Toil, "hours", "1½ time", Fraction(3, 2)),
            (Toil, "hours", "2 timer 30 minutter", Fraction(5, 2)),
            (CampNight, "hours", "10:40 h", Fraction(32, 3)),
            (Heal, "points", "12 KP", 12),
            (Heal, "points", "12 hit points", 12),
            (Characteristics, "hp", "13 kroppspoäng", 13),
            (Characteristics, "armour_points", "4 AP", 4),
            (ItemDetails, "load", "3 ENC", 3),
            (ItemDetails, "load", "1/4 bep", Fraction(1, 4)),
            (EndRound, "count", "5 SR", 5),
            (Adjust, "long", "−3 LU", -3),
        ],
    )
    def test_a_number_with_its_fields_unit_is_that_number(self, schema, name, typed, number):
        assert field_of(schema, name).clean(typed) == number

    @pytest.mark.parametrize("language", ["en", "sv", "da"])
    def test_what_the_site_writes_can_be_typed(self, language):
        with translation.override(language):
            assert field_of(March, "km").clean(say_km(Fraction(25, 2))) == Fraction(25, 2)
            for hours in (9, Fraction(32, 3)):
                assert field_of(Toil, "hours").clean(say_hours(hours)) == hours
            for key in SYSTEMS:
                assert field_of(ItemDetails, "load").clean(f"3 {words(f'{key}.load_unit')}") == 3
                assert field_of(Heal, "points").clean(f"3 {words(f'{key}.hp_unit')}") == 3

    @pytest.mark.parametrize(
        ("schema", "name", "typed", "said"),
        [
            (March, "km", "12 miles", "in km, not in “miles”"),
            (March, "km", "2 mil", "in km, not in “mil”"),
            (March, "km", "500m", "in km, not in “m”"),
            (March, "km", "3 h", "in km, not in “h”"),
            (March, "km", "km", "“km” is not a number"),
            (March, "km", "0 km", "above 0"),
            (Toil, "hours", "90 min", "in hours, not in “min”"),
            (ItemDetails, "load", "3 kg", "in ENC or BEP, not in “kg”"),
            (Heal, "points", "2d6", "a whole number"),
            (ItemDetails, "count", "3 rounds", "a whole number"),
        ],
    )
    def test_another_unit_is_refused_by_name(self, schema, name, typed, said):
        with pytest.raises(ValidationError, match=said):
            field_of(schema, name).clean(typed)

    def test_a_field_of_no_schema_is_told_its_unit(self):
        assert NumberField(Amount(50), unit=Unit.KM).clean("20 km") == 20

    def test_a_unit_is_read_when_saving_as_in_the_preview(self, hero, as_owner, preview):
        assert "20 km here takes" in preview("steps/march", km="20 km", **TERRAIN)
        as_owner.post(f"/characters/{hero.pk}/steps/march/", {"km": "20 km"} | TERRAIN)
        as_owner.post(f"/characters/{hero.pk}/damage/", {"damage": "12 KP"})
        state = stored(hero).adventurer.state
        assert (state.day.road_km, state.damage) == (20, 8)


class TestFaults:
    @both_systems
    @pytest.mark.parametrize(
        ("path", "name", "typed", "fault"),
        [
            ("steps/march", "km", "0", ABOVE_ZERO),
            ("steps/march", "km", "−3", ABOVE_ZERO),
            ("steps/march", "km", "abc", Reason("number.unreadable", text="abc")),
            ("steps/march", "km", "12 miles", Reason("number.other_unit", typed="miles")),
            ("steps/sleep", "hours", "168", Reason("input.amount", most=24)),
            ("steps/heal", "points", "0", WHOLE),
            ("steps/adjust", "short", "0", "Give a number to add"),
            ("damage", "damage", "-3", WHOLE),
            ("damage", "damage", "abc", WHOLE),
        ],
    )
    def test_a_preview_says_what_is_wrong(self, preview, path, name, typed, fault):
        page = preview(path, **TERRAIN, **{name: typed})
        assert (fault in page, INCOMPLETE in page, "Type the damage" in page) == (
            True,
            False,
            False,
        )

    def test_a_field_that_is_still_empty_is_no_fault(self, preview):
        assert INCOMPLETE in preview("steps/march", km=" ", **TERRAIN)
        assert "Type the damage" in preview("damage", damage="")
        assert what_is_wrong(SchemaForm(March), SchemaForm(March, QueryDict("km="))) == []

    def test_a_fault_names_its_field(self):
        form = SchemaForm(March, QueryDict("hours=25"), scope="march")
        assert what_is_wrong(form) == ["Hours, if known: Give a number above 0, and up to 24."]

    @both_systems
    def test_of_a_roll_and_of_healing_a_companion(self, preview, axe, teammate, party):
        assert Reason("input.whole", least=-200, most=200) in preview(axe, modifier="abc")
        friend = join_fighter(teammate, party, "Corvin")
        assert WHOLE in preview(f"comrades/{friend.pk}/heal", points="0")

    def test_of_the_character_form(self, as_owner):
        typed = {"system": "columns", "columns-fys": "0", "columns-load": "3 kg", "preview": 1}
        page = Page(as_owner.htmx("/characters/new/", **typed))
        assert "FYS: Give a whole number from 1 to 200" in page
        assert Reason("number.other_unit", typed="kg") in page
        assert "required" not in page

    def test_of_the_house_rules(self, party, as_gm):
        form = as_gm.open(f"/parties/{party.pk}/house-rules/")
        page = Page(as_gm.submit(form, "Preview", {"good_night_hours": "2 days"}, htmx=True))
        assert Reason("number.other_unit", typed="days") in page
        as_gm.submit(form, "Save", {"good_night_hours": "7 h"})
        party.refresh_from_db()
        assert party.house_rules_json == {"good_night_hours": 7}


class TestTypedDice:
    @both_systems
    @pytest.mark.parametrize(("dice", "added"), [("", (2, 20)), ("7", (8, 17)), ("7 0", (17, 17))])
    def test_they_narrow_a_step_and_it_still_says_which_are_needed(
        self, hero, preview, dice, added
    ):
        least, most = (stored(hero).sheet.total + each for each in added)
        total = least if least == most else Reason("preview.span", first=least, last=most)
        page = preview("steps/march", km=40, dice=dice, **TERRAIN)
        assert Reason("preview.result", total=total) in page
        assert Reason("dice.needed", count=2, sides=10) in page

    @pytest.mark.parametrize(
        ("dice", "fault"),
        [
            ("7 11", Reason("dice.no_such_face", place=2, sides=10)),
            ("7 x", "Type the faces with spaces"),
            ("7 3 4", Reason("dice.spare", count=1)),
        ],
    )
    def test_a_fault_in_them_hides_nothing_else(self, preview, dice, fault):
        page = preview("steps/march", km=40, dice=dice, **TERRAIN)
        assert (fault in page, Reason("dice.needed", count=2, sides=10) in page) == (True, True)

    @pytest.mark.parametrize("system", ["runequest"])
    def test_they_narrow_recovery(self, owner, hero, preview):
        play(owner, hero, "adjust", long=9)
        assert Reason("preview.result", total=5) in preview("steps/meal", dice="4")

    @pytest.mark.parametrize(
        ("system", "dice", "said"),
        [
            ("columns", "15", "15 against 14: Failure"),
            ("columns", "1", Reason("dice.too_few", sides=20)),
            ("columns", "1 14", "1 against 14: Perfect"),
            ("columns", "21", Reason("dice.no_such_face", place=1, sides=20)),
            ("columns", "5 5", Reason("dice.spare", count=1)),
            ("runequest", "00", "100 against 14: Fumble"),
            ("runequest", "7 3", "Type one number"),
            ("runequest", "101", Reason("dice.no_such_face", place=1, sides=100)),
        ],
    )
    def test_a_roll_says_what_they_give(self, preview, axe, dice, said):
        page = preview(axe, dice=dice)
        assert (said in page, "Success:" in page) == (True, True)
