"""A skill's button, with the site's dice and with one's own."""

import pytest

from characters.models import Entry
from characters.services import rolls, skills
from rules.reasons import Reason
from rules.rolls import outcome_of
from rules.systems import SYSTEMS
from tests.cast import HTMX, play, stored, total
from tests.pages import Page

both_systems = pytest.mark.parametrize("system", SYSTEMS)


def give(character, name, value, **fields):
    if character.system_key != "columns":
        fields.pop("action", None)
    details = character.system.skill.parse({"name": name, "value": value, **fields})
    skills.save_skill(character.owner or character.party.gm, character.pk, None, details)
    return character.skills.latest("pk").pk


def choose(user, *, own, own_for_npcs=None):
    rolls.choose_dice(user, own=own, own_for_npcs=own if own_for_npcs is None else own_for_npcs)


def play_pane(visitor, character):
    [actions] = visitor.open(character).select("#actions")
    return actions


def last(character):
    return stored(character).latest.effect


@both_systems
def test_with_the_sites_dice_one_tap_rolls_and_logs_it(owner, hero, as_owner):
    give(hero, "Axe", 14, action="attack")
    choose(owner, own=False)
    reply = Page(as_owner.submit(play_pane(as_owner, hero), "Axe", htmx=True))
    face = last(hero).rolls[0].face
    assert Reason("result.roll", face=face, chance=14) in reply
    assert not last(hero).typed
    assert total(hero) == {"columns": 1, "runequest": 0}[hero.system_key]


def test_with_ones_own_dice_one_tap_pays_and_rolls_nothing(owner, hero, as_owner):
    give(hero, "Tumble", 14, action="dodge")
    choose(owner, own=True)
    as_owner.submit(play_pane(as_owner, hero), "Tumble", htmx=True)
    assert (total(hero), last(hero).rolls) == (2, ())
    assert last(hero).title == Reason("step.skill", skill="Tumble")


@pytest.mark.parametrize("system", ["runequest"])
def test_a_free_skill_opens_its_dialog_for_ones_own_dice(owner, hero, as_owner):
    give(hero, "Sword", 66, note="1D8+1")
    choose(owner, own=True)
    dialog = as_owner.follow(play_pane(as_owner, hero), "Sword")
    for faces in ("Critical: 1 to 3", "Special: 4 to 13", "Success: 14 to 66", "Fumble: 99 to 100"):
        assert faces in dialog

    untyped = Page(as_owner.submit(dialog, "Use the skill"))
    assert Reason("roll.nothing_to_pay") in untyped.errors("dice")
    assert "Success: 11 to 50" in Page(as_owner.submit(dialog, "Preview", {"modifier": "−16"}))

    as_owner.submit(dialog, "Use the skill", {"modifier": "+10", "dice": "70"})
    assert "70 against 76: Success" in (sheet := as_owner.open(hero))
    assert last(hero).results[-1] == Reason("result.note", note="1D8+1")
    as_owner.submit(dialog, "Use the skill", {"dice": "00", "key": "another"})
    assert outcome_of(last(hero)) == "fumble"
    assert "1D8+1" in sheet


@pytest.mark.parametrize("system", ["runequest"])
def test_two_faces_for_a_d100_are_refused_and_the_site_can_roll_instead(owner, hero, as_owner):
    give(hero, "Sword", 66)
    choose(owner, own=True)
    dialog = as_owner.follow(play_pane(as_owner, hero), "Sword")
    refused = Page(as_owner.submit(dialog, "Use the skill", {"dice": "7 3"}))
    assert "like 73" in refused.errors("dice")
    as_owner.submit(refused, "Let the site roll")
    assert (len(last(hero).rolls), last(hero).typed) == (1, False)


@pytest.mark.parametrize(("button", "rolled"), [("The site's dice", True), ("My own dice", False)])
def test_the_first_press_asks_whose_dice_and_then_counts(owner, hero, as_owner, button, rolled):
    give(hero, "Axe", 14, action="attack")
    as_owner.submit(as_owner.follow(play_pane(as_owner, hero), "Axe"), button)
    assert (total(hero), bool(last(hero).rolls)) == (1, rolled)
    as_owner.submit(play_pane(as_owner, hero), "Axe")
    assert (total(hero), bool(last(hero).rolls)) == (2, rolled)


def test_a_spell_asks_for_its_power(owner, hero, as_owner):
    give(hero, "Frost", 12, action="spell")
    asked = as_owner.follow(play_pane(as_owner, hero), "Frost")
    dialog = Page(as_owner.submit(asked, "The site's dice"))
    assert total(hero) == 0
    assert "costs 3" in Page(as_owner.submit(dialog, "Preview", {"power": 3}))
    as_owner.submit(dialog, "Roll", {"power": 3})
    assert last(hero).title == Reason("step.spell", skill="Frost", power=3)
    assert total(hero) == 3


def test_the_gm_can_choose_differently_for_npcs(gm, party, hero, orc, as_gm):
    for character in (hero, orc):
        give(character, "Axe", 14, action="attack")
    as_gm.start_fight(party, hero, orc)
    dice = as_gm.follow(as_gm.open(party), "Dice")
    assert as_gm.submit(dice, "Save", {"own": "True", "own_for_npcs": "False"}).url == (
        party.get_absolute_url()
    )
    for name in ("Borghild", "Orc"):
        as_gm.press(party, "Axe", row=name)
    assert (bool(last(hero).rolls), bool(last(orc).rolls)) == (False, True)


@both_systems
def test_an_undone_roll_stays_in_the_log_and_redo_gives_the_same_face(owner, hero, as_owner):
    give(hero, "Axe", 14, action="attack")
    choose(owner, own=False)
    as_owner.submit(play_pane(as_owner, hero), "Axe")
    [result] = last(hero).results
    as_owner.undo(hero)
    [line] = as_owner.open(f"/characters/{hero.pk}/log/").lines(result)
    assert "(undone)" in line
    as_owner.press(hero, "Redo")
    [shown] = as_owner.open(hero).select("#last-result")
    assert result in shown


def test_plain_actions_fill_the_places_that_skills_leave(owner, hero, as_owner):
    choose(owner, own=False)
    give(hero, "Listen", 9)
    give(hero, "Shield", 11, action="parry")
    play(owner, hero, "adjust", long=15)
    labels = [each.text.split(" costs")[0] for each in play_pane(as_owner, hero).select("button")]
    assert stored(hero).sheet.penalty == -1
    assert labels == ["Shield 10", "Attack", "Dodge", "Two-handed"]


def test_pinning_a_skill_with_no_action_asks_for_one(owner, hero, as_owner):
    choose(owner, own=False)
    give(hero, "Listen", 9)
    asked = as_owner.follow(as_owner.open(hero), "Pin…")
    assert Reason("skills.needs_action") in Page(as_owner.submit(asked, "Pin", {"action": ""}))
    as_owner.submit(asked, "Pin", {"action": "other"})
    assert play_pane(as_owner, hero).buttons("Listen 9")
    as_owner.press(hero, "Unpin")
    assert not play_pane(as_owner, hero).buttons("Listen")
    as_owner.undo(hero)
    assert play_pane(as_owner, hero).buttons("Listen 9")


def test_a_tap_on_a_skill_that_has_been_deleted_says_so(owner, hero, as_owner):
    skill = give(hero, "Axe", 14, action="attack")
    choose(owner, own=False)
    shown = play_pane(as_owner, hero)
    skills.delete_skill(owner, hero.pk, skill)
    assert Reason("roll.skill_deleted") in Page(as_owner.submit(shown, "Axe", htmx=True)).notices
    assert total(hero) == 0


def test_another_characters_skill_cannot_be_rolled(hero, friend, as_owner):
    skill = give(friend, "Axe", 14, action="attack")
    assert as_owner.htmx(f"/characters/{hero.pk}/skills/{skill}/use/", tap=1).status_code == 422
    assert (total(hero), total(friend)) == (0, 0)


@both_systems
def test_any_skill_can_be_rolled_from_a_rows_menu(gm, party, orc, as_gm):
    give(orc, "Sneak", 9)
    menu = as_gm.follow(as_gm.open(party), "More for Orc")
    dialog = as_gm.follow(as_gm.follow(menu, "Roll a skill"), "Sneak")
    assert as_gm.submit(dialog, "Roll", {"dice": "9"}).url == party.get_absolute_url()
    assert as_gm.open(party).lines("9 against 9: Success")


@both_systems
def test_a_secret_roll_names_those_who_lack_the_skill(party, hero, friend, as_gm):
    give(hero, "Listen", 9, action="other")
    entries = Entry.objects.count()
    dialog = as_gm.follow(as_gm.open(party), "Roll in secret")
    reply = Page(as_gm.submit(dialog, "Roll", {"modifier": "2"}, htmx=True))
    assert Reason("result.roll", chance=11) in reply.notices
    [line] = as_gm.open(party).lines(Reason("party.secret_roll", skill="Listen"))
    assert Reason("result.roll", chance=11) in line
    assert Reason("result.lacking", names="Corvin") in line
    assert Entry.objects.count() == entries


@pytest.mark.parametrize(
    ("system", "field", "before", "after"),
    [("runequest", "kind", "dodge", "climb"), ("columns", "action", "dodge", None)],
)
def test_a_guess_is_shown_and_follows_a_new_name(hero, as_owner, field, before, after):
    def guessed():
        [skill] = stored(hero).skill_details.values()
        return getattr(skill, field)

    preview = as_owner.get(
        f"/characters/{hero.pk}/skills/preview/?name=Dodge&{field}=", headers=HTMX
    )
    assert ": Dodge" in Page(preview)
    form = as_owner.follow(as_owner.open(hero), "Add a skill")
    as_owner.submit(form, "Add", {"name": "Dodge", "value": 12})
    assert guessed() == before
    form = as_owner.follow(as_owner.open(hero), "Edit Dodge")
    as_owner.submit(form, "Save", {"name": "Rock climbing"})
    assert guessed() == after


def test_no_action_can_be_chosen_against_the_guess_and_stays(hero, as_owner):
    form = as_owner.follow(as_owner.open(hero), "Add a skill")
    as_owner.submit(form, "Add", {"name": "Dodge", "value": 12, "action": "none"})
    as_owner.submit(as_owner.follow(as_owner.open(hero), "Edit Dodge"), "Save", {"value": 13})
    [skill] = stored(hero).skill_details.values()
    assert (skill.value, skill.action) == (13, None)


def test_a_request_without_the_new_fields_neither_guesses_nor_clears_them(hero, as_owner):
    as_owner.post(f"/characters/{hero.pk}/skills/new/", {"name": "Dodge", "value": 12})
    axe = give(hero, "Axe", 14, action="two_handed", note="2D6", pinned=True)
    as_owner.post(f"/characters/{hero.pk}/skills/{axe}/", {"name": "Axe", "value": 15})
    assert [each.dump() for each in stored(hero).skill_details.values()] == [
        {"name": "Dodge", "value": 12},
        {"name": "Axe", "value": 15, "action": "two_handed", "note": "2D6", "pinned": True},
    ]


@pytest.mark.parametrize("system", ["runequest"])
def test_the_list_points_out_a_kind_that_disagrees_with_its_name(hero, as_owner):
    give(hero, "Diving", 40, kind="divine")
    [skill] = stored(hero).skill_details.values()
    assert skill.doubt in as_owner.open(hero)
