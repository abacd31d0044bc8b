"""Parties as large as the site allows, written straight into the tables."""

from fractions import Fraction

from characters.models import Character, Entry, Item, Journey, Party, Skill
from characters.services.locking import writing
from rules.steps import March
from tests.rules.playing import CHARACTERISTICS


def recruit(party, count, *, items=0, skills=0):
    """Prepared characters. Each has a pack and loads of every kind, and has left something home."""
    scores = CHARACTERISTICS[party.system_key]
    members = Character.objects.bulk_create(
        Character(
            party=party,
            name=f"Soldier {number}",
            system_key=party.system_key,
            characteristics_json=scores,
        )
        for number in range(count)
    )
    for member in members:
        Item.objects.bulk_create(_item(member, number) for number in range(items))
        Skill.objects.bulk_create(
            Skill(character=member, details_json={"name": f"Skill {number}", "value": 9})
            for number in range(skills)
        )
    return members


def _item(member, number):
    return Item(
        character=member,
        name=f"Thing {number}",
        load=Fraction(number + 1, 10_000),
        role="pack" if number == 0 else "",
        at_home=number == 1,
    )


def plan(party, legs, km="0.25"):
    return Journey.objects.create(party=party, legs_json=[March.parse({"km": km}).dump()] * legs)


def lengthen(character, length):
    """Fill the log with copies of its newest entry, which must be a step that changed nothing."""
    last = character.latest
    fields = Entry.objects.filter(pk=last.pk).values().get()
    moment = fields["party_version"]  # None outside a party

    def copy(sequence):
        own = {"id": None, "sequence": sequence, "undo_target": sequence}
        return Entry(**fields | own | {"party_version": moment and moment + sequence})

    with writing():
        Entry.objects.bulk_create(map(copy, range(last.sequence + 1, length + 1)), 2000)
        newest = character.entries.latest("sequence")
        Character.objects.filter(pk=character.pk).update(latest=newest)
        if moment:
            Party.objects.filter(pk=character.party_id).update(version=moment + length + 1)
