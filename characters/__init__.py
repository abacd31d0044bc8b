"""Accounts, parties, characters and their logs, and the screens that show them."""
