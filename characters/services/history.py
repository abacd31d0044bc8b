"""Aliases for names in earlier releases. The code is in `characters.pages.history`."""

from characters.pages.history import COLUMNS, Bar, Column, History, histories

__all__ = ["COLUMNS", "Bar", "Column", "History", "histories"]
