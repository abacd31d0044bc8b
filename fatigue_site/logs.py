import logging
import re

_INVITATION = re.compile(r"(?i)(join(?:/|%2F))[\w-]+")


class WithoutInvitations(logging.Formatter):
    """Whoever reads an invitation link can join the party, so none goes into a log."""

    def format(self, record: logging.LogRecord) -> str:
        return _INVITATION.sub(r"\1…", super().format(record))
