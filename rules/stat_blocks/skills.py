"""Which of a stat block's entries are skills. Much else in one is also a word and a number."""

from rules.pasted.entries import Entry, left_out
from rules.pasted.sections import OTHER, SKILLS, SPELLS
from rules.pasted.skills import Collector, may_be_a_skill
from rules.pasted.vocabulary import PROSE, words_of
from rules.reasons import Reason, Refused
from rules.skills import MAX_SKILLS, Skill
from rules.system import AnySystem

MOST_QUOTES = 10  # in one remark


def skills_in(entries: list[Entry], system: AnySystem, doubts: list[Reason]) -> tuple[Skill, ...]:
    collector = Collector(system.skill)
    entries = [entry for entry in entries if entry.section != OTHER and not entry.key]
    candidates, unread = filter(may_be_a_skill, entries), []
    percentages = collector.in_percent and any(entry.has_percentage for entry in candidates)
    for entry in entries:
        if not (may_be_a_skill(entry) and _is_a_skill(entry, collector.in_percent, percentages)):
            if _is_worth_telling(entry):
                unread.append(entry.quoted)
            continue
        if len(collector) == MAX_SKILLS:
            doubts.append(left_out(entry, Reason("skills.too_many", most=MAX_SKILLS)))
            break
        try:
            if doubt := collector.add(entry):
                doubts.append(doubt)
        except Refused as refusal:
            doubts.append(left_out(entry, refusal.reason))
    for start in range(0, len(unread), MOST_QUOTES):
        doubts.append(Reason("reading.unread", text="; ".join(unread[start : start + MOST_QUOTES])))
    return collector.skills


def _is_worth_telling(entry: Entry) -> bool:
    is_sentence = not PROSE.isdisjoint(words_of(entry.label)[1:])
    return any(map(str.isdigit, entry.text)) and not (entry.is_hit_location or is_sentence)


def _is_a_skill(entry: Entry, in_percent: bool, block_has_percentages: bool) -> bool:
    if entry.has_percentage:
        return True
    if entry.section == SPELLS:
        return not in_percent  # the 2 of "Bladesharp 2" is its strength
    if entry.rest[:1].isalpha() and not entry.dice:
        return False  # "Carries 12 coins"
    return entry.section == SKILLS or bool(entry.dice) or not block_has_percentages
