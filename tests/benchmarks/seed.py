"""Fills a new database with parties. Their characters are the example's, with its gear and skills.

This runs on the release's code, since today's opens what the release wrote but not the reverse.
"""

import pickle
import sys
from itertools import cycle, islice

from django.core.management import call_command

from characters.models import Journey, Party, User
from characters.services import batches, characters, fights, journeys, membership
from characters.services.example import make_example
from characters.services.locking import writing
from rules.steps import March
from rules.systems import SYSTEMS
from tests.benchmarks.large_parties import lengthen
from tests.benchmarks.tables import Member, Table
from tests.cast import Visitor, play

TIRING = {
    "columns": ("routine", {"actions": ["attack", "parry"]}),
    "runequest": ("stance", {"stance": "sprint"}),
}


def main():
    """Reads pickled orders from standard input, and writes their tables to standard output."""
    call_command("migrate", verbosity=0)
    pickle.dump([table(order) for order in pickle.load(sys.stdin.buffer)], sys.stdout.buffer)


def table(order):
    party, members = gather(order.system, order.size)
    if order.tiring and order.system == "runequest":
        # Or else the lightly loaded sprint for free.
        Party.objects.filter(pk=party.pk).update(house_rules_json={"minimum_tick": 1})
    if order.travelling:
        plan_journey(party)
    else:
        fighters = [member.pk for member in members]
        batches.run(party.gm, party.pk, lambda scene: fights.set_fighters(scene, fighters))
    if order.tiring:
        do, fields = TIRING[order.system]
        for member in members:
            play(member.owner, member, do, **fields)
    if order.log_length:
        play(members[0].owner, members[0], "breather")
        lengthen(play(members[0].owner, members[0], "breather"), order.log_length)
    players = [Member(member.pk, sign_in(member.owner)) for member in members]
    return Table(order.system, party.pk, sign_in(party.gm), players)


def sign_in(user):
    return Visitor(user).cookies["sessionid"].value


def gather(system, size):
    """Each character has a player of its own."""
    with writing():
        gm = User.objects.create_guest("GM")
        party = make_example(gm, gm, SYSTEMS[system])
        cast = list(party.characters.order_by("pk"))
        for model in islice(cycle(cast), max(0, size - len(cast))):
            twin = characters.copy(gm, model.pk)
            if twin.party is None:
                membership.bring(gm, party.invitation, twin.pk)
            play(gm, twin, "adjust", short=twin.pk % 23, long=twin.pk % 7)
        members = list(party.characters.order_by("pk"))
        for member in members:
            member.owner = User.objects.create_guest("Player")
            member.save(update_fields=["owner"])
    assert len(members) == size
    return Party.objects.get(pk=party.pk), members


def plan_journey(party):
    legs = [March.parse({"km": f"11.{7 + number % 3}"}).dump() for number in range(100)]
    journey = Journey.objects.create(party=party, legs_json=legs)
    assert len(journeys.stages(batches.Scene.of(party), journey)) >= 30
