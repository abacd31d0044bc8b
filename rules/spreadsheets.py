"""Keeping a user's text from being taken for a formula, a number or a date."""

import re

# Text that already starts with apostrophes gets one more, so that `unguard` can tell them apart.
_NOT_TEXT = re.compile(r"'*([=+\-@\t\r]|[0-9][0-9 .,/:%-]*\Z)")


def guard(text: str) -> str:
    return f"'{text}" if _NOT_TEXT.match(text) else text


def unguard(text: str) -> str:
    return text.removeprefix("'") if _NOT_TEXT.match(text) else text
