"""A line that the GM has written in the log. It is the title of a batch that does nothing else.

The title's code says who may read it, so Redo, the CSV and the export file all carry that along.
"""

from rules.reasons import Reason, Value

MAX_LINE = 300
PRIVATE, SHOWN = "party.line", "party.shown_line"


def title_of(text: Value, *, shown: bool) -> Reason:
    return Reason(SHOWN if shown else PRIVATE, text=text)


def is_line(title: Reason) -> bool:
    return title.code in (PRIVATE, SHOWN)


def concerns_players(title: Reason) -> bool:
    """Whether it is a line that players read, or the Undo of one."""
    step = title.values.get("step", title)
    return isinstance(step, Reason) and step.code == SHOWN
