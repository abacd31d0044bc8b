"""Lists of skills as players paste them: a line each, parted by commas, or as a table."""

from dataclasses import dataclass

from rules.pasted import read_entries
from rules.pasted.entries import Entry, left_out
from rules.pasted.sections import HEADING
from rules.pasted.skills import Collector, may_be_a_skill
from rules.pasted.vocabulary import TABLE, Labels
from rules.reasons import Reason, Refused
from rules.skills import MAX_SKILLS, Skill
from rules.system import AnySystem


@dataclass(frozen=True)
class SkillList:
    skills: tuple[Skill, ...]
    unread: tuple[str, ...]  # the pieces that gave no skill, as they were written
    doubts: tuple[Reason, ...] = ()  # what was worked out, chosen among several, or refused


def read(system: AnySystem, text: str) -> SkillList:
    collector = Collector(system.skill)
    unread, doubts = list[str](), list[Reason]()
    for entry in read_entries(text, Labels(system)):
        if entry.key not in (HEADING, TABLE) and not may_be_a_skill(entry):
            unread.append(entry.quoted)
        elif not entry.key and _add(entry, collector, doubts) and entry.dice:
            unread.append(entry.rest)  # the note has only the dice, so that they can be rolled
        if len(collector) > MAX_SKILLS:
            raise Refused(Reason("skills.too_many", most=MAX_SKILLS))
    return SkillList(collector.skills, tuple(dict.fromkeys(filter(None, unread))), tuple(doubts))


def _add(entry: Entry, collector: Collector, doubts: list[Reason]) -> bool:
    try:
        if doubt := collector.add(entry):
            doubts.append(doubt)
    except Refused as refusal:
        doubts.append(left_out(entry, refusal.reason))
        return False
    return True
