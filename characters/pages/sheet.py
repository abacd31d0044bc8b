"""A character's sheet. Each part is worked out only if it is going to be rendered."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse
from django.utils.translation import gettext as _

from characters import access
from characters.forms.wounds import DamageForm
from characters.models import Character, Entry, User
from characters.pages import log_lines, logs, packs, skill_buttons, skill_lines, undo
from characters.pages.log_lines import LogLine
from characters.pages.logs import LogPage
from characters.pages.screens import Screen, Shown, stamp
from characters.pages.skill_buttons import SkillButton
from characters.pages.skill_lines import SkillLine
from characters.pages.standing import conditions_of, down_as
from characters.pages.undo import UndoButton
from characters.services.redo import next_to_redo
from characters.services.undo import next_to_undo
from rules.forecasts import outlook
from rules.gear import Item, Packed, Role
from rules.house_rules import differences
from rules.reasons import Reason
from rules.roles import suggestion
from rules.steps import Adjust, EndRound, March, Toil

# Each pane, and the name of the URL pattern that opens the sheet on it.
PANES = {"play": "sheet", "skills": "skills", "gear": "gear", "rest": "rest", "log": "log"}
RECENT_LINES = 8
WHOLE_LOG = ".whole"  # ends the stamp of a log pane that has its chart and a full page of lines


@dataclass(frozen=True)
class Tab:
    pane: str
    label: str
    url: str


def screen_of(character: Character) -> Screen:
    return Screen("sheet", character.pk, character.version, "sheet")


def pane_url(character: Character, pane: str) -> str:
    return reverse(PANES[pane], args=[character.pk])


class SheetPage:
    def __init__(self, user: User, character: Character, pane: str, *, whole_log: bool) -> None:
        self.user, self.character, self.pane, self.whole_log = user, character, pane, whole_log
        self.system, self.sheet = character.system, character.sheet
        self.screen = screen_of(character)

    # What to send

    @cached_property
    def stamps(self) -> dict[str, str]:
        """For each part that an update may leave out. The rest change with almost every step."""
        character, sheet = self.character, self.sheet
        who, party = character.adventurer, character.party
        load = sheet.carried, who.gear.lacking
        inputs = who.characteristics, who.house_rules, load, character.rules_url
        # Where the load is part of the penalty, each Drop button shows the penalty.
        penalty_in_gear = sheet.penalty if "load" in sheet.fatigue else None
        skills, pinned = character.skill_details, character.pinned_skills
        chances = sheet.penalty, self.user.rolls_own_dice(for_npc=character.npc)
        actions = inputs, pinned, sheet.held, sheet.in_force, character.archived
        return {
            "heading": stamp(character.name, self.scene, self.board_url, self.conditions),
            "actions": stamp(actions, pinned and chances, self.gm_ends_rounds),
            "pickers": stamp(actions, character.party_id),
            "menus": stamp(
                character.name,
                party and (party.pk, party.name),
                character.rules_url,
                (
                    character.owner_id,
                    character.archived,
                    self.may_delete,
                    character.has_stat_block,
                ),
            ),
            "skills": stamp(inputs, skills, skills and chances),
            "gear": stamp(inputs, penalty_in_gear, who.gear.items, character.archived),
            "rest": str(character.version),
            "log": f"{character.version}{WHOLE_LOG if self.whole_log else ''}",
        }

    def parts_to_send(self, shown: Shown | None) -> Collection[str]:
        """Of the stamped parts. A page that does not say what it shows gets its pane's."""
        if shown is None:
            return {"heading", "actions", "pickers", self.pane}
        return {name for name, old in shown.stamps.items() if self.stamps.get(name, old) != old}

    def is_stack(self, packed: Packed) -> bool:
        """Whether its row has + and −."""
        return packed.item.count != 1 or int(packed.item.key) in self._counted_items

    @cached_property
    def _counted_items(self) -> set[int]:
        return set(self.character.items.filter(was_counted=True).values_list("pk", flat=True))

    # The top of every pane

    @property
    def tabs(self) -> list[Tab]:
        labels = [_("Play"), _("Skills"), _("Gear"), _("Rest"), _("Log")]
        return [
            Tab(pane, label, pane_url(self.character, pane))
            for pane, label in zip(PANES, labels, strict=True)
        ]

    @cached_property
    def scene(self) -> str:
        """Where the character stands in the game: in a round, on a day, or out of it."""
        character = self.character
        if character.archived:
            return _("Archived")
        if character.absent:
            return _("Absent")
        if character.is_down:
            return down_as(character.adventurer.state)
        if number := character.fight.round if character.fight else self._own_round:
            return _("Round %(number)s") % {"number": number}
        return _("Day %(day)s") % {"day": character.party.table.day} if character.party else ""

    @cached_property
    def conditions(self) -> list[str]:
        return conditions_of(self.character)

    @property
    def board_url(self) -> str:
        """The GM's way back."""
        party = self.character.party
        return party.get_absolute_url() if party and access.is_gm(self.user, party) else ""

    @property
    def may_delete(self) -> bool:
        return access.may_delete(self.user, self.character)

    # Play

    @property
    def gm_ends_rounds(self) -> bool:
        return self.character.fight is not None

    @property
    def gauge(self) -> object:
        latest = self.character.latest
        is_step = latest is not None and latest.kind == Entry.Kind.STEP
        return self.sheet.gauge(latest.effect if latest and is_step else None)

    @cached_property
    def pinned(self) -> list[SkillButton]:
        return skill_buttons.pinned(self.user, self.character)

    @property
    def pack_button(self) -> packs.MoveButton | None:
        return packs.pack_button(self.character.adventurer)

    @property
    def damage_form(self) -> DamageForm:
        return DamageForm(self.character.adventurer.armour_points, None, auto_id="own-%s")

    @property
    def last_result(self) -> LogLine | None:
        """The newest line of the log. Once its round has ended, what is in force comes first."""
        latest = self.character.latest
        if latest is None:
            return None
        ended_round = (latest.step_json or {}).get("do") == EndRound.name()
        is_old = ended_round or (latest.batch_id is not None and self.gm_ends_rounds)
        if is_old and (self.sheet.in_force or not latest.effect.total):
            return None
        return log_lines.of_entry(latest, self.system)

    @property
    def is_left_out_of_fight(self) -> bool:
        """Whether the party fights, for all to see, and the GM has yet to add this character."""
        character, party = self.character, self.character.party
        fight = party.table.fight if party else None
        if not (party and fight and character.is_present) or character.fight or character.npc:
            return False
        seen = party.characters.seen_by_players().filter(absent=False)
        return seen.filter(pk__in=fight.fighters).exists()

    @cached_property
    def redo(self) -> Entry | None:
        return next_to_redo(self.character, self.user)

    @property
    def undo(self) -> UndoButton:
        return undo.of_sheet(self.user, self.character, self._last_step)

    # The other panes

    @cached_property
    def skills(self) -> list[SkillLine]:
        return skill_lines.lines_of(self.user, self.character)

    @property
    def suggested_role(self) -> tuple[Item, Role] | None:
        return None if self.character.archived else suggestion(self.sheet.gear)

    @property
    def forecasts(self) -> Collection[Reason]:
        return outlook(self.character.adventurer)

    @property
    def house_rules(self) -> Collection[Reason]:
        """Those that differ from the system's own."""
        return differences(self.system.house_rules(), self.character.house_rules)

    @property
    def recent_lines(self) -> list[LogLine]:
        return log_lines.of_character(self.character, RECENT_LINES)

    @cached_property
    def log(self) -> LogPage:
        return logs.of_character(self.character, None)

    @cached_property
    def _last_step(self) -> Entry | None:
        return next_to_undo(self.character, self.user)

    @property
    def _own_round(self) -> int | None:
        """The round of a fight that the player counts without a GM, if one is going on."""
        step, number = self._last_step, self.character.adventurer.state.round
        if number == 1 or step is None or step.batch_id or step.fight_round:
            return None
        has_moved_on = (step.step_json or {}).get("do") in (
            March.name(),
            Toil.name(),
            Adjust.name(),
        )
        return None if has_moved_on else number
