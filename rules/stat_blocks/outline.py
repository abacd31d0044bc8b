"""What in a stat block is about the creature itself, and what it is called."""

from collections import Counter
from itertools import groupby, pairwise
from operator import attrgetter

from rules.pasted.entries import Entry, left_out, tidy
from rules.pasted.sections import HEADING
from rules.pasted.skills import may_be_a_skill
from rules.pasted.vocabulary import ARMOUR, HIT_POINTS, LOAD, NAME, PROSE, Labels, words_of
from rules.reasons import Reason
from rules.schema import MAX_NAME

MOST_WORDS = 8  # in a name


def first_creature(entries: list[Entry], labels: Labels, doubts: list[Reason]) -> list[Entry]:
    """A second begins where the characteristics start over, unless as the averages of dice."""
    given = [(n, e) for n, e in enumerate(entries) if e.key in labels.required and e.figures]
    if sum(count > 1 for count in Counter(entry.key for _, entry in given).values()) < 2:
        return entries
    first_skill = next((n for n, e in enumerate(entries) if e.has_percentage and not e.key), None)
    seen = set()
    for place, entry in given:
        after_skills = first_skill is not None and given[0][0] < first_skill < place
        if (entry.key, bool(entry.numbers)) in seen or (
            after_skills and (entry.key, False) in seen
        ):
            doubts.append(Reason("reading.second_creature"))
            return _without_last_title(entries[:place])
        seen.add((entry.key, bool(entry.numbers)))
    return entries


def _without_last_title(entries: list[Entry]) -> list[Entry]:
    """So that "Guard 2" is not taken for a skill of Guard 1."""
    first, last = words_of(entries[0].label), words_of(entries[-1].label)
    return entries[:-1] if first == last else entries


def name_in(entries: list[Entry], labels: Labels) -> tuple[str, list[Entry]]:
    """The name, and the entries without it, since "Guard 2" would pass for a skill."""
    for before, entry in pairwise(entries):
        if entry.section == NAME and before.line == entry.line and not entry.key:
            return tidy(entry.text)[:MAX_NAME], [each for each in entries if each is not entry]
    for _, grouped in groupby(entries, attrgetter("line")):
        title: list[Entry] = []
        for entry in grouped:
            if entry.key in labels.required or entry.has_percentage or entry.dice:
                return _as_name(title), entries[entries.index(entry) :]
            if not (entry.key or entry.section or entry.is_hit_location):
                title.append(entry)
        if name := _as_name(title):
            return name, [each for each in entries if each.key or each.line != title[0].line]
    return "", entries


def _as_name(title: list[Entry]) -> str:
    name = ", ".join(tidy(entry.text) for entry in title)
    words = words_of(name)
    is_name = len(name) <= MAX_NAME and len(words) <= MOST_WORDS and any(map(str.isalpha, words))
    return name if is_name and not (len(words) > 3 and PROSE.intersection(words)) else ""


def without_weapon_details(
    entries: list[Entry], labels: Labels, doubts: list[Reason]
) -> list[Entry]:
    """In "Buckler 38%, AP 8, ENC 1" the points and the load are the buckler's."""
    kept, details = [], []
    for _, grouped in groupby(entries, attrgetter("line")):
        line, after_skill = list(grouped), False
        is_whole_block = any(entry.key in labels.required for entry in line)
        for entry in line:
            is_detail = entry.key in (ARMOUR, HIT_POINTS, LOAD) and len(entry.label) <= 3
            if is_whole_block or not (after_skill and is_detail):
                kept.append(entry)
            elif entry.figures:
                details.append(entry)
            after_skill = may_be_a_skill(entry) or (after_skill and entry.key != HEADING)
    given = {entry.key for entry in kept}
    doubts += [left_out(e, Reason("reading.of_weapon")) for e in details if e.key not in given]
    return kept
