"""What forms take from the rules' schemas: field types, widths and guesses."""

from fractions import Fraction

import pytest
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils import translation

from characters.forms.belongings import ItemForm
from characters.forms.character import CharacterForm
from characters.forms.house_rules import HouseRulesForm
from characters.forms.npcs import NpcForm
from characters.forms.schema import SchemaForm
from characters.forms.skills import SkillForm
from characters.forms.steps import StepForm
from rules.camps import CampNight, Sleeper
from rules.gear import Gear
from rules.steps import March, Sleep, Toil
from rules.systems import SYSTEMS

COLUMNS, RUNEQUEST = SYSTEMS["columns"], SYSTEMS["runequest"]


def widths(form):
    return {field.name: field.css_classes() for field in form if field.css_classes()}


def test_numbers_and_selects_share_a_line_and_text_does_not():
    paired = ("km", "ground", "vegetation", "relief", "mounted", "hours")
    assert widths(StepForm(COLUMNS, "march", None)) == dict.fromkeys(paired, "half")
    assert widths(StepForm(COLUMNS, "sleep", None)) == {"hours": "half"}
    assert widths(StepForm(COLUMNS, "routine", None)) == {}
    assert widths(ItemForm(Gear(), None, None)) == dict.fromkeys(
        ("load", "count", "role", "at_home"), "half"
    )
    assert widths(HouseRulesForm(COLUMNS.house_rules(), None)) == {}


def test_an_npcs_scores_stand_three_to_a_line_and_start_as_average(party):
    form = NpcForm(None, party, {})
    assert widths(form) == {
        "name": "two-thirds",
        **dict.fromkeys(("number", "fys", "psy", "sty"), "third"),
        **dict.fromkeys(
            ("people", "bm", "hp", "armour_points", "load", "hidden", "travels_as"), "half"
        ),
    }
    assert [form[score].value() for score in ("fys", "psy", "sty")] == [12, 12, 12]


@pytest.mark.parametrize(
    ("schema", "field"),
    [
        *((each, "hours") for each in (March, Toil, Sleep, CampNight, Sleeper)),
        (CampNight, "woken_after"),
    ],
)
def test_a_duration_can_be_typed_as_on_a_clock(schema, field):
    form = SchemaForm(schema, without=("ahead_of_party", "left_out"))
    assert form.fields[field].clean("10:40") == Fraction(32, 3)
    with pytest.raises(ValidationError, match=r"“10:75” is not a length of time.* 10:40"):
        form.fields[field].clean("10:75")


def test_a_new_character_is_not_asked_for_the_finer_points(party, hero):
    forms = CharacterForm(None, party=party), CharacterForm(None, character=hero)
    assert ["bm_without_pack" in form.only_part.fields for form in forms] == [False, True]


@pytest.mark.parametrize(
    ("language", "posted", "kind"),
    [
        ("en", "name=Swimming", "swim"),
        ("da", "name=Klatring", "climb"),
        ("sv", "name=Dodging", "dodge"),
        ("en", "name=Spear", "general"),
        ("en", "name=Swimming&kind=magic", "magic"),
    ],
)
def test_a_skills_kind_follows_its_name_unless_it_is_chosen(language, posted, kind):
    with translation.override(language):
        form = SkillForm(RUNEQUEST.skill, QueryDict(f"{posted}&value=50"))
        assert form.is_valid()
    assert form.parsed.kind == kind
