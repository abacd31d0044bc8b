"""Storing a checked export file as new characters. It plays nothing, and overwrites nothing."""

from dataclasses import replace
from uuid import UUID

from characters.models import Batch, Character, Journey, NpcGroup, Party, User
from characters.models.batch import ChangeOfHabits, Comings
from characters.models.entry import FIRST_FORMAT
from characters.models.table import Table
from characters.services import bestiary, characters, log, parties, stale_days
from characters.services.characters import Draft
from characters.services.locking import lock_user, publish, writing
from characters.services.receipts import idempotent
from characters.transfer import storing_belongings, storing_logs
from characters.transfer.file_format import ROWS_AT_ONCE, File, FiledCharacter, FiledParty
from characters.transfer.numbering import PartyNumbering, exchanged_in
from characters.transfer.reading import filed_gear
from characters.transfer.storing_logs import AuthorOf
from rules.holdings import PILE
from rules.reasons import Reason
from rules.systems import SYSTEMS


@idempotent
def store(user: User, file: File, *, key: UUID | None = None) -> Character | Party:
    """`key` is the request's idempotency key."""
    with writing():
        lock_user(user)
        if file.party:
            return _party(user, file, file.party)
        character = _character(user, file, file.characters[0], None)
        character.house_rules_json = file.house_rules
        filed = file.characters[0]
        ids, author = (
            storing_belongings.insert(character, filed, file.version),
            _author_alone(user, file),
        )
        storing_logs.insert([storing_logs.of_character(character, filed.log, author, {}, ids)])
        _finish(character, user)
        return character


def store_bestiary(gm: User, file: File) -> None:
    system = SYSTEMS[file.system]
    with writing():
        for filed in file.characters:
            skills = tuple(system.skill.parse(skill.details) for skill in filed.skills)
            bestiary.add(gm, replace(_draft(file, filed), gear=filed_gear(filed), skills=skills))


def _party(gm: User, file: File, filed: FiledParty) -> Party:
    party = parties.start(gm, filed.name, SYSTEMS[file.system])
    party.house_rules_json, party.camp_json = file.house_rules, filed.camp
    party.note, party.gm_note = filed.note, filed.gm_note
    members = [_character(gm, file, each, party) for each in file.characters]
    groups = NpcGroup.objects.bulk_create(NpcGroup(party=party, name=name) for name in filed.groups)
    for member, each in zip(members, file.characters, strict=True):
        member.group = groups[each.group - 1] if each.group and member.is_foe else None
    numbers = _belongings(party, members, file)
    ids = numbers.characters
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
                comings_json=batch.comings and Comings.parse(batch.comings).renumbered(ids).dump(),
                habits_json=batch.habits
                and ChangeOfHabits.parse(batch.habits).renumbered(ids).dump(),
                exchange_json=numbers.exchange(batch.exchange),
                undo_target=batch.undo_target,
                undoes=batch.undoes,
            )
            for sequence, batch in enumerate(filed.batches, start=1)
        ),
        ROWS_AT_ONCE,
    )
    batch_ids = {batch.sequence: batch.pk for batch in batches}
    stubs = Character.objects.bulk_create(
        (Character.stub(each.name, file.system, party.pk) for each in filed.former_members),
        ROWS_AT_ONCE,
    )
    logs = [
        storing_logs.of_character(
            member,
            each.log,
            _author_in_party(gm, member),
            batch_ids,
            numbers.holders[place],
            numbers,
        )
        for place, (member, each) in enumerate(zip(members, file.characters, strict=True), start=1)
    ]
    logs += [
        storing_logs.of_stub(stub, each.log, batch_ids)
        for stub, each in zip(stubs, filed.former_members, strict=True)
    ]
    storing_logs.insert(logs)
    moments = [entry.moment or 0 for each in file.characters for entry in each.log]
    moments += [line.moment or 0 for each in filed.former_members for line in each.log]
    party.version = 1 + max([filed.gm_since, *moments, *(b.party_version for b in batches)])
    party.version += filed.redo_ended
    party.latest, party.gm_since = batches[-1] if batches else None, filed.gm_since
    party.save()
    for member in members:
        _finish(member, gm)
    stale_days.bring_up_to_date(party)
    return party


def _draft(file: File, filed: FiledCharacter) -> Draft:
    """Without its gear and skills."""
    system = SYSTEMS[file.system]
    characteristics = system.characteristics.parse(filed.characteristics)
    return Draft(
        filed.name, system, characteristics, notes=filed.notes, stat_block=filed.stat_block
    )


def _character(user: User, file: File, filed: FiledCharacter, party: Party | None) -> Character:
    # Other players' characters wait to be claimed through the invitation.
    owner = user if party is None or "own" in filed.flags else None
    npc = owner is None and "npc" in filed.flags
    travels_as = next((kind for kind in Character.TravelsAs.values if kind in filed.flags), "")
    character = characters.insert(
        _draft(file, filed),
        owner=owner,
        party=party,
        key=None,
        archived="archived" in filed.flags,
        absent=party is not None and "absent" in filed.flags,
        npc=npc,
        hidden=npc and "hidden" in filed.flags,
        travels_as=travels_as if npc else "",
    )
    character.camp_json = filed.camp
    return character


def _belongings(party: Party, members: list[Character], file: File) -> PartyNumbering:
    """Store everyone's gear and skills, and the pile."""
    assert file.party
    lines = (line for each in file.characters for line in each.log)
    exchanged = exchanged_in(
        [*(e.exchange for e in lines), *(b.exchange for b in file.party.batches)]
    )
    holders = {PILE: storing_belongings.insert_pile(party, file.party.pile, exchanged[PILE])}
    for place, (member, filed) in enumerate(zip(members, file.characters, strict=True), start=1):
        holders[place] = storing_belongings.insert(member, filed, file.version, exchanged[place])
    return PartyNumbering({place: each.pk for place, each in enumerate(members, start=1)}, holders)


def _finish(character: Character, user: User) -> None:
    """Someone may have edited the file's gear, and the log must explain the total all the same."""
    character.latest = character.entries.order_by("sequence").last()
    character.save()
    character.forget_adventurer()
    # Until edits were logged, the newest line's total did not have to be the present one.
    if (filed := character.latest) and filed.format > FIRST_FORMAT:
        log.note(character, user, Reason("log.file_edited"))
        if character.latest is not filed:
            publish(character.party, [character])


def _author_alone(user: User, file: File) -> AuthorOf:
    """The player's own steps become the importer's."""
    # Version 1 does not say which those are, unless the importer still has the same name.
    names = {entry.author for entry in file.characters[0].log}
    if file.version == 1 and user.display_name in names:
        return lambda entry: user if entry.author == user.display_name else None
    return lambda entry: None if entry.by_gm else user


def _author_in_party(gm: User, member: Character) -> AuthorOf:
    """Another player's steps have no author, until someone takes the character."""
    return lambda entry: gm if entry.by_gm else member.owner
