"""Accounts, parties and claims."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "party.handed_over": _("{name} is now the GM"),
    "claim.too_late": _("Someone else has just taken {name}."),
    "claim.refused": _("{name} cannot be claimed. Ask your GM."),
    "account.name_taken": _("That name is taken. Choose another, or sign in."),
    "character.moved": _("The character has just changed party. Try again."),
    "party.other_system": _("This party plays another game system."),
    "party.taken": _("{name} is in another party, and must leave it first."),
    "party.ownerless": _("{name} has no player to leave with. Delete the character instead."),
    "limit.characters": _("An account holds at most {most} characters. Delete one first."),
    "limit.party_size": _("A party holds at most {most} characters. Clear some away first."),
    "limit.parties": _("A GM runs at most {most} parties. Delete one first."),
}
