"""The words of stat blocks that the games share, in English, Swedish and Danish."""

import re
from collections.abc import Mapping

from rules.system import AnySystem

_WORD = re.compile(r"[^\W_]+")
ARMOUR, HIT_POINTS, LOAD, NAME = "armour_points", "hp", "load", "name"
UNUSED = "unused"  # a figure that the site does not keep, and that is no skill
TABLE = "table"  # the header of one


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def phrase(label: str) -> str:
    """A label as the lists here spell it, without what follows in brackets."""
    return "_".join(words_of(label.partition("(")[0]))


def listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


def meanings(groups: Mapping[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, words in groups.items() for word in words.split()}


DAMAGE = "damage dmg dam skada skade"
SKILL_VALUE = "fv cl gc"
SKILL_VALUES = listed(SKILL_VALUE)
AVERAGE = "average avg ave mean typical medel medelvärde snitt typvärde gennemsnit gns typisk"
# They stand beside a figure, and are no part of a name.
FILLERS = listed(f"{DAMAGE} {SKILL_VALUE} {AVERAGE} for point points pt pts poäng percent procent")
PARRY = "parry par parr parera parad parering parere parade"
ATTACK = "attack att atk anfall angreb"
ATTACKS, PARRIES = listed(ATTACK), listed(PARRY)
# A number after one of these counts the attacks, as in "Attacks: 2 claws".
ATTACK_LISTS = listed("attacks weapons attacker vapen våben")
MOST_ATTACKS = 6  # after "Attack" or "Angreb", a larger number is a skill's value
NATURAL_ARMOUR = listed(
    "natural skin hide fur scales chitin shell "
    "naturligt naturlig skinn hud päls fjäll skind pels skæl"
)
WEIGHTS = listed("kg kgs kilo kilos lb lbs pounds pund")
# A name with one of these in it is a part of a sentence.
PROSE = listed(
    "is are was has have had it its he she they their there this can will may if when than "
    "see page about chance "
    "är har kan den det han hon de deras som när sid sida sidan cirka chans "
    "er hun deres hvis når side"
)
PROSE_AFTER_FIGURE = PROSE | listed("of av af")
BODY_PARTS = listed(
    "head chest abdomen arm leg body tail wing foreleg hindleg forequarter forequarters q "
    "hindquarter hindquarters thorax neck torso "
    "huvud bröst bröstkorg mage buk ben kropp svans vinge framben bakben framkropp bakkropp "
    "hoved bryst brystkasse mave krop hale forben bagben forkrop bagkrop"
)
SIDES = listed(
    "r l right left fore hind front rear rf lf rh lh h v höger vänster hö vä højre venstre"
)

_SHARED_LABELS = {
    NAME: "name namn navn",
    HIT_POINTS: "hp hit_points hit_point hitpoints hit_pts hits total_hp total_hit_points max_hp "
    "kp kroppspoäng totala_kp totala_kroppspoäng total_kp kropspoint kropspoints livspoint",
    ARMOUR: "ap armour armor armour_points armor_points natural_armour natural_armor "
    "abs absorbering rustning skydd naturligt_skydd rustningspoäng skyddsvärde "
    "rp rustningspoint beskyttelse naturlig_beskyttelse naturlig_rustning panser",
    LOAD: "enc load encumbrance total_enc enc_carried carried_enc "
    "bep bärpoäng belastning belastningspoint byrde",
    UNUSED: "siz size sto storlek stø størrelse int intelligence intelligens pow power psy kra "
    "dex dexterity smi smidighet smidighed app appearance cha charisma kar karisma edu san "
    "move mov movement movement_rate speed förflyttning förfl bevægelse "
    "mp magic_points rune_points magipoäng magipoint kraftpoäng fp fatigue fatigue_points "
    "db damage_bonus damage_modifier damage_mod sb skadebonus skadabonus "
    "sr srm strike_rank initiative initiative_bonus initiativ action_points luck_points "
    "healing_rate max_enc max_load enc_limit bärförmåga bæreevne "
    "age ålder alder height längd højde weight vikt vægt level nivå niveau xp morale moral "
    "number number_appearing antal pot potency range räckvidd rækkevidde bv brytvärde "
    "treasure_factor sanity_loss san_loss "
    "attacks_per_round number_of_attacks antal_attacker antal_angreb "
    "skräckslag skräckfaktor absorbs reputation page sid sida side total totalt sum summa i_alt",
}
_WORN = listed("armour armor skin")
_BEFORE_A_LABEL = listed(f"{AVERAGE} av")


class Labels:
    """Which figure a label stands for, in one game system."""

    def __init__(self, system: AnySystem) -> None:
        self._keys = meanings(_SHARED_LABELS) | meanings(system.stat_labels)
        self._looked_up: dict[str, str | None] = {}  # each stage asks about the same labels
        fields = system.characteristics.model_fields
        self.required = tuple(
            field.alias or name for name, field in fields.items() if field.is_required()
        )

    def key(self, label: str) -> str | None:
        """None for any other label, which may be a skill's name."""
        if label not in self._looked_up:
            self._looked_up[label] = self._key(phrase(label).split("_"))
        return self._looked_up[label]

    def _key(self, words: list[str]) -> str | None:
        if len(words) > 1 and words[0] in _BEFORE_A_LABEL:
            words = words[1:]
        if key := self._keys.get("_".join(words)):
            return key
        if len(words) > 3 or PROSE.intersection(words):
            return None
        if words[-1] in _WORN or words[-1].endswith("rustning"):
            return ARMOUR
        if words[-1] in ("pot", "potency"):
            return UNUSED
        # "Strength STR" says the same twice.
        keys = {self._keys.get(word) for word in words}
        return keys.pop() if len(keys) == 1 else None
