"""Stat blocks as game masters have them. A figure is written there, or it is missing."""

from dataclasses import dataclass
from fractions import Fraction

from rules.pasted import read_entries
from rules.pasted.vocabulary import Labels
from rules.reasons import Reason
from rules.skills import Skill
from rules.stat_blocks.figures import characteristics_in, load_in
from rules.stat_blocks.outline import first_creature, name_in, without_weapon_details
from rules.stat_blocks.people import people_in
from rules.stat_blocks.skills import skills_in
from rules.system import AnySystem

MOST_DOUBTS = 30


@dataclass(frozen=True)
class StatBlock:
    name: str
    characteristics: dict[str, int | str]  # by the keys of the system's schema, within its limits
    load: Fraction | None
    skills: tuple[Skill, ...]
    missing: tuple[str, ...]  # the keys of the required characteristics that were not found
    doubts: tuple[Reason, ...]  # what was worked out, chosen among several, or left out


def read(system: AnySystem, text: str) -> StatBlock:
    labels, doubts = Labels(system), list[Reason]()
    entries = first_creature(read_entries(text, labels), labels, doubts)
    name, entries = name_in(entries, labels)
    entries = without_weapon_details(entries, labels, doubts)
    figures = characteristics_in(entries, system, doubts)
    characteristics = figures | people_in(name, entries, system, doubts)
    load = load_in(entries, doubts)
    skills = skills_in(entries, system, doubts)
    missing = tuple(key for key in labels.required if key not in characteristics)
    if len(doubts) > MOST_DOUBTS:
        doubts[MOST_DOUBTS:] = [Reason("reading.more_doubts", count=len(doubts) - MOST_DOUBTS)]
    return StatBlock(name, characteristics, load, skills, missing, tuple(doubts))
