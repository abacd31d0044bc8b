"""Storing a checked export file as new characters. It plays nothing, and overwrites nothing."""

from uuid import UUID

from characters.models import Batch, Character, Entry, Journey, Party, Skill, User
from characters.models.table import Table
from characters.services import characters, gear, parties
from characters.services.characters import Draft
from characters.services.locking import lock_user, writing
from characters.services.receipts import idempotent
from characters.transfer.file_format import GONE, File, FiledCharacter, FiledParty
from characters.transfer.reading import filed_gear
from rules.systems import SYSTEMS

ROWS_AT_ONCE = 2000


@idempotent
def store(user: User, file: File, *, key: UUID | None = None) -> Character | Party:
    """`key` is the request's idempotency key."""
    with writing():
        lock_user(user)
        if file.party:
            return _party(user, file, file.party)
        character = _character(user, file, file.characters[0], None)
        character.house_rules_json = file.house_rules
        _log(character, user, file.characters[0], {})
        return character


def _party(gm: User, file: File, filed: FiledParty) -> Party:
    party = parties.start(gm, filed.name, SYSTEMS[file.system])
    party.house_rules_json, party.camp_json = file.house_rules, filed.camp
    members = [_character(gm, file, each, party) for each in file.characters]
    ids = {place: member.pk for place, member in enumerate(members, start=1)}
    journeys = {}
    if plan := filed.journey:
        journey = Journey.objects.create(party=party, legs_json=plan.legs, effort_json=plan.effort)
        journeys[1] = journey.pk
    batches = Batch.objects.bulk_create(
        (
            Batch(
                party=party,
                sequence=sequence,
                party_version=batch.moment,
                created=batch.time,
                author_name=batch.author,
                effect_json=batch.effect,
                table_json=Table.parse(batch.table).renumbered(ids, journeys).dump(),
                undo_target=batch.undo_target,
                undoes=batch.undoes,
            )
            for sequence, batch in enumerate(filed.batches, start=1)
        ),
        ROWS_AT_ONCE,
    )
    for member, each in zip(members, file.characters, strict=True):
        _log(member, gm, each, {batch.sequence: batch.pk for batch in batches})
    moments = [entry.moment or 0 for each in file.characters for entry in each.log]
    party.version = 1 + max([filed.gm_since, *moments, *(b.party_version for b in batches)])
    party.latest, party.gm_since = batches[-1] if batches else None, filed.gm_since
    party.save()
    return party


def _character(user: User, file: File, filed: FiledCharacter, party: Party | None) -> Character:
    system = SYSTEMS[file.system]
    draft = Draft(filed.name, system, system.characteristics.parse(filed.characteristics))
    # Other players' characters wait to be claimed through the invitation.
    owner = user if party is None or "own" in filed.flags else None
    npc = owner is None and "npc" in filed.flags
    character = characters.insert(
        draft,
        owner=owner,
        party=party,
        key=None,
        archived="archived" in filed.flags,
        absent=party is not None and "absent" in filed.flags,
        npc=npc,
        hidden=npc and "hidden" in filed.flags,
    )
    character.notes, character.camp_json = filed.notes, filed.camp
    Skill.objects.bulk_create(Skill(character=character, details_json=s) for s in filed.skills)
    return character


def _log(character: Character, user: User, filed: FiledCharacter, batches: dict[int, int]) -> None:
    inserted = gear.insert_all(character, filed_gear(filed))
    items = {item_key: str(row.pk) for item_key, row in inserted.items()}
    for start in range(0, len(filed.log), ROWS_AT_ONCE):
        rows = []
        for sequence, entry in enumerate(filed.log[start : start + ROWS_AT_ONCE], start + 1):
            step = entry.step
            if step and "item" in step:
                step = step | {"item": items.get(step["item"], GONE)}
            rows.append(
                Entry(
                    character_id=character.pk,
                    sequence=sequence,
                    kind=entry.kind,
                    created=entry.time,
                    author_id=user.pk if entry.by_gm else None,
                    author_name=entry.author,
                    party_id=None if entry.moment is None else character.party_id,
                    party_version=entry.moment,
                    batch_id=batches.get(entry.batch or 0),
                    fight_round=entry.round,
                    step_json=step,
                    effect_json=entry.effect,
                    state_json=entry.state,
                    total=entry.total,
                    penalty=entry.penalty,
                    was_dropped=entry.was_dropped,
                    undo_target=entry.undo_target,
                    undoes=entry.undoes,
                    strikes=entry.strikes,
                )
            )
        Entry.objects.bulk_create(rows)
        character.latest = rows[-1]
    character.save()
