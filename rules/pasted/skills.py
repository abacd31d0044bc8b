"""Skills from entries."""

from dataclasses import dataclass, field

from rules.pasted.entries import Entry
from rules.pasted.sections import SPELLS
from rules.pasted.tokens import Token
from rules.pasted.values import value_of
from rules.pasted.vocabulary import (
    ATTACK_LISTS,
    ATTACKS,
    MOST_ATTACKS,
    PARRIES,
    PROSE,
    PROSE_AFTER_FIGURE,
    words_of,
)
from rules.reasons import Reason, Refused
from rules.rolls import MAX_NOTE
from rules.skills import Skill

MOST_WORDS = 6  # in a name


def written_value(entry: Entry) -> Token | None:
    """The figure that is the skill's value. One with a sign is a modifier."""
    numbers = [number for number in entry.numbers if number.text[0] not in "+-"]
    return min(numbers, key=_unlikeliness, default=None)


def _unlikeliness(number: Token) -> tuple[bool, bool]:
    return not number.is_percentage, number.aside


def may_be_a_skill(entry: Entry) -> bool:
    if entry.key or not written_value(entry) or entry.is_hit_location:
        return False
    words, after = words_of(entry.label.partition("(")[0]), words_of(entry.rest)
    if after and after[0] in PROSE_AFTER_FIGURE and not entry.dice:
        return False
    # "Se skjulte ting" and "See hidden" begin with a word that would otherwise mark a sentence.
    return 0 < len(words) <= MOST_WORDS and not PROSE.intersection(words[1:])


@dataclass
class Collector:
    """Gathers skills, each name once, with the guesses of their system filled in."""

    schema: type[Skill]
    _by_name: dict[str, Skill] = field(default_factory=dict)
    _latest: tuple[int, str] = (-1, "")  # a line, and the name of its last skill

    @property
    def skills(self) -> tuple[Skill, ...]:
        return tuple(self._by_name.values())

    def __len__(self) -> int:
        return len(self._by_name)

    @property
    def in_percent(self) -> bool:
        return self.schema.die == 100

    def add(self, entry: Entry) -> Reason | None:
        """Says how the value was arrived at, unless it was plainly written."""
        figure = written_value(entry)
        if figure is None:
            raise Refused(Reason("input.missing"))
        if figure.is_percentage and not self.in_percent:
            raise Refused(Reason("reading.percentage", die=self.schema.die))
        value, name, note = value_of(figure), self._name(entry), _note(entry)
        is_bare = not entry.dice and not entry.has_percentage and value.number <= MOST_ATTACKS
        if is_bare and name.casefold() in ATTACK_LISTS | ATTACKS:
            raise Refused(Reason("reading.count"))
        guess = self.schema.guess(entry.heading) if entry.section == SPELLS else {}
        fields = guess or self.schema.guess(name, note=note)
        skill = self.schema.parse(
            {"name": name, "value": value.number, **fields} | ({"note": note} if note else {})
        )
        earlier = self._by_name.setdefault(name.casefold(), skill)
        if earlier.value != skill.value:
            raise Refused(Reason("reading.given_before", value=earlier.value))
        if entry.dice and earlier.note and note != earlier.note:
            raise Refused(Reason("reading.given_before", value=f"{earlier.value} {earlier.note}"))
        if note and not earlier.note:
            self._by_name[name.casefold()] = skill
        rivals = [each for each in entry.numbers if _unlikeliness(each) == _unlikeliness(figure)]
        # As in "Hide 35 (15 in armour)".
        has_exception = any(each.aside and each.start > figure.start for each in entry.numbers)
        how = "reading.several" if len(rivals) > 1 or has_exception else value.how
        return Reason(how, text=entry.quoted, value=value.number) if how else None

    def _name(self, entry: Entry) -> str:
        """In "Axe: attack 55%, parry 40%" the parry is the axe's."""
        line, weapon = self._latest
        if line == entry.line and weapon and entry.label.casefold() in PARRIES:
            return f"{weapon} {entry.label.lower()}"
        first, _, last = entry.label.rpartition(" ")
        is_attack = first and last.casefold() in ATTACKS
        armed = entry.label if entry.dice else ""
        self._latest = entry.line, first.rstrip(":") if is_attack else armed
        return entry.label.replace(":", "") if is_attack else entry.label


def _note(entry: Entry) -> str:
    """The dice alone, so that the site can roll them, or else the words after the value."""
    note = entry.dice[0].text.replace(" ", "") if entry.dice else entry.rest.strip("()[]")
    return note.strip() if len(note) <= MAX_NOTE else ""
