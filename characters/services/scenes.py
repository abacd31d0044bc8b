from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from characters.models import Character, Party
from characters.models.character import members_of


@dataclass(frozen=True)
class Scene:
    """A party with its characters."""

    party: Party
    characters: Sequence[Character]

    @staticmethod
    def of(party: Party) -> "Scene":
        """For reading only: it takes no locks."""
        return Scene(party, members_of(party))

    @property
    def present(self) -> list[Character]:
        return [character for character in self.characters if character.is_present]

    @property
    def fighters(self) -> list[Character]:
        return [character for character in self.characters if character.fight]

    @property
    def is_fight_known_to_players(self) -> bool:
        """A fight among hidden NPCs alone is a secret."""
        return any(not fighter.hidden for fighter in self.fighters)

    def among(self, pks: Iterable[int]) -> list[Character]:
        wanted = set(pks)
        return [character for character in self.present if character.pk in wanted]
