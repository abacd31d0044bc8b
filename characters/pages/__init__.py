"""What each page shows, as small dataclasses. Templates take their decisions from here."""
