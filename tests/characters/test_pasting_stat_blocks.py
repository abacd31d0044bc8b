"""From a pasted stat block, through its preview, to NPCs, a beast or a player's character."""

from urllib.parse import urlencode

import pytest
from django.conf import settings

from characters.forms.skill_rows import MOST_ROWS
from characters.models import Beast, Character
from characters.services import allowances
from rules import stat_blocks
from rules.reasons import Reason
from rules.schema import MAX_PASTED
from rules.skills import MAX_SKILLS
from rules.systems import SYSTEMS
from tests.cast import HTMX, Visitor
from tests.characters.test_users_text import HOSTILE
from tests.pages import Page

BLOCKS = {
    "columns": "\nGuard\nSTY 14, FYS 13, PSY 9\nKP 15\nScimitar 11 (1D8+1), Dodge 6\n  Snores. ",
    "runequest": "\nGuard\nSTR 14 CON 13 SIZ 9\nHP 15\nScimitar 11% 1D8+1, Dodge 6%\n  Snores. ",
}
both_systems = pytest.mark.parametrize("system", SYSTEMS)
runequest = pytest.mark.parametrize("system", ["runequest"])


@pytest.fixture
def paste(as_gm, party, system):
    def preview_of(text=BLOCKS[system]):
        form = as_gm.open(f"/parties/{party.pk}/npcs/paste/")
        return Page(as_gm.submit(form, "Preview", {"text": text.replace("\n", "\r\n")}))

    return preview_of


def skills_of(character):
    return [(each.name, each.value, each.note) for each in character.skill_details.values()]


def check_is_the_guard(character):
    assert character.stat_block == BLOCKS[character.system_key]
    assert character.adventurer.hit_points.full == 15
    assert skills_of(character) == [("Scimitar", 11, "1D8+1"), ("Dodge", 6, None)]


@both_systems
def test_four_are_sent_in_once_and_kept_in_the_bestiary(party, gm, as_gm, paste):
    page = paste()
    assert (page.response.status_code, page.invalid_fields) == (200, set())
    assert not Character.objects.exists()
    for _ in range(2):
        assert as_gm.submit(page, "Add NPCs", {"number": 4}).url == party.get_absolute_url()
    guards = party.characters.order_by("pk")
    assert [guard.name for guard in guards] == [f"Guard {number}" for number in (1, 2, 3, 4)]
    assert all(guard.npc for guard in guards)
    check_is_the_guard(guards.last())
    assert gm.beasts.get().name == "Guard"


@pytest.mark.parametrize(("system", "field"), [("columns", "action"), ("runequest", "kind")])
def test_the_guesses_show_and_everything_can_be_corrected(party, system, as_gm, paste, field):
    page = paste()
    assert page.value(f"skill2-{field}") == "dodge"
    choice = {"action": "parry", "kind": "jump"}[field]
    typed = {"name": "Captain", f"{system}-armour_points": "4", f"{system}-load": "7 1/2"}
    typed |= {"skill1-leave_out": "on", "skill1-value": "junk", f"skill2-{field}": choice}
    typed |= {"skill3-name": "Undvige", "skill3-value": "3", "keep": [], "hidden": "on"}
    as_gm.submit(page, "Add NPCs", typed)
    npc = party.characters.get()
    assert (npc.name, npc.hidden, npc.adventurer.armour_points) == ("Captain", True, 4)
    assert npc.sheet.carried == 7.5
    choices = {each.name: getattr(each, field) for each in npc.skill_details.values()}
    assert choices == {"Dodge": choice, "Undvige": "dodge"}
    assert not Beast.objects.exists()


@runequest
def test_what_is_missing_is_asked_for_and_never_invented(party, as_gm, paste):
    page = paste("Shade\nSTR 9 CON 10 POW 14\nTouch 40%")
    assert (page.response.status_code, page.invalid_fields) == (200, {"runequest-siz"})
    assert "Not found in the text." in page.errors("runequest-siz")
    assert [field["name"] for field in page.select("[autofocus]")] == ["runequest-siz"]
    empty = ("siz", "hp", "armour_points", "load")
    assert [page.value(f"runequest-{name}") for name in empty] == [""] * 4
    page = Page(as_gm.submit(page, "Add NPCs", {"skill1-value": "45", "number": "3"}))
    assert (page.response.status_code, party.characters.count()) == (422, 0)
    as_gm.submit(page, "Add NPCs", {"runequest-siz": "7"})
    assert [skills_of(each) for each in party.characters.all()] == [[("Touch", 45, None)]] * 3


@runequest
def test_the_readers_doubts_stay_in_sight(party, as_gm, paste):
    text = "Wolf\nSTR: 2D6+3\nCON: 3D6+3\nSIZ: 2D6+1\nSTR 20\nBite 50%"
    doubts = stat_blocks.read(party.system, text).doubts
    first = paste(text)
    for page in (first, Page(as_gm.submit(first, "Add NPCs", {"name": ""}))):
        assert doubts
        assert all(doubt in page for doubt in doubts)


def test_more_rows_keeps_the_corrections_and_reading_again_drops_them(as_gm, paste):
    page = Page(as_gm.submit(paste(), "More rows", {"name": "Captain", "number": "5"}))
    assert (page.value("name"), page.value("skill8-name")) == ("Captain", "")
    assert [field["name"] for field in page.select("[autofocus]")] == ["skill3-name"]
    page = Page(as_gm.submit(page, "Read it again", {"text": "Imp\nFYS 3 PSY 4 STY 5"}))
    assert [page.value(name) for name in ("name", "columns-fys", "number")] == ["Imp", "3", "5"]
    assert not Character.objects.exists()


def test_enter_saves_nothing(as_gm, paste):
    enter = paste().select("form button")[0].as_submitted
    assert as_gm.post(enter.url, enter.fields).status_code == 200
    assert not Character.objects.exists()


def test_two_skills_of_one_name_are_pointed_out(as_gm, paste):
    page = Page(as_gm.submit(paste(), "Add NPCs", {"skill2-name": "scimitar"}))
    assert (page.response.status_code, page.invalid_fields) == (422, {"skill2-name"})


def test_a_refusal_saves_neither_npcs_nor_a_beast(as_gm, paste, monkeypatch):
    monkeypatch.setattr(allowances, "CHARACTERS_PER_PARTY", 1)
    page = Page(as_gm.submit(paste(), "Add NPCs", {"number": "2", "name": "Captain"}))
    assert Reason("limit.party_size", most=1) in page
    assert (page.value("name"), Character.objects.count(), Beast.objects.count()) == (
        "Captain",
        0,
        0,
    )


def test_the_longest_text_is_kept_whole_and_a_longer_one_comes_back(party, as_gm, paste):
    longest = BLOCKS["columns"] + "\n" * (MAX_PASTED - len(BLOCKS["columns"]) - 2) + "ø"
    page = paste(longest + ".")
    assert "longer than 100 KB" in page.errors("text")
    assert page.value("text").replace("\r\n", "\n") == longest + "."
    as_gm.submit(paste(longest), "Add NPCs")
    assert party.characters.get().stat_block == longest


def test_a_text_that_is_spoilt_in_the_preview_loses_no_correction(as_gm, paste):
    for button in ("Add NPCs", "Read it again"):
        page = Page(as_gm.submit(paste(), button, {"text": " ", "name": "Captain"}))
        assert (page.invalid_fields, page.value("name")) == ({"text"}, "Captain")


def test_the_fullest_preview_fits_in_a_request(party, as_gm, paste):
    rows = {
        f"skill{number}-{name}": value
        for number in range(1, MOST_ROWS + 1)
        for name, value in {"name": f"Lore {number}", "value": 1, "note": "", "action": ""}.items()
    }
    page = Page(as_gm.submit(paste(), "Add NPCs", rows))
    assert Reason("skills.too_many", most=MAX_SKILLS) in page
    spare = {f"skill{number}-leave_out": "on" for number in range(MAX_SKILLS + 1, MOST_ROWS + 1)}
    as_gm.submit(page, "Add NPCs", spare)
    assert party.characters.get().skills.count() == MAX_SKILLS
    most_that_a_browser_sends = urlencode({"text": "€" * int(page.field("text")["maxlength"])})
    assert len(most_that_a_browser_sends) < settings.DATA_UPLOAD_MAX_MEMORY_SIZE


@both_systems
def test_it_goes_into_the_bestiary_alone(system, gm, as_gm):
    form = as_gm.follow(as_gm.open(f"/bestiary/{system}/"), "Paste a stat block")
    page = Page(as_gm.submit(form, "Preview", {"text": BLOCKS[system]}))
    assert "Scimitar 11 (1D8+1)" in Page(as_gm.submit(page, "Save", follow=True)).row("Guard")
    assert (gm.beasts.get().stat_block, Character.objects.count()) == (BLOCKS[system], 0)


@both_systems
@pytest.mark.parametrize("way", ["alone", "joining", "prepared"])
def test_it_makes_a_players_character(party, system, gm, owner, way):
    user, start, belongs = {
        "alone": (owner, "/characters/new/", (owner, None)),
        "joining": (owner, f"/join/{party.invitation}/new/", (owner, party)),
        "prepared": (gm, f"/parties/{party.pk}/characters/new/", (None, party)),
    }[way]
    visitor = Visitor(user)
    form = visitor.follow(visitor.open(start), "Paste a stat block")
    page = Page(visitor.submit(form, "Preview", {"text": BLOCKS[system], "system": system}))
    for _ in range(2):
        assert visitor.submit(page, "Make character").status_code == 302
    made = Character.objects.get()
    assert (made.owner, made.party, made.npc) == (*belongs, False)
    check_is_the_guard(made)


def test_with_no_party_it_asks_for_the_game_system(as_owner):
    page = Page(as_owner.submit(as_owner.open("/characters/paste/"), "Preview", {"text": "Imp"}))
    assert (page.invalid_fields, page.value("text")) == ({"system"}, "Imp")


def test_only_the_gm_pastes_into_a_party_and_only_the_invited_join(party, hero, owner, outsider):
    for path in ("npcs/paste/", "characters/paste/"):
        for user, status in [(owner, 403), (outsider, 404)]:
            reply = Visitor(user).post(f"/parties/{party.pk}/{path}", {"text": "Imp"})
            assert reply.status_code == status
    assert Visitor(outsider).get("/join/wrong/paste/").status_code == 404


def test_the_text_stays_text_and_reaches_no_player(party, hero, as_gm, owner, outsider, paste):
    text = f"{HOSTILE}\nFYS 9 PSY 9 STY 9\n</textarea><x-evil> 12\n\0"
    page = paste(text)
    assert "<x-evil" not in page.response.text
    as_gm.submit(page, "Add NPCs", {"name": "Imp"})
    address = f"/characters/{party.characters.get(npc=True).pk}/stat-block/"
    for headers in ({}, HTMX):
        (kept,) = as_gm.open(address, headers=headers).select(".stat-block")
        assert kept.element.get_text() == text.removesuffix("\0")
    assert [Visitor(user).get(address).status_code for user in (owner, outsider)] == [404, 404]
