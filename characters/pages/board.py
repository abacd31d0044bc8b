"""The GM's board: the fight scene or the road scene."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.models import Character, Claim, Party, User
from characters.pages import board_log, log_lines, loot, undo
from characters.pages.board_groups import Section, sections_of
from characters.pages.board_log import Fold
from characters.pages.board_rows import BoardRow, with_skills
from characters.pages.calendar import distance_of, the_day_so_far, where_is
from characters.pages.log_lines import LogLine
from characters.pages.screens import Screen, Shown, stamp
from characters.pages.undo import UndoButton
from characters.services import journeys
from characters.services.batches import Scene
from rules.fights import GETS_UP, GOES_DOWN
from rules.wording import words

REGROUPING = (GETS_UP, GOES_DOWN)  # these change more of the table than one row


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
        self.scene, self.party, self.gm = scene, scene.party, gm
        self.system, self.fight = self.party.system, self.party.table.fight
        self.penalty_unit = words(f"{self.system.key}.penalty_unit")
        self.screen = screen_of(self.party)
        self._members = [character for character in scene.characters if not character.archived]
        self.players = [character for character in self._members if not character.npc]

    # What to send

    @property
    def worst_off_stamp(self) -> str:
        return ",".join(map(str, self._worst_off))

    @property
    def dice_stamp(self) -> str:
        """The GM's choice of dice, which every skill's button depends on."""
        return stamp(self.gm.own_dice, self.gm.own_dice_for_npcs)

    def changes_since(self, shown: Shown | None) -> BoardChanges | None:
        """None unless all that the page has missed is some taps, or the end of one round."""
        if shown is None or shown.stamps.get("dice", self.dice_stamp) != self.dice_stamp:
            return None
        missed = range(shown.version, self.party.version)
        if board_log.is_end_of_round(self.party, missed):
            return BoardChanges(
                self._changed_rows(shown, self.scene.fighters, round_ended=True),
                board_log.lines_of_round_end(self.scene),
                by_gm=True,
                folds=board_log.folds_after_round(self.party),
            )
        taps = board_log.taps_among(self.scene, missed)
        if not taps or any(why in REGROUPING for tap in taps for why in tap.effect.why):
            return None
        return BoardChanges(
            self._changed_rows(shown, [self._by_pk[tap.character_id] for tap in taps]),
            [
                log_lines.of_entry(tap, self.system, who=self.name_of(tap.character_id))
                for tap in taps
            ],
            by_gm=any(tap.author_id == self.party.gm_id for tap in taps),
        )

    def _changed_rows(
        self, shown: Shown, changed: Sequence[Character], *, round_ended: bool = False
    ) -> list[BoardRow]:
        """With those that have gained or lost the mark of the worst off."""
        was_worst = shown.stamps.get("worst-off", "").split(",")
        rows = []
        for each in self._members:
            is_worst = each.pk in self._worst_off
            if each in changed or is_worst != (str(each.pk) in was_worst):
                # The end of a round changes no button, unless a new penalty changes the chances.
                has_new_penalty = bool(each.latest and each.latest.effect.penalty)
                keeps = each not in changed or (round_ended and not has_new_penalty)
                rows.append(BoardRow(each, is_worst, self.gm, keeps_buttons=keeps))
        return with_skills(rows)

    # The bar

    @property
    def undo(self) -> UndoButton:
        return undo.of_party(self.party)

    @property
    def redo(self) -> str:
        return undo.redo_of_party(self.party)

    @property
    def subtitle(self) -> str:
        day = _("Day %(day)s") % {"day": self.party.table.day}
        if self.fight:
            minutes, seconds = divmod((self.fight.round - 1) * self.system.fights.round_seconds, 60)
            detail = _("%(clock)s into the fight") % {"clock": f"{minutes}:{seconds:02}"}
            return f"{day} · {detail}"
        return " · ".join(filter(None, [day, where_is(self.party), the_day_so_far(self.scene)]))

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

    @property
    def may_have_things_off(self) -> bool:
        """It stays true while players pick theirs up, so that the bar holds still."""
        gears = (each.adventurer.gear for each in self.scene.present if not each.is_foe)
        return any(gear.roles or gear.dropped for gear in gears)

    @cached_property
    def next_stage(self) -> str:
        """What is left to walk today, if the GM has planned a journey."""
        stages = journeys.stages(self.scene, journeys.plan_of(self.party))
        return distance_of(stages[0]) if stages and stages[0].legs else ""

    # The table

    @property
    def sections(self) -> list[tuple[Section, list[BoardRow]]]:
        rows = [BoardRow(each, each.pk in self._worst_off, self.gm) for each in self._members]
        by_pk = {row.character.pk: row for row in with_skills(rows)}
        sections = sections_of(self._members, in_fight=self.fight is not None)
        return [(section, [by_pk[each.pk] for each in section.members]) for section in sections]

    def loot_under(self, section: Section) -> loot.BoardLoot:
        return loot.under(section, self.scene)

    @cached_property
    def has_hit_points(self) -> bool:
        """Whether the table needs a column for them."""
        return any(each.adventurer.hit_points for each in self._members)

    @property
    def has_npcs(self) -> bool:
        """Any that can be put away, or brought back."""
        return any(each.is_foe or each.is_put_away for each in self.scene.characters)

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

    @cached_property
    def _by_pk(self) -> dict[int, Character]:
        return {character.pk: character for character in self.scene.characters}

    @cached_property
    def _worst_off(self) -> list[int]:
        present = [each for each in self._members if each.is_adventuring and each.is_present]
        tired = (each for each in present if each.sheet.penalty)
        strain = {each.pk: each.sheet.strain for each in tired}
        worst = max(strain.values(), default=None)
        marked = [pk for pk in strain if strain[pk] == worst]
        return marked if len(marked) < len(present) else []  # equals have no worst
