"""Making, editing, copying and deleting characters."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from uuid import UUID

from django.db.models import F
from django.utils.translation import gettext as _

from characters import access
from characters.models import Approval, Character, Claim, NpcGroup, Party, Skill, User
from characters.services import allowances, caretakers, edits, gear, stubs
from characters.services.caretakers import clearing_afterwards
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
from rules.gear import Gear, Item
from rules.reasons import Reason, Refused
from rules.schema import MAX_NAME, Schema
from rules.skills import Skill as SkillDetails
from rules.system import AnySystem


@dataclass(frozen=True)
class Draft:
    """A character that is yet to be made."""

    name: str
    system: AnySystem
    characteristics: Schema
    load: Fraction | None = None  # of gear that is not listed
    gear: Gear | None = None
    skills: tuple[SkillDetails, ...] = ()
    notes: str = ""
    stat_block: str = ""

    @property
    def all_gear(self) -> Gear:
        listed = self.gear or Gear()
        unlisted = [Item("unlisted", _("Unlisted gear"), self.load, 1)] if self.load else []
        return Gear([*listed.items.values(), *unlisted])


def draft_from(character: Character) -> Draft:
    """All but its fatigue, wounds and log."""
    return Draft(
        character.name,
        character.system,
        character.adventurer.characteristics,
        gear=character.adventurer.gear,
        skills=tuple(character.skill_details.values()),
        notes=character.notes,
        stat_block=character.stat_block,
    )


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
    group: NpcGroup | None = None,
    travels_as: str = "",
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
        group=group,
        travels_as=travels_as,
        notes=draft.notes,
        stat_block=draft.stat_block,
    )
    gear.insert_all(character, draft.all_gear)
    Skill.objects.bulk_create(
        Skill(character=character, details_json=skill.dump()) for skill in draft.skills
    )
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
        draft = replace(draft_from(original), name=name[:MAX_NAME])
        owner, party = (user, None) if original.owner_id else (None, original.party)
        duplicate = insert(
            draft,
            owner=owner,
            party=party,
            key=None,
            npc=original.npc,
            hidden=original.hidden,
            group=original.group,
            travels_as=original.travels_as,
        )
        duplicate.house_rules_json = original.house_rules_json
        duplicate.save(update_fields=["house_rules_json"])
    return duplicate


def delete(user: User, pk: int) -> None:
    with clearing_afterwards(), locked_character(user, pk) as character:
        access.check_delete(user, character)
        remove(character, user)


def remove(character: Character, author: User | None = None) -> None:
    """Delete it, all but its lines in the logs of parties. The caller holds the locks."""
    remove_all([character], author)


def remove_all(characters: Sequence[Character], author: User | None) -> None:
    """They are gone at once. Their rows are deleted when `clearing_afterwards` ends."""
    if not characters:
        return
    with clearing_afterwards():
        for character in characters:
            recheck_access(None if character.hidden else character.party, [character])
            stubs.keep_lines_of(character, author)
            publish(character.party, secret=character.hidden)
        gone = Character.objects.filter(pk__in=[each.pk for each in characters])
        gone.update(
            owner=caretakers.appoint(),
            party=None,
            group=None,
            latest=None,
            version=F("version") + 1,  # a large request that is under way must not write to them
        )
        Claim.objects.filter(character__in=gone).delete()
        Approval.objects.filter(character__in=gone).update(character=None)
        groups = {each.group_id for each in characters}
        NpcGroup.objects.filter(pk__in=groups, members=None).delete()
