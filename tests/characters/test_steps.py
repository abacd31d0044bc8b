import re

import pytest

from characters.models import Item
from characters.services import gear
from rules.gear import ItemDetails
from rules.systems import SYSTEMS
from tests.cast import HTMX, play, stored, text, total

runequest = pytest.mark.parametrize("system", ["runequest"])


def url(character, do):
    return f"/characters/{character.pk}/steps/{do}/"


def test_a_tap_answers_with_the_sheet_and_explains_itself(hero, as_owner):
    Item.objects.create(character=hero, name="Mail", load=13)
    reply = as_owner.tap(hero, "act", action="parry")
    assert "<html" not in reply.text
    assert "HX-Request" in reply["Vary"]
    assert "Parry +2: 1, and 1 for BM −1" in text(reply)
    assert "Undo Parry +2" in text(reply)
    assert reply.text.count('<i class="short fresh">') == 2


def test_without_javascript_a_tap_redirects_to_where_it_was_made(hero, party, as_owner, as_gm):
    tap = {"tap": 1, "action": "attack"}
    assert as_owner.post(url(hero, "act"), tap).url == hero.get_absolute_url()
    assert as_gm.post(url(hero, "act") + "?on=board", tap).url == party.get_absolute_url()
    assert total(hero) == 2


def test_a_player_cannot_ask_for_the_board_as_a_reply(hero, friend, as_owner):
    reply = as_owner.htmx(url(hero, "act") + "?on=board", tap=1, action="attack")
    assert "Corvin" not in reply.text


def test_a_repeated_request_counts_once_and_another_button_counts_too(hero, as_owner):
    for action in ("attack", "attack", "dodge", "attack"):
        assert as_owner.tap(hero, "act", action=action, key="one page").status_code == 200
    assert total(hero) == 3


FIELDS = {
    "end_round": {"count": "3"},
    "march": {"km": "22,5", "ground": "path", "vegetation": "none", "relief": "flat"},
    "toil": {"hours": "2½"},
    "adjust": {"short": "+3", "long": "−1"},
    "stance": {"stance": "sprint"},
    "rest": {"hours": "1 1/2"},
    "slow_walk": {"hours": "1"},
    "act": {"action": "dodge"},
    "routine": {"actions": ["attack", "", "attack"]},
    "cast": {"power": "9"},
    "magic_defence": {"up": "true"},
    "heal": {"points": "4"},
}


@pytest.mark.parametrize(
    ("system", "do"), [(key, do) for key, system in SYSTEMS.items() for do in system.step_types]
)
def test_every_step_is_on_the_sheet_and_can_be_played_and_undone(hero, owner, as_owner, do):
    pack = Item.objects.create(character=hero, name="Pack", load=20, dropped=do == "pick_up")
    before = play(owner, hero, "adjust", short=4, long=9).adventurer
    assert url(hero, do) in as_owner.get(hero.get_absolute_url()).text
    assert as_owner.get(url(hero, do), headers=HTMX).status_code == 200

    fields = {"item": pack.pk} if do in ("drop", "pick_up") else FIELDS.get(do, {})
    assert as_owner.htmx(url(hero, do), **fields).status_code == 200
    after = stored(hero)
    assert after.latest.step_json["do"] == do
    assert (after.adventurer.state, after.sheet.carried) != (before.state, before.sheet.carried)

    assert as_owner.undo(hero).status_code == 200
    undone = stored(hero).adventurer
    assert (undone.state, undone.gear.items) == (before.state, before.gear.items)


MARCH = {"km": "40", "ground": "road", "vegetation": "none", "relief": "flat"}


@pytest.mark.parametrize("faces", ["7 10", "7,0", " 7 + 10 ", "7; 10; 4"])
def test_typed_dice_are_used_and_logged_as_typed(hero, as_owner, faces):
    assert "Typed in: 7 10 Now at" in text(as_owner.htmx(url(hero, "march"), **MARCH, dice=faces))
    assert total(hero) == 17


def test_the_site_rolls_when_no_dice_are_typed(hero, as_owner):
    reply = text(as_owner.htmx(url(hero, "march"), **MARCH))
    faces = re.search(r"Rolled by the site: (\d+) (\d+)", reply).groups()
    assert sum(map(int, faces)) == total(hero)


@runequest
def test_the_form_says_which_dice_are_needed(hero, owner, as_owner):
    preview = text(as_owner.get(url(hero, "march") + "preview/", MARCH))
    assert "fatigue 2 to 20" in preview
    assert "Needs 2d10" in preview
    play(owner, hero, "adjust", long=20)
    assert "Needs 1d10" in as_owner.reads(url(hero, "meal"))
    assert "Needs up to 3d10" in text(as_owner.get(url(hero, "rest") + "preview/", {"hours": 1}))


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("km", "far", "is not a number"),
        ("km", "1,000", "two ways"),
        ("km", "1e9", "is not a number"),
        ("km", "0", "above 0"),
        ("km", "81", "80 km are still possible"),
        ("hours", "25", "up to 24"),
        ("dice", "7", "Too few dice"),
        ("dice", "7 11", "give 1 to 10"),
        ("dice", "2d10", "Type the faces"),
    ],
)
def test_bad_input_is_named_beside_its_field_and_kept(hero, as_owner, field, typed, message):
    reply = as_owner.htmx(url(hero, "march"), **MARCH | {field: typed})
    assert reply.status_code == 422
    assert message in re.search(rf'id="id_{field}_error">(.*?)</ul>', reply.text)[1]
    assert f'name="{field}" value="{typed}"' in reply.text
    assert not hero.entries.exists()


def test_a_correction_of_nothing_is_refused(hero, as_owner):
    assert "Give a number to add" in text(as_owner.htmx(url(hero, "adjust"), short="0"))


def test_the_rest_of_an_interrupted_night_is_offered(hero, owner, as_owner):
    play(owner, hero, "sleep", hours=3, interrupted=True)
    assert 'name="hours" value="5"' in as_owner.get(url(hero, "sleep")).text


def test_a_refused_tap_is_a_notice(hero, as_owner):
    reply = as_owner.tap(hero, "drop", item="999")
    assert (reply.status_code, "no such item" in reply.text) == (422, True)


def test_the_other_systems_steps_do_not_exist(hero, as_owner):
    assert as_owner.tap(hero, "meal").status_code == 404


def test_history_is_never_priced_again(hero, owner, as_owner):
    as_owner.tap(hero, "act", action="attack")
    gear.save_item(owner, hero.pk, None, ItemDetails(name="Anvil", load=99))
    as_owner.tap(hero, "act", action="attack")
    assert [entry.total for entry in hero.entries.order_by("sequence")] == [1, 5]


def test_the_log_is_paged_newest_first(hero, owner, as_owner):
    for power in range(1, 61):
        play(owner, hero, "cast", power=power)
    first = as_owner.get(f"/characters/{hero.pk}/log/")
    earlier = as_owner.get(
        f"/characters/{hero.pk}/log/" + re.search(r"\?before=\d+", first.text)[0]
    )
    powers = re.findall(r"<b>Spell E(\d+)", first.text + earlier.text)
    assert powers == [str(power) for power in range(60, 0, -1)]
    assert "Earlier entries" not in earlier.text
