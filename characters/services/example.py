"""A party caught in mid-adventure, for a visitor to try and for `manage.py demo`."""

from itertools import zip_longest
from random import Random
from uuid import UUID

from characters.models import Character, Party, Skill, User
from characters.services import characters, gear, log, parties
from characters.services.locking import publish, writing
from characters.services.receipts import idempotent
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
        scripts = []
        for name, data in cast.items():
            scenario = parse_scenario({"system": system.key, **data})
            draft = characters.Draft(name, system, scenario.adventurer.characteristics)
            owner = None if members else player
            member = characters.insert(draft, owner=owner, party=party, key=None)
            gear.insert_all(member, scenario.adventurer.gear)
            Skill.objects.bulk_create(
                Skill(character=member, details_json=skill.dump()) for skill in scenario.skills
            )
            members.append(member)
            scripts.append(scenario.steps)
        dice = Random(1)  # the same evening every time
        # Turn by turn, so that the party's log reads like an evening of play.
        for turn in zip_longest(*scripts):
            for member, step in zip(members, turn, strict=True):
                if step:
                    log.append_step(member, member.owner or gm, *parse_step(system, step, dice))
                    publish(party, [member])
    return party
