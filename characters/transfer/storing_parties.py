"""Turning the party of a checked export file into rows, which a caretaker holds."""

from characters.models import Batch, Character, Journey, NpcGroup, Party, User
from characters.models.batch import ChangeOfHabits, Comings
from characters.models.table import Table
from characters.services import stale_days
from characters.services.caretakers import at_work
from characters.transfer import storing_belongings
from characters.transfer.file_format import File, FiledBatch, FiledParty
from characters.transfer.inserting import insert_in_parts
from characters.transfer.numbering import Named, PartyNumbering
from characters.transfer.storing_characters import finish, unsaved_row
from characters.transfer.storing_logs import AuthorOf, Logs
from rules.effect import Effect
from rules.holdings import PILE


def insert(gm: User, caretaker: User, file: File) -> Party:
    filed = file.party
    assert filed
    logs, named = Logs(), Named()
    party, groups = _empty_party(caretaker, file, filed)
    members = []
    for place, each in enumerate(file.characters, start=1):
        members.append(member := unsaved_row(caretaker, file, each, party))
        member.group = groups[each.group - 1] if each.group and member.is_foe else None
        with at_work(caretaker):
            member.save()
        for entry in logs.survey(member, each.log):
            named.add_edit(place, entry.edit)
            named.add_exchange(entry.exchange)
    last_moment = filed.gm_since
    for batch in filed.batches:
        named.add_exchange(batch.exchange)
        last_moment = max(last_moment, batch.moment)
    stubs = (Character.stub(each.name, file.system, party.pk) for each in filed.former_members)
    for pk, former in zip(insert_in_parts(caretaker, stubs), filed.former_members, strict=True):
        logs.add_stub(pk, party.pk, former.log)

    numbers = _belongings(caretaker, party, members, file, named)
    journeys = dict(enumerate(Journey.objects.filter(party=party).values_list("pk", flat=True), 1))
    batches = (
        _batch(party, sequence, batch, numbers, journeys)
        for sequence, batch in enumerate(filed.batches, start=1)
    )
    batch_ids = insert_in_parts(caretaker, batches)
    logs.insert(caretaker, _author_in_party(gm), numbers, batch_ids)

    party.version = 1 + max(last_moment, logs.last_moment) + filed.redo_ended
    party.latest_id = batch_ids[-1] if batch_ids else None
    with at_work(caretaker):
        party.save()
    party = Party.objects.with_state().get(pk=party.pk)
    for member in members:
        member.party = party
        finish(caretaker, member, gm)
    with at_work(caretaker):
        stale_days.bring_up_to_date(party)
    return party


def _empty_party(caretaker: User, file: File, filed: FiledParty) -> tuple[Party, list[NpcGroup]]:
    with at_work(caretaker):
        party = Party.objects.create(
            gm=caretaker,
            name=filed.name,
            system_key=file.system,
            house_rules_json=file.house_rules,
            camp_json=filed.camp,
            note=filed.note,
            gm_note=filed.gm_note,
            gm_since=filed.gm_since,
        )
        if plan := filed.journey:
            Journey.objects.create(party=party, legs_json=plan.legs, effort_json=plan.effort)
        groups = (NpcGroup(party=party, name=name) for name in filed.groups)
        return party, NpcGroup.objects.bulk_create(groups)


def _batch(
    party: Party,
    sequence: int,
    filed: FiledBatch,
    numbers: PartyNumbering,
    journeys: dict[int, int],
) -> Batch:
    ids = numbers.characters
    return Batch(
        party=party,
        sequence=sequence,
        party_version=filed.moment,
        created=filed.time,
        author_name=filed.author,
        effect_json=Effect.parse(filed.effect).dump(),
        table_json=Table.parse(filed.table).renumbered(ids, journeys).dump(),
        comings_json=filed.comings and Comings.parse(filed.comings).renumbered(ids).dump(),
        habits_json=filed.habits and ChangeOfHabits.parse(filed.habits).renumbered(ids).dump(),
        exchange_json=numbers.exchange(filed.exchange),
        undo_target=filed.undo_target,
        undoes=filed.undoes,
    )


def _belongings(
    caretaker: User, party: Party, members: list[Character], file: File, named: Named
) -> PartyNumbering:
    """Store everyone's gear and skills, and the pile."""
    assert file.party
    holders = {PILE: storing_belongings.insert_pile(caretaker, party, file.party.pile, named)}
    for place, (member, filed) in enumerate(zip(members, file.characters, strict=True), start=1):
        holders[place] = storing_belongings.insert(
            caretaker, member, filed, file.version, named, place
        )
    return PartyNumbering({place: each.pk for place, each in enumerate(members, start=1)}, holders)


def _author_in_party(gm: User) -> AuthorOf:
    """Another player's steps have no author, until someone takes the character."""
    return lambda member, entry: gm if entry.by_gm or member.owner_id else None
