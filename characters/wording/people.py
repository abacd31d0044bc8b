"""Accounts, parties and claims."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "party.handed_over": _("{name} is now the GM"),
    "claim.too_late": _("Someone else has just taken {name}."),
    "claim.refused": _("{name} cannot be claimed, since its player has set a password."),
    "claim.gms_own": _("{name} cannot be claimed, since its player is the GM."),
    "claim.approved": _("{player} now plays {name} (claim {number})"),
    "claim.ended": _("Claim {number} has ended. {why}"),
    "claim.declined": _("The GM has declined the claim to {name}."),
    "claim.rival": _("The GM has given {name} to someone else."),
    "claim.left": _("{name} has left the party."),
    "claim.deleted": _("{name} has been deleted."),
    "claim.party_deleted": _("The party that {name} was in has been deleted."),
    "claim.owner_removed": _("The player of {name} has been removed from the party."),
    "claim.claimant_removed": _("The player who asked for {name} has been removed from the party."),
    "claim.withdrawn": _("The account that asked for {name} has been deleted."),
    "claim.link_renewed": _("{name} was asked for through a link that the GM has replaced."),
    "claim.link_closed": _("{name} was asked for through a link that the GM has closed."),
    "claim.moved_on": _("The character has since left the party, been deleted or changed hands."),
    "claim.no_account": _("The account that {name} would go to has been deleted."),
    "notice.claimed": _("{name} is now played on another device. The GM approved the move."),
    "notice.approval_undone": _("The GM has undone the approval, so {name} is no longer yours."),
    "notice.removed": _("The GM has removed you from {party}. You keep your characters."),
    "notice.taken_out": _("The GM has taken {name} out of {party}. You keep the sheet."),
    "notice.left": _("{name} has left {party}."),
    "notice.party_deleted": _("The GM has deleted {party}. Players keep their characters."),
    "notice.now_gm": _("You are now the GM of {party}."),
    "notice.handed_over": _("You have handed {party} over to another GM."),
    "notice.set_password": _("The GM wants to hand over to you. First set a password, under Home."),
    "account.deleted": _("A former player"),
    "account.name_taken": _("That name is taken. Choose another, or sign in."),
    "character.moved": _("The character has just changed party. Try again."),
    "party.other_system": _("This party plays another game system."),
    "party.taken": _("{name} is in another party, and must leave it first."),
    "party.ownerless": _("{name} has no player to leave with. Delete the character instead."),
    "party.gms_only": _("Sign-up is closed here, so ask the site's host to let you run a party."),
    "party.plays_only": _(
        "Sign-up is closed here, so {name} needs a password and the host's consent to be GM."
    ),
    "limit.characters": _("An account holds at most {most} characters. Delete one first."),
    "limit.with_npcs": _(
        "A GM has at most {most} characters, NPCs included. Put some NPCs away, or delete some."
    ),
    "limit.with_put_away": _(
        "A GM has at most {most} characters, with the NPCs that are put away. Delete some first."
    ),
    "limit.party_size": _("A party holds at most {most} characters. Clear some away first."),
    "limit.parties": _("A GM runs at most {most} parties. Delete one first."),
}
