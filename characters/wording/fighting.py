"""Rolls, wounds, groups of NPCs and the bestiary."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MESSAGES: dict[str, "StrOrPromise"] = {
    "party.secret_roll": _("Secret roll: {skill}"),
    "result.secret_roll": "{name}, {result}",
    "result.lacking": _("Without the skill: {names}"),
    "roll.no_one_has": _("None of them has a skill called “{skill}”."),
    "roll.skill_deleted": _("That skill has been deleted, so the press did not count."),
    "roll.nothing_to_pay": _("Type what your die showed, or let the site roll."),
    "skills.buttons_full": _("Only {most} skills fit on the buttons. Unpin one first."),
    "skills.needs_action": _("A skill needs an action to take a button."),
    "edit.skills": _("Skill list: {added} added, {changed} changed"),
    "wounds.stopped": _("{sum} The armour stops it all."),
    "fight.down_for": "{name}: {cause}",
    "npcs.added": _("NPCs added: {names}"),
    "npcs.put_away": _("Put away: {names}"),
    "npcs.brought_back": _("Brought back: {names}"),
    "npcs.already_away": _("They have been put away already."),
    "npcs.already_back": _("They are on the board already."),
    "companion.no_group": _("An NPC who travels with the party cannot be in a group."),
    "companion.stays": _("An NPC who travels with the party is not put away."),
    "limit.beasts": _("A bestiary can hold at most {most} entries."),
}
