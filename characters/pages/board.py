"""The GM's board: the fight scene or the road scene."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.models import Character, Claim, Party, User
from characters.pages import board_log, log_lines, undo
from characters.pages.board_log import Fold
from characters.pages.log_lines import LogLine
from characters.pages.screens import Screen, Shown
from characters.pages.undo import UndoButton
from characters.services import gm_undo, journeys
from characters.services.batches import Scene
from characters.site_names import in_readers_language
from rules.fights import GETS_UP
from rules.forecasts import rested_after
from rules.gear import Packed
from rules.journeys import Stage
from rules.reasons import Reason
from rules.sheet import Sheet
from rules.wording import say, words
from rules.wording.quantities import say_road_km


@dataclass(frozen=True)
class BoardRow:
    character: Character
    is_worst_off: bool

    @property
    def sheet(self) -> Sheet:
        return self.character.sheet

    @property
    def is_fighting(self) -> bool:
        return self.character.fight is not None

    @property
    def classes(self) -> str:
        character = self.character
        marks = {
            "worst": self.is_worst_off,
            "concealed": character.hidden,
            "aside": character.absent or character.is_down,
        }
        return " ".join([self.sheet.severity, *(name for name in marks if marks[name])])

    @property
    def notes(self) -> list[str]:
        """The short facts under the name."""
        character, notes = self.character, []
        if self.is_worst_off:
            notes.append(_("Worst off"))
        if character.absent:
            notes.append(_("Absent"))
        if character.is_down and not character.fight:
            notes.append(_("Down"))
        if character.hidden:
            notes.append(_("Hidden from players"))
        if not character.npc:
            owner = character.owner
            notes.append(in_readers_language(owner.display_name) if owner else _("No player"))
        if not (character.party and character.party.table.fight):
            notes.append(say(rested_after(character.adventurer)))
        return notes

    @property
    def load_note(self) -> Reason:
        """What the load does or, while it does nothing, how much more there is room for."""
        sheet = self.sheet
        is_light = bool(sheet.bands) and sheet.band == sheet.bands[0]
        return (sheet.room if is_light else None) or sheet.burden_brief

    @property
    def left_behind(self) -> Packed | None:
        """The heaviest thing that the character has dropped."""
        dropped = self.character.adventurer.gear.dropped
        return max(dropped, key=lambda packed: packed.load, default=None)


@dataclass(frozen=True)
class Group:
    id: str
    title: str
    rows: list[BoardRow]


@dataclass(frozen=True)
class BoardChanges:
    """What the changes of every round leave to be sent. A rarer one updates the whole board."""

    rows: list[BoardRow]
    lines: list[LogLine]  # the log's new ones
    by_gm: bool  # only then has the board's Undo changed
    folds: list[Fold] | None = None  # the log's, if a round has ended


def screen_of(party: Party) -> Screen:
    return Screen("party", party.pk, party.version, "board")


class BoardPage:
    def __init__(self, gm: User, scene: Scene) -> None:
        self.scene, self.party, self.gm_is_guest = scene, scene.party, gm.is_guest
        self.system, self.fight = self.party.system, self.party.table.fight
        self.penalty_unit = words(f"{self.system.key}.penalty_unit")
        self.screen = screen_of(self.party)
        self._members = [character for character in scene.characters if not character.archived]
        self.players = [character for character in self._members if not character.npc]

    # What to send

    @property
    def worst_off_stamp(self) -> str:
        return ",".join(map(str, self._worst_off))

    def changes_since(self, shown: Shown | None) -> BoardChanges | None:
        """None unless all that the page has missed is some taps, or the end of one round."""
        if shown is None:
            return None
        missed = range(shown.version, self.party.version)
        if board_log.is_end_of_round(self.party, missed):
            return BoardChanges(
                self._changed_rows(shown, self.scene.fighters),
                board_log.lines_of_round_end(self.scene),
                by_gm=True,
                folds=board_log.folds_after_round(self.party),
            )
        taps = board_log.taps_among(self.scene, missed)
        if not taps or any(GETS_UP in tap.effect.why for tap in taps):  # which regroups the rows
            return None
        return BoardChanges(
            self._changed_rows(shown, [self._by_pk[tap.character_id] for tap in taps]),
            [
                log_lines.of_entry(tap, self.system, who=self.name_of(tap.character_id))
                for tap in taps
            ],
            by_gm=any(tap.author_id == self.party.gm_id for tap in taps),
        )

    def _changed_rows(self, shown: Shown, changed: Sequence[Character]) -> list[BoardRow]:
        """With those that have gained or lost the mark of the worst off."""
        was_worst = shown.stamps.get("worst-off", "").split(",")
        return [
            row
            for row in self._rows(self._members)
            if row.character in changed or row.is_worst_off != (str(row.character.pk) in was_worst)
        ]

    # The bar

    @property
    def undo(self) -> UndoButton:
        return undo.of_party(self.party)

    @property
    def redo(self) -> str:
        """Names the Undo that Redo would reverse, if there is one."""
        undoing = gm_undo.next_to_redo(self.party)
        return gm_undo.name_of(undoing) if undoing else ""

    @property
    def subtitle(self) -> str:
        day = _("Day %(day)s") % {"day": self.party.table.day}
        if self.fight:
            minutes, seconds = divmod((self.fight.round - 1) * self.system.fights.round_seconds, 60)
            detail = _("%(clock)s into the fight") % {"clock": f"{minutes}:{seconds:02}"}
        elif self.party.table.sleep_left:
            detail = _("woken in the night")
        elif km := max((each.adventurer.state.day.road_km for each in self.players), default=0):
            detail = _("as tiring as %(distance)s of road so far") % {"distance": say_road_km(km)}
        else:
            detail = _("no travel yet")
        return f"{day} · {detail}"

    @property
    def end_round_hint(self) -> str:
        """Who the round still waits for or, if no one, whom ending it will tire."""
        standing = [each for each in self._members if each.fight and not each.is_down]
        awaited = [each for each in standing if each.sheet.is_awaited]
        if len(awaited) == 1:
            return _("%(name)s has not acted") % {"name": awaited[0].name.split()[0]}
        if count := len(awaited):
            hint = ngettext("%(count)s has not acted", "%(count)s have not acted", count)
        elif count := sum(each.sheet.round_change > 0 for each in standing):
            hint = ngettext("tires %(count)s fighter", "tires %(count)s fighters", count)
        else:
            return _("tires no one")
        return hint % {"count": count}

    @cached_property
    def next_stage(self) -> Stage | None:
        """What is left to walk today, if the GM has planned a journey."""
        stages = journeys.stages(self.scene, journeys.plan_of(self.party))
        return stages[0] if stages and stages[0].legs else None

    # The table

    @property
    def groups(self) -> list[Group]:
        npcs = [character for character in self._members if character.npc]
        if self.fight:
            foes = [npc for npc in npcs if npc.fight]
            count = {"standing": sum(not npc.is_down for npc in foes), "all": len(foes)}
            groups = [
                ("fighters", _("Fighters"), [each for each in self.players if each.fight]),
                ("foes", _("NPCs · %(standing)s of %(all)s standing") % count, foes),
                ("bystanders", _("Not fighting"), [c for c in self._members if not c.fight]),
            ]
        else:
            groups = [("players", _("Player characters"), self.players), ("npcs", _("NPCs"), npcs)]
        return [Group(name, title, self._rows(who)) for name, title, who in groups if who]

    @property
    def has_npcs(self) -> bool:
        return len(self._members) > len(self.players)

    @property
    def kinds_of_fatigue(self) -> list[str]:
        return list(self._members[0].sheet.fatigue) if self._members else []

    @cached_property
    def claim(self) -> Claim | None:
        """The oldest that waits for an answer."""
        return Claim.objects.in_party(self.party).first()

    def name_of(self, character_pk: int) -> str:
        return self._by_pk[character_pk].name

    # The log

    @cached_property
    def folds(self) -> list[Fold]:
        return board_log.folds(self.party)

    @property
    def newest_lines(self) -> list[LogLine]:
        """For a screen that is too narrow to show the log beside the table."""
        return next((fold.lines for fold in self.folds if fold.lines), [])

    def _rows(self, characters: Sequence[Character]) -> list[BoardRow]:
        return [BoardRow(each, each.pk in self._worst_off) for each in characters]

    @cached_property
    def _by_pk(self) -> dict[int, Character]:
        return {character.pk: character for character in self.scene.characters}

    @cached_property
    def _worst_off(self) -> list[int]:
        present = [each for each in self.players if each.is_present]
        tired = [each for each in present if each.sheet.penalty] if len(present) > 1 else []
        strain = {each.pk: each.sheet.strain for each in tired}
        worst = max(strain.values(), default=None)
        return [pk for pk in strain if strain[pk] == worst]
