"""Putting together lines that a PDF or a narrow page has broken."""

from collections.abc import Iterable, Iterator

from rules.pasted.tokens import Token, tokens_in
from rules.pasted.vocabulary import NAME, Labels


def unwrapped(lines: Iterable[str], labels: Labels) -> Iterator[str]:
    parts: list[str] = []
    before: list[Token] = []
    for line in lines:
        tokens = tokens_in(line)
        if parts and _breaks_a_word(parts[-1], line):
            parts[-1] = parts[-1][:-1]
        elif parts and line and parts[-1] and _continues(parts[-1], before, line, tokens, labels):
            parts.append(" ")
        elif parts:
            yield "".join(parts)
            parts = []
        # "13 STR" has its figure, and waits for no other.
        is_complete = not parts and _has_figure_first(tokens, labels)
        before = [] if is_complete else tokens
        parts.append(line)
    yield "".join(parts)


def _has_figure_first(tokens: list[Token], labels: Labels) -> bool:
    if not tokens or not tokens[0].is_figure or tokens[-1].kind != "word":
        return False
    return tokens[0].is_percentage or labels.key(tokens[-1].text) is not None


def _breaks_a_word(above: str, line: str) -> bool:
    return above.endswith("-") and above[-2:-1].isalpha() and line[:1].islower()


def _continues(
    above: str, before: list[Token], line: str, tokens: list[Token], labels: Labels
) -> bool:
    if above.endswith((",", "+")) or line.startswith(("%", ",")):
        return not above.endswith(",,")  # the empty cells of a spreadsheet
    if above.rfind("(") > above.rfind(")") and ")" in line:
        return True
    if not before or not tokens:
        return False
    last, first = before[-1], tokens[0]
    if last.is_figure:
        # Damage, or the average of dice, on a line of its own.
        if last.kind == "dice" and len(tokens) == 1 and first.is_figure:
            return True
        start = next((t for t in tokens if not t.is_filler and t.kind != "colon"), first)
        return start.kind == "dice" or start.aside or above.endswith("-")
    # The line above ends in words, which may be waiting for their figure or for more words.
    place = max((n for n, t in enumerate(before) if t.is_figure or t.kind == "stop"), default=-1)
    waiting = " ".join(token.text for token in before[place + 1 :])
    in_a_list = place >= 0 and before[place].kind == "stop" and any(t.is_figure for t in before)
    if not waiting:
        return False
    if first.is_figure:
        counts_a_word = len(tokens) > 1 and tokens[1].kind == "word" and not tokens[1].is_filler
        return not counts_a_word or in_a_list or labels.key(waiting) not in (None, NAME)
    if labels.key(first.text) is None and labels.key(f"{waiting} {first.text}"):
        return True
    if last.kind == "colon" or labels.key(first.text) or any(t.kind == "colon" for t in tokens[:3]):
        return False
    if first.aside or first.text.islower():
        return in_a_list or any(token.kind == "colon" for token in before)
    return in_a_list and waiting[0].isupper() and any(token.kind == "stop" for token in tokens)
