import io
import json
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import skill_lists, stat_blocks
from rules.pasted.text import MOST_FIGURES
from rules.reasons import Refused
from rules.scenario import replay
from rules.schema import MAX_PASTED
from rules.systems import SYSTEMS
from rules.wording import say

SAMPLES = Path(__file__).parent / "stat_blocks"
BODY = "STR 13 CON 12 SIZ 14\n"
FIGURES = {"str": 13, "con": 12, "siz": 14}


def read(text, system="runequest"):
    return stat_blocks.read(SYSTEMS[system], text)


def sample(name, system="runequest"):
    return read((SAMPLES / name).read_text(encoding="utf-8"), system)


def skills(block):
    return "; ".join(" ".join(map(str, skill.dump().values())) for skill in block.skills)


def doubts(block):
    return "\n".join(map(say, block.doubts))


def test_a_page_of_a_bestiary():
    block = sample("marsh-ogre.txt")
    assert block.name == "Marsh Ogre"
    assert block.characteristics == {"str": 19, "con": 13, "siz": 17, "hp": 15, "armour_points": 2}
    assert skills(block) == (
        "Maul 50 2D8+1D6 general; Maul parry 30 general; Head butt 35 1D4+1D6 general; "
        "Buckler parry 40 general; Spirit Magic 55 magic; Swim 60 swim; Hide 40 general; "
        "Track 30 general"
    )


def test_notes_in_markdown():
    block = sample("toll-keeper.md")
    assert (block.name, block.load) == ("Ketil, the toll keeper", Fraction(15, 2))
    assert block.characteristics == {"str": 11, "con": 12, "siz": 13, "hp": 12, "armour_points": 3}
    assert skills(block) == (
        "1H Spear 65 1D6+1 general; Sling 40 1D8 general; Dodge 25 dodge; Insight 50 general; "
        "Speak (Trade) 30 general"
    )
    assert not block.doubts


def test_swedish_from_a_pdf():
    block = sample("grottroll.txt", "columns")
    assert block.name == "Grottroll"
    assert block.characteristics == {"fys": 14, "psy": 9, "sty": 26, "hp": 19, "armour_points": 3}
    assert skills(block) == (
        "Klor 9 1T6 attack; Tvåhandsklubba 11 2T8 two_handed; Upptäcka fara 8; Klättra 12; "
        "Undvika 4 dodge; Kunskap om grottor 10"
    )


def test_danish_as_typed():
    block = sample("lejesoldat.txt", "columns")
    assert (block.name, block.load) == ("Lejesoldat 2", Fraction(25, 2))
    figures = {"fys": 14, "psy": 9, "sty": 15, "bm": -1, "hp": 14, "armour_points": 4}
    assert block.characteristics == figures
    assert skills(block) == "Bredsværd 13 1T8+1 attack; Rundskjold 11 parry; Undvige 7 dodge"


@pytest.mark.parametrize(
    "figures",
    [
        "STR13 CON12 SIZ14",
        "str=13, con=12, siz=14",
        "STR: 13 / CON: 12 / SIZ: 14",
        "Strength 13. Constitution 12. Size 14.",
        "STY 13 UTH 12 STO 14",
        "13 STR, 12 CON, 14 SIZ",
        "13 STR\n12 CON\n14 SIZ",
        "STR 13 (65%) CON 12 (60%) SIZ 14 (70%)",
        "STR 3D6 (13) CON 12 (3D6) SIZ 2D6+6, average 14",
        "STR 3D6 - 13\nCON 3D6 = 12\nSIZ 2D6 + 6 → 14",
        "STR 2D6+6 CON 2D6+5 SIZ 4D6",
        "STR 12-13 CON 11 to 13 SIZ 3D6+3 13–14",
        "STR 13 CON\n12 SIZ\n14",
        "STR\n13\nCON\n12\nSIZ\n14",
        "STR 3D6\n13\nCON 3D6\n12\nSIZ 3D6\n14",
        "STR\nCON\nSIZ\n13\n12\n14",
        "STR CON SIZ\n3D6 3D6 3D6\n13 12 14",
        "STR CON INT SIZ\nAverage 3D6 (13) 12 - 14",
        "STR,CON,INT,SIZ\n13,12,,14",
        "| | STR | CON | SIZ |\n|-|-|-|-|\n| Dice | 3D6 | 3D6 | 3D6 |\n| Mean | 13 | 12 | 14 |",
        "STR,CON,SIZ\nmean,mean,mean\n13,12,14",
        "\x1b[1mSTR\x1b[0m １３ CON 12 SIZ 14",
        "STR;13\nCON;12\nSIZ;14",
        "STR 3D6 CON 3D6 SIZ 3D6\nSTR 13 CON 12 SIZ 14",
        "STR 13 CON 12 SIZ 14 DEX SR 3 SIZ SR 2",
    ],
)
def test_characteristics_however_they_are_laid_out(figures):
    block = read(f"Bandit\n{figures}\nBite 40%")
    assert (block.name, block.characteristics) == ("Bandit", FIGURES)
    assert skills(block) == "Bite 40 general"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (BODY, ""),
        (f"{BODY}Hungry", ""),
        (f"Marsh bandit {BODY}", "Marsh bandit"),
        (f"Bandit: {BODY}", "Bandit"),
        ("Bandit (STR 13, CON 12, SIZ 14)", "Bandit"),
        (f"42\n**Guard #2**\n{BODY}", "Guard #2"),
        (f"Chapter four\nName: Old Tam\n{BODY}", "Old Tam"),
        ("Name\tSTR\tCON\tSIZ\nOld Tam\t13\t12\t14", "Old Tam"),
        (f"It is slow, and it has no name.\n{BODY}", ""),
    ],
)
def test_the_name(text, name):
    block = read(text)
    assert (block.name, block.characteristics, block.skills) == (name, FIGURES, ())


@pytest.mark.parametrize(
    ("text", "more"),
    [
        ("Move 3 Hit\nPoints 13", {"hp": 13}),
        ("Move 3, 13 HP, 2 AP", {"hp": 13, "armour_points": 2}),
        ("Average hit points 13", {"hp": 13}),
        ("Hit Point Average 12-13", {"hp": 13}),
        ("Naturligt skydd: 0\nRustning: Läder (abs 2)", {"armour_points": 2}),
        ("Rustning: 0\nNaturligt skydd: 3", {"armour_points": 3}),
        ("Naturligt skydd: 0", {"armour_points": 0}),
        ("Naturligt skydd: 1\nRustning: Ringbrynja (abs 4)", {"armour_points": 5}),
        ("Armor: Ring mail (5 pts), plus 1 point skin", {"armour_points": 6}),
        ("Armor: 1-point fur and leather (2)", {"armour_points": 3}),
        ("Armor: 6, mail 5, skin 1", {"armour_points": 6}),
        ("Armor: 2-point hide\nAP 2", {"armour_points": 2}),
        ("HP 9/13", {"hp": 13}),
        ("Armor: 2-point hide", {"armour_points": 2}),
        ("Leather armour 2", {"armour_points": 2}),
        ("Armour: none\nMagic points 10", {}),
        ("Buckler 38%, AP 8, HP 12, ENC 1", {}),
        ("Max ENC 25", {}),
        ("D20 Location AP HP\n1-3 Right leg 2 5\n19-20 Head 2 4", {"armour_points": 2}),
        ("Location HP/AP\nLeg 1-3 5/2\nHead 19-20 4/2", {"armour_points": 2}),
        ("Location HP\nLeg 5\nHead 5", {}),
    ],
)
def test_hit_points_and_armour(text, more):
    block = read(BODY + text)
    assert (block.characteristics, block.load) == (FIGURES | more, None)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Bite 50% 1D6 plus poison POT 10", "Bite 50 1D6 general"),
        ("Axe SR 7 55% 1D8+2", "Axe 55 1D8+2 general"),
        ("Kick 25% for 1D6 damage", "Kick 25 1D6 general"),
        ("Axe (1D8) Attack 55% Parry 40%", "Axe attack 55 1D8 general; Axe parry 40 general"),
        ("Weapon Size Damage AP/HP\nSling L 1D8 1/2", ""),
        ("Armour: 1-point skin and mail (4)\nSkills: Hide 40\nPage 112", "Hide 40 general"),
        (
            "INT,POW,DEX\n9,9,9\nHide 50, Ride 9, Scan 7",
            "Hide 50 general; Ride 9 general; Scan 7 general",
        ),
        ("INT POW DEX\n9 9 9\nBite 50 1D6 7", "Bite 50 1D6 general"),
        ("Skill,Value\nHide 50, Ride 30", "Hide 50 general; Ride 30 general"),
        ("Skill,Value\nHide,#DIV/0!\nRide,4.5E+01", ""),
        ("Attacks: 2 x claw 40 and 1 bite 30", "claw 40 general; bite 30 general"),
        ("Attack: 2 claws 40%\nAttacks per round: 2\nSanity Loss: 0/1D6", "claws 40 general"),
        ("Axe (1D8) 55% SR7 Parry (20) 45%", "Axe 55 1D8 general; Axe parry 45 general"),
        (
            "Weapon Attack Damage Parr/Pts\nAxe 55 1D8 40/8",
            "Axe 55 1D8 general; Axe parry 40 general",
        ),
        ("Tail 40%\nDamage: 1D6", "Tail 40 1D6 general"),
        ("Claws (2) 40%, Teeth 32", "Claws 40 general"),
        ("Hide 50%, Move\nquietly 40%", "Hide 50 general; Move quietly 40 general"),
        ("Spells: Palsy 45%, Heal 2", "Palsy 45 magic"),
        ("Heals 50% of its wounds. Carries 12 coins.", ""),
        ("Weapon SR Damage Pts\nAxe 7 1D8 8", ""),
        ("Weapon SR Attack Damage\nAxe 55% 1D8", "Axe 55 1D8 general"),
        ("Weapon SR Attack Damage\nAxe 7 55 1D8\nHide 40%", "Axe 55 1D8 general; Hide 40 general"),
    ],
)
def test_what_counts_as_a_skill(text, found):
    assert skills(read(BODY + text)) == found


@pytest.mark.parametrize(
    ("text", "missing"),
    [
        ("", ("str", "con", "siz")),
        ("STR 9 CON 10 SIZ — POW 14", ("siz",)),
        ("STR 9 CON 10 SIZ\nPOW 14", ("siz",)),
        ("STR 9 CON 10 SIZ 0", ("siz",)),
        ("STR 9 CON 10 SIZ 3D6x5", ("siz",)),
        ("STR 9 CON 10\nIt swallows anything up to SIZ 12.", ("siz",)),
        ("STR CON SIZ\n9 10", ("str", "con", "siz")),
    ],
)
def test_no_figure_is_invented(text, missing):
    block = read(text)
    assert block.missing == missing
    assert not block.characteristics.keys() & {*missing, "hp"}


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("STR 2D6+3", "“STR 2D6+3” is read as its average, 10."),
        ("STR 13 15", "has more than one figure, and is read as 13."),
        ("STR 13\nSTR 18", "“STR 18” is left out. It has already been given as 13."),
        ("SIZ 500", "“SIZ 500” is left out. Give a whole number from 1 to 200."),
        ("Buckler 38%, HP 12", "“HP 12” is left out. It follows a skill"),
        (f"{BODY}Attacker: 2", "It may be the number of attacks."),
        (f"{BODY}Natural armour 1\nArmour: Mail (4)", "5, are 1 natural and 4 worn"),
        (f"{BODY}Skills: Simma B4 Hide 40, Swim +10", "not read as skills: Simma B4; Swim +10"),
        (f"{BODY}Spells: Heal 2", "not read as skills: Heal 2"),
        (f"{BODY}Hide 35 (15 in armour)", "has more than one figure, and is read as 35."),
        ("ENC 12/25", "is read as 12."),
        ("Load 12 kg", "is a weight"),
        ("Leg 1-4 1/5\nHead 19-20 4/5", "from 1 to 4 armour points"),
        (BODY + "".join(f"Hide {n}%\n" for n in range(41)), "not shown: 10."),
    ],
)
def test_what_was_not_plainly_written_is_told(text, doubt):
    assert doubt in doubts(read(text))


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Attacker: 2 klor 10 (1T6), 1 bett 8 (1T8)", "klor 10 1T6 attack; bett 8 1T8 attack"),
        ("Angreb: 2 Klør (FV 9, skade 1T6)", "Klør 9 1T6 attack"),
        ("Naturliga vapen: 2 st klor (skada T8, FV 9)", "klor 9 T8 attack"),
        ("Antal angreb: 2\nAngreb: 12 Undvige 7", "Angreb 12 attack; Undvige 7 dodge"),
        ("Besvärjelser: Eld S8 Blixt (S10)", "Eld 8 spell; Blixt 10 spell"),
        ("Förflyttning L8, S12 Smyga 9", "Smyga 9"),
        ("Våben FV Skade BV\nSkjold 10 - 9", "Skjold 10 parry"),
    ],
)
def test_counts_and_letters_beside_a_value(text, found):
    block = read(f"STY 9 FYS 9 PSY 9\n{text}", "columns")
    assert (skills(block), block.doubts) == (found, ())


@pytest.mark.parametrize(
    ("title", "people"),
    [
        ("Ork", "orc"),
        ("Dværg, vagt", "dwarf"),
        ("Orc slayer\nRas: Alv", "elf"),
        ("Orc slayer\nRace: Troll", None),
        ("Half-orc", None),
        ("Svartalf", None),
    ],
)
def test_the_people(title, people):
    text = f"{title}\nSTY 9 FYS 9 PSY 9"
    assert read(text, "columns").characteristics.get("people") == people
    assert "people" not in read(text).characteristics


def test_a_percentage_is_not_taken_for_a_d20_value():
    block = read("STY 9 FYS 9 PSY 9\nSmyga 45%", "columns")
    assert not block.skills
    assert "this game rolls a d20" in doubts(block)


def test_two_creatures_are_not_mixed():
    block = read(f"Guard 1\n{BODY}Axe 40\n\nGuard 2\nSTR 9 CON 9 SIZ 9 HP 9\nBow 30")
    assert (block.characteristics, skills(block)) == (FIGURES, "Axe 40 general")
    assert "Only the first is read" in doubts(block)


@pytest.mark.parametrize("reader", [stat_blocks.read, skill_lists.read])
def test_the_limit_is_in_bytes(reader):
    reader(SYSTEMS["columns"], "å" * (MAX_PASTED // 2))
    with pytest.raises(Refused, match="too_long"):
        reader(SYSTEMS["columns"], "å" * (MAX_PASTED // 2) + "a")


@pytest.mark.parametrize("reader", [stat_blocks.read, skill_lists.read])
def test_a_text_may_have_only_so_many_numbers(reader):
    assert len(reader(SYSTEMS["columns"], "Axe 12\n" * MOST_FIGURES).skills) == 1
    with pytest.raises(Refused, match="too_many_figures"):
        reader(SYSTEMS["columns"], "Axe 12\n" * MOST_FIGURES + "１")


PIECES = [
    *("STR", "CON", "SIZ", "FYS", "HP", "AP", "ENC", "BM", "SR", "Name", "Skills", "Spells"),
    *("Weapon", "Attack", "Parry", "Damage", "Location", "Head", "Armour", "Dodge", "points", "x2"),
    *("0", "13", "1/0", "3/5", "1,000", "9" * 40, "2D6+1", "0D0", "D20", "½", "²", "٣", "to", "İ"),
    *" \t\n\n\r,;:.|()[]%+-–/*#\"'\ud800\u0301",
]


@settings(max_examples=300)
@given(
    system=st.sampled_from(list(SYSTEMS.values())),
    pieces=st.lists(st.sampled_from(PIECES), min_size=8, max_size=40),
    gap=st.sampled_from(["", " ", "\t"]),
)
def test_any_text_gives_a_reading_that_the_rules_accept(system, pieces, gap):
    text = gap.join(pieces)
    block, listed = stat_blocks.read(system, text), skill_lists.read(system, text)
    system.characteristics.parse(block.characteristics | dict.fromkeys(block.missing, 10))
    assert all(map(say, block.doubts + listed.doubts))


@pytest.fixture
def read_stats(tmp_path):
    def run(content, *options, system="runequest"):
        file, printed, remarks = tmp_path / "block.txt", io.StringIO(), io.StringIO()
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        call_command("read_stats", system, file, *options, stdout=printed, stderr=remarks)
        return json.loads(printed.getvalue()), remarks.getvalue()

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_the_command_prints_a_character_that_replay_accepts(read_stats, encoding):
    text = "Vagt\r\nSTY 13 FYS 12 STØ 4D6 KP 13 AP 2 ENC 16\r\nSvømme 90% (i åer)"
    character, remarks = read_stats(text.encode(encoding))
    assert character == FIGURES | {
        "hp": 13,
        "gear": [{"name": "Load", "load": 16}],
        "skills": [{"name": "Svømme", "value": 90, "kind": "swim"}],
    }
    assert "average, 14" in remarks
    scenario = {"system": "runequest", "character": character, "steps": []}
    assert replay(json.dumps(scenario).encode(), Random())["skills"] == {"Svømme": 5}


def test_the_command_can_add_what_a_scenario_does_not_have(read_stats):
    character, _ = read_stats(f"Wolf\n{BODY}AP 1\nBite 50% 1D8", "--all")
    assert (character["name"], character["armour_points"]) == ("Wolf", 1)
    assert character["skills"][0]["note"] == "1D8"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("STR 9 CON 0", "for CON.\nNo figure was found for SIZ.\n“CON 0” is left out"),
        ("a" * (MAX_PASTED + 1), "longer than 100 KB"),
        (b"%PDF-1.7\n", "not plain text"),
        (b"PK\x03\x04\x14\x00", "not plain text"),
    ],
    ids=["missing", "long", "pdf", "zip"],
)
def test_the_command_names_the_causes(read_stats, content, cause):
    with pytest.raises(CommandError, match=cause):
        read_stats(content)
