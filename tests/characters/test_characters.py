import pytest

from characters.models import Character, Entry, Item, Skill
from rules.reasons import Reason
from rules.wording import say_number
from tests.cast import play, stored
from tests.pages import Page

COLUMNS = {
    "name": "Borghild",
    "system": "columns",
    "columns-fys": "15",
    "columns-psy": "12",
    "columns-sty": "12",
    "columns-people": "human",
}
RUNEQUEST = {"name": "Tavrin", "system": "runequest"} | {
    f"runequest-{name}": value for name, value in {"str": 12, "con": 14, "siz": 13}.items()
}


@pytest.mark.parametrize(
    ("fields", "load", "burden"),
    [
        (COLUMNS | {"columns-load": "12,5"}, "12½", Reason("columns.burden", bm=-1)),
        (
            COLUMNS | {"columns-bm": "-4", "runequest-str": "junk"},
            "0",
            Reason("columns.burden", bm=-4),
        ),
        (RUNEQUEST | {"runequest-load": "29"}, "29", Reason("runequest.burden", points=9, tick=7)),
    ],
)
def test_one_total_or_a_written_bm_is_enough(as_owner, fields, load, burden):
    page = Page(as_owner.post("/characters/new/", fields, follow=True))
    sheet = Character.objects.get().sheet
    assert (say_number(sheet.carried), sheet.burden.code) == (load, burden.code)
    assert sheet.burden.values.items() >= burden.values.items()
    assert (load in page.numbers, sheet.burden in page) == (True, True)


def test_a_repeated_request_makes_one_character(as_owner):
    first, second = (as_owner.post("/characters/new/", COLUMNS | {"key": "k"}) for _ in range(2))
    assert (first.url, Character.objects.count()) == (second.url, 1)


def test_the_preview_shows_what_is_known_so_far_and_saves_nothing(as_owner):
    def preview(fields):
        return Page(as_owner.htmx("/characters/new/", **fields, preview=1))

    bm = Reason("columns.bm.within", load=0, bm=0)
    assert Reason("columns.width", fys=15, psy=12, exact=7) in preview(
        COLUMNS | {"columns-sty": ""}
    )
    assert bm in preview(COLUMNS)
    assert bm not in preview(COLUMNS | {"columns-sty": "many"})
    assert Reason("runequest.band.free") in preview(RUNEQUEST)
    assert {"13", "26"} <= set(preview(RUNEQUEST).numbers)
    assert not Character.objects.exists()


def test_every_fault_is_shown_at_once_and_what_was_typed_is_kept(as_owner):
    fields = COLUMNS | {"name": " ", "columns-fys": "201", "columns-psy": "1.5"}
    reply = as_owner.post("/characters/new/", fields)
    assert reply.status_code == 422
    assert Page(reply).invalid_fields == {"name", "columns-fys", "columns-psy"}
    assert Page(reply).value("columns-fys") == "201"


def test_editing_changes_the_sheet_but_never_the_system(hero, as_owner):
    fields = COLUMNS | {"name": "Borg", "columns-people": "dwarf", "system": "runequest"}
    as_owner.post(f"/characters/{hero.pk}/edit/", fields)
    assert (stored(hero).name, stored(hero).sheet.grid.width) == ("Borg", 10)


def test_a_copy_has_gear_and_skills_of_its_own_and_no_fatigue(hero, owner, as_owner):
    pack = Item.objects.create(character=hero, name="Pack", load=1)
    Item.objects.create(character=hero, name="Rope", load=2, inside=pack)
    Skill.objects.create(character=hero, details_json={"name": "Axe", "value": 9})
    play(owner, hero, "heal", points=5)
    as_owner.post(f"/characters/{hero.pk}/copy/")
    as_owner.post(f"/characters/{hero.pk}/delete/")
    twin = Character.objects.get()
    assert (twin.name, twin.party, twin.sheet.total) == ("Borghild (copy)", None, 0)
    assert (twin.items.get(name="Rope").inside.name, twin.skills.count()) == ("Pack", 1)
    assert not Entry.objects.filter(character__in=[twin.pk, hero.pk]).exists()


def test_an_archived_character_is_off_the_board_until_restored(hero, party, as_owner, as_gm):
    as_owner.post(f"/characters/{hero.pk}/archive/")
    assert "Borghild" not in as_gm.reads(party)
    [folded_away] = as_owner.open("/").select("details")
    assert (stored(hero).archived, folded_away.link("Borghild")) == (True, hero.get_absolute_url())
    as_owner.post(f"/characters/{hero.pk}/restore/")
    assert "Borghild" in as_gm.reads(party)


def test_a_wide_grid_is_drawn_as_bars(hero, as_owner):
    for fys, boxes in [("48", 198), ("51", 0)]:
        as_owner.post(f"/characters/{hero.pk}/edit/", COLUMNS | {"columns-fys": fys})
        assert len(as_owner.open(hero).boxes) == boxes


def test_the_penalty_opens_to_its_arithmetic(hero, owner, as_owner):
    play(owner, hero, "adjust", short=17, long=6)
    why = as_owner.open(f"/characters/{hero.pk}/why/")
    assert Reason("columns.total", long=6, short=17, total=23) in why
    assert Reason("columns.row", count=7, row=4) in why
    assert Reason("columns.width", fys=15, fys_divisor=3, psy=12, psy_divisor=6, exact=7) in why
