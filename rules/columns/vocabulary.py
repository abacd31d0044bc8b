"""The words by which a skill's action, and a stat block's figures, are known in columns."""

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
    "fys": "fys fysik con constitution",
    "psy": "psy psyke psykisk_kraft pow power willpower",
    "sty": "sty styrka styrke str strength",
    "bm": "bm belastningsmodifikation load_modifier",
}

_TWO_HANDED = Words(
    "2h two_handed two_hand twohanded 2_handed 2_hand 2_h greatsword greataxe greatclub "
    "great_sword great_axe great_club great_hammer halberd poleaxe pole_axe polearm pike glaive "
    "maul quarterstaff claymore zweihänder longspear long_spear "
    "tvåhand* två_hands 2_hands hillebard pik pålyxa stångvapen långspjut trästav "
    "tohånd* to_hånds 2_hånds hellebard stagevåben langspyd"
)
_ONE_HANDED = Words("1h one_handed 1_handed enhand* enhånd*")
_PARRYING = Words("parry parries parrying parera parering parad parere parér parade")
_SHIELDS = Words("*shield shields buckler *sköld *sköldar *skölden bucklare *skjold *skjolde")
_WEAPONS = Words(
    "sword swords broadsword longsword shortsword backsword swordplay swordsmanship fencing "
    "weapon weapons *axe axes *spear spears dagger knife mace club *hammer flail "
    "morningstar morning_star staff lance javelin scimitar sabre saber rapier hatchet trident whip "
    "bow longbow shortbow crossbow sling fist punch kick bite claw claws brawl brawling grapple "
    "*vapen *svärd *svärdet *yxa *yxor *spjut *dolk *kniv *klubba *hammare *gissel *slaga stav "
    "morgonstjärna lans *sabel värja treudd piska *båge *armborst *slunga knytnäve spark bett "
    "klo klor slagsmål "
    "*våben *sværd *sværdet *økse *økser *spyd daggert *kølle plejl morgenstjerne lanse kårde "
    "trefork pisk *bue *armbrøst *slynge knytnæve næve bid kløer"
)
# Their dice are not damage.
_HEALING = Words("aid heal healing hjälpen läkekonst hela førstehjælp lægekunst helbrede")


def action_suggested(name: str, note: str) -> str | None:
    words = words_in(name)
    if ABOUT.among(words):
        return None
    if DODGING.among(words):
        return "dodge"
    shield, weapon = _SHIELDS.among(words), _WEAPONS.among(words)
    if _TWO_HANDED.among(words) and not _ONE_HANDED.among(words):
        return "two_handed"
    if _PARRYING.among(words) or (shield and not weapon and not ATTACKING.among(words)):
        return "parry"
    if MAGIC.among(words) and not weapon:
        return "spell"
    if weapon or ATTACKING.among(words) or (is_damage(note) and not _HEALING.among(words)):
        return "attack"
    return None


def disagrees(action: str, name: str, note: str) -> bool:
    """A weapon may parry, a shield may strike, and a spell can be called almost anything."""
    suggested = action_suggested(name, note)
    if action in (suggested, "spell"):
        return False
    if action == "dodge":
        return not NIMBLENESS.among(words_in(name))
    return suggested in ("dodge", "two_handed")
