"""Seeded random campaigns, played through the services."""

from datetime import timedelta
from fractions import Fraction
from random import Random

from characters.models import Item, Party
from characters.services import (
    batches,
    characters,
    fights,
    gear,
    gm_undo,
    house_rules,
    journeys,
    npcs,
    outings,
    redo,
    skills,
    steps,
    strikes,
    undo,
)
from rules.camps import Night, Sleeper
from rules.gear import ItemDetails
from rules.journeys import River
from rules.reasons import Refused
from rules.steps import EndRound, March
from tests.cast import draft, stored

STEPS = [
    {"do": "end_round", "count": 3},
    {"do": "adjust", "short": 7, "long": 2},
    {"do": "march", "km": "13 1/3", "ground": "open", "vegetation": "light"},
    {"do": "sleep", "hours": 3, "hungry": True},
    {"do": "act", "action": "dodge"},
    {"do": "act", "action": "attack"},
    {"do": "cast", "power": 4},
    {"do": "routine", "actions": ["attack"]},
    {"do": "magic_defence", "up": True},
    {"do": "idle"},
    *[{"do": "stance", "stance": "sprint"}] * 2,
    {"do": "stance", "stance": "rest"},
    {"do": "rest", "hours": 2},
]


class Campaign:
    """Each method is one thing that may happen. `pick` chooses from a list."""

    EVENTS = (
        *["step"] * 5,
        *("undo", "gm_undo", "strike", "add_item", "move_item", "delete_item", "add_skill"),
        *("start_fight", "end_round", "end_fight", "add_npc", "clear_npcs", "camp", "sleep_on"),
        *("plan", "walk", "change_rules", "redo", "gm_redo", "late_step", "go_down", "grow"),
    )

    def __init__(self, party, pick):
        self.gm, self.pk, self.system, self.pick = party.gm, party.pk, party.system, pick

    @property
    def party(self):
        return Party.objects.get(pk=self.pk)

    def happen(self, event):
        """Returns the refusal, if there is one."""
        self.who = stored(self.pick(list(self.party.characters.order_by("pk"))))
        self.user = self.pick([self.who.owner or self.gm, self.gm])
        try:
            getattr(self, event)()
        except Refused as refusal:
            return refusal.reason
        return None

    def run(self, decide):
        batches.run(self.gm, self.pk, decide)

    def step(self, **when):
        data = self.pick([step for step in STEPS if step["do"] in self.system.step_types])
        steps.play(self.user, self.who.pk, self.system.parse_step(data), **when)

    def late_step(self):
        """Pressed just before one of the party's last few actions."""
        recent = list(self.party.batches.order_by("-sequence")[:3])
        if recent and self.who.owner:
            self.user = self.who.owner
            self.pressed = self.pick(recent).created - timedelta(microseconds=1)
            self.step(pressed=self.pressed)

    def undo(self):
        if target := undo.next_to_undo(self.who, self.user):
            undo.undo(self.user, self.who.pk, target.sequence)

    def redo(self):
        if target := redo.next_to_redo(self.who, self.user):
            redo.redo(self.user, self.who.pk, target.sequence)

    def gm_undo(self):
        if target := gm_undo.next_to_undo(self.party):
            gm_undo.undo(self.gm, self.pk, gm_undo.name_of(target))

    def gm_redo(self):
        if target := gm_undo.next_to_redo(self.party):
            gm_undo.redo(self.gm, self.pk, gm_undo.name_of(target))

    def strike(self):
        actions = self.who.entries.filter(step_json__do__in=["act", "cast"]).standing_steps()
        if recent := list(actions.order_by("-sequence")[:3]):
            strikes.strike(self.user, self.who.pk, self.pick(recent).sequence)

    def go_down(self):
        self.run(lambda scene: fights.set_down(scene, self.who.pk, down=not self.who.is_down))

    def grow(self):
        strength = {"columns": "sty", "runequest": "str"}[self.system.key]
        scores = self.who.characteristics_json | {strength: self.pick([6, 11, 18])}
        parsed = self.system.characteristics.parse(scores)
        characters.edit(self.user, self.who.pk, self.who.name, parsed)

    def add_item(self):
        inside = self.pick([None, *self.who.items.values_list("pk", flat=True)])
        details = ItemDetails(name="Säck", load=self.pick([Fraction(1, 3), Fraction(9)]), count=2)
        gear.save_item(self.user, self.who.pk, None, details, inside=inside)

    def move_item(self):
        for item in self.who.items.all()[:1]:
            step = {"do": self.pick(["drop", "pick_up"]), "item": str(item.pk)}
            steps.play(self.user, self.who.pk, self.system.parse_step(step))

    def delete_item(self):
        for item in Item.objects.filter(character__party=self.pk)[:1]:
            gear.delete_item(
                self.pick([item.character.owner or self.gm, self.gm]), item.character_id, item.pk
            )

    def add_skill(self):
        skills.save_skill(self.user, self.who.pk, None, self.system.skill(name="Axe", value=50))
        characters.write_notes(self.user, self.who.pk, "One\nTwo", seen=self.who.notes_digest)

    def start_fight(self):
        self.run(lambda scene: fights.set_fighters(scene, [each.pk for each in scene.present]))

    def end_round(self):
        if fight := self.party.table.fight:
            self.run(lambda scene: fights.end_rounds(scene, fight.round, EndRound(count=8)))

    def end_fight(self):
        self.run(lambda scene: fights.end_fight(scene, breather=self.pick([True, False])))

    def add_npc(self):
        npcs.add(self.gm, self.pk, draft("Orc", self.system.key), 1, hidden=True)

    def clear_npcs(self):
        npcs.clear_away(
            self.gm,
            self.pk,
            self.party.characters.filter(npc=True).values_list("pk", flat=True)[:1],
        )

    def camp(self):
        night = self.pick([Night(), Night(woken_after=2)])
        sleepers = {each.pk: Sleeper() for each in self.party.characters.all()}
        self.run(lambda scene: outings.night(scene, night, sleepers, dict.fromkeys(sleepers, ())))
        outings.remember(self.gm, self.pk, night, sleepers)

    def sleep_on(self):
        self.run(outings.sleep_the_rest)

    def plan(self):
        leg = self.pick([River(), March(km=31, ground="open", vegetation="light")])
        stamp = journeys.plan_of(self.party).stamp
        journeys.edit(self.gm, self.pk, stamp, lambda legs: legs.append(leg))

    def walk(self):
        self.run(lambda scene: journeys.walk(scene, journeys.plan_of(scene.party).stamp))

    def change_rules(self):
        own = {
            "columns": {"row_penalties": [-1, -3], "prices": {"attack": 4, "dodge": 3}},
            "runequest": {"minimum_tick": 3, "load_points": "excess"},
        }
        rules = self.pick([{}, own[self.system.key]]) | {"good_night_hours": self.pick([5, 7])}
        house_rules.save(self.gm, self.pk, self.system.house_rules.parse(rules))


def play_campaign(party, seed, length=70):
    campaign = Campaign(party, pick := Random(seed).choice)
    for _ in range(length):
        campaign.happen(pick(Campaign.EVENTS))
    return campaign.party
