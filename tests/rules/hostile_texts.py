"""Seeded texts that no one would write, for the readers of gear, skills and stat blocks."""

from contextlib import suppress
from pathlib import Path
from random import Random

from rules import gear_lists, skill_lists, stat_blocks
from rules.gear import Gear
from rules.gear_lists.rows import check
from rules.reasons import Refused
from rules.schema import MAX_PASTED
from rules.systems import SYSTEMS
from rules.wording import say

HERE = Path(__file__).parent
SAMPLES = [
    file.read_text("utf-8")
    for pattern in ("gear_lists/*.*", "gear_lists/libreoffice/*utf8.csv", "stat_blocks/*")
    for file in sorted(HERE.glob(pattern))
]
PIECES = [
    *'\t\t\n\n\r  ;;,,|""\'()[]:.-–/*#%+x×½²٣0129aß\u0301\u00a0\u2028',
    *("1,500", "1/0", "0,25", "9" * 40, "1D6", "0d0", "45%", "3 st", " kg", "**", "---", " #2"),
    *("Name", "ENC", "Total", "Max", "Antal", "Inside", "Dropped", "SANT", "Vikt", "Rope", "Våben"),
    *("STR", "FYS", "CON 12", "Skills:", "Attack", "Parry", "Damage", "Armour", "AP", "Head", "HP"),
]
HEADERS = [
    "",
    "Name\tENC\tCount\tInside\n",
    "Name;Total ENC;Count\n",
    "name,load,count,inside,dropped\n",
    "Weapon\tAttack\tDamage\tParry\n",
    "STR CON SIZ\n",
    "Skills: ",
]


def mangled(random: Random) -> str:
    """A real text, with pieces put in, taken out and repeated."""
    text = random.choice(SAMPLES)
    for _ in range(random.randint(1, 12)):
        start = random.randint(0, len(text))
        end = start + random.choice([0, 0, 1, 3, 20])
        new = random.choice([random.choice(PIECES), text[start:end] * 3, ""])
        text = text[:start] + new + text[end:]
    return text


def repetitive(seed: int, size: int) -> str:
    """A few pieces over and over, in one line or in many, which is what makes a reader slow."""
    random = Random(seed)
    start, unit, end = ("".join(random.choices(PIECES, k=random.randint(n, 4))) for n in (0, 1, 0))
    header, width = random.choice(HEADERS), random.choice([20, 280, 5000, size])
    line = start + unit * (width // len(unit)) + end
    return (header + f"{line}\n" * (size // len(line) + 1))[:size]


def read_gear(text: str) -> None:
    with suppress(Refused):
        reading = gear_lists.read_all(text)
        for row in check(reading.rows, Gear()).rows:
            for reason in filter(None, [reading.question, row.fault, *row.remarks]):
                say(reason)


def read_skills(text: str) -> None:
    for system in SYSTEMS.values():
        with suppress(Refused):
            list(map(say, skill_lists.read(system, text).doubts))


def read_stat_block(text: str) -> None:
    for system in SYSTEMS.values():
        with suppress(Refused):
            list(map(say, stat_blocks.read(system, text).doubts))


# With the most that each takes.
READERS = {read_gear: gear_lists.MAX_BYTES, read_skills: MAX_PASTED, read_stat_block: MAX_PASTED}
