"""Steps, fights and corrections."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MESSAGES: dict[str, "StrOrPromise"] = {
    "log.undo": _("Undone: {step}"),
    "log.step_of": "{step}, {name}",
    "log.joined": _("Joined {party}"),
    "log.left": _("Left {party}"),
    "log.strike": _("Cancelled: {step} in round {round}"),
    "edit.added": _("Added {name}"),
    "edit.changed": _("Edited {name}"),
    "edit.deleted": _("Deleted {name}"),
    "edit.list": _("Gear list: {added} added, {deleted} deleted"),
    "edit.character": _("Edited the character"),
    "step.late": _("{step} arrived late, and counts in round {round}."),
    "step.archived": _("{name} is archived, so that did not count. Restore the character first."),
    "redo.overtaken": _("Something else has been done since, so nothing was brought back."),
    "fight.started": _("The fight starts"),
    "fight.changed": _("Fighters join or leave"),
    "fight.round_ended": _("End of round {round}"),
    "fight.rounds_ended": _("End of rounds {first} to {last}"),
    "fight.down": _("{name} is down"),
    "fight.up": _("{name} is up again"),
    "fight.ended": _("The fight ends"),
    "party.house_rules": _("The house rules change"),
    "party.line": "{text}",
    "party.shown_line": _("{text} (shown to players)"),
    "fight.none": _("There is no fight now."),
    "fight.no_fighters": _("Choose at least one character."),
    "fight.not_fighting": _("That character is not in the fight."),
    "fight.other_round": _("It is now round {round}, so no round was ended."),
    "fight.gm_ends_rounds": _("In this fight the GM ends the rounds, so End round did not count."),
    "batch.refused": _("Nothing was changed, because of {name}. {why}"),
    "batch.too_many_moves": _(
        "That is more than {most} steps at once. Do it for some of the party at a time."
    ),
    "batch.too_many_items": _(
        "That concerns more than {most} items at once. Do it for some of the party at a time."
    ),
    "npcs.too_much_at_once": _(
        "They would have more than {most} items and skills between them. Add fewer at a time."
    ),
    "journey.too_many_at_once": _(
        "So many travellers can walk at most {most} legs at once. Walk {km:km_left} first."
    ),
    "undo.too_large": _(
        "That has more than {most} steps, which is too many to take back. Use Adjust instead."
    ),
    "replay.too_much": _("Too much would have to be rolled or priced anew. Use Adjust instead."),
    "strike.too_late": _("That entry can no longer be cancelled. Use Adjust instead."),
    "undo.party_wide": _("That was done for the whole party. The GM undoes it on the board."),
    "undo.item_gone": _("The item has been deleted, so the gear stays as it is."),
    "undo.nothing": _("There is nothing to take back."),
    "undo.overtaken": _("That is no longer the latest step, so nothing was taken back."),
    "undo.not_yours": _("{author} took that step. Only the GM can take it back."),
}
