"""A line as entries, each a label with the figures that follow it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.pasted.tokens import Token, tokens_in
from rules.pasted.vocabulary import (
    ATTACK_LISTS,
    ATTACKS,
    BODY_PARTS,
    MOST_ATTACKS,
    NATURAL_ARMOUR,
    PARRIES,
    PROSE_AFTER_FIGURE,
    SIDES,
    Labels,
    listed,
    words_of,
)
from rules.reasons import Reason

LONGEST_QUOTE = 120
_CONJUNCTIONS = listed("and or och og eller samt")
_TIMES = listed("x st stk")  # as in "2 x claw"
_GRADE = re.compile("B[0-5]")  # Drakar och Demoner's scale for languages and the like


@dataclass
class Entry:
    label: str
    figures: list[Token] = field(default_factory=list)
    text: str = ""  # as it was written
    rest: str = ""  # the words after the figures
    leads: bool = False  # a colon follows it
    # What `sections` finds out.
    line: int = 0
    section: str = ""
    heading: str = ""
    key: str | None = None  # of the figure that the label stands for

    @property
    def numbers(self) -> list[Token]:
        return [figure for figure in self.figures if figure.kind == "number"]

    @property
    def dice(self) -> list[Token]:
        return [figure for figure in self.figures if figure.kind == "dice"]

    @property
    def has_percentage(self) -> bool:
        return any(figure.is_percentage for figure in self.figures)

    @property
    def is_hit_location(self) -> bool:
        """A tail or an arm that has a percentage or damage is a weapon."""
        words = set(words_of(self.label)) - SIDES
        return bool(words) and words <= BODY_PARTS and not (self.has_percentage or self.dice)

    @property
    def quoted(self) -> str:
        text = tidy(self.text)
        return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}…"


def tidy(text: str) -> str:
    return " ".join(text.replace('"', " ").split()).strip(" ,;:=-")


def left_out(entry: Entry, why: Reason) -> Reason:
    return Reason("reading.left_out", text=entry.quoted, why=why)


def entries_in(line: str, labels: Labels) -> list[Entry]:
    entries = []
    for piece in _pieces(list(_with_implied_stops(tokens_in(line), labels))):
        runs = _runs(piece)
        if _figures_come_first(line, runs, labels):
            entries += [_entry(line, runs[n + 1], runs[n]) for n in range(0, len(runs), 2)]
        else:
            entries += _labels_first(line, runs)
    return _with_weapons_joined(entries)


def _with_weapons_joined(entries: list[Entry]) -> list[Entry]:
    """Makes one entry of "Axe (1D8), attack 55%"."""
    joined: list[Entry] = []
    for entry in entries:
        if (
            joined
            and not joined[-1].numbers
            and entry.numbers
            and entry.label.casefold() in ATTACKS
        ):
            weapon = joined.pop()
            figures, text = weapon.figures + entry.figures, f"{weapon.text} {entry.text}"
            entry = Entry(f"{weapon.label} {entry.label.lower()}", figures, text, entry.rest)
        joined.append(entry)
    return joined


def _with_implied_stops(tokens: list[Token], labels: Labels) -> Iterator[Token]:
    """Parts "Attacks: 2 claws 9 and 1 bite 7" as commas would, so that no count is a value."""
    for place, token in enumerate(tokens):
        stop, word = token._replace(kind="stop"), token.text.casefold()
        before = tokens[max(place - 3, 0) : place]
        if word == "plus" or (word in _CONJUNCTIONS and before and _ends_an_entry(before[-1])):
            yield stop
        elif _GRADE.fullmatch(token.text):
            yield from (token, stop)
        elif _counts_attacks(before, token, tokens[place + 1 : place + 3], labels):
            yield from (stop, token)
        elif not (word in _TIMES and before and before[-1].text.isdecimal()):
            yield token


def _ends_an_entry(token: Token) -> bool:
    return token.is_figure or token.text.casefold() in NATURAL_ARMOUR - {"hide"}


def _counts_attacks(before: list[Token], token: Token, after: list[Token], labels: Labels) -> bool:
    if not (token.text.isdecimal() and len(token.text) <= 2 and before and after) or token.aside:
        return False
    name = after[0]
    if name.kind != "word" or name.aside or name.is_filler or after[-1].kind == "colon":
        return False
    if name.text.casefold() in PARRIES or labels.key(name.text):
        return False
    *earlier, heading = [each for each in before if each.kind != "colon"] or before
    if heading.text.casefold() in ATTACK_LISTS:
        return True
    of_a_weapon = bool(earlier) and earlier[-1].kind == "word"  # "Axe attack 5 Dodge 7"
    is_few = int(token.text) <= MOST_ATTACKS
    return heading.text.casefold() in ATTACKS and is_few and not of_a_weapon


def _pieces(tokens: list[Token]) -> Iterator[list[Token]]:
    """What lies between commas. One before a figure parts nothing, as in "Club 40%, 1D10"."""
    piece: list[Token] = []
    for place, token in enumerate(tokens):
        if token.kind not in ("stop", "blank"):
            piece.append(token)
        elif token.kind == "stop" and piece and not _goes_on(tokens[place + 1 : place + 4]):
            yield piece
            piece = []
    if piece:
        yield piece


def _goes_on(coming: list[Token]) -> bool:
    first, second, *_ = [t for t in coming if not t.is_filler and t.kind != "colon"] + [None] * 2
    if first is None or first.kind == "word":
        return False
    # In ", 2 claws" and ", 13 HP" the number belongs to the word after it.
    return first.kind != "number" or second is None or second.kind != "word" or second.aside


def _runs(piece: list[Token]) -> list[list[Token]]:
    """Words and figures by turns. Colons and fillers stay with the figures before them."""
    runs: list[list[Token]] = []
    for place, token in enumerate(piece):
        in_figures = bool(runs) and runs[-1][0].is_figure
        # "Damage bonus" begins a label, where "damage 1D6" does not.
        before_word = place + 1 < len(piece) and piece[place + 1].kind == "word"
        begins_label = token.text.casefold() == "damage" and before_word
        trails = token.kind == "colon" or ((token.is_filler or token.aside) and not begins_label)
        if runs and (token.is_figure == in_figures or (in_figures and trails)):
            runs[-1].append(token)
        elif token.kind != "colon":
            runs.append([token])
    return runs


def _figures_come_first(line: str, runs: list[list[Token]], labels: Labels) -> bool:
    """As in "13 STR 12 CON", and "45% Dodge"."""
    if not runs or len(runs) % 2 or not runs[0][0].is_figure:
        return False
    last = runs[-1]
    if runs[0][0].is_percentage:
        return last[0].text.casefold() not in PROSE_AFTER_FIGURE
    return labels.key(_text(line, last)) is not None


def _labels_first(line: str, runs: list[list[Token]]) -> list[Entry]:
    if not runs:
        return []
    whole = _text(line, [runs[0][0], runs[-1][-1]])
    if runs[0][0].is_figure:
        runs = runs[1:]  # a count, or the faces of a hit location
    if len(runs) < 2:
        return [Entry(tidy(whole), text=whole)]
    entries = [_entry(line, runs[n], runs[n + 1]) for n in range(0, len(runs) - 1, 2)]
    if len(runs) % 2:
        rest = _text(line, runs[-1])
        entries[-1].rest = tidy(rest)
        entries[-1].text += f" {rest}"
    return entries


def _entry(line: str, words: list[Token], figures: list[Token]) -> Entry:
    text = _text(line, sorted([words[0], words[-1], figures[0], figures[-1]], key=lambda t: t.end))
    last = len(words)
    while last and (words[last - 1].kind == "colon" or _is_no_part_of_a_label(words[last - 1])):
        last -= 1
    return Entry(
        tidy(_text(line, words[:last])),
        [token for token in figures if token.is_figure],
        text,
        rest=next((token.text for token in figures if token.kind == "word" and token.aside), ""),
        leads=figures[-1].kind == "colon",
    )


def _is_no_part_of_a_label(token: Token) -> bool:
    return token.is_filler and not token.text.casefold().startswith(("point", "pt", "poäng"))


def _text(line: str, tokens: list[Token]) -> str:
    return line[tokens[0].start : tokens[-1].end] if tokens else ""
