"""Seeded gifts, splits, drops, Undos and Redos, through which a party keeps what it began with."""

from collections import Counter
from random import Random

import pytest

from characters.models import Party
from characters.services import batches, gifts, gm_undo, loot, redo, stacks, steps, undo
from characters.services.verifying import faults
from characters.transfer import export, reading, storing
from rules.holdings import PILE
from rules.loot import EVENLY, can_divide
from rules.reasons import Refused
from rules.steps import Drop, PickUp
from tests.cast import stored
from tests.characters.gear_tables import in_the_party, items_of, rows_of, stock

# Undo is refused when the others have moved on, or it is not the presser's.
EXPECTED_REFUSALS = {
    *("gift.has_too_few", "gift.too_few_in_pile", "gear.circle", "gear.no_role", "gear.too_few"),
    *("undo.nothing", "undo.party_wide", "undo.not_yours", "loot.nothing_shared"),
}


class Hands:
    """Each method is one thing that may happen."""

    EVENTS = (
        *("give", "give", "take", "split", "put_in", "drop", "share_out"),
        *("undo", "undo", "undo", "redo", "gm_undo", "gm_undo", "gm_redo"),
    )

    def __init__(self, party, seed):
        self.pk, self.gm, self.random = party.pk, party.gm, Random(seed)
        self.pick = self.random.choice

    @property
    def party(self):
        return Party.objects.get(pk=self.pk)

    def happen(self, event):
        """Whether it changed anything."""
        self.members = list(self.party.characters.order_by("pk"))
        self.who, version = self.pick(self.members), self.party.version
        self.user = self.pick([self.who.owner or self.gm] * 2 + [self.gm])
        try:
            getattr(self, event)()
        except Refused as refusal:
            reason = refusal.reason.values.get("why", refusal.reason)
            assert reason.code in EXPECTED_REFUSALS, (event, reason)
        return self.party.version > version

    def some_of(self, holder):
        """One item, with all or a part of its count, or nothing."""
        items = list(items_of(holder).all())
        for item in self.random.sample(items, min(len(items), 1)):
            yield item.pk, self.pick([None, self.random.randint(1, max(item.count, 1))])

    def any_container(self):
        return self.pick([None, *self.who.items.values_list("pk", flat=True)])

    def give(self):
        to = self.pick([PILE, *(each.pk for each in self.members if each != self.who)])
        for item, count in self.some_of(self.who):
            gifts.give(self.user, self.who.pk, item, to, count)

    def take(self):
        others = [each for each in self.members if each.is_companion and each != self.who]
        source = self.pick([None, *others])
        for item, count in self.some_of(source or self.party):
            gifts.take(self.user, self.who.pk, item, source.pk if source else PILE, count)

    def split(self):
        for item, count in self.some_of(self.who):
            gifts.split(self.user, self.who.pk, item, count or 1, self.any_container())

    def put_in(self):
        for item, _ in self.some_of(self.who):
            stacks.put_in(self.user, self.who.pk, item, self.any_container())

    def drop(self):
        for item, _ in self.some_of(self.who):
            what = self.pick([{"item": str(item)}, {"role": "pack"}])
            steps.play(self.user, self.who.pk, self.pick([Drop, PickUp])(**what))

    def share_out(self):
        plan, among = {}, [each.pk for each in self.members if not each.is_beast]
        for key, packed in self.party.pile.packed.items():
            if self.pick([False, True, True]):
                evenly = [EVENLY] * 2 * can_divide(packed)
                plan[key] = self.pick([*evenly, self.pick(self.members).pk])
        batches.run(self.gm, self.pk, lambda scene: loot.sharing_out(scene, plan, among))

    def undo(self):
        undo.undo(self.user, self.who.pk, None)

    def redo(self):
        for member in self.members:
            if target := redo.next_to_redo(stored(member), self.gm):
                return redo.redo(self.gm, member.pk, target.sequence)
        return None

    def gm_undo(self):
        gm_undo.undo(self.gm, self.pk, gm_undo.NEWEST)

    def gm_redo(self):
        if target := gm_undo.next_to_redo(self.party):
            gm_undo.redo(self.gm, self.pk, gm_undo.name_of(target))


@pytest.fixture
def laden(party, hero, friend, mule):
    for holder in (hero, friend, mule, party):
        pack = stock(holder, "Pack", 2, role="" if holder == party else "pack")
        stock(holder, "Penny", "1/100", 70, inside=stock(holder, "Purse", 0, inside=pack))
        stock(holder, "ration" if holder == hero else "Ration", "1/2", 9)
        stock(holder, "Anvil", 12)
    return party


def play(hands, start, *, at_least):
    successes, event = Counter(), ""
    while successes.total() < at_least or set(Hands.EVENTS) - set(+successes):
        assert successes.total() < 3 * at_least, f"only {+successes}"
        follow_up = {"undo": "redo", "gm_undo": "gm_redo"}.get(event)
        event = follow_up if follow_up and hands.pick([0, 0, 1]) else hands.pick(Hands.EVENTS)
        successes[event] += hands.happen(event)
        assert +in_the_party(hands.party) == start, event


@pytest.mark.parametrize(("system", "seed"), [("columns", 1), ("runequest", 2)])
def test_the_party_holds_what_it_began_with_and_so_does_its_imported_copy(laden, seed):
    start = in_the_party(laden)
    play(Hands(laden, seed), start, at_least=120)
    copy = storing.store(laden.gm, reading.read(export.of_party(Party.objects.get(pk=laden.pk))))
    original = [rows_of(each) for each in (laden, *laden.characters.all())]
    hands = Hands(copy, seed)
    for event in ["gm_undo", "undo"] * 20:
        hands.happen(event)
        assert +in_the_party(copy) == start
    assert [rows_of(each) for each in (laden, *laden.characters.all())] == original
    assert list(faults()) == []
