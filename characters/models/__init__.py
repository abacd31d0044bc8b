from characters.models.batch import Batch
from characters.models.belongings import Item, Skill
from characters.models.character import Character
from characters.models.claim import Approval, Claim
from characters.models.entry import Entry
from characters.models.journey import Journey
from characters.models.notice import Notice
from characters.models.party import Party
from characters.models.receipt import Receipt
from characters.models.user import User

__all__ = [
    "Approval",
    "Batch",
    "Character",
    "Claim",
    "Entry",
    "Item",
    "Journey",
    "Notice",
    "Party",
    "Receipt",
    "Skill",
    "User",
]
