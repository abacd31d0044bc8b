"""Making, editing, copying and deleting characters."""

from dataclasses import dataclass
from fractions import Fraction
from uuid import UUID

from django.utils.translation import gettext as _

from characters import access
from characters.models import Character, Item, Party, Skill, User
from characters.services import allowances, edits, gear, stubs
from characters.services.locking import (
    changing_character,
    lock_user,
    locked_character,
    locked_party,
    publish,
    recheck_access,
    writing,
)
from characters.services.receipts import idempotent
from rules.reasons import Reason, Refused
from rules.schema import MAX_NAME, Schema
from rules.system import AnySystem


@dataclass(frozen=True)
class Draft:
    """A character that is yet to be made."""

    name: str
    system: AnySystem
    characteristics: Schema
    load: Fraction | None = None


def create(owner: User, draft: Draft, *, key: UUID | None = None) -> Character:
    with writing():
        lock_user(owner)
        return insert(draft, owner=owner, party=None, key=key)


def prepare(gm: User, party_pk: int, draft: Draft, *, key: UUID | None = None) -> Character:
    """Make a character that the GM runs until a player claims it."""
    with locked_party(gm, party_pk) as party:
        return insert(draft, owner=None, party=party, key=key)


@idempotent
def insert(
    draft: Draft,
    *,
    owner: User | None,
    party: Party | None,
    key: UUID | None,
    npc: bool = False,
    hidden: bool = False,
    absent: bool = False,
    archived: bool = False,
) -> Character:
    """The caller holds the party's lock."""
    if party and party.system is not draft.system:
        raise Refused(Reason("party.other_system"))
    allowances.check_room_for_character(owner, party)
    character = Character.objects.create(
        owner=owner,
        party=party,
        name=draft.name,
        system_key=draft.system.key,
        characteristics_json=draft.characteristics.dump(),
        key=key,
        npc=npc,
        hidden=hidden,
        absent=absent,
        archived=archived,
    )
    if draft.load:
        Item.objects.create(character=character, name=_("Unlisted gear"), load=draft.load)
    publish(party, secret=character.hidden)
    return character


def edit(user: User, pk: int, name: str, characteristics: Schema) -> Character:
    return edits.set_characteristics(user, pk, name, characteristics)


def write_notes(user: User, pk: int, notes: str, *, seen: str) -> Character:
    """`seen` is the digest of the notes that the writer started from."""
    with changing_character(user, pk) as character:
        if seen != character.notes_digest and notes != character.notes:
            raise Refused(Reason("notes.overtaken"), "notes")
        character.notes = notes
        character.save(update_fields=["notes"])
    return character


def set_archived(user: User, pk: int, *, archived: bool) -> Character:
    with changing_character(user, pk) as character:
        character.archived = archived
        character.save(update_fields=["archived"])
    return character


def set_absent(gm: User, pk: int, *, absent: bool) -> Character:
    with changing_character(gm, pk) as character:
        access.check_gm(gm, character.party)
        character.absent = absent
        character.save(update_fields=["absent"])
    return character


@idempotent
def copy(user: User, pk: int, *, key: UUID | None = None) -> Character:
    """The copy has no fatigue and no log. The user owns it, unless the original has no owner."""
    with locked_character(user, pk) as original:
        name = _("%(name)s (copy)") % {"name": original.name}
        draft = Draft(name[:MAX_NAME], original.system, original.adventurer.characteristics)
        owner, party = (user, None) if original.owner_id else (None, original.party)
        duplicate = insert(
            draft, owner=owner, party=party, key=None, npc=original.npc, hidden=original.hidden
        )
        duplicate.notes, duplicate.house_rules_json = original.notes, original.house_rules_json
        duplicate.save(update_fields=["notes", "house_rules_json"])
        gear.insert_all(duplicate, original.adventurer.gear)
        Skill.objects.bulk_create(
            Skill(character=duplicate, details_json=skill.details_json)
            for skill in original.skills.all()
        )
    return duplicate


def delete(user: User, pk: int) -> None:
    with locked_character(user, pk) as character:
        access.check_delete(user, character)
        remove(character, user)


def remove(character: Character, author: User | None = None) -> None:
    """Delete it, all but its lines in the logs of parties. The caller holds the locks."""
    recheck_access(None if character.hidden else character.party, [character])
    stubs.keep_lines_of(character, author)
    character.delete()
    publish(character.party, secret=character.hidden)
