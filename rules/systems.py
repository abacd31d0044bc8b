"""The game systems on offer. A new one is a sub-package, named here."""

from rules.columns import COLUMNS
from rules.runequest import RUNEQUEST
from rules.system import AnySystem

SYSTEMS: dict[str, AnySystem] = {COLUMNS.key: COLUMNS, RUNEQUEST.key: RUNEQUEST}
