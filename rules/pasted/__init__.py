"""From pasted text to entries: what the readers of stat blocks and of skill lists share.

Each stage passes over its input once, and no pattern can go back further than a fixed length, so
the time grows no faster than the text.
"""

from collections.abc import Iterator
from itertools import groupby

from rules.pasted.entries import Entry, entries_in
from rules.pasted.sections import under_headings
from rules.pasted.tables import with_tables_read
from rules.pasted.text import plain_lines
from rules.pasted.vocabulary import Labels
from rules.pasted.wrapping import unwrapped


def read_entries(text: str, labels: Labels) -> list[Entry]:
    return list(under_headings(_lines(text, labels), labels))


def _lines(text: str, labels: Labels) -> Iterator[list[Entry]]:
    parts = with_tables_read(plain_lines(text), labels)
    for _, grouped in groupby(parts, type):
        run = list(grouped)
        yield from (row for row in run if isinstance(row, list))
        for line in unwrapped((line for line in run if isinstance(line, str)), labels):
            yield entries_in(line, labels)
