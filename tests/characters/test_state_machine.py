"""Seeded random play through the services, checked against an oracle and `verify`."""

from collections import Counter, defaultdict
from random import Random, SystemRandom

import pytest

from characters.models import Entry, Item
from characters.services.edits import Belongings
from characters.services.verifying import faults
from rules.systems import SYSTEMS
from tests.characters.campaigns import Campaign
from tests.characters.oracle import Oracle

SHORTEST, LONGEST, SEEDS = 250, 900, [1]
# Each correction is followed up now and then, since they are what go wrong together.
FOLLOW_UPS = {
    "step": ["step", "strike", "undo", "end_round", "gm_undo"],
    "start_fight": ["step", "use_skill", "end_round", "end_round"],
    "end_round": ["late_step", "step", "strike", "gm_undo", "change_rules", "go_down"],
    "go_down": ["end_fight", "step"],
    "end_fight": ["camp", "plan"],
    "undo": ["redo", "undo"],
    "redo": ["redo", "undo"],
    "gm_undo": ["gm_redo", "gm_undo", "undo"],
    "strike": ["undo", "strike", "gm_undo"],
    "late_step": ["undo", "gm_undo", "late_step"],
    "add_item": ["move_item", "undo"],
    "move_item": ["delete_item", "undo"],
    "delete_item": ["undo"],
    "add_npc": ["clear_npcs", "put_away", "hurt", "secret_roll", "gm_undo"],
    "put_away": ["gm_undo", "put_away"],
    "add_skill": ["use_skill"],
    "use_skill": ["end_round", "step", "strike", "undo"],
    "grow": ["hurt"],
    "hurt": ["hurt", "heal", "start_fight", "strike", "undo"],
    "heal": ["strike", "undo"],
    "condition": ["end_round", "undo"],
    "camp": ["sleep_on", "sleep_on", "end_fight"],
    "plan": ["walk"],
    "walk": ["camp", "end_fight"],
}
# What a campaign that picks blindly must be told. Any other refusal is a fault.
EXPECTED_REFUSALS = {
    *("fight.none", "fight.not_fighting", "fight.gm_ends_rounds", "camp.fighting"),
    *("camp.not_woken", "journey.camp_first", "strike.too_late", "travel.too_far"),
    *("undo.party_wide", "undo.not_yours", "wounds.no_hit_points", "roll.no_one_has"),
    *("step.archived", "camp.woken_late_again", "journey.no_travellers"),
}


class Table:
    def __init__(self, party, seed):
        self.random = Random(seed)
        self.campaign = Campaign(party, self.pick)
        self.oracles, self.belongings = defaultdict(Oracle), {}
        self.seen = self.clock = 0
        self.successes, self.replays = Counter(), 0

    def pick(self, options):
        """Mostly the same character, so that one change builds on another."""
        is_cast = hasattr(options[0], "npc")
        return options[0] if is_cast and self.random.random() < 0.6 else self.random.choice(options)

    def face(self, sides):
        """The dice depend on when they are rolled, and not on the order within one request."""
        return self.clock % sides + 1

    def happen(self, event):
        self.clock += 1
        self.campaign.pressed, party = None, self.campaign.party
        before = {each.pk: Belongings.of(each) for each in party.characters.all()}
        refusal = self.campaign.happen(event)
        while refusal and "why" in refusal.values:
            refusal = refusal.values["why"]
        assert refusal is None or refusal.code in EXPECTED_REFUSALS, (event, refusal)
        self.successes[event] += self.campaign.party.version > party.version
        for character in self.campaign.party.characters.all():
            self.check(character, before.get(character.pk), event)
        self.seen = getattr(Entry.objects.order_by("pk").last(), "pk", 0)

    def check(self, character, belongings_before, event):
        oracle, today = self.oracles[character.pk], character.adventurer
        entries = list(character.entries.filter(pk__gt=self.seen).order_by("sequence"))
        for entry in entries:
            oracle.hear(entry, today, self.campaign.pressed)
            self.belongings[character.pk, entry.sequence] = belongings_before
            self.replays += any(why.code.startswith("replay.") for why in entry.effect.why)
            as_it_was = self.belongings.get((character.pk, entry.undoes))
            if as_it_was and entry.undoes == entry.sequence - 1:
                assert Belongings.of(character) == as_it_was
        if entries:
            assert today.state == oracle.state(today, self.face), f"after {event} {self.clock}"
            assert entries[-1].total == character.sheet.total
        assert character.is_down == bool(today.state.down)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_sheet_is_what_the_standing_steps_give(party, hero, friend, seed, monkeypatch):
    """It lasts until each kind of event has succeeded, and a correction has changed a step."""
    Item.objects.create(character=hero, name="Mail", load=20)
    table, event = Table(party, seed), ""
    monkeypatch.setattr(SystemRandom, "randint", lambda _, lowest, sides: table.face(sides))
    possible = set(Campaign.EVENTS)
    while table.clock < SHORTEST or possible - set(+table.successes) or not table.replays:
        assert table.clock < LONGEST, f"{table.replays} replays, and only {+table.successes}"
        follow_up = FOLLOW_UPS.get(event) if table.random.random() < 0.6 else None
        table.happen(event := table.random.choice(follow_up or Campaign.EVENTS))
    assert list(faults()) == []
