"""The words for rolls, hit points and conditions."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, pgettext_lazy

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MESSAGES: dict[str, "StrOrPromise"] = {
    # Rolls
    "step.skill": "{skill}",
    "step.spell": _("{skill}, power {power}"),
    "form.roll": _("Roll a skill"),
    "field.skill": _("Skill"),
    "field.modifier": _("Modifier"),
    "field.note": _("Damage or note"),
    "field.note.help": _("Shows with a success. The site can roll dice such as 1D8+1."),
    "field.note.blank": pgettext_lazy("no note", "None"),
    "field.pinned": _("Pinned"),
    "field.pinned.blank": _("As by default"),
    "field.action": _("Action"),
    "field.action.blank": _("No action"),
    "outcome.critical": _("Critical"),
    "outcome.special": _("Special"),
    "outcome.perfect": _("Perfect"),
    "outcome.success": _("Success"),
    "outcome.failure": _("Failure"),
    "outcome.fumble": _("Fumble"),
    "result.roll": _("{face} against {chance}: {outcome}"),
    "result.note": "{note}",
    "result.note_rolled": _("{note} gives {total}"),
    "roll.modified": _("With a modifier of {modifier}, the chance is {chance}."),
    "roll.second_die": _(
        "After a {face}, a second die showed {second}, against {value} before fatigue."
    ),
    "roll.faces": "{outcome}: {faces}",
    "roll.perfect_faces": _("Perfect: 1, and then at most {most} on a second die"),
    "roll.fumble_faces": _("Fumble: 20, and then at least {least} on a second die"),
    "roll.hint": _("special {special}, crit {critical}"),
    "roll.hint.critical": _("crit {critical}"),
    "roll.no_such_skill": _("There is no skill called “{skill}”."),
    "roll.needs_power": _("“{skill}” is a spell, so its roll needs a power."),
    "roll.has_no_power": _("“{skill}” is not a spell, so its roll has no power."),
    # Hit points
    "step.hurt": _("Took {points} damage"),
    "step.heal": _("Healed {points}"),
    "form.hurt": _("Take damage"),
    "form.heal": _("Record healing"),
    "field.hp": _("Hit points"),
    "field.hp.help": _("Leave it empty to keep wounds elsewhere."),
    "field.armour_points": _("Armour points"),
    "field.hurt.points": _("Damage"),
    "field.points": _("Hit points healed"),
    "field.natural": _("Natural healing"),
    "result.hit_points": _("{left} of {full} left"),
    "wounds.armour": _("{damage} − {armour} armour = {points}."),
    "wounds.little_to_heal": _("There was only {points} damage to heal."),
    "wounds.no_hit_points": _("This character has no hit points. Give some under Edit character."),
    "fight.goes_down": _("With no hit points left, the character goes down."),
    # Conditions
    "step.condition": _("Condition: {condition}"),
    "step.end_condition": _("No longer: {text}"),
    "step.go_down_for": _("Goes down: {cause}"),
    "form.condition": _("Add a condition"),
    "form.end_condition": _("Remove a condition"),
    "field.text": _("Condition"),
    "field.condition.text.help": _("Such as “prone” or “left leg 5”. It changes no figure."),
    "field.rounds": _("Rounds"),
    "field.rounds.help": _("Leave it empty, and it stays until it is removed."),
    "condition.lasting": "{text}",
    "condition.timed": ngettext_lazy("{text} ({count} round)", "{text} ({count} rounds)", "count"),
    "condition.too_many": _("A character can have at most {most} conditions."),
    "result.condition_ended": _("{text} has ended"),
    "cause.dead": _("Dead"),
    "cause.fled": _("Fled"),
    "cause.surrendered": _("Surrendered"),
}

PARAGRAPHS = {
    "roll": "rolls",
    "result.roll": "rolls",
    "result.note": "rolls",
    "result.note_rolled": "rolls",
    "wounds": "hit-points",
    "result.hit_points": "hit-points",
    "fight.goes_down": "hit-points",
    "result.condition_ended": "hit-points",
}
