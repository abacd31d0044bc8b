from fractions import Fraction

import pytest

from characters.models import Item, Skill
from tests.cast import stored, text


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


def test_the_sheet_shows_the_thresholds_and_what_to_shed(as_owner, gear):
    reply = text(as_owner.htmx(f"{gear}/new/", name="Mail", load="19½"))
    assert "≤ 12 BM 0 ≤ 18 BM −1 ≤ 24 BM −2 more BM −3" in reply
    assert "Shed 1½ to get down to 18: BM −1." in reply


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
    assert "cannot go there" in text(reply)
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
    assert "at most 500 items" in text(as_owner.htmx(f"{gear}/new/", name="Nail", load="0"))
    assert "at most 300" in text(as_owner.htmx(f"/characters/{hero.pk}/skills/new/", **details))


@pytest.mark.parametrize("system", ["runequest"])
def test_skills_show_base_effective_value_and_why(hero, as_owner, pack):
    assert "Dodge −3 Climb −9 Jump −9 Swim −15" in as_owner.reads(hero)
    skills = f"/characters/{hero.pk}/skills"
    reply = text(as_owner.htmx(f"{skills}/new/", name="Swimming", value="60%", kind="swim"))
    assert "Swimming base 60 45 60 − 15 = 45. Fatigue takes 0, and ENC steps 5 × 3" in reply
    skill = hero.skills.get()
    assert "base 70 70" in text(
        as_owner.htmx(f"{skills}/{skill.pk}/", name="Lore", value="70", kind="general")
    )
    assert "Lore" not in text(as_owner.htmx(f"{skills}/{skill.pk}/delete/"))


def test_notes_written_meanwhile_are_not_overwritten_unseen(hero, as_owner, as_gm):
    url, seen = f"/characters/{hero.pk}/notes/", hero.notes_digest
    as_gm.htmx(url, notes="Owes the GM 5 gold", seen=seen)
    reply = as_owner.htmx(url, notes="Fears spiders", seen=seen)
    assert reply.status_code == 422
    assert all(words in reply.text for words in ("Owes the GM", "Fears spiders", "were changed"))
    as_owner.htmx(url, notes="Both", seen=stored(hero).notes_digest)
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
