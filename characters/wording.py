"""Words for the reasons that come from the table, not from the rules."""

from collections.abc import Callable

from django.utils.translation import gettext_lazy as _

from characters.site_names import in_readers_language
from rules.reasons import Reason, Value

MESSAGES = {
    "log.undo": _("Undone: {step}"),
    "log.joined": _("Joined {party}"),
    "log.left": _("Left {party}"),
    "log.strike": _("Cancelled: {step} in round {round}"),
    "fight.started": _("The fight starts"),
    "fight.changed": _("Fighters join or leave"),
    "fight.round_ended": _("End of round {round}"),
    "fight.rounds_ended": _("End of rounds {first} to {last}"),
    "fight.down": _("{name} is down"),
    "fight.up": _("{name} is up again"),
    "fight.ended": _("The fight ends"),
    "party.handed_over": _("{name} is now the GM"),
    "party.house_rules": _("The house rules change"),
    "camp.night": _("Night {day}"),
    "camp.woken": _("Woken after {length}"),
    "camp.rest_of_night": _("The rest of night {day}"),
    "journey.walked": _("Day {day}: {km:km}"),
    "journey.crossed": _("Day {day}: across the river"),
    "camp.not_woken": _("No night has been interrupted."),
    "camp.fighting": _("End the fight first."),
    "journey.camp_first": _("There is no more to walk today. Make camp first."),
    "journey.past_the_day": _("Today's stage is {km:km}."),
    "journey.changed": _("The plan has just changed. Look it over, and try again."),
    "fight.none": _("There is no fight now."),
    "fight.no_fighters": _("Choose at least one character."),
    "fight.not_fighting": _("That character is not in the fight."),
    "fight.other_round": _("It is now round {round}, so no round was ended."),
    "fight.gm_ends_rounds": _("In this fight the GM ends the rounds, so End round did not count."),
    "batch.refused": _("Nothing was changed, because of {name}. {why}"),
    "strike.too_late": _("That entry can no longer be cancelled. Use Adjust instead."),
    "claim.too_late": _("Someone else has just taken {name}."),
    "claim.refused": _("{name} cannot be claimed. Ask your GM."),
    "undo.party_wide": _("That was done for the whole party. The GM undoes it on the board."),
    "undo.cannot_replay": _(
        "Nothing was undone, since {name}'s later step “{step}” could not be played again. {why}"
    ),
    "undo.item_gone": _("The item has been deleted, so the gear stays as it is."),
    "undo.struck": _("It cancels the step that you are taking back."),
    "undo.nothing": _("There is nothing to take back."),
    "undo.overtaken": _("That is no longer the latest step, so nothing was taken back."),
    "undo.not_yours": _("{author} took that step. Only the GM can take it back."),
    "account.name_taken": _("That name is taken. Choose another, or sign in."),
    "character.moved": _("The character has just changed party. Try again."),
    "party.other_system": _("This party plays another game system."),
    "party.taken": _("{name} is in another party, and must leave it first."),
    "party.ownerless": _("{name} has no player to leave with. Delete the character instead."),
    "import.not_ours": _("This is not a file that Fatigue Sheet has exported."),
    "import.archive": _("This is a zip archive. Unpack it, and import its files one at a time."),
    "import.cut_short": _("The file is cut short or damaged. Download it again."),
    "import.too_new": _(
        "The file has format {version}, and this site reads up to {most}. Upgrade the site first."
    ),
    "import.damaged": _("The file is damaged at {place}, so nothing was imported. {why}"),
    "verify.gap": _("An entry is missing."),
    "verify.state": _("The fatigue does not follow from the entry before."),
    "verify.pointer": _("Undo points at the wrong entry."),
    "verify.not_newest": _("The present state is not that of the newest entry."),
    "limit.characters": _("An account holds at most {most} characters. Delete one first."),
    "limit.party_size": _("A party holds at most {most} characters. Clear some away first."),
    "limit.parties": _("A GM runs at most {most} parties. Delete one first."),
    "notes.overtaken": _(
        "The notes were changed while you wrote: see above. Save again to replace them with yours."
    ),
}


def _translating(code: str, name: str) -> Callable[..., Reason]:
    """For a message whose value `name` may be one that the site wrote, such as "Guest"."""

    def rephrase(**values: Value) -> Reason:
        if isinstance(stored := values[name], str):
            values[name] = in_readers_language(stored)
        return Reason(code, **values)

    return rephrase


REPHRASINGS = {
    code: _translating(code, name)
    for code, name in (
        ("step.drop", "item"),
        ("step.pick_up", "item"),
        ("gear.circle", "item"),
        ("gear.no_container", "item"),
        ("party.handed_over", "name"),
        ("undo.not_yours", "author"),
    )
}
