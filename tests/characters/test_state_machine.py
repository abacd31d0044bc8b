"""Random play through the services, checked against the rules and `verify`."""

from dataclasses import replace

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from characters.models import Entry, Party
from characters.services.verifying import faults
from rules.dice import Dice
from rules.systems import SYSTEMS
from tests.characters.campaigns import Campaign


class Table(RuleBasedStateMachine):
    """The model is a stack for each character: every standing step, with the state that it left.

    It learns from the log which steps were taken and taken back, but works out each state itself.
    """

    def __init__(self, party):
        super().__init__()
        self.party, self.savepoint = party, transaction.savepoint()
        self.stacks, self.seen = {}, 0

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def characters(self):
        return {each.pk: each for each in Party.objects.get(pk=self.party.pk).characters.all()}

    @rule(event=st.sampled_from(Campaign.EVENTS), data=st.data())
    def happen(self, event, data):
        before = {pk: each.adventurer for pk, each in self.characters().items()}
        Campaign(self.party, lambda some: some[data.draw(st.integers(0, len(some) - 1))]).happen(
            event
        )
        after = self.characters()
        for entry in Entry.objects.filter(pk__gt=self.seen).order_by("pk"):
            self.seen, pk = entry.pk, entry.character_id
            before[pk] = self.follow(entry, before.get(pk, after[pk].adventurer))

    def follow(self, entry, who):
        stack = self.stacks.setdefault(entry.character_id, [(None, who.system.state(), None)])
        if entry.kind == "undo":
            while True:
                sequence, _, flag = stack.pop()
                if flag and flag[0] in who.gear.items:
                    who = replace(who, gear=who.gear.with_dropped(*flag))
                if sequence == entry.undoes:
                    break
            who = replace(who, state=stack[-1][1])
        else:
            step, faces = (
                who.system.read_step(entry.step_json),
                [r.face for r in entry.effect.rolls],
            )
            item = entry.step_json.get("item")
            flag = item and (item, who.gear.find(item).dropped)
            who, _ = replace(who, state=stack[-1][1]).play(step, Dice.showing(faces))
            stack.append((entry.sequence, who.state, flag))
        assert (entry.total, entry.penalty) == (who.sheet.total, who.sheet.penalty)
        return who

    @invariant()
    def each_sheet_is_what_the_rules_give(self):
        for pk, character in self.characters().items():
            expected = self.stacks[pk][-1][1] if pk in self.stacks else character.system.state()
            assert character.adventurer.state == expected

    @invariant()
    def verify_passes(self):
        assert list(faults()) == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_services_agree_with_the_rules(party, hero, friend):
    quick = settings(max_examples=12, stateful_step_count=40)
    run_state_machine_as_test(lambda: Table(party), settings=quick)
