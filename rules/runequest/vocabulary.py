"""The words by which a RuneQuest skill's kind, and a stat block's figures, are known."""

from rules.skill_names import (
    ABOUT,
    ATTACKING,
    DODGING,
    MAGIC,
    NIMBLENESS,
    Words,
    is_damage,
    words_in,
)

STAT_LABELS = {
    "str": "str strength sty styrka styrke",
    "con": "con constitution uth uthållighet udholdenhed fys fysik",
    "siz": "siz size sto storlek stø størrelse",
}

_DIVINE = Words(
    "divine rune_magic rune_spell rune_spells gudamagi gudomlig runmagi "
    "guddommelig guddommelige gudemagi runemagi"
)
_HAMPERED = {
    "dodge": DODGING,
    "climb": Words("climb climbs *climbing klättra klättrar *klättring klatre klatrer *klatring"),
    "jump": Words(
        "jump jumps jumping leap leaping hopp hoppa hoppar hoppning längdhopp höjdhopp stavhopp "
        "hop hoppe hopper springe længdespring højdespring stangspring"
    ),
    "swim": Words("swim swims swimming simma simmar *simning svøm svømme svømmer *svømning"),
}
# Names that suggest another kind or none, and yet may well be of this one.
_ALSO = {
    "dodge": NIMBLENESS,
    "climb": Words("athletics acrobatics mountaineering scale scaling akrobatik atletik"),
    "jump": Words("athletics acrobatics vault vaulting akrobatik atletik spring"),
    "swim": Words("athletics dive diving dyka dykning dykke atletik"),
    "magic": Words("leap jumping"),
    "divine": Words("leap"),
}
# A spell can be called almost anything, so only these are known not to be one.
_MUNDANE = Words(
    "dive diver diving hide listen ride riding scan search sneak track throw parry "
    "dyka dykning gömma lyssna rida smyga spåra parera dykke gemme lytte snige spore parere"
)


def kind_suggested(name: str, note: str) -> str | None:
    words = words_in(name)
    if ABOUT.among(words):
        return None
    if _DIVINE.among(words):
        return "divine"
    if MAGIC.among(words):
        return "magic"
    if (is_damage(note) and len(words) > 1) or (
        ATTACKING.among(words) and not DODGING.among(words)
    ):
        return None  # a Jump kick is an attack, and so general, but Jump is Jump with any note
    return next((kind for kind, known in _HAMPERED.items() if known.among(words)), None)


def likelier_kind(kind: str, name: str, note: str) -> str | None:
    """None unless the name speaks against `kind`, and the other kind gives other figures."""
    suggested, words = kind_suggested(name, note) or "general", words_in(name)
    if kind == suggested or {kind, suggested} == {"general", "magic"}:
        return None
    if any(kind in known and known[kind].among(words) for known in (_HAMPERED, _ALSO)):
        return None
    if kind == "divine" and suggested not in _HAMPERED:
        return suggested if _MUNDANE.among(words) or ABOUT.among(words) else None
    return suggested
