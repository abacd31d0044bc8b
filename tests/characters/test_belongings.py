from fractions import Fraction

import pytest

from characters.models import Item, Skill
from rules.reasons import Reason
from tests.cast import stored
from tests.pages import Page


@pytest.fixture
def gear(hero):
    return f"/characters/{hero.pk}/gear"


@pytest.fixture
def pack(hero):
    pack = Item.objects.create(character=hero, name="Pack", load=1)
    Item.objects.create(character=hero, name="Rope", load=2, inside=pack)
    return pack


@pytest.mark.parametrize(
    ("typed", "load"),
    [("1/4", "1/4"), ("1 1/2", "3/2"), ("½", "1/2"), ("0,25", "1/4"), ("1/3", "1/3")],
)
def test_a_load_is_kept_exactly_however_it_is_typed(hero, as_owner, gear, typed, load):
    as_owner.htmx(f"{gear}/new/", name="Torch", load=typed, count="3")
    assert stored(hero).sheet.carried == 3 * Fraction(load)


def test_the_sheet_shows_the_thresholds_and_what_to_shed(hero, as_owner, gear):
    as_owner.htmx(f"{gear}/new/", name="Mail", load="19½")
    bands, page = stored(hero).sheet.bands, as_owner.open(hero)
    effects = [Reason("columns.burden", bm=bm) for bm in (0, -1, -2, -3)]
    assert [band.limit for band in bands] == [12, 18, 24, None]
    assert [band.effect for band in bands] == effects
    assert all(effect in page for effect in effects)
    assert {"12", "18", "24"} <= set(page.numbers)
    assert Reason("columns.shed", load=Fraction(3, 2), saved=1) in page


def test_a_repeated_request_adds_one_item(hero, as_owner, gear):
    for _ in range(2):
        as_owner.htmx(f"{gear}/new/", name="Torch", load="1", key="k")
    assert hero.items.count() == 1


def test_an_item_moves_into_a_container_and_is_dropped_with_it(hero, as_owner, gear, pack):
    axe = Item.objects.create(character=hero, name="Axe", load=4)
    as_owner.htmx(f"{gear}/{axe.pk}/", name="Axe", load="4", inside=pack.pk)
    as_owner.tap(hero, "drop", item=pack.pk)
    assert stored(hero).sheet.carried == 0


def test_a_container_cannot_go_into_its_own_contents(as_owner, gear, pack):
    rope = pack.contents.get()
    reply = as_owner.htmx(f"{gear}/{pack.pk}/", name="Pack", load="1", inside=rope.pk)
    assert (reply.status_code, Page(reply).invalid_fields) == (422, {"inside"})
    assert Item.objects.get(pk=pack.pk).inside is None


@pytest.mark.parametrize(("dropped", "carried"), [(False, 2), (True, 0)])
def test_deleting_a_container_keeps_its_contents(hero, as_owner, gear, pack, dropped, carried):
    Item.objects.filter(pk=pack.pk).update(dropped=dropped)
    as_owner.htmx(f"{gear}/{pack.pk}/delete/")
    assert (hero.items.get().name, stored(hero).sheet.carried) == ("Rope", carried)


def test_the_limits_on_items_and_skills_hold_in_forms(hero, as_owner, gear):
    Item.objects.bulk_create(Item(character=hero, name="Nail", load=0) for _ in range(500))
    details = {"name": "Lore", "value": 1}
    Skill.objects.bulk_create(Skill(character=hero, details_json=details) for _ in range(300))
    item = as_owner.htmx(f"{gear}/new/", name="Nail", load="0")
    skill = as_owner.htmx(f"/characters/{hero.pk}/skills/new/", **details)
    assert Reason("gear.too_many", most=500) in Page(item)
    assert Reason("skills.too_many", most=300) in Page(skill)
    assert (hero.items.count(), hero.skills.count()) == (500, 300)


@pytest.mark.parametrize("system", ["runequest"])
def test_skills_show_base_effective_value_and_why(hero, as_owner, pack):
    def shown(name):
        """The skill, which opens to its arithmetic."""
        [skill] = [each for each in as_owner.open(hero).select(".skill-line") if name in each]
        return skill

    assert {"−3", "−9", "−15"} <= set(as_owner.open(f"/characters/{hero.pk}/why/").numbers)
    kinds = {"dodge": 57, "climb": 51, "jump": 51, "swim": 45}
    for kind, value in kinds.items():
        skill = hero.system.skill.parse({"name": "Any", "value": 60, "kind": kind})
        assert stored(hero).sheet.skill(skill).value == value

    skills = f"/characters/{hero.pk}/skills"
    as_owner.htmx(f"{skills}/new/", name="Swimming", value="60%", kind="swim")
    swimming = shown("Swimming")
    assert swimming.select("summary")[0].numbers == ["60"]
    assert swimming.link("Swimming 45")
    assert Reason("skill.effective", base=60, loss=15, value=45) in swimming
    assert Reason("runequest.hampered", total=0, each=5, steps=3) in swimming
    skill = hero.skills.get()
    as_owner.htmx(f"{skills}/{skill.pk}/", name="Lore", value="70", kind="general")
    assert shown("Lore").select("summary")[0].numbers == ["70"]
    assert shown("Lore").link("Lore 70")
    as_owner.htmx(f"{skills}/{skill.pk}/delete/")
    assert (f"{skills}/{skill.pk}/" in as_owner.open(hero).paths, hero.skills.exists()) == (
        False,
        False,
    )


def test_notes_written_meanwhile_are_not_overwritten_unseen(hero, as_owner, as_gm):
    url, seen = f"/characters/{hero.pk}/notes/", hero.notes_digest
    as_gm.htmx(url, notes="Owes the GM 5 gold", seen=seen)
    reply = as_owner.htmx(url, notes="Fears spiders", seen=seen)
    assert reply.status_code == 422
    form = Page(reply)
    assert ("Owes the GM" in form, form.value("notes")) == (True, "Fears spiders")
    assert Reason("notes.overtaken") in form.errors("notes")
    as_owner.submit(form, "Save", {"notes": "Both"}, htmx=True)
    assert stored(hero).notes == "Both"


@pytest.mark.parametrize(("lines", "status"), [(9_999, 200), (10_000, 422)])
def test_a_line_break_counts_as_one_character_of_the_notes(hero, as_owner, lines, status):
    notes = "x\r\n" * lines + "xx"
    reply = as_owner.htmx(f"/characters/{hero.pk}/notes/", notes=notes, seen=hero.notes_digest)
    assert reply.status_code == status


@pytest.mark.parametrize("system", ["runequest"])
@pytest.mark.parametrize(
    ("name", "chosen", "kind"),
    [
        ("swimming", "", "swim"),
        ("Dodge", "", "dodge"),
        ("Divine Magic", "", "divine"),
        ("Spear", "", "general"),
        ("Swim", "general", "general"),
    ],
)
def test_a_skills_kind_follows_its_name_unless_it_is_chosen(hero, as_owner, name, chosen, kind):
    as_owner.htmx(f"/characters/{hero.pk}/skills/new/", name=name, value="60", kind=chosen)
    assert hero.skills.get().for_rules().kind == kind
