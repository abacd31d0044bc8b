import pytest

from rules import skill_lists
from rules.reasons import Refused
from rules.systems import SYSTEMS
from rules.wording import say


def read(text, system="runequest"):
    return skill_lists.read(SYSTEMS[system], text)


def brief(skills):
    return [(skill.name, skill.value, *filter(None, [skill.note])) for skill in skills]


@pytest.mark.parametrize(
    "text",
    [
        "Short spear 45 1D8+1\nDodge 30",
        "Short spear 45% (1D8+1), Dodge 30%.",
        "Short spear: 45 %, damage 1D8 + 1\r\nDodge: 30 %\r\n",
        "Short spear (1D8+1) 45; Dodge (30)",
        "Short spear 45% 1D8+1 Dodge 30%",
        "Short spear\t45\t1D8+1\nDodge\t30\t",
        "Short spear,45,1D8+1\nDodge,30,",
        '"Short spear";"45";"1D8+1"\n"Dodge";"30";""',
        "Skill,Base,Total,Damage\nShort spear,10,45,1D8+1\n,,,\nDodge,5,30,",
        "## Skills\n\n- **Short spear** – 45%, `1D8+1`\n- _Dodge_ — 30%",
        "1. Short spear ..... 45 1D8+1\n2. Dodge ..... 30",
        "| Skill | % | Damage |\n|:--|--:|---|\n| Short spear | 45 | 1D8+1 |\n| Dodge | 30 | – |",
        "Skills: Short\nspear 45% 1D8+\n1, Dod-\nge 30%",
        "Short spear\n45%\n1D8+1\nDodge\n30%",
        "Weapons: Short spear 45 1D8+1\nAgility (+5%): Dodge 30",
        "\ufeffShort\u00a0spear = 45 1D8+1 • Dodge = 30",
    ],
)
def test_a_list_reads_the_same_however_it_is_laid_out(text):
    found = read(text)
    assert brief(found.skills) == [("Short spear", 45, "1D8+1"), ("Dodge", 30)]
    assert [skill.kind for skill in found.skills] == ["general", "dodge"]
    assert found.unread == found.doubts == ()


@pytest.mark.parametrize(
    ("text", "skills"),
    [
        ("Speak (Trade, Old) 20", [("Speak (Trade, Old)", 20)]),
        ("Craft: Smith 40, Read/Write 10", [("Craft: Smith", 40), ("Read/Write", 10)]),
        ("2H Spear 50, Claw x2 40", [("2H Spear", 50), ("Claw x2", 40)]),
        ("45% Hide, 30% Listen", [("Hide", 45), ("Listen", 30)]),
        ("Hide 50 (in woods)", [("Hide", 50, "in woods")]),
        ("Axe: attack 55%, parry 40%", [("Axe attack", 55), ("Axe parry", 40)]),
        ("Hide 50\nhide 50", [("Hide", 50)]),
        ("Swim 05, Fly 0", [("Swim", 5), ("Fly", 0)]),
        ("Speed 40%, Armour lore 20", [("Speed", 40), ("Armour lore", 20)]),
        ("Se skjulte ting 12", [("Se skjulte ting", 12)]),
    ],
)
def test_names_and_notes(text, skills):
    assert brief(read(text).skills) == skills


def test_actions_are_guessed_in_columns():
    found = read("Långsvärd FV 14 1T8+1, Rundskjold 11, Smyga 8\nBesvärjelser: Eld 9", "columns")
    assert [skill.action for skill in found.skills] == ["attack", "parry", None, "spell"]


def test_what_gives_no_skill_is_handed_back():
    found = read("Hide 50\nSwim\nRide 5000, STR 12\nHide 60\nScan +10%\n77")
    assert brief(found.skills) == [("Hide", 50)]
    assert found.unread == ("Swim", "STR 12", "Scan +10%", "77")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Dolk 12\nDolk 10", "“Dolk 10” is left out. It has already been given as 12."),
        ("Dolk 10 1T4\nDolk 10 1T6", "It has already been given as 10 1T4."),
        ("Rida 5000", "“Rida 5000” is left out. Give a whole number"),
        ("Smyga 45%", "this game rolls a d20"),
    ],
)
def test_a_skill_that_is_refused_comes_with_its_reason(text, why):
    found = read(text, "columns")
    [doubt] = found.doubts
    assert why in say(doubt)
    assert not found.unread


def test_words_after_the_damage_are_handed_back():
    found = read("Bite 40% 1D6 + poison")
    assert (brief(found.skills), found.unread) == ([("Bite", 40, "1D6")], ("poison",))


def test_a_percentage_is_not_taken_for_a_d20_value():
    assert not read("Smyga 45%", "columns").skills


def test_a_choice_among_figures_is_told():
    assert [say(doubt) for doubt in read("Axe 55/40").doubts] == [
        "“Axe 55/40” has more than one figure, and is read as 55."
    ]


def test_more_skills_than_a_character_can_have_are_refused():
    lines = [f"Lore x{number} 5" for number in range(301)]
    assert len(read("\n".join(lines[:300])).skills) == 300
    with pytest.raises(Refused, match="too_many"):
        read("\n".join(lines))
