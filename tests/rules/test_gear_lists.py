import io
import json

import pytest
from django.core.management import CommandError, call_command

CLEAN = [
    {"name": "Säck", "load": 1, "count": 1},
    {"name": "Torch", "load": 0.25, "count": 6, "inside": "Säck"},
]
PLAIN = "Name,ENC,Count,Inside\nSäck,1,1,\nTorch,0.25,6,Säck\n"


@pytest.fixture
def read_gear(tmp_path):
    def run(content):
        file, printed = tmp_path / "list.csv", io.StringIO()
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        call_command("read_gear", file, stdout=printed)
        return json.loads(printed.getvalue())

    return run


@pytest.mark.parametrize(
    "content",
    [
        *(PLAIN.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "windows-1252")),
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace(",", "\t"),
        PLAIN.replace("Säck,1", "Sa\N{COMBINING DIAERESIS}ck,1"),
        'item, load, qty, container\nSäck, 1, , \nTorch, "0,25", 6, säck\n',
        "sep=;\nNAMN;BÄRPOÄNG;ANTAL;BEHÅLLARE\nSäck;1;1;\nTorch;0,25;6 st;Säck\n",
        "Antal;Navn;Pris;Belastning;Beholder\n1;Säck;5 kr;1;-\n6;Torch;1 kr;¼;Säck\n;I alt;;2,5;\n",
        "Tavrin's gear,,,\n,,,\n" + PLAIN + ",,,\nTotal,2.5,7,\n",
        "Name,ENC,Count,Inside\nSäck,1,1,\n\nTorch,1/4,6,Säck\n,2.5,7,\n",
        "Name,ENC,Count,Inside\nSäck,1,1,,\nTorch,0.25,6,Säck,\n",
        "Item name\tWeight (kg)\tENC each\tQty\tTotal ENC\tIn\nSäck\t2\t1 ENC\t1\t1\t\nTorch\t1\t0.25\t6\t1.5\tSäck",  # noqa: E501
        "Föremål;Mängd;BEP;Förvaras i\nSäck;1;1;\nTorch;6;0,25;Säck\nSamlet vægt;;2,5;",
        "Navn;Stk.;Byrde;Placering\nSäck;1;1;\nTorch;6;0,25;Säck",
        "Name;Count;Total ENC;Inside\nSäck;1;1;\nTorch;6;1,5;Säck",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(read_gear, content):
    assert read_gear(content) == CLEAN


@pytest.mark.parametrize(
    ("line", "name", "load", "count"),
    [
        ("3 x Torch 1/4", "Torch", 0.25, 3),
        ("3× Torch, 0,25", "Torch", 0.25, 3),
        ("Torch x3 ¼", "Torch", 0.25, 3),
        ("Torch 1/4 x3", "Torch", 0.25, 3),
        ("Facklor 3 st 0,25", "Facklor", 0.25, 3),
        ("Facklor, 3 st à 0,25", "Facklor", 0.25, 3),
        ("Facklor 0,25 3 st", "Facklor", 0.25, 3),
        ("Facklor\t3 st\t0,25", "Facklor", 0.25, 3),
        ("Pilar (20 st) 0,05", "Pilar", 0.05, 20),
        ("Namn;BEP\nPilar (20 st);0,05", "Pilar", 0.05, 20),
        ("Fakler 3 stk. 0,25", "Fakler", 0.25, 3),
        ("Torch 3x 1/4", "Torch", 0.25, 3),
        ("Needle\t—", "Needle", 0, 1),
        ("# Camp\n1. **Kettle** 1", "Kettle", 1, 1),
        ("| Kettle | 1 |", "Kettle", 1, 1),
        ('Knife 6" 1', 'Knife 6"', 1, 1),
        ("Rope, 2", "Rope", 2, 1),
        ("Rope,2", "Rope", 2, 1),
        ("Rope\t2", "Rope", 2, 1),
        ("Rope;1,5", "Rope", 1.5, 1),
        ("- Rope (2 ENC)", "Rope", 2, 1),
        ("Rope, 10 m: 1 1/2", "Rope, 10 m", 1.5, 1),
        ("Potion 2, 1/3", "Potion 2", "1/3", 1),
        ("My gear:\n\nAxe - 2\nTotal 2", "Axe", 2, 1),
        ("Name;Load;Count\nCoins;0,01;1.500", "Coins", 0.01, 1500),
        ("Name,Load\n'=1+1,1", "=1+1", 1, 1),
    ],
)
def test_typed_lines(read_gear, line, name, load, count):
    assert read_gear(line) == [{"name": name, "load": load, "count": count}]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Name;ENC\nAxe;1\nCoins;1,000", "Line 3: “1,000” can be read two ways"),
        ("Name;ENC;Qty\nCoins;1;1.000", "Line 2: “1.000” can be read two ways"),
        ("Name;ENC;Qty\nCoins;1;2,5", "not a whole number"),
        ("Name,ENC,Qty\nTorch,0,25,6", "Line 2: .* more cells than the header"),
        ("Name,ENC,Inside\nAxe,1,\nTorch,0,25,", "Line 3: .* more cells than the header"),
        ("Name,ENC\nAxe,2 kg", "Line 2: “2 kg” is a weight"),
        ("Axe 3 lbs", "Line 1: “3 lbs” is a weight"),
        ("Name,Weight\nAxe,2", "“Weight” is a weight"),
        ("Name,Load (kg)\nAxe,2", "is a weight"),
        ("Name,Qty\nAxe,2", "no column called ENC"),
        ("Name,ENC,BEP\nAxe,2,1", "“ENC” and “BEP” mean the same"),
        ("Name,ENC\nAxe,\n,4", "Line 2: There is no load.*\nLine 3: There is no name"),
        ("Name,ENC\nAxe,-1", "0 to 10000"),
        ("Name,ENC,In\nAxe,1,Bag", "no item called “Bag”"),
        ("Name,ENC,In\nBag,1,\nBag,1,\nAxe,1,Bag", "Line 4: Several items"),
        ("Name,ENC,In\nBag,1,Box\nBox,1,Bag", "inside itself"),
        ("Torch, 3, 1/4", "which number is the load"),
        ("Torch\t3\t1", "which number is the load"),
        ("Torch,1,5", "which number is the load"),
        ("3 Torches 1/4", "which number is the load"),
        ("Yxa\t2\t\tBrynja\t3", "which number is the load"),
        ("Name;ENC;Dropped\nAxe;2;maybe", "Line 2: “maybe” under “Dropped” is neither yes nor no"),
        ("Name;ENC\nAxe;1,500\nRope;0,5\nTent;2.5", "Line 2: “1,500” can be read two ways"),
        ("Name;Qty;ENC;Total ENC\nAxe;1;;0", "Line 2: There is no load"),
        ("Weapon\tSIZ/ENC\nAxe\t2/1", "Line 2: .* which number is the load"),
        ("Name;ENC;Type\nAxe;1;Weapon\nShield;;Armour", "Line 3: There is no load"),
        ("Name;ENC\nAxe;1\nName;Cost\nRope;30", "Line 4: There is no load"),
        ("Name;ENC\n" + ";0\n" * 10_000, "more than 10000 lines"),
        ("Rope", "no load"),
        ("x" * 400, "Line 1 is too long"),
        ("Nail 0\n" * 501, "at most 500"),
        ("", "no items"),
        ("a" * (2**20 + 1), "larger than 1 MB"),
        (b"PK\x03\x04rest of a workbook", "Copy its cells and paste them"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "not text"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_nothing_is_guessed_in_silence(read_gear, content, cause):
    with pytest.raises(CommandError, match=cause):
        read_gear(content)
