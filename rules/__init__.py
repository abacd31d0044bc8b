"""The fatigue arithmetic: exact, with no database, no clock and no dice of its own."""
