import logging
import re

from fatigue_site.database.watching import FileLost

_INVITATION = re.compile(r"(?i)(join(?:/|%2F))[\w-]+")


class WithoutInvitations(logging.Formatter):
    """Whoever reads an invitation link can join the party, so none goes into a log."""

    def format(self, record: logging.LogRecord) -> str:
        return _INVITATION.sub(r"\1…", super().format(record))


class WithoutLostFileTracebacks(logging.Filter):
    """Every request fails while the file is lost, and would bury the line that says what to do."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        while error and not isinstance(error, FileLost):
            error = error.__cause__  # Django wraps most of SQLite's errors
        return error is None
