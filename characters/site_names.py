"""The names that the site itself gives to users and items.

They are stored as plain text, in the language of whoever made the row, and are recognised by it.
"""

from django.utils.translation import gettext_lazy

GUEST = gettext_lazy("Guest")
UNLISTED_GEAR = gettext_lazy("Unlisted gear")

# Spelled out, so that stored names are still recognised if a translation is reworded.
_BY_STORED_NAME = {
    "Guest": GUEST,
    "Gäst": GUEST,
    "Gæst": GUEST,
    "Unlisted gear": UNLISTED_GEAR,
    "Ospecificerad utrustning": UNLISTED_GEAR,
    "Uspecificeret udstyr": UNLISTED_GEAR,
}


def in_readers_language(name: str) -> str:
    """Any name that is not the site's own comes back unchanged."""
    return str(_BY_STORED_NAME.get(name, name))
