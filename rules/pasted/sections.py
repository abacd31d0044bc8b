"""Which heading an entry is under, and which figure its label stands for."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.pasted.entries import Entry, tidy
from rules.pasted.vocabulary import ARMOUR, NAME, TABLE, UNUSED, Labels, meanings, phrase

SKILLS, SPELLS, FIGURES, OTHER = "skills", "spells", "figures", "other"
HEADING = "heading"  # the key of an entry that is one
_SECTIONS = meanings(
    {
        SKILLS: "skills skill other_skills weapon_skills combat_skills standard_skills "
        "professional_skills weapons weapon natural_weapons attacks attack combat "
        "melee missile languages "
        "agility communication knowledge manipulation perception stealth "
        "färdigheter färdighet övriga_färdigheter vapenfärdigheter primära_färdigheter "
        "sekundära_färdigheter yrkesfärdigheter vapen naturliga_vapen attacker strid språk "
        "færdigheder færdighed andre_færdigheder våbenfærdigheder våben naturlige_våben "
        "angreb kamp sprog evner",
        SPELLS: "spells magic spirit_magic battle_magic folk_magic divine_magic rune_magic "
        "rune_spells sorcery magi andemagi gudamagi besvärjelser trollformler "
        "åndemagi guddommelig_magi besværgelser trylleformularer",
        FIGURES: "characteristics characteristic characteristics_average attributes stats "
        "statistics grundegenskaper grundegenskaper_typvärde egenskaper grundegenskaber egenskaber",
        OTHER: "notes note description special tactics habitat treasure loot equipment gear "
        "possessions passions runes hit_locations source "
        "anteckningar beskrivning hemvist skatt skatter utrustning ägodelar träffområden "
        "noter beskrivelse levested skat skatte udstyr ejendele",
    }
)


def under_headings(lines: Iterable[list[Entry]], labels: Labels) -> Iterator[Entry]:
    """A heading on a line of its own holds until a blank line. Any other holds for its line."""
    standing, has_content = ("", ""), False
    for number, line in enumerate(lines):
        if not line and has_content and standing[0] != SKILLS:
            standing = ("", "")
        # A title may begin a line of characteristics, but "up to SIZ 12" ends a sentence.
        titled = line[0] if len(line) > 1 and labels.key(line[1].label) else None
        entries = [part for entry in line for part in _split(entry, labels, entry is titled)]
        section, heading = standing
        for place, entry in enumerate(entries):
            entry.line, entry.section, entry.heading = number, entry.section or section, heading
            opened = _section_opened(entry, labels)
            if opened and all(figure.text[0] in "+-" for figure in entry.figures):
                entry.key = HEADING
            elif entry.key is None:
                entry.key = _key(entry, labels)
            if place and _is_more_armour(entries[place - 1], entry):
                entry.key = ARMOUR
            if opened:
                section, heading = opened, entry.label
                # A list of skills often runs on over the next lines.
                holds = opened == SKILLS or (len(entries) == 1 and opened not in (NAME, UNUSED))
                standing = (section, heading) if holds else ("", "")
            elif entry.key in (*labels.required, TABLE):
                section, heading = standing = ("", "")
            has_content = not opened
            yield entry


def _section_opened(entry: Entry, labels: Labels) -> str | None:
    section = _SECTIONS.get(phrase(entry.label))
    if entry.figures:
        return section if entry.leads else None  # "Spirit magic (55%): Heal 2"
    key = labels.key(entry.label)
    return section or (key if entry.leads and key in (ARMOUR, NAME, UNUSED) else None)


def _is_more_armour(before: Entry, entry: Entry) -> bool:
    """As in "Armour 1, and ring mail (4)"."""
    goes_on = entry.label.islower() and not before.label.islower()
    return (
        before.key == ARMOUR and goes_on and not (entry.key or entry.has_percentage or entry.dice)
    )


def _key(entry: Entry, labels: Labels) -> str | None:
    if entry.section == ARMOUR and not entry.has_percentage and not entry.dice:
        return labels.key(entry.label) or ARMOUR
    if entry.section == UNUSED:
        return labels.key(entry.label) or UNUSED  # "Move: swim 4"
    if entry.section == SPELLS and len(entry.label) > 3 and " " not in entry.label:
        return None  # Strength is also a spell
    key = labels.key(entry.label)
    # With a percentage, Speed or Thick skin is a skill, but "STR 65%" is a roll.
    only_percentages = entry.has_percentage and all(n.is_percentage for n in entry.numbers)
    return None if only_percentages and len(entry.label) > 3 and not entry.label.isupper() else key


def _split(entry: Entry, labels: Labels, may_have_title: bool) -> list[Entry]:
    """Parts a label from a heading or a title before it: "Skills: Climb", "Marsh bandit STR"."""
    head, colon, label = entry.label.rpartition(":")
    if not colon:
        head, label = _without_colon(entry, labels, may_have_title)
    heads = [tidy(each) for each in head.split(":")]
    if not head or not (phrase(heads[0]) in _SECTIONS or labels.key(heads[0]) or labels.key(label)):
        return [entry]  # "Craft: Smith" is one name
    if len(heads) > 1 and phrase(heads[-1]) not in _SECTIONS and not labels.key(label):
        label = f"{heads.pop()}:{label}"
    text = entry.text[max(entry.text.find(label.strip()), 0) :]
    headings = [Entry(each, text=each, leads=True) for each in heads]
    return [*headings, replace(entry, label=tidy(label), text=text)]


def _without_colon(entry: Entry, labels: Labels, may_have_title: bool) -> tuple[str, str]:
    if not entry.figures or labels.key(entry.label):
        return "", entry.label
    head, _, last = entry.label.rpartition(" ")
    if may_have_title and labels.key(last) in labels.required:
        return head, last
    first, _, rest = entry.label.partition(" ")
    if phrase(first) in ("skills", "weapons", "attacks", "färdigheter", "færdigheder"):
        return first, rest
    return (first, rest) if labels.key(first) == ARMOUR and rest.istitle() else ("", entry.label)
