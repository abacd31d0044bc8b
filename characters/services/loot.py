"""What the GM does with the loot pile. Each is a party-wide action, for the board's Undo."""

from collections.abc import Collection
from dataclasses import replace

from characters.models import Character, Item
from characters.services import exchange_reasons, npc_groups
from characters.services.batches import Action, Scene, refusal_for
from characters.services.fallen import has_fallen
from rules import holdings, loot
from rules.gear import Gear
from rules.holdings import PILE, Holdings
from rules.reasons import Reason, Refused


def holdings_in(scene: Scene) -> Holdings:
    """The pile, and the gear of everyone who is not archived, in two queries."""
    gear = Item.objects.filter(
        character__party=scene.party, character__archived=False
    ).gear_by_character()
    members = {each.pk: gear[each.pk] for each in scene.characters if not each.archived}
    return {PILE: scene.party.pile, **members}


def company(scene: Scene) -> list[Character]:
    """The players' characters and then the companions, also those who are absent."""
    members = (each for each in scene.characters if not (each.is_foe or each.archived))
    return sorted(members, key=lambda each: (each.npc, each.is_beast))


def adding(scene: Scene, more: Gear) -> Action:
    what = exchange_reasons.what([packed.item for packed in more.outermost])
    pile = loot.pile_with(scene.party.pile, more)
    return Action(Reason("loot.added", what=what), scene.party.table, holdings={PILE: pile})


def removing(scene: Scene, item_pk: int, count: int | None) -> Action:
    """With no `count`, all of it. A container goes with its contents, if all of it goes."""
    nowhere = PILE - 1
    now = {PILE: scene.party.pile, nowhere: Gear()}
    pile = holdings.with_gift(now, PILE, str(item_pk), count, nowhere)[PILE]
    title = Reason("loot.removed", what=_what(now[PILE], item_pk, count))
    return Action(title, scene.party.table, holdings={PILE: pile})


def giving(scene: Scene, source: int, item_pk: int, count: int | None, to: int) -> Action:
    """`source` and `to` are each a member's id, or `PILE`."""
    everyones = holdings_in(scene)
    if source == to or not {source, to} <= everyones.keys():
        raise Refused(Reason("gift.no_such_holder"))
    now = {holder: everyones[holder] for holder in (source, to)}
    after = holdings.with_gift(now, source, str(item_pk), count, to)
    receiver = next((each.name for each in scene.characters if each.pk == to), Reason("gift.pile"))
    title = Reason("gift.gave_to", what=_what(now[source], item_pk, count), receiver=receiver)
    return Action(title, scene.party.table, holdings=after)


def looting(scene: Scene, npc_pks: Collection[int]) -> Action:
    """Those among them who have fallen, whether or not they have been put away."""
    named = [each for each in scene.characters if each.pk in npc_pks and has_fallen(each)]
    fallen = [each for each in named if loot.spoils_of(each.adventurer.gear).items]
    if not fallen:
        raise Refused(Reason("loot.no_one_to_loot"))
    now = {PILE: scene.party.pile} | {each.pk: each.adventurer.gear for each in fallen}
    title = Reason("loot.looted", names=npc_groups.names_of(fallen))
    return Action(title, scene.party.table, holdings=loot.looted(now, [e.pk for e in fallen]))


def sharing_out(scene: Scene, plan: loot.Plan, among: Collection[int]) -> Action:
    members = {each.pk: each for each in company(scene)}
    named = {choice for choice in plan.values() if isinstance(choice, int)}
    if not named.union(among) <= members.keys():
        raise Refused(Reason("gift.no_such_holder"))
    if any(members[pk].is_beast for pk in among):
        raise Refused(Reason("loot.beast_shares"))
    now = holdings_in(scene)
    shares = loot.shares(now[PILE], plan, set(among))
    after = {PILE: shares.pop(PILE)}
    if not shares:
        raise Refused(Reason("loot.nothing_shared"))
    for pk, share in shares.items():
        try:
            after[pk] = holdings.with_added(now[pk], share)
        except Refused as refusal:
            raise refusal_for(members[pk], refusal) from refusal
    return Action(Reason("loot.shared"), scene.party.table, holdings=after)


def _what(gear: Gear, item_pk: int, count: int | None) -> tuple[Reason, ...]:
    item = gear.find(str(item_pk))
    return exchange_reasons.what([item if count is None else replace(item, count=count)])
