"""Tables of skills and weapons."""

from rules.pasted.cells import cells_of, figures_in, has_a_label, has_dice, spaced_cells
from rules.pasted.entries import Entry, tidy
from rules.pasted.sections import SKILLS
from rules.pasted.vocabulary import (
    ATTACK,
    DAMAGE,
    NAME,
    PARRY,
    SKILL_VALUE,
    Labels,
    listed,
    meanings,
    phrase,
)

_NAMES = listed(
    "name weapon weapons skill skills attack attacks namn vapen färdighet färdigheter attacker "
    "navn våben færdighed færdigheder angreb"
)
ROLES = meanings(
    {
        "value": f"{ATTACK} {SKILL_VALUE} a skill value chance score hit to_hit "
        "värde chans färdighetsvärde værdi færdighedsværdi",
        "total": "total totalt",
        "parry": f"{PARRY} p",
        "damage": DAMAGE,
    }
)


def skill_columns(heads: list[str]) -> dict[str, int] | None:
    spelt = [phrase(head) for head in heads]
    name = next((n for n, head in enumerate(spelt) if head.partition("_")[0] in _NAMES), None)
    if name is None and spelt[0]:
        return None
    columns = {NAME: name or 0}
    for place, head in enumerate(heads):
        role = ROLES.get(spelt[place]) or ROLES.get(spelt[place].partition("_")[0])
        role = "value" if head == "%" or (not role and "%" in head) else role
        if role and place != columns[NAME]:
            columns.setdefault(role, place)
    if "total" in columns:
        columns["value"] = columns["total"]
    return columns if columns.keys() & {"value", "damage"} else None


def skill_row(
    heads: list[str], columns: dict[str, int], separator: str, labels: Labels, line: str
) -> list[Entry] | None:
    """A row under Weapon, Attack, Damage and Parry."""
    if not columns.keys() & {"value", "parry"}:
        # The weapon's figures are no skill's, unless one is a percentage.
        return [Entry(tidy(line), text=line)] if "%" not in line and has_dice(line) else None
    if separator and separator in line:
        cells = cells_of(line, separator)
        if any(cells[len(heads) :]):
            return None
    else:
        name, cells = spaced_cells(line)
        if not _in_place([name, *cells], heads, columns):
            name, cells = spaced_cells(line.replace(" - ", "  -  "))  # empty cells, not ranges
        cells = [name, *cells]
        # One that has lost a cell is read as any other line, by its percentage and its dice.
        if separator or ":" in line or "," in line or not _in_place(cells, heads, columns):
            return None
    cell = {role: cells[place] for role, place in columns.items() if place < len(cells)}
    name = tidy(cell.get(NAME, ""))
    if not any(map(str.isalpha, name)) or labels.key(name) or has_a_label(cell.get("value", "")):
        return None
    value, parry = figures_in(cell.get("value", "")), figures_in(cell.get("parry", ""))
    dice = [figure for figure in figures_in(cell.get("damage", "")) if figure.kind == "dice"]
    entries = [Entry(name, value + dice, line, section=SKILLS)] if value else []
    if parry:
        word = phrase(heads[columns["parry"]]).partition("_")[0]
        word = word if len(word) > len("parr") else "parry"
        entries.append(Entry(f"{name} {word}", parry, line, section=SKILLS))
    return entries or [Entry(name, text=line)]


def _in_place(cells: list[str], heads: list[str], columns: dict[str, int]) -> bool:
    damage = columns.get("damage")
    dice = [n for n, cell in enumerate(cells) if has_dice(cell)]
    return dice[0] == damage if dice else len(cells) == len(heads)
