import csv
import io
from fractions import Fraction

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation

from characters.models import Item
from rules.reasons import Reason
from tests.cast import HTMX, Visitor, stored
from tests.pages import Page


@pytest.fixture
def url(hero):
    return f"/characters/{hero.pk}/gear/import/"


def test_a_list_is_previewed_and_then_added_once(url, hero, as_owner):
    Item.objects.create(character=hero, name="Pack", load=10)
    preview = Page(as_owner.post(url, {"text": "Name\tBEP\tIn\nRope\t2,5\tpack"}))
    [result] = [each for each in preview.select("[aria-live]") if "12½" in each]
    assert Reason("columns.burden", bm=-1) in result.select("p")[0]
    assert hero.items.count() == 1
    for _ in range(2):
        assert as_owner.submit(preview, "Import").status_code == 302
    assert hero.items.get(name="Rope").inside.name == "Pack"


def test_a_list_can_replace_the_gear(url, hero, as_owner):
    pack = Item.objects.create(character=hero, name="Pack", load=10)
    Item.objects.create(character=hero, name="Anvil", load=10, inside=pack)
    as_owner.submit(Page(as_owner.post(url, {"text": "Rope 2"})), "Import", {"mode": "replace"})
    assert stored(hero).sheet.carried == 2


def test_rows_are_corrected_or_left_out_in_the_preview(url, hero, as_owner):
    preview = Page(as_owner.post(url, {"text": "Weapons\nAxe 2\nCoins; 1,000"}))
    assert Reason("number.ambiguous", text="1,000") in preview.row("Line 3")
    assert "2 rows" in Page(as_owner.submit(preview, "Import"))
    assert not hero.items.exists()
    as_owner.submit(preview, "Import", {"load": ["", "2", "1"], "leave_out": "1"})
    assert [item.name for item in hero.items.all()] == ["Axe", "Coins"]


def test_a_long_preview_opens_at_its_first_fault(url, as_owner):
    preview = as_owner.post(url, {"text": "Nail 0\n" * 24 + "Coins; 1,000\n" * 2})
    focused = Page(preview).select("[autofocus]")
    assert [row.value("line") for row in focused] == ["25"]


def test_a_full_list_fits_the_preview(url, hero, as_owner):
    as_owner.submit(Page(as_owner.post(url, {"text": "Nail 0\n" * 500})), "Import")
    assert hero.items.count() == 500


def test_a_refused_file_says_why(url, as_owner):
    workbook = SimpleUploadedFile("gear.xlsx", b"PK\x03\x04")
    assert Reason("list.workbook") in Page(as_owner.post(url, {"file": workbook}))


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("sv", ";"), ("da", ";")])
def test_our_own_csv_holds_no_formula_and_comes_back_unchanged(
    url, hero, owner, language, separator
):
    names = ["=1+1", "+2 sword", "-", "@home", "'=quoted", "3/4", "'Tis", 'A "b", c; d', "Total"]
    loads = ["9/8", "1/3", "4/3", "1/4", "0", "3", "1000", "1/100", "2"]
    inside = None
    for name, load in zip(names, loads, strict=True):
        item = Item.objects.create(
            character=hero, name=name, load=Fraction(load), inside=inside, dropped=name == "@home"
        )
        inside = inside or item

    def gear():
        items = hero.items.values_list("name", "load", "count", "inside__name", "dropped")
        return list(items)

    before, visitor = gear(), Visitor(owner, headers={"Accept-Language": language})
    content = visitor.get(f"/characters/{hero.pk}/gear.csv").content
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator))
    assert content.startswith(b"\xef\xbb\xbf")
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)
    preview = visitor.post(url, {"file": SimpleUploadedFile("gear.csv", content)})
    with translation.override(language):
        button = translation.gettext("Import")
    visitor.submit(Page(preview), button, {"mode": "replace"})
    assert (gear(), Item.objects.filter(pk=inside.pk).exists()) == (before, False)


def test_names_are_suggested_from_the_users_own_characters_only(hero, friend, as_owner):
    Item.objects.create(character=hero, name="Torch", load=Fraction(1, 4))
    Item.objects.create(character=friend, name="Secret map", load=0)
    form = as_owner.open(f"/characters/{hero.pk}/gear/new/", headers=HTMX)
    suggested = {each["value"]: each["data-load"] for each in form.select("datalist option")}
    assert suggested == {"Torch": "0.25"}
    assert "Secret map" not in form.response.text


def test_the_preview_names_unread_columns_and_parts_a_doubtful_count_from_its_name(url, as_owner):
    assert "Price, How many" in Page(
        as_owner.post(url, {"text": "Name;Price;ENC;How many\nTorch;2;1;6"})
    )
    row = Page(as_owner.post(url, {"text": "3 facklor 1/4"})).values
    assert (row["name"], row["count"], row["load"]) == (["facklor"], ["3"], [""])


def items_of(character):
    return [(item.name, item.load, item.count) for item in character.items.all()]


def test_a_row_that_the_preview_stops_is_not_imported_as_it_stands(url, hero, as_owner):
    preview = Page(as_owner.post(url, {"text": "Namn;BEP;Släppt\nYxa;1;kanske\nRep;2;SANT"}))
    for _ in range(2):
        row = preview.row("Line 2")
        assert Reason("list.yes_or_no", text="kanske", head="Släppt") in row
        assert "Yxa;1;kanske" in row
        preview = Page(as_owner.submit(preview, "Import"))
    renamed = Page(as_owner.submit(preview, "Import", {"name": ["Bila", "Rep"]}))
    assert (Reason("list.undecided") in renamed, items_of(hero)) == (True, [])
    as_owner.submit(renamed, "Import", {"state": ["carried", "dropped"]})
    assert list(hero.items.values_list("name", "dropped")) == [("Bila", False), ("Rep", True)]


def test_the_preview_shows_what_is_not_carried_and_the_load_before_and_after(url, hero, as_owner):
    Item.objects.create(character=hero, name="Axe", load=3)
    text = "Name;ENC;In;Dropped\nSack;1;;yes\nRope;2;the sack;\nKnife;1;belt;"
    preview = Page(as_owner.post(url, {"text": text}))
    assert preview.values["state"] == ["dropped", "carried", "carried"]
    assert Reason("list.goes_in", name="Sack") in preview.row("Line 3")
    assert Reason("list.put_aside", name="Sack") in preview.row("Line 3")
    assert Reason("list.loose", name="belt") in preview.row("Line 4")
    assert "The load is now 3 BEP" in preview
    assert "The load will be 4 BEP" in preview
    as_owner.submit(preview, "Import")
    assert stored(hero).sheet.carried == 4


def test_a_total_is_shown_as_left_out_and_can_be_taken_in(url, hero, as_owner):
    preview = Page(as_owner.post(url, {"text": "Rope 2\nMax 12"}))
    assert Reason("list.is_total") in preview.row("Line 2")
    assert "The load will be 2 BEP" in preview
    as_owner.submit(preview, "Import", {"leave_out": []})
    assert items_of(hero) == [("Rope", 2, 1), ("Max", 12, 1)]


def test_leaving_out_every_row_loses_neither_the_list_nor_the_gear(url, hero, as_owner):
    Item.objects.create(character=hero, name="Axe", load=3)
    preview = Page(as_owner.post(url, {"text": "Rope 2\nTent 4"}))
    choices = {"leave_out": ["1", "2"], "mode": "replace"}
    assert "Every row is left out" in Page(as_owner.submit(preview, "Preview", choices, htmx=True))
    again = Page(as_owner.submit(preview, "Import", choices))
    assert (again.values["name"], again.values["leave_out"]) == (["Rope", "Tent"], ["1", "2"])
    assert items_of(hero) == [("Axe", 3, 1)]
    assert Page(as_owner.submit(again, "Edit the text")).value("text") == "Rope 2\nTent 4"


@pytest.mark.parametrize("header", ["", "Pryl\tFlera\tTyngd\n", "Namn\tFlera\tVikt\n"])
def test_unclear_columns_are_assigned_in_the_preview(url, hero, as_owner, header):
    preview = Page(as_owner.post(url, {"text": f"{header}Fackla\t6\t0,5\nRep\t1\t2"}))
    assert preview.select("details[open] select")
    assert ("Is “Vikt” the load?" in preview) == ("Vikt" in header)
    twice = {"column-0": "name", "column-1": "load", "column-2": "load"}
    preview = Page(as_owner.submit(preview, "Preview", twice))
    assert Reason("list.two_columns") in preview
    # Import saves only rows that the player has seen.
    preview = Page(as_owner.submit(preview, "Import", {"column-1": "count"}))
    assert ("The load will be 5 BEP" in preview, items_of(hero)) == (True, [])
    as_owner.submit(preview, "Import")
    assert items_of(hero) == [("Fackla", 0.5, 6), ("Rep", 2, 1)]


@pytest.mark.parametrize("header", ["Namn;BEP", "Föremål;Bärpoäng"])
def test_the_encoding_is_chosen_in_the_preview(url, hero, as_owner, header):
    file = SimpleUploadedFile("mac.csv", f"{header}\rSvärd;2\r".encode("mac-roman"))
    preview = Page(as_owner.post(url, {"file": file}))
    for encoding in ("utf-16", "mac-roman"):
        preview = Page(as_owner.submit(preview, "Preview", {"encoding": encoding}))
    as_owner.submit(preview, "Import")
    assert items_of(hero) == [("Svärd", 2, 1)]


def test_containers_that_are_no_items_can_all_be_passed_over_at_once(url, hero, as_owner):
    preview = Page(as_owner.post(url, {"text": "Name;ENC;In\nRope;2;Sack\nTent;4;Sack"}))
    assert "2 rows must be corrected" in preview
    as_owner.submit(preview, "Import", {"loose": "1"})
    assert stored(hero).sheet.carried == 6


@pytest.mark.parametrize(
    ("others", "text", "carried"),
    [
        ([], "Mail 8\nAxe 2", 10),
        ([], "Mail 8", 20),
        ([], "Rope 1\nAxe 2", 15),
        (["Tent"], "Mail 8\nAxe 2", 23),
    ],
)
def test_a_list_replaces_unlisted_gear_unasked_only_if_that_is_plainly_meant(
    url, hero, as_owner, others, text, carried
):
    Item.objects.create(character=hero, name="Ospecificerad utrustning", load=12)
    for name in others:
        Item.objects.create(character=hero, name=name, load=1)
    preview = Page(as_owner.post(url, {"text": text}))
    assert "In place of “Unlisted gear” (12 BEP)" in preview
    assert f"The load will be {carried} BEP" in preview
    as_owner.submit(preview, "Import")
    assert stored(hero).sheet.carried == carried


def test_one_undo_brings_back_the_unlisted_gear(url, hero, as_owner):
    Item.objects.create(character=hero, name="Unlisted gear", load=12)
    preview = Page(as_owner.post(url, {"text": "Rope 1"}))
    as_owner.submit(preview, "Import", {"replace_unlisted": "1"})
    assert items_of(hero) == [("Rope", 1, 1)]
    as_owner.undo(hero)
    assert items_of(hero) == [("Unlisted gear", 12, 1)]


def test_our_own_csv_keeps_roles_what_is_at_home_and_containers_of_one_name(url, hero, as_owner):
    def add(name, load, **more):
        return Item.objects.create(character=hero, name=name, load=load, **more)

    outer = add("Bag", 1, role="pack")
    add("Rope", 2, inside=add("Bag", 3, inside=outer, dropped=True))
    add("Pilar (20 st)", 4, inside=outer)
    add("Mail", 5, inside=add("Bag #2", 6, at_home=True, dropped=True), role="armour")
    add("Key", 7, inside=add("Home", 8))
    add("Pin", 9, inside=add("-", 10))

    def gear():
        items = hero.items.all()
        return {(i.name, i.inside and i.inside.load, i.dropped, i.role, i.at_home) for i in items}

    before, content = gear(), as_owner.get(f"/characters/{hero.pk}/gear.csv").content
    preview = Page(as_owner.post(url, {"file": SimpleUploadedFile("gear.csv", content)}))
    assert as_owner.submit(preview, "Import", {"mode": "replace"}).status_code == 302
    assert gear() == before


def test_the_largest_list_fits_the_preview(url, hero, as_owner):
    rows = ("Nail;0;pack;" + "x" * 2000 + "\n") * 500 + "Total;0\n" * 100
    file = SimpleUploadedFile("gear.csv", f"Name;ENC;Role;Note\n{rows}".encode())
    as_owner.submit(Page(as_owner.post(url, {"file": file})), "Import")
    assert hero.items.count() == 500


@pytest.mark.parametrize(
    "odd", [{"source": "å"}, {"source": "a"}, {"read_as": "x,,load"}, {"encoding": "zlib"}]
)
def test_odd_values_from_a_preview_are_no_crash(url, as_owner, odd):
    preview = Page(as_owner.post(url, {"text": "Name;ENC\nRope;2"}))
    assert as_owner.submit(preview, "Preview", odd).status_code == 200
