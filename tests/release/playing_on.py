"""Carrying on with what the release left, by posting what a board or a sheet would."""

from io import StringIO

from django.core.management import call_command

from characters.models import Character, Party, User
from characters.services import gm_undo, undo
from tests.release import figures, pages
from tests.release.tables import now, state


def verify() -> None:
    call_command("verify", stdout=StringIO())  # raises for a broken log


def post(user: User, subject: Character | Party, path: str, **fields) -> None:
    """As htmx, since a refused tap is then told by its status."""
    address = subject.get_absolute_url() + path
    response = pages.visitor(user).post(address, fields, headers={"HX-Request": "true"})
    assert response.status_code == 200, address


def undo_on_board(party: Party) -> None:
    post(party.gm, party, "undo/", target=gm_undo.name_of(gm_undo.next_to_undo(now(party))))


def fatigue(party: Party) -> dict[str, dict]:
    return {each.name: figures.of_character(each)["state"] for each in party.characters.all()}


def finish_the_fight(party: Party) -> None:
    """For the long campaigns, which stopped in round 5 after two steps by their first character."""
    hero, as_stored = party.characters.order_by("pk").first(), fatigue(party)
    newest = hero.latest.sequence
    post(party.gm, party, "fight/round/", tap=1, round=5)
    assert now(party).table.fight.round == 6
    assert fatigue(party) != as_stored
    undo_on_board(party)
    assert fatigue(party) == as_stored

    if "act" in party.system.step_types:
        attack = hero.entries.filter(step_json__action="attack").latest("sequence")
        short = state(hero).short
        post(party.gm, hero, "strike/", entry=attack.sequence)
        assert state(hero).short == short - attack.effect.short < short
        undo_on_board(party)

    # This takes back a round that the release ended, and plays the two steps after it again.
    last_two = list(hero.entries.filter(sequence__lte=newest).order_by("-sequence")[:2])
    undo_on_board(party)
    assert now(party).table.fight.round == 4
    standing = hero.entries.standing_steps().order_by("-sequence")
    assert list(standing[:2]) == last_two
    assert state(hero).round == hero.adventurer.state.round - 1

    post(party.gm, party, "fight/end/", breather="on")
    assert (now(party).table.fight, state(hero).short) == (None, 0)


def finish_the_night(party: Party) -> None:
    table = now(party).table
    sleepers = list(party.characters.filter(pk__in=table.sleep_left))
    assert [state(each).night.begun for each in sleepers] == [True, True]
    post(party.gm, party, "camp/rest/")
    assert (now(party).table.day, now(party).table.sleep_left) == (table.day + 1, {})
    assert [state(each).night.begun for each in sleepers] == [False, False]


def play_on_party(party: Party) -> None:
    if party.table.fight:
        finish_the_fight(party)
    finish_the_night(party)
    board = party.get_absolute_url()
    pages.render(party.gm, [board, f"{board}log/", f"{board}journey/"], languages=["en"])


def play_on_alone(character: Character) -> None:
    """Take a step, and then take back both it and the newest step that the release stored."""
    owner, stored = character.owner, undo.next_to_undo(character)
    before = character.system.read_state(
        character.entries.get(sequence=stored.sequence - 1).state_json
    )
    post(owner, character, "steps/end_round/", tap=1)
    assert state(character).round == character.adventurer.state.round + 1
    post(owner, character, "undo/", entry=character.latest.sequence + 1)
    post(owner, character, "undo/", entry=stored.sequence)
    assert state(character) == before != character.adventurer.state
    pages.render(owner, [character.get_absolute_url()])
