"""A party between two fights, for a visitor to try and for `manage.py demo`."""

from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import zip_longest
from random import Random
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from characters.models import Character, Party, User
from characters.services import batches, bestiary, characters, gm_writing, log, loot, parties
from characters.services.locking import publish, writing
from characters.services.receipts import idempotent
from rules.gear import Gear, Item
from rules.reasons import Refused
from rules.scenario import parse_scenario, parse_step
from rules.system import AnySystem


@idempotent
def make_example(gm: User, player: User, system: AnySystem, *, key: UUID | None = None) -> Party:
    """The player owns the first character, and the GM runs the rest."""
    if system.example_party is None:
        raise LookupError(f"The system {system.key} has no example party.")
    party_name, cast = system.example_party()
    with writing():
        party = parties.start(gm, party_name, system)
        members: list[Character] = []
        for name, data in cast.items():
            members.append(_member(party, name, data, None if members else player))
        dice = Random(1)  # the same evening every time
        # Turn by turn, so that the party's log reads like an evening of play.
        for turn in zip_longest(*(data["steps"] for data in cast.values())):
            for member, data in zip(members, turn, strict=True):
                if data:
                    step = parse_step(system, data, dice, on_site=True)
                    log.append_step(member, member.owner or gm, *step)
                    publish(party, [member])
        with suppress(Refused):  # a full bestiary is no reason to refuse the example
            for npc in (member for member in members if member.is_foe):
                bestiary.add_npc(gm, npc.pk)
        batches.run(gm, party.pk, partial(loot.adding, more=_loot()))
        party = _write_up(gm, party)
        party.example_version = party.version
        party.save(update_fields=["example_version"])
    return party


def _loot() -> Gear:
    """What the last fight has left to share out."""
    return Gear(
        [
            Item("pennies", _("Silver pennies"), Fraction(1, 100), 150),
            Item("potions", _("Healing potion"), Fraction(1, 4), 2),
            Item("pot", _("Copper kettle"), Fraction(3)),
        ]
    )


def _write_up(gm: User, party: Party) -> Party:
    """What a GM would have written at the end of the evening."""
    gm_writing.add_line(gm, party.pk, _("The ferryman saw who laid the ambush."), shown=False)
    gm_writing.add_line(gm, party.pk, _("More of them wait at the ford."), shown=True)
    return gm_writing.write_notes(
        gm,
        party.pk,
        note=_("The ferryman is owed 6 pennies."),
        gm_note=_("He will talk if he is paid."),
    )


def _member(party: Party, name: str, data: dict[str, Any], owner: User | None) -> Character:
    """One that has a `group` is a foe, and one that has a `travels_as` is a companion."""
    file = {"system": party.system_key, "character": data["character"], "steps": []}
    scenario = parse_scenario(file, on_site=True)
    draft = characters.Draft(
        name,
        party.system,
        scenario.adventurer.characteristics,
        gear=scenario.adventurer.gear,
        skills=scenario.skills,
        stat_block=data.get("stat_block", ""),
    )
    group = party.groups.get_or_create(name=data["group"])[0] if "group" in data else None
    travels_as = data.get("travels_as", "")
    npc = bool(group or travels_as)
    return characters.insert(
        draft, owner=owner, party=party, key=None, npc=npc, group=group, travels_as=travels_as
    )
