"""Rolling, paying for and pinning skills, through the services and the database."""

from itertools import count
from random import SystemRandom

import pytest
from django.core.exceptions import PermissionDenied

from characters.services import characters, rolls, skills, strikes
from characters.services.verifying import faults
from characters.transfer import export, spreadsheets
from rules.reasons import Refused
from rules.systems import SYSTEMS
from rules.wording import say
from tests.cast import join, play, stored, total
from tests.characters.fighters import (
    end_round,
    join_fighter,
    now,
    pks,
    redo_on_board,
    redo_on_sheet,
    results,
    send_in,
    start_fight,
    state,
    undo_on_board,
    undo_on_sheet,
    use,
)

columns_only = pytest.mark.parametrize("system", ["columns"])
FIRST_ROLL = ["6 against 14: Success", "1D8+1 gives 8"]


@pytest.fixture(params=SYSTEMS)
def system(request):
    return request.param


@pytest.fixture
def hero(owner, party):
    yield join_fighter(owner, party, "Borghild")
    assert list(faults()) == []


@pytest.fixture(autouse=True)
def faces(monkeypatch):
    """The site's dice show 6, 7, 8 and so on, so that a die that is rolled again shows."""
    faces = count(6)
    monkeypatch.setattr(SystemRandom, "randint", lambda _, low, sides: min(next(faces), sides))
    return faces


def pinned(character):
    return [skill.name for skill in stored(character).pinned_skills.values()]


def test_one_press_rolls_the_skill_and_its_damage_once(hero, owner, faces, system):
    assert results(use(owner, hero, "Axe").latest) == FIRST_ROLL
    assert (next(faces), total(hero)) == (8, 1 if system == "columns" else 0)


def test_a_typed_face_takes_the_modifier_and_leaves_the_damage_to_the_table(hero, owner, faces):
    entry = use(owner, hero, "Axe", own_dice=True, faces=[16], modifier=3).latest
    assert results(entry) == ["16 against 17: Success", "1D8+1"]
    assert (entry.effect.typed, next(faces)) == (True, 6)


def test_a_skill_that_costs_nothing_needs_a_face_from_the_players_own_die(hero, owner):
    with pytest.raises(Refused, match="nothing_to_pay"):
        use(owner, hero, "Listen", own_dice=True)


@columns_only
@pytest.mark.parametrize(("name", "power", "price"), [("Axe", None, 1), ("Fire", 3, 3)])
def test_with_their_own_dice_a_press_only_pays(hero, owner, name, power, price):
    effect = use(owner, hero, name, own_dice=True, power=power).latest.effect
    assert (effect.rolls, effect.results, effect.short) == ((), [], price)
    assert name in say(effect.title)


def test_an_undone_roll_stays_in_the_log_and_redo_gives_the_same_faces(hero, owner):
    roll = use(owner, hero, "Axe").latest
    for _ in range(2):
        undo_on_sheet(owner, hero)
        assert total(hero) == 0
        assert results(redo_on_sheet(owner, hero).latest) == FIRST_ROLL
    assert results(hero.entries.get(pk=roll.pk)) == FIRST_ROLL


def test_the_boards_redo_gives_the_same_faces(party, gm):
    [orc] = send_in(party, 1)
    use(gm, orc, "Axe")
    undo_on_board(party)
    redo_on_board(party)
    assert results(stored(orc).latest) == FIRST_ROLL


def test_of_two_skills_with_one_name_the_pressed_one_is_rolled(hero, owner):
    skills.save_skill(owner, hero.pk, None, hero.system.skill(name="Axe", value=17))
    second = hero.skills.latest("pk")
    assert results(rolls.use_skill(owner, hero.pk, second.pk).latest) == ["6 against 17: Success"]


def test_a_press_of_a_deleted_skill_or_on_an_archived_sheet_is_refused(hero, owner):
    axe = hero.skills.earliest("pk")
    skills.delete_skill(owner, hero.pk, axe.pk)
    with pytest.raises(Refused, match="skill_deleted"):
        rolls.use_skill(owner, hero.pk, axe.pk)
    characters.set_archived(owner, hero.pk, archived=True)
    with pytest.raises(Refused, match="archived"):
        use(owner, hero, "Listen")


def test_a_correction_reaches_past_the_roll_of_a_skill_that_is_gone(hero, owner, faces, system):
    wound = play(owner, hero, "hurt", points=1).latest
    use(owner, hero, "Axe")
    skills.delete_skill(owner, hero.pk, hero.skills.earliest("pk").pk)
    strikes.strike(owner, hero.pk, wound.sequence)
    assert (state(hero).damage, total(hero), next(faces)) == (0, 1 if system == "columns" else 0, 8)


def test_a_late_roll_has_the_chance_of_its_own_round(party, hero, owner, system):
    start_fight(party, hero)
    if system == "columns":
        play(owner, hero, "adjust", short=14)
        play(owner, hero, "magic_defence", up=True)
    else:
        play(owner, hero, "stance", stance="sprint")
    pressed = end_round(party)
    assert stored(hero).sheet.penalty < 0
    entry = use(owner, hero, "Axe", pressed=pressed).latest
    assert (results(entry), entry.late, entry.fight_round) == (FIRST_ROLL, True, 1)


@columns_only
@pytest.mark.parametrize("own_dice", [False, True])
@pytest.mark.parametrize("late", [False, True])
def test_an_orc_whose_axe_is_pressed_tires_as_the_one_beside_it(party, gm, own_dice, late):
    orc, beside = send_in(party, 2)
    start_fight(party, orc, beside)
    for _ in range(3):
        use(gm, orc, "Axe", own_dice=own_dice, pressed=end_round(party) if late else None)
        if not late:
            end_round(party)
    assert (total(orc), state(orc)) == (6, state(beside))


@columns_only
def test_a_round_whose_only_roll_is_cancelled_takes_the_routine(party, gm):
    [orc] = send_in(party, 1)
    start_fight(party, orc)
    spell = use(gm, orc, "Fire", power=5).latest
    end_round(party)
    assert total(orc) == 5
    strikes.strike(gm, orc.pk, spell.sequence)
    assert total(orc) == 2


def test_the_choice_of_dice_is_kept(owner):
    assert owner.rolls_own_dice(for_npc=False) is None
    rolls.choose_dice(owner, own=True, own_for_npcs=False)
    owner.refresh_from_db()
    assert [owner.rolls_own_dice(for_npc=npc) for npc in (False, True)] == [True, False]


def test_a_secret_roll_names_each_outcome_and_those_who_lack_the_skill(party, gm, hero, teammate):
    everyone = [hero, join(teammate, party, "Corvin"), *send_in(party, 1, hidden=True)]
    rolls.roll_in_secret(gm, party.pk, "listen", pks(everyone), modifier=-8)
    assert results(now(party).latest) == [
        "Borghild, 6 against 6: Success",
        "Orc, 7 against 6: Failure",
        "Without the skill: Corvin",
    ]


def test_a_secret_roll_costs_nothing_and_reaches_no_player(party, gm, hero, owner, as_owner):
    def seen():
        own = stored(hero)
        versions = own.version, now(party).roster_version
        pages = as_owner.reads(f"{own.get_absolute_url()}log/"), as_owner.reads(party)
        return versions, pages, export.of_character(own), spreadsheets.of_character_log(own)

    before = seen()
    rolls.roll_in_secret(gm, party.pk, "Axe", [hero.pk])
    assert seen() == before
    assert "Secret roll: Axe" in spreadsheets.of_party_log(now(party)).decode()


def test_undo_passes_over_a_secret_roll(party, gm, hero):
    start_fight(party, hero)
    end_round(party)
    rolls.roll_in_secret(gm, party.pk, "Axe", [hero.pk])
    undo_on_board(party)
    assert now(party).table.fight.round == 1


def test_a_secret_roll_needs_the_gm_and_someone_with_the_skill(party, gm, hero, owner):
    with pytest.raises(PermissionDenied):
        rolls.roll_in_secret(owner, party.pk, "Axe", [hero.pk])
    with pytest.raises(Refused, match="no_one_has"):
        rolls.roll_in_secret(gm, party.pk, "Swim", [hero.pk])


def test_unpinning_is_a_line_that_undo_takes_back(hero, owner):
    before = pinned(hero)
    entry = skills.set_pinned(owner, hero.pk, hero.skills.earliest("pk").pk, pinned=False).latest
    assert (before[0], pinned(hero)) == ("Axe", before[1:])
    assert "Pinned" in " ".join(map(say, entry.effect.why))
    undo_on_sheet(owner, hero)
    assert pinned(hero) == before


@columns_only
def test_a_skill_needs_an_action_to_be_pinned(hero, owner):
    listen = hero.skills.get(details_json__name="Listen")
    with pytest.raises(Refused, match="needs_action"):
        skills.set_pinned(owner, hero.pk, listen.pk, pinned=True)
    skills.set_pinned(owner, hero.pk, listen.pk, pinned=True, changes={"action": "other"})
    assert pinned(hero) == ["Axe", "Listen", "Fire"]


def test_a_list_of_skills_replaces_namesakes_and_is_undone_as_one(hero, owner):
    before = stored(hero).skill_details
    listed = [hero.system.skill(name=name, value=9) for name in ("listen", "Swim", "Hide")]
    entry = skills.add_skills(owner, hero.pk, listed).latest
    assert say(entry.effect.title) == "Skill list: 2 added, 1 changed"
    nines = [each.name for each in stored(hero).skill_details.values() if each.value == 9]
    assert nines == ["listen", "Swim", "Hide"]
    undo_on_sheet(owner, hero)
    assert stored(hero).skill_details == before
