"""Gear lists as people keep them. Each file in `gear_lists/` stands for a kind."""

import io
import json
from fractions import Fraction
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from rules import gear_lists
from rules.gear import Gear
from rules.gear_lists.lines import read_lines
from rules.gear_lists.rows import check
from rules.gear_lists.tables import read_table

LISTS = Path(__file__).with_name("gear_lists")
THREE = "Item;ENC\nRope;1\nSpade;2\nTent;4\n"


def gear_of(text):
    checked = check(gear_lists.read(text), Gear())
    assert checked.gear, [row.fault for row in checked.rows]
    return checked.gear


def loads(text):
    return {item.name: item.load * item.count for item in gear_of(text).items.values()}


def containers(gear):
    items = gear.items
    return {item.name: items[item.inside].name for item in items.values() if item.inside}


@pytest.fixture
def read_gear(tmp_path):
    """Gives the names that the command prints, and what it says on stderr."""

    def run(content, *options):
        file, printed, said = tmp_path / "list", io.StringIO(), io.StringIO()
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        call_command("read_gear", file, *options, stdout=printed, stderr=said)
        return [item["name"] for item in json.loads(printed.getvalue())], said.getvalue()

    return run


@pytest.mark.parametrize(
    ("file", "names", "carried"),
    [
        ("sections-da.tsv", "Sværd Skjold Ringbrynje Reb Fakkel", 19),
        ("total-da.csv", "Sværd Reb Ringbrynje", 13),
        ("subtotals-sv.tsv", "Svärd Sköld Rep", 6),
        ("markdown.md", "Kettle Spade", 3),
        ("limit-row.tsv", "Rope Spade", 3),
        ("two-tables.tsv", "Jerkin Buckler", 3),
        ("other-name-header.tsv", "Cudgel Pike", 4),
        ("dashes.tsv", "Rope Needle Thimble", 1),
        ("coins.tsv", "Penny", 2),
        ("filled-down-sv.csv", "Yxa Tält", 1),
    ],
)
def test_each_kind_of_list(file, names, carried):
    gear = gear_of((LISTS / file).read_text("utf-8"))
    assert [item.name for item in gear.items.values()] == names.split()
    assert gear.carried_load == carried


def test_a_weight_is_the_load_only_if_the_user_says_so(read_gear):
    content = (LISTS / "weight-sv.tsv").read_bytes()
    with pytest.raises(CommandError, match="“Vikt” is a weight"):
        read_gear(content)
    assert read_gear(content, "--columns", "name,,load") == (["Filtmössa"], "")


@pytest.mark.parametrize("file", sorted(LISTS.glob("libreoffice/*")), ids=lambda file: file.stem)
def test_what_libreoffice_saves_in_swedish_and_danish(file):
    """LibreOffice 7.4 made these from one sheet in each language, with formulas and number formats.

    Its profile had the locale setting sv-SE or da-DK, and the command was like
    `soffice --headless --convert-to "csv:Text - txt - csv (StarCalc):59,34,1,1,,0,false,true,true"`
    with the separators 59, 44 and 9, and the character sets 1, 2, 76 and 65535.
    """
    encoding = "mac-roman" if file.stem.endswith("mac") else ""
    gear = gear_of(gear_lists.decode(file.read_bytes(), encoding))
    pack, sword, torch, _, tent, coins = gear.items.values()
    assert (sword.name, sword.load) in [('Svärd "Ormtunga"', 1.5), ('Sværd "Ormetunge"', 1.5)]
    assert (torch.inside, coins.count, tent.dropped) == (pack.key, 1200, True)
    assert gear.carried_load == 18


def test_the_command_takes_an_encoding(read_gear):
    content = "Föremål;BEP\nSvärd;2".encode("mac-roman")
    assert read_gear(content, "--encoding", "mac-roman") == (["Svärd"], "")


@pytest.mark.parametrize(
    "name",
    [
        "Total",
        "TOTAL:",
        "Grand total",
        "Sub-total",
        "Total ENC",
        "ENC total",
        "Total (approx.)",
        "tot.",
        "S:a",
        "S:a BEP",
        "Σ",
        "Summa",
        "Totalsumma",
        "Totalvikt",
        "Total belastning",
        "Sammanlagt",
        "I alt",
        "Belastning i alt",
        "Samlet vægt",
        "Limit",
        "Max load",
        "Max. ENC",
        "Carrying capacity",
        "Maxlast",
        "Bärförmåga",
        "Maks. belastning",
    ],
)
@pytest.mark.parametrize("rows", ["Item\tENC\nRope\t1\n{}\t12\nAxe\t2", "Rope 1\n{} 12\nAxe 2"])
def test_a_total_or_a_limit_is_left_out_whatever_its_figure(rows, name):
    assert loads(rows.format(name)) == {"Rope": 1, "Axe": 2}


@pytest.mark.parametrize("name", ["Max's lantern", "Totem", "Summoning horn", "Salt", "Maximilian"])
def test_a_name_that_is_only_like_a_total_is_an_item(read_gear, name):
    assert read_gear(f"Rope 1\n{name} 1") == (["Rope", name], "")


@pytest.mark.parametrize("name", ["Total for camp", "Vapensumma", "Våben i alt", "Belastning"])
def test_a_name_with_a_word_for_total_in_it_is_judged_by_its_figure(read_gear, name):
    names, said = read_gear(f"{THREE}{name};7\nAxe;3\n{name};3")
    assert names == ["Rope", "Spade", "Tent", "Axe"]
    assert f"Line 5: “{name}” is the sum" in said
    names, said = read_gear(f"{THREE}{name};5")
    assert (names[-1], f"Line 5: “{name}” may be a total" in said) == (name, True)


def test_a_subtotal_may_be_in_a_column_of_its_own():
    text = "Namn;Antal;BEP;Total BEP\nFackla;6;0,5;3\nRep;1;2;2\nSumma packning;7;;5"
    assert loads(text) == {"Fackla": 3, "Rep": 2}


def test_a_row_that_only_its_arithmetic_makes_suspect_is_kept_and_pointed_out(read_gear):
    names, said = read_gear(f"{THREE}Everything;7")
    assert (names[-1], "Line 5: “Everything” may be a total" in said) == ("Everything", True)
    assert read_gear(f"{THREE}Mail;7\nAxe;1")[1] == read_gear("Rope 1\nAxe 2\nMail 3")[1] == ""


def test_a_tick_box_does_not_make_a_total_an_item():
    assert loads("Namn;BEP;Släppt\nYxa;1;FALSKT\nSumma;1;FALSKT") == {"Yxa": 1}


@pytest.mark.parametrize(
    "header",
    [
        "Artikel;Styck;BP;Ligger i;Släppt",
        "Saker;Antal;BEP/st;Behållare;Avlagd",
        "Genstande;Stykker;BP;Beholder;Smidt",
        "Beskrivelse;Antal;Byrde;Placering;Smidt?",
        "Pryl;Antal;BEP (styck);Plats;Släppt",
        "Utrustning;;BEP\nNamn;Antal;BEP;Ligger i;Släppt",
        "Namn;Sigrid;;Belastning;12\nNamn;Antal;BEP;Ligger i;Släppt",
        "Namn;Sigrid;;Belastning;\nSpelare;Anna\nNamn;Antal;BEP;Ligger i;Släppt",
        "Namn;Antal;BEP;Ligger i;Släppt\nPackning;;BEP",
    ],
)
@pytest.mark.parametrize(("yes", "no"), [("SANT", "FALSKT"), ("SAND", "FALSK"), ("x", "–")])
def test_headers(header, yes, no):
    gear = gear_of(f"{header}\nSäck;1;1;;{no}\nFackla;6;0,5;Säck;\nTält;1;2;;{yes}")
    assert (len(gear.items), gear.carried_load, containers(gear)) == (3, 4, {"Fackla": "Säck"})


def test_what_is_passed_over_and_might_matter_is_named(read_gear):
    _, said = read_gear("Axe;2\nItem;ENC;Price;How many\nRope;1;5;3")
    assert said.splitlines() == [
        "The column “How many” was not read.",
        "Line 1: This stands above the header, so it is not taken for an item.",
    ]
    assert "If 20 is the count" in read_gear("Arrows (20) 1")[1]
    assert "“Tent” is not carried" in read_gear("Item;ENC;Dropped\nTent;2;yes")[1]


def test_a_total_load_is_divided_exactly_or_else_that_is_said(read_gear):
    assert loads("Namn;Antal;Total BEP\nMynt;300;1") == {"Mynt": 1}
    assert (
        "1 cannot be divided exactly by 3000" in read_gear("Namn;Antal;Total BEP\nMynt;3000;1")[1]
    )


@pytest.mark.parametrize("separator", "\t;,")
def test_stray_quotes_join_no_rows(separator):
    text = 'Item|ENC\n"Old Bess|3\n"Biter" axe|2\nRope|1\nKnife 6"|1'.replace("|", separator)
    assert loads(text) == {'"Old Bess': 3, '"Biter" axe': 2, "Rope": 1, 'Knife 6"': 1}
    text = 'Item|ENC\n"Old Bess|3\nKnife 6"|1'.replace("|", separator)
    assert loads(text) == {'"Old Bess': 3, 'Knife 6"': 1}


def test_a_quoted_cell_may_have_several_lines():
    rows = gear_lists.read('Item\tENC\n\n"Rope,\n\n10 m"\t1\nAxe\t2')
    assert [(row.line, row.name) for row in rows] == [(3, "Rope, 10 m"), (6, "Axe")]


@pytest.mark.parametrize("header", ["", "Namn;BEP\n", "Namn;Total BEP\n"])
def test_another_load_shows_that_the_comma_is_decimal(header):
    expected = {"Svärd": 1.5, "Fackla": 0.25, "Yxa": Fraction(9, 8)}
    assert loads(f"{header}Svärd;1,500\nFackla;0,250\nYxa;1,125") == expected


@pytest.mark.parametrize("place", ["Bältet", "Buren", "på ryggen", "I hånden", "Worn", "on belt"])
def test_a_place_on_the_body_is_no_container(place):
    gear = gear_of(f"Namn;BEP;Behållare\nKniv;1;{place}")
    assert (gear.carried_load, containers(gear)) == (1, {})


@pytest.mark.parametrize(
    ("name", "written"),
    [("Bälte", "Bältet"), ("Säck", "i säcken"), ("Rygsæk", "rygsækken"), ("Pack", "in the pack")],
)
def test_a_container_is_found_in_its_definite_form(name, written):
    gear = gear_of(f"Namn;BEP;Behållare\n{name};1;\nKniv;1;{written}")
    assert containers(gear) == {"Kniv": name}


def test_a_column_of_places_needs_no_items():
    gear = gear_of("Item;ENC;Location\nAxe;1;Saddle\nAnvil;9;At home")
    assert (gear.carried_load, [item.at_home for item in gear.items.values()]) == (1, [False, True])


def test_the_first_releases_export_may_have_two_containers_of_one_name():
    rows = "Bag,1,1,,0\nAxe,2,1,Bag,0\nBag,1,1,,1\nRope,4,1,Bag,0"
    assert gear_of(f"name,load,count,inside,dropped\n{rows}").carried_load == 3


def test_the_readers_of_one_layout_give_only_the_items():
    assert [row.name for row in read_table(f"{THREE}Total;7")] == ["Rope", "Spade", "Tent"]
    assert [row.name for row in read_lines("Rope 1\nTotal 1")] == ["Rope"]
    assert read_table("Rope;1") is None
