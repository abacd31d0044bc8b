"""Characters with hit points and skills, and the services' ways to take things back."""

from dataclasses import replace
from datetime import timedelta

from characters.models import Party
from characters.services import batches, fights, gm_undo, membership, npcs, redo, rolls, undo
from rules.steps import EndRound
from rules.systems import SYSTEMS
from rules.wording import say
from tests.cast import draft, stored

SKILLS = {
    "columns": [
        {"name": "Axe", "value": 14, "action": "attack", "note": "1D8+1"},
        {"name": "Listen", "value": 14},
        {"name": "Fire", "value": 12, "action": "spell"},
    ],
    "runequest": [{"name": "Axe", "value": 14, "note": "1D8+1"}, {"name": "Listen", "value": 14}],
}


def fighter(name, system, **details):
    skills = tuple(map(SYSTEMS[system].skill.parse, SKILLS[system]))
    return replace(draft(name, system, load=12, hp=13, armour_points=4), skills=skills, **details)


def join_fighter(player, party, name):
    return membership.join_with_new(player, party.invitation, fighter(name, party.system_key))


def send_in(party, number, *, hidden=False):
    """The new NPCs."""
    before = list(party.characters.values_list("pk", flat=True))
    orc = fighter("Orc", party.system_key, stat_block="Orc\nSees in the dark.")
    npcs.add(party.gm, party.pk, orc, number, hidden=hidden, undoable=True)
    return list(party.characters.exclude(pk__in=before).order_by("pk"))


def pks(characters):
    return [each.pk for each in characters]


def now(party):
    return Party.objects.get(pk=party.pk)


def start_fight(party, *fighters):
    batches.run(party.gm, party.pk, lambda scene: fights.set_fighters(scene, pks(fighters)))


def end_round(party):
    """Returns the time of a press that it has overtaken."""
    number = now(party).table.fight.round
    batches.run(party.gm, party.pk, lambda scene: fights.end_rounds(scene, number, EndRound()))
    return now(party).latest.created - timedelta(microseconds=1)


def use(user, character, name, **options):
    [pk] = [pk for pk, skill in stored(character).skill_details.items() if skill.name == name]
    return rolls.use_skill(user, character.pk, pk, **options)


def undo_on_sheet(user, character):
    return undo.undo(user, character.pk, None)


def redo_on_sheet(user, character):
    return redo.redo(user, character.pk, redo.next_to_redo(stored(character), user).sequence)


def undo_on_board(party):
    gm_undo.undo(party.gm, party.pk, gm_undo.NEWEST)


def redo_on_board(party):
    gm_undo.redo(party.gm, party.pk, gm_undo.name_of(gm_undo.next_to_redo(now(party))))


def state(character):
    return stored(character).adventurer.state


def left(character):
    return stored(character).adventurer.hit_points.left


def results(entry):
    return [say(reason) for reason in entry.effect.results]
