"""Words for the reasons that come from the table, not from the rules."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "log.undo": _("Undo: {step}"),
    "log.joined": _("Joined {party}"),
    "log.left": _("Left {party}"),
    "undo.nothing": _("There is nothing to take back."),
    "undo.overtaken": _("That is no longer the latest step, so nothing was taken back."),
    "undo.not_yours": _("{author} took that step. Only the GM can take it back."),
    "account.name_taken": _("That name is taken. Choose another, or sign in."),
    "character.moved": _("The character has just changed party. Try again."),
    "party.other_system": _("This party plays another game system."),
    "party.taken": _("{name} is in another party, and must leave it first."),
    "party.ownerless": _("{name} has no player to leave with. Delete the character instead."),
    "notes.overtaken": _(
        "The notes were changed while you wrote: see above. Save again to replace them with yours."
    ),
}
