from characters.models.batch import Batch
from characters.models.belongings import Item, Skill
from characters.models.character import Character
from characters.models.claim import Claim
from characters.models.entry import Entry
from characters.models.journey import Journey
from characters.models.party import Party
from characters.models.receipt import Receipt
from characters.models.user import User

__all__ = [
    "Batch",
    "Character",
    "Claim",
    "Entry",
    "Item",
    "Journey",
    "Party",
    "Receipt",
    "Skill",
    "User",
]
