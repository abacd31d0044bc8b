"""The steps that take packs and armour off, and put them on again."""

from rules.gear import Gear, Role
from rules.steps import Drop, MoveItem, PickUp


def dropping_pack(gear: Gear) -> Drop | None:
    """None unless a pack is carried. While none is marked, the heaviest container stands in."""
    if "pack" in gear.roles:
        return None if "pack" in gear.lacking else Drop(role="pack")
    pack = gear.pack
    return Drop(unmarked=pack.item.key) if pack and pack.carried else None


def picking_up_pack(gear: Gear) -> PickUp | None:
    """Where one pack was taken off and another was dropped by name, that other one stays."""
    if "pack" not in gear.roles:
        pack = gear.pack
        return PickUp(unmarked=pack.item.key) if pack and not pack.carried else None
    holds = {each.item.hold for each in gear.at_hand if each.item.role == "pack"} - {"held"}
    if len(holds) > 1:
        return PickUp(taken_off="pack")
    return PickUp(role="pack") if holds else None


def picking_up(gear: Gear) -> PickUp | None:
    """All that Drop pack or a waking took off, if anything."""
    return PickUp(taken_off="all") if gear.taken_off else None


def on_waking(gear: Gear, *, in_armour: bool) -> list[MoveItem]:
    """Leaves the pack off, and the armour on only `in_armour`, however they were before."""
    off: tuple[Role, ...] = ("pack",) if in_armour else ("pack", "armour")
    steps: list[MoveItem] = []
    for role in (role for role in off if role in gear.roles):
        if role not in gear.lacking:
            steps.append(Drop(role=role))
            gear = steps[-1].applied_to(gear)
    if in_armour and any(each.item.role == "armour" for each in gear.taken_off):
        steps.append(PickUp(taken_off="armour"))
    return steps
