from characters.models.belongings import Item, Skill
from characters.models.character import Character
from characters.models.entry import Entry
from characters.models.party import Party
from characters.models.user import User

__all__ = ["Character", "Entry", "Item", "Party", "Skill", "User"]
