"""Who may do what. To a stranger, nothing exists: the answer is 404, never 403."""

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from characters.models import Character, Entry, Party, User
from characters.models.character import CharacterQuerySet, party_first
from rules.reasons import Reason
from rules.system import AnySystem
from rules.systems import SYSTEMS


def is_gm(user: User, party: Party | None) -> bool:
    return party is not None and party.gm_id == user.pk


def character(user: User, pk: int) -> Character:
    """A character whose sheet the user may open and act on."""
    found = get_object_or_404(Character.objects.with_state(), pk=pk)
    check_character(user, found)
    return found


def comrade(user: User, own: Character, pk: int) -> Character:
    """Another player's character or a companion, whom the user may heal from the sheet of `own`."""
    others = Character.objects.with_state().seen_by_players().exclude(pk=own.pk)
    found = get_object_or_404(others, pk=pk, party=own.party_id or 0)
    if found.is_foe or found.party is None or not is_member(user, found.party):
        raise Http404
    return found


def holders(user: User, party: Party, *, taking: bool) -> CharacterQuerySet[Character]:
    """The members whom the user may give to or, if `taking`, whose gear they may see and take."""
    members = Character.objects.filter(party=party.pk, archived=False)
    if is_gm(user, party):
        return members
    companions = Q(hidden=False) & ~Q(travels_as="")
    return members.filter(companions if taking else companions | Q(npc=False))


def holder(user: User, party: Party, pk: int, *, taking: bool) -> Character | None:
    """One of the `holders`. The caller has checked that the user is in the party."""
    allowed = holders(user, party, taking=taking).filter(pk=pk)
    return next(iter(allowed.as_members_of(party)), None)


def system_of(character: int) -> AnySystem:
    """For parsing a form. It checks no access: the service does that, under its lock."""
    for system_key in Character.objects.filter(pk=character).values_list("system_key", flat=True):
        return SYSTEMS[system_key]
    raise Http404


def may_open(user: User, character: Character) -> bool:
    return character.owner_id == user.pk or is_gm(user, character.party)


def check_character(user: User, character: Character) -> None:
    if not may_open(user, character):
        raise Http404


def may_delete(user: User, character: Character) -> bool:
    if character.owner_id is None:
        return is_gm(user, character.party)
    return character.owner_id == user.pk


def check_delete(user: User, character: Character) -> None:
    if not may_delete(user, character):
        raise PermissionDenied(_("Only its player can delete a character."))


def undo_refusal(user: User, character: Character, step: Entry) -> Reason | None:
    """Why the user cannot take this step back on the sheet."""
    if step.batch_id is not None:
        return Reason("undo.party_wide")
    if character.party and step.author_id != user.pk and not is_gm(user, character.party):
        return Reason("undo.not_yours", author=step.author_name)
    return None


def parties(user: User) -> QuerySet[Party]:
    """The parties that the user runs or plays in."""
    plays = Character.objects.filter(party=OuterRef("pk"), owner=user)
    return Party.objects.filter(Q(gm=user) | Exists(plays))


def is_member(user: User, party: Party) -> bool:
    return is_gm(user, party) or party.characters.filter(owner=user).exists()


def party(user: User, pk: int) -> Party:
    """A party that the user runs or plays in."""
    found = get_object_or_404(Party.objects.with_state(), pk=pk)
    if not is_member(user, found):
        raise Http404
    return found


def own_party(user: User, pk: int) -> Party:
    """A party whose GM the user is."""
    found = party(user, pk)
    check_gm(user, found)
    return found


def check_gm(user: User, party: Party | None) -> None:
    if is_gm(user, party):
        return
    if party and party.characters.filter(owner=user).exists():
        raise PermissionDenied(_("Only the GM can do this."))
    raise Http404


def invited_to(invitation: str) -> QuerySet[Party]:
    """Holding the link is what lets someone see a party's name, and join it."""
    return Party.objects.filter(invitation=invitation, invitation_open=True)


def seen_by_players(party: Party) -> list[Character]:
    return party_first(Character.objects.seen_by_players().as_members_of(party))


def claim_refusal(
    character: Character, party: Party, claimant: User | None = None
) -> Reason | None:
    """Why someone with the invitation may not ask for it. A password protects a character.

    Whoever lost the character to a claim may always ask, since that approval may have been a slip.
    """
    if character.npc or character.party_id != party.pk:
        return Reason("claim.left", name=character.name)
    if character.owner is None or (claimant and _has_lost(claimant, character)):
        return None
    if not character.owner.is_guest:
        return Reason("claim.refused", name=character.name)
    if is_gm(character.owner, party):
        return Reason("claim.gms_own", name=character.name)
    return None


def may_claim_back(user: User, character_pk: int) -> bool:
    """Whether the user may ask, with no invitation, for a character that they lost to a claim.

    A new link is how a GM shuts people out, so it ends this right too.
    """
    losses = user.losses.all().reversible()
    return losses.filter(character=character_pk, invitation=F("party__invitation")).exists()


def _has_lost(user: User, character: Character) -> bool:
    return user.losses.all().reversible().filter(character=character).exists()
