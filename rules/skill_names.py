"""What a skill's name says about it, in English, Swedish and Danish at once."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

_WORD = re.compile(r"[^\W_]+")
_STARTS_WITH_DICE = re.compile(r"(?i)\s*[0-9]{0,2}[dt][0-9]")


class Words:
    """Whole words, since a word's first letters say nothing: Diving is not divine.

    Swedish and Danish write a compound as one word, so `*svärd` also stands for any word that ends
    that way, and `tvåhands*` for any that starts so. An underscore joins the words of a phrase.
    """

    def __init__(self, listed: str) -> None:
        words = listed.split()
        self.whole = frozenset(word for word in words if "*" not in word)
        self.endings = tuple(word[1:] for word in words if word.startswith("*"))
        self.beginnings = tuple(word[:-1] for word in words if word.endswith("*"))

    def among(self, words: Sequence[str]) -> bool:
        return any(
            word in self.whole or word.endswith(self.endings) or word.startswith(self.beginnings)
            for word in words
        )


def words_in(name: str) -> list[str]:
    """Its words in lower case, and each pair of neighbours as a phrase."""
    words = _WORD.findall(unicodedata.normalize("NFC", name).casefold())
    return words + [f"{first}_{second}" for first, second in pairwise(words)]


def is_damage(note: str) -> bool:
    return bool(_STARTS_WITH_DICE.match(note))


DODGING = Words(
    "dodge dodges dodging evade evading evasion "
    "ducka duckar duckning undvika undvik undviker undvikande undanmanöver "
    "undvig undvige undviger undvigelse undvigning undvigemanøvre dukke_sig"
)
# Not dodging by name, but a table may well count it as that.
NIMBLENESS = Words("acrobatics tumble tumbling duck sidestep defence defense akrobatik dukke")
MAGIC = Words(
    "magic magics spell spells spellcasting sorcery wizardry witchcraft necromancy "
    "*magi trolldom trollformel trollformler besvärjelse besvärjelser "
    "trolddom trylleformular trylleformularer besværgelse besværgelser"
)
ATTACKING = Words("attack attacks bash *attack *attacker anfall anfalla *angreb angribe")
# Knowing about a thing, making it or withstanding it is not doing it: Magic lore, Craft (bow).
ABOUT = Words(
    "lore knowledge theory history craft crafting making maker smith smithing repair evaluate "
    "resist resistance sense detect "
    "*kunskap *kännedom *teori hantverk *smide tillverka *tillverkning värdera motstå känna "
    "*kundskab *kendskab viden håndværk *smedning fremstille vurdere modstå"
)
