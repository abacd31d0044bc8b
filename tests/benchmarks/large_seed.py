"""Fills a new database with the largest things that the site allows, and one everyday table."""

import pickle
import sys

from django.core.management import call_command

from characters.models import User
from characters.services import characters, parties
from characters.services.allowances import CHARACTERS_PER_PARTY
from characters.services.locking import writing
from characters.services.strikes import REACH
from rules.gear import MAX_ITEMS
from rules.journeys import MAX_LEGS
from rules.skills import MAX_SKILLS
from rules.systems import SYSTEMS
from tests.benchmarks.large_parties import lengthen, plan, recruit
from tests.benchmarks.seed import sign_in
from tests.benchmarks.tables import Member, Table
from tests.cast import draft, play


def main():
    """Writes what it has made to standard output, pickled."""
    call_command("migrate", verbosity=0)
    items, skills = (5, 3) if "--quick" in sys.argv else (MAX_ITEMS, MAX_SKILLS)
    with writing():
        made = {"neighbour": alone(), "veteran": alone(REACH), "army": army(items, skills)}
    pickle.dump(made, sys.stdout.buffer)


def alone(log_length=0):
    """The first entry can be cancelled."""
    player = User.objects.create_guest("Player")
    character = characters.create(player, draft("Hild"))
    play(player, character, "act", action="dodge")
    lengthen(play(player, character, "idle"), log_length)
    return Member(character.pk, sign_in(player))


def army(items, skills):
    gm = User.objects.create_guest("GM")
    party = parties.start(gm, "The Army", SYSTEMS["columns"])
    members = recruit(party, CHARACTERS_PER_PARTY, items=items, skills=skills)
    plan(party, MAX_LEGS)
    return Table("columns", party.pk, sign_in(gm), [Member(each.pk, "") for each in members])
