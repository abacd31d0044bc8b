"""Storing a checked export file as new characters. It plays nothing, and overwrites nothing.

All of it is stored in short transactions, in a caretaker's name. The last gives it to the user.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from characters.models import Batch, Character, Journey, NpcGroup, Party, User
from characters.models.batch import ChangeOfHabits, Comings
from characters.models.entry import FIRST_FORMAT
from characters.models.table import Table
from characters.services import allowances, bestiary, caretakers, log, stale_days
from characters.services.caretakers import at_work
from characters.services.characters import Draft
from characters.services.lazy_transaction import between_transactions
from characters.services.locking import lock_user, publish, writing
from characters.transfer import storing_belongings
from characters.transfer.file_format import File, FiledBatch, FiledCharacter, FiledParty
from characters.transfer.inserting import insert_in_parts
from characters.transfer.numbering import Named, PartyNumbering
from characters.transfer.reading import filed_gear
from characters.transfer.storing_logs import AuthorOf, Logs
from rules.effect import Effect
from rules.holdings import PILE
from rules.reasons import Reason
from rules.systems import SYSTEMS


def store(user: User, file: File) -> Character | Party:
    flags = [character.flags for character in file.characters]
    _check_room(user, file, flags)
    with _caretaker() as caretaker:
        with between_transactions():
            stored = _party(user, caretaker, file) if file.party else _alone(user, caretaker, file)
        with at_work(caretaker), writing():
            lock_user(user)
            _check_room(user, file, flags)
            caretaker.parties.update(gm=user)
            caretaker.characters.update(owner=user)
            return type(stored).objects.get(pk=stored.pk)


def store_bestiary(gm: User, file: File) -> None:
    """An entry that is there already, just as it is, is not added again."""
    system = SYSTEMS[file.system]
    known = {beast.digest for beast in gm.beasts.filter(system_key=system.key).iterator(20)}
    with _caretaker() as caretaker:
        with between_transactions():
            for filed in file.characters:
                beast = bestiary.entry_for(caretaker, _draft(file, filed))
                if beast.digest not in known:
                    known.add(beast.digest)
                    with at_work(caretaker):
                        beast.save()
        with at_work(caretaker), writing():
            lock_user(gm)
            if last := caretaker.beasts.last():
                caretaker.beasts.exclude(pk=last.pk).update(owner=gm)
                allowances.check_room_for_beast(gm)  # for the last, and so for all
                caretaker.beasts.update(owner=gm)


@contextmanager
def _caretaker() -> Iterator[User]:
    with caretakers.clearing_afterwards():
        with between_transactions():
            caretaker = caretakers.appoint()
        yield caretaker


def _check_room(user: User, file: File, flags: Sequence[Sequence[str]]) -> None:
    if not file.party:
        return allowances.check_room_for_characters(user, owned=1)
    allowances.check_room_for_party(user)
    ownerless = [set(each) for each in flags if "own" not in each]
    put_away = sum({"npc", "archived"} <= each for each in ownerless)
    return allowances.check_room_for_characters(
        user,
        owned=len(flags) - len(ownerless),
        on_board=len(ownerless) - put_away,
        put_away=put_away,
    )


def _alone(user: User, caretaker: User, file: File) -> Character:
    (filed,) = file.characters
    logs, named = Logs(), Named()
    character = _character(caretaker, file, filed, None)
    character.house_rules_json = file.house_rules
    with at_work(caretaker):
        character.save()
    has_own_name = False
    for entry in logs.survey(character, filed.log):
        named.add_edit(1, entry.edit)
        has_own_name |= entry.author == user.display_name
    ids = storing_belongings.insert(caretaker, character, filed, file.version, named, 1)
    author = _author_alone(user, by_name=file.version == 1 and has_own_name)
    logs.insert(caretaker, author, PartyNumbering({1: character.pk}, {1: ids}), [])
    _finish(caretaker, character, user)
    return character


def _party(gm: User, caretaker: User, file: File) -> Party:
    filed = file.party
    assert filed
    logs, named = Logs(), Named()
    party, groups = _empty_party(caretaker, file, filed)
    members = []
    for place, each in enumerate(file.characters, start=1):
        members.append(member := _character(caretaker, file, each, party))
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
        _finish(caretaker, member, gm)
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


def _draft(file: File, filed: FiledCharacter) -> Draft:
    system = SYSTEMS[file.system]
    return Draft(
        filed.name,
        system,
        system.characteristics.parse(filed.characteristics),
        gear=filed_gear(filed),
        skills=tuple(system.skill.parse(skill.details) for skill in filed.skills),
        notes=filed.notes,
        stat_block=filed.stat_block,
    )


def _character(
    caretaker: User, file: File, filed: FiledCharacter, party: Party | None
) -> Character:
    """An unsaved row."""
    # Other players' characters wait to be claimed through the invitation.
    owner = caretaker if party is None or "own" in filed.flags else None
    npc = owner is None and "npc" in filed.flags
    travels_as = next((kind for kind in Character.TravelsAs.values if kind in filed.flags), "")
    return Character(
        owner=owner,
        party=party,
        name=filed.name,
        system_key=file.system,
        characteristics_json=SYSTEMS[file.system]
        .characteristics.parse(filed.characteristics)
        .dump(),
        camp_json=filed.camp,
        notes=filed.notes,
        stat_block=filed.stat_block,
        archived="archived" in filed.flags,
        absent=party is not None and "absent" in filed.flags,
        npc=npc,
        hidden=npc and "hidden" in filed.flags,
        travels_as=travels_as if npc else "",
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


def _finish(caretaker: User, character: Character, user: User) -> None:
    """Someone may have edited the file's gear, and the log must explain the total all the same."""
    character.latest = filed = character.entries.order_by("sequence").last()
    if filed is None:
        return
    with at_work(caretaker):
        # Until edits were logged, the newest line's total did not have to be the present one.
        if filed.format > FIRST_FORMAT:
            log.note(character, user, Reason("log.file_edited"))
        publish(character.party if character.latest is not filed else None, [character])
    character.forget_adventurer()  # 300 lists of gear would fill the memory


def _author_alone(user: User, *, by_name: bool) -> AuthorOf:
    """The player's own steps become the importer's.

    Version 1 does not say which those are, unless the importer still has the same name.
    """
    if by_name:
        return lambda _character, entry: user if entry.author == user.display_name else None
    return lambda _character, entry: None if entry.by_gm else user


def _author_in_party(gm: User) -> AuthorOf:
    """Another player's steps have no author, until someone takes the character."""
    return lambda member, entry: gm if entry.by_gm or member.owner_id else None
