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
