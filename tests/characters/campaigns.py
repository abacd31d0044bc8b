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
    npc_groups,
    npcs,
    outings,
    redo,
    rolls,
    skills,
    steps,
    strikes,
    undo,
    wounds,
)
from rules.camps import Night, Sleeper
from rules.fights import WOUND_STEPS
from rules.gear import ItemDetails
from rules.journeys import River
from rules.reasons import Refused
from rules.steps import EndRound, March
from tests.cast import stored
from tests.characters.fighters import SKILLS, fighter

STEPS = [
    {"do": "end_round", "count": 3},
    {"do": "adjust", "short": 7, "long": 2},
    {"do": "march", "km": "13 1/3", "ground": "open", "vegetation": "light"},
    {"do": "sleep", "hours": 3, "hungry": True},
    {"do": "act", "action": "dodge"},
    {"do": "act", "action": "attack"},
    {"do": "cast", "power": 4},
    {"do": "routine", "actions": ["attack"]},
    {"do": "routine", "actions": ["attack", "dodge"]},
    {"do": "magic_defence", "up": True},
    {"do": "idle"},
    *[{"do": "stance", "stance": "sprint"}] * 2,
    {"do": "stance", "stance": "rest"},
    {"do": "rest", "hours": 2},
]
CONDITIONS = [
    {"do": "condition", "text": "left leg 5"},
    {"do": "condition", "text": "Bladesharp 2", "rounds": 10},
    {"do": "end_condition", "text": "left leg 5"},
]


class Campaign:
    """Each method is one thing that may happen. `pick` chooses from a list."""

    EVENTS = (
        *["step"] * 5,
        *("undo", "gm_undo", "strike", "add_item", "move_item", "delete_item", "add_skill"),
        *("start_fight", "end_round", "end_fight", "add_npc", "clear_npcs", "camp", "sleep_on"),
        *("plan", "walk", "change_rules", "redo", "gm_redo", "late_step", "go_down", "grow"),
        *("hurt", "heal", "condition", "use_skill", "secret_roll", "put_away"),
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

    def hurt(self, **when):
        blow = wounds.blow(self.who, self.pick([5, 17]), ignore_armour=self.pick([False, True]))
        steps.play(self.user, self.who.pk, blow, **when)

    def heal(self, **when):
        step = {"do": "heal", "points": self.pick([2, 12]), "natural": self.pick([False, True])}
        steps.play(self.user, self.who.pk, self.system.parse_step(step), **when)

    def condition(self, **when):
        steps.play(self.user, self.who.pk, self.system.parse_step(self.pick(CONDITIONS)), **when)

    def use_skill(self, **when):
        if known := list(self.who.skill_details.items()):
            pk, skill = self.pick(known)
            power = 2 if skill.needs_power else None
            own_dice = self.pick([False, True]) and skill.paid(power) is not None
            rolls.use_skill(self.user, self.who.pk, pk, own_dice=own_dice, power=power, **when)

    def secret_roll(self):
        everyone = list(self.party.characters.values_list("pk", flat=True))
        rolls.roll_in_secret(self.gm, self.pk, "Axe", everyone)

    def late_step(self):
        """Pressed just before one of the party's last few actions."""
        recent = list(self.party.batches.order_by("-sequence")[:3])
        if recent and self.who.owner:
            self.user = self.who.owner
            self.pressed = self.pick(recent).created - timedelta(microseconds=1)
            press = self.pick([*[self.step] * 4, self.use_skill, self.hurt, self.heal])
            press(pressed=self.pressed)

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
        strikable = self.system.fights.strikable | WOUND_STEPS
        actions = self.who.entries.filter(step_json__do__in=strikable).standing_steps()
        if recent := list(actions.order_by("-sequence")[:3]):
            strikes.strike(self.user, self.who.pk, self.pick(recent).sequence)

    def go_down(self):
        down, cause = not self.who.is_down, self.pick([None, "fled"])
        self.run(lambda scene: fights.set_down(scene, self.who.pk, down=down, cause=cause))

    def grow(self):
        strength = {"columns": "sty", "runequest": "str"}[self.system.key]
        scores = self.who.characteristics_json | {strength: self.pick([6, 11, 18])}
        scores |= {"hp": self.pick([6, 13]), "armour_points": self.pick([0, 3])}
        parsed = self.system.characteristics.parse(scores)
        characters.edit(self.user, self.who.pk, self.who.name, parsed)

    def add_item(self):
        inside = self.pick([None, *self.who.items.values_list("pk", flat=True)])
        details = ItemDetails(name="Säck", load=self.pick([Fraction(1, 3), Fraction(9)]), count=2)
        marks = {"role": self.pick([None, "pack", "armour"])}
        gear.save_item(self.user, self.who.pk, None, details, inside=inside, marks=marks)

    def move_item(self):
        for item in self.who.items.all()[:1]:
            what = (
                {"role": item.role} if item.role and self.pick([0, 1]) else {"item": str(item.pk)}
            )
            step = {"do": self.pick(["drop", "pick_up"]), **what}
            steps.play(self.user, self.who.pk, self.system.parse_step(step))

    def delete_item(self):
        for item in Item.objects.filter(character__party=self.pk)[:1]:
            gear.delete_item(
                self.pick([item.character.owner or self.gm, self.gm]), item.character_id, item.pk
            )

    def add_skill(self):
        skill = self.system.skill.parse(self.pick(SKILLS[self.system.key]))
        skills.save_skill(self.user, self.who.pk, None, skill)
        characters.write_notes(self.user, self.who.pk, "One\nTwo", seen=self.who.notes_digest)

    def start_fight(self):
        self.run(lambda scene: fights.set_fighters(scene, [each.pk for each in scene.present]))

    def end_round(self):
        if fight := self.party.table.fight:
            self.run(lambda scene: fights.end_rounds(scene, fight.round, EndRound(count=8)))

    def end_fight(self):
        self.run(lambda scene: fights.end_fight(scene, breather=self.pick([True, False])))

    def add_npc(self):
        orc = fighter("Orc", self.system.key, stat_block="Orc\nHP 13")
        npcs.add(self.gm, self.pk, orc, self.pick([1, 2]), hidden=True, undoable=True)

    def put_away(self):
        if orcs := list(self.party.characters.filter(npc=True).order_by("pk")):
            group = self.pick(npc_groups.together(orcs))
            pks = [each.pk for each in group]
            npc_groups.put_away(self.gm, self.pk, pks, away=not group[0].archived)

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
