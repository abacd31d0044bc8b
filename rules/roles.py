"""Guessing from an item's name whether it is a pack or armour, in English, Swedish or Danish."""

import re
from collections.abc import Iterable

from rules.gear import Gear, Item, Packed, Role

# These count only as whole words, since so many other words end in them.
_WORDS: dict[Role, str] = {
    "pack": "pack packs rensel ransel",
    "armour": "mail maille plate plates byrnie coif",
}
# These also end compounds, such as "ringbrynja" and "læderrustning".
_ENDINGS: dict[Role, str] = {
    "pack": """
        backpack backpacks rucksack knapsack haversack packsack kitbag saddlebag saddlebags panniers
        ryggsäck ryggsäcken ryggsäckar packning packningen ränsel ränseln axelväska sadelväska
        sadelväskor packväska packväskor tornister
        rygsæk rygsækken rygsække oppakning oppakningen randsel skuldertaske sadeltaske sadeltasker
    """,
    "armour": """
        armour armor chainmail ringmail platemail scalemail hauberk haubergeon cuirass breastplate
        brigandine gambeson aketon helm helmet greaves vambraces bracers gauntlets cuirbouilli
        rustning rustningen brynja brynjan brynjehuva harnesk pansar hjälm hjälmen kyrass
        benskenor armskenor vapenrock
        brynje brynjen harnisk panser hjelm hjelmen kyras brystplade benskinner armskinner
    """,
}
# "Utrustning" and "udrustning" are gear of any kind, and "förpackning" is a wrapping.
_FALSE_ENDINGS = ("utrustning", "utrustningen", "udrustning", "udrustningen", "förpackning")
_FALSE_NAMES = {"wilhelm", "vilhelm"}
# A "plate" is armour only after one of these. Otherwise it is for dinner.
_PLATE_ARMOUR = {"full", "half", "field", "breast", "back"}
_WORN = {"shirt", "coat", "suit", "hood", "vest", "skjorta", "skjorte"}  # as in "mail shirt"
_DETAILS = re.compile(r"[(\[,;:]|\s(?:with|for|med|för|till|til)\s")
_OF = re.compile(r"\s(?:of|av|af|i)\s")
_WORD = re.compile(r"[^\W\d_]{2,}")


def role_by_name(name: str) -> Role | None:
    """It goes by what the thing is, so an "armour repair kit" or a "pack of cards" is neither."""
    thing, *made_of = _OF.split(_DETAILS.split(name.casefold())[0], maxsplit=1)
    words = _WORD.findall(thing)
    if words[-1:] in (["suit"], ["coat"], ["shirt"]) and made_of:  # as in "coat of mail"
        return "armour" if role_by_name(f"full {made_of[0]}") == "armour" else None
    if len(words) > 1 and words[-1] in _WORN:
        words = ["full", *words[:-1]]
    if not words or (made_of and words[-1] in ("pack", "packs")):
        return None
    if words[-1] in ("plate", "plates") and _PLATE_ARMOUR.isdisjoint(words):
        return None
    return _role_of(words[-1])


def suggestion(gear: Gear) -> tuple[Item, Role] | None:
    """The first item whose name suggests a role, and that has not been answered for."""
    return _first_among(gear.outermost)


def _first_among(contents: Iterable[Packed]) -> tuple[Item, Role] | None:
    """What is in a pack or at home is a spare, and is not asked about."""
    for packed in contents:
        item = packed.item
        if item.role or item.at_home:
            continue
        if not item.role_declined and (role := role_by_name(item.name)):
            return item, role
        if found := _first_among(packed.contents):
            return found
    return None


def _role_of(word: str) -> Role | None:
    if word.endswith(_FALSE_ENDINGS) or word in _FALSE_NAMES:
        return None
    return next((role for role, pattern in _PATTERNS.items() if pattern.search(word)), None)


_PATTERNS = {
    role: re.compile(f"(?:^(?:{'|'.join(words.split())})|{'|'.join(_ENDINGS[role].split())})$")
    for role, words in _WORDS.items()
}
