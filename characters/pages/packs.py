"""The buttons that drop and pick up packs, each with what it would do."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from characters.forms.leaving import names_of
from characters.services import packs
from characters.services.batches import Move, Scene
from characters.services.travellers import company
from rules.gear import Packed
from rules.packs import dropping_pack, picking_up, picking_up_pack
from rules.reasons import Reason
from rules.steps import MoveItem, PickUp
from rules.system import AnyAdventurer
from rules.wording import say


@dataclass(frozen=True)
class MoveButton:
    who: AnyAdventurer
    step: MoveItem

    @property
    def field(self) -> tuple[str, str]:
        """The name and the value that say what to move."""
        return next((name, value) for name, value in self.step if value and name != "do")

    @property
    def is_switch(self) -> bool:
        """Whether the opposite step takes the same field, so that the button can turn into it."""
        return self.field[0] in MoveItem.model_fields

    @property
    def hint(self) -> Reason:
        return self.who.sheet.change_on_having(self.step.applied_to(self.who.gear))

    @property
    def things(self) -> str:
        return names_of(self._moved)

    @property
    def only_item(self) -> str:
        """Its item key, if the button moves just one."""
        return self._moved[0].item.key if len(self._moved) == 1 else ""

    @property
    def is_only_packs(self) -> bool:
        return all(packed.item.role == "pack" for packed in self._moved)

    @cached_property
    def _moved(self) -> list[Packed]:
        gear = self.who.gear
        return [gear.packed[key] for key in self.step.keys_in(gear)]


@dataclass(frozen=True)
class PartyPacks:
    """Each with its character's name."""

    drops: list[tuple[str, MoveButton]]
    pick_ups: list[tuple[str, MoveButton]]


def pack_button(who: AnyAdventurer) -> MoveButton | None:
    """Play's Drop pack or, once it is off, Pick up pack."""
    step = dropping_pack(who.gear) or picking_up_pack(who.gear)
    return MoveButton(who, step) if step else None


def pick_up_button(who: AnyAdventurer) -> MoveButton | None:
    """For all that was taken off or, after that, for the heaviest thing dropped by name."""
    if not (dropped := who.gear.dropped):
        return None
    heaviest = max(dropped, key=lambda packed: packed.load)
    return MoveButton(who, picking_up(who.gear) or PickUp(item=heaviest.item.key))


def party_packs(scene: Scene) -> PartyPacks:
    return PartyPacks(_named(packs.drops(scene)), _named(packs.pick_ups(company(scene))))


def what_is_off(who: AnyAdventurer) -> list[str]:
    """Such as "Armour off". It says nothing of what has been left at home."""
    off = {each.item.role for packed in who.gear.dropped for each in packed.unpack()}
    return [say(Reason(f"packs.without.{role}")) for role in who.gear.lacking if role in off]


def _named(moves: Sequence[Move]) -> list[tuple[str, MoveButton]]:
    return [
        (move.character.name, MoveButton(move.character.adventurer, move.step))
        for move in moves
        if isinstance(move.step, MoveItem)
    ]
