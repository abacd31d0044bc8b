"""The cells of a table's row, and what they hold."""

import csv

from rules.pasted.entries import tidy
from rules.pasted.tokens import Token, tokens_in


def cells_of(line: str, separator: str) -> list[str]:
    [cells] = csv.reader([line], delimiter=separator, skipinitialspace=True)
    return [cell.strip() for cell in cells]


def spaced_cells(line: str) -> tuple[str, list[str]]:
    """The words that begin a row, and the cells after them."""
    tokens = [token for token in tokens_in(line) if token.kind not in ("stop", "colon")]
    if len(tokens) > 1 and tokens[0].kind == "number" and tokens[1].kind == "word":
        tokens = tokens[1:]  # "2 Claws"
    first = next((n for n, t in enumerate(tokens) if t.kind != "word" and not t.aside), len(tokens))
    cells: list[list[str]] = []
    for token in tokens[first:]:
        if not token.aside:
            cells.append([])
        cells[-1].append(f"({token.text})" if token.aside else token.text)
    words = line[tokens[0].start : tokens[first - 1].end] if first else ""
    return tidy(words), [" ".join(cell) for cell in cells]


def figures_in(cell: str) -> list[Token]:
    return [token for token in tokens_in(cell) if token.is_figure]


def has_dice(text: str) -> bool:
    return any(token.kind == "dice" for token in tokens_in(text))


def has_a_label(cell: str) -> bool:
    """Such a cell shows that the table has ended, and its line only has as many commas or tabs."""
    first = next((token for token in tokens_in(cell) if not token.is_filler), None)
    return (
        first is not None and first.kind == "word" and first.text.isalpha() and len(first.text) > 3
    )
