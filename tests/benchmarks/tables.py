"""Parties to measure. Their characters are the example party's, with its gear and skills."""

import secrets
from itertools import count, cycle, islice

from characters.models import Character, Entry, Party, User
from characters.services import batches, characters, fights, membership
from characters.services.example import make_example
from characters.services.locking import writing
from rules.systems import SYSTEMS
from tests.cast import play

# What a player taps, round and round, so that the sheet changes and the fatigue stays bounded.
TAPS = {
    "columns": [("act", {"action": "attack"}), ("act", {"action": "parry"})] * 4
    + [("breather", {})],
    "runequest": [("stance", {"stance": "sprint"}), ("stance", {"stance": "strenuous"})],
}


def table(system, size, *, fighting=True):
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
        if fighting:
            batches.run(
                gm, party.pk, lambda scene: fights.set_fighters(scene, [m.pk for m in members])
            )
    return Party.objects.get(pk=party.pk), members


def lengthen(character, length):
    """Fill the log with copies of a step that changes nothing."""
    play(character.owner, character, "breather")
    last = play(character.owner, character, "breather").latest
    fields = Entry.objects.filter(pk=last.pk).values().get()
    copies = (
        Entry(
            **fields
            | {
                "id": None,
                "sequence": n,
                "undo_target": n,
                "party_version": fields["party_version"] + n,
            }
        )
        for n in range(last.sequence + 1, length + 1)
    )
    with writing():
        Entry.objects.bulk_create(copies, 2000)
        Character.objects.filter(pk=character.pk).update(
            latest=character.entries.latest("sequence")
        )
        Party.objects.filter(pk=character.party_id).update(
            version=fields["party_version"] + length + 1
        )


def taps(character):
    """Paths and forms, without end."""
    for do, fields in cycle(TAPS[character.system_key]):
        yield (
            f"/characters/{character.pk}/steps/{do}/",
            {"tap": 1, "key": secrets.token_hex(), **fields},
        )


def rounds(party):
    """Reads the database at once: an asyncio task that did would keep a pooled connection."""
    path = f"/parties/{party.pk}/fight/round/"
    return (
        (path, {"tap": 1, "key": secrets.token_hex(), "round": number})
        for number in count(party.table.fight.round)
    )
