from characters.models.batch import Batch
from characters.models.beast import Beast
from characters.models.belongings import Item, Skill
from characters.models.character import Character
from characters.models.claim import Approval, Claim
from characters.models.entry import Entry
from characters.models.journey import Journey
from characters.models.notice import Notice
from characters.models.npc_group import NpcGroup
from characters.models.party import Party
from characters.models.receipt import Receipt
from characters.models.user import User

__all__ = [
    "Approval",
    "Batch",
    "Beast",
    "Character",
    "Claim",
    "Entry",
    "Item",
    "Journey",
    "Notice",
    "NpcGroup",
    "Party",
    "Receipt",
    "Skill",
    "User",
]
