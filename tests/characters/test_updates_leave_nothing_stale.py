"""Whatever happens, a screen that has applied every reply equals one that is loaded afresh.

This fails if a part's stamp leaves out something that the part shows, if a change does not raise
a screen's version, or if the board takes a short path that leaves out too much.
"""

from contextlib import suppress
from random import Random

import pytest

from characters.models import Claim, User
from characters.pages.sheet import PANES
from characters.services import (
    characters,
    claims,
    gear,
    gm_writing,
    membership,
    npc_groups,
    npcs,
    outings,
    parties,
    rolls,
    skills,
)
from rules.camps import CampNight, Sleeper
from rules.gear import ItemDetails
from rules.reasons import Refused
from rules.systems import SYSTEMS
from tests.cast import Visitor, draft, join, play, stored
from tests.characters.campaigns import Campaign
from tests.characters.open_screens import OpenScreen, PhoneSheet
from tests.rules.playing import CHARACTERISTICS

pytestmark = pytest.mark.parametrize(
    ("system", "seed"), [(system, seed) for seed, system in enumerate(SYSTEMS)]
)


class Evening(Campaign):
    """A campaign with everything else that a screen can show. `hero` is its likeliest subject."""

    EVENTS = (
        *Campaign.EVENTS,
        *("start_fight", "end_round", "end_fight", "go_down", "cancel_a_spell"),
        *("rename", "change_characteristics", "edit_item", "edit_skill", "delete_skill", "write"),
        *("archive", "be_absent", "hide_npc", "camp_without_them", "leave_and_return"),
        *("claim", "answer_claim", "hand_over", "rename_party", "regroup"),
        *("add_line", "write_party_notes"),
    )

    def __init__(self, party, hero, seed):
        self.random, self.hero, self.story = Random(seed), hero, []
        super().__init__(party, self.random.choice)

    def shuffled(self):
        """Every event, so that no seed leaves one out."""
        return self.random.sample(self.EVENTS, len(self.EVENTS))

    def happen(self, event):
        members = list(self.party.characters.order_by("pk"))
        self.who = stored(self.pick([self.hero] * len(members) + members))
        self.user = self.pick([self.who.owner or self.gm, self.gm])
        self.story.append(f"{event} ({self.who.name})")
        with suppress(Refused):
            getattr(self, event)()

    def press_on(self, screen):
        if not screen.pressable:  # an archived sheet
            return
        button = self.pick(screen.pressable)
        self.story.append(f"pressed {button.text}")
        screen.press(button)

    def check(self, screen):
        screen.check(f"after {', '.join(self.story[-4:])}")

    def cancel_a_spell(self):
        if "cast" in self.system.step_types:
            self.who = play(self.user, self.who, "cast", power=3)
            self.strike()

    def rename(self):
        unchanged = self.who.adventurer.characteristics
        characters.edit(self.user, self.who.pk, f"Name {len(self.story)}", unchanged)

    def change_characteristics(self):
        values = {name: self.random.randint(5, 20) for name in CHARACTERISTICS[self.system.key]}
        values |= self.pick([{}, {"hp": 12}, {"hp": 9, "armour_points": 2}])
        characters.edit(
            self.user, self.who.pk, self.who.name, self.system.characteristics(**values)
        )

    def edit_item(self):
        """The load stays, so that only the item itself tells that the pane has changed."""
        for item in self.who.items.all()[:1]:
            details = ItemDetails(name=f"Item {len(self.story)}", load=item.load, count=item.count)
            gear.save_item(self.user, self.who.pk, item.pk, details, inside=item.inside_id)

    def edit_skill(self):
        for skill in self.who.skills.all()[:1]:
            details = self.system.skill(name="Dodge", value=len(self.story))
            skills.save_skill(self.user, self.who.pk, skill.pk, details)

    def delete_skill(self):
        for skill in self.who.skills.all()[1:2]:
            skills.delete_skill(self.user, self.who.pk, skill.pk)

    def write(self):
        notes, seen = f"Note {len(self.story)}", self.who.notes_digest
        characters.write_notes(self.user, self.who.pk, notes, seen=seen)

    def archive(self):
        characters.set_archived(self.user, self.who.pk, archived=True)

    def be_absent(self):
        characters.set_absent(self.gm, self.who.pk, absent=True)

    def come_back(self):
        for each in self.party.characters.filter(archived=True):
            characters.set_archived(self.gm, each.pk, archived=False)
        for each in self.party.characters.filter(absent=True):
            characters.set_absent(self.gm, each.pk, absent=False)

    def hide_npc(self):
        for npc in self.party.characters.filter(npc=True)[:1]:
            npcs.set_hidden(self.gm, npc.pk, hidden=not npc.hidden)

    def regroup(self):
        for npc in self.party.characters.filter(npc=True)[:1]:
            npc_groups.move_to(self.gm, npc.pk, None, new_name=f"Band {len(self.story)}")

    def camp_without_them(self):
        sleepers = {each.pk: Sleeper() for each in self.party.characters.exclude(pk=self.who.pk)}
        dice = dict.fromkeys(sleepers, ())
        self.run(lambda scene: outings.night(scene, CampNight(), sleepers, dice))

    def leave_and_return(self):
        membership.leave(self.hero.owner, self.hero.pk)
        membership.bring(self.hero.owner, self.party.invitation, self.hero.pk)

    def claim(self):
        wanted = self.pick(list(self.party.characters.filter(npc=False).order_by("pk")[2:]))
        claims.claim(User.objects.create_guest("Åsa"), self.party.invitation, wanted.pk)

    def answer_claim(self):
        for claim in Claim.objects.all()[:1]:
            claims.answer(self.gm, self.pk, claim.pk, approved=self.pick([True, False]))

    def hand_over(self):
        if self.gm != self.hero.owner:
            self.gm = parties.hand_over(self.gm, self.pk, self.hero.owner_id).gm

    def add_line(self):
        shown = self.random.random() < 0.5
        gm_writing.add_line(self.gm, self.pk, "It rains.", shown=shown)

    def write_party_notes(self):
        note, gm_note = self.random.sample(["", "Owed", "Forged"], 2)
        gm_writing.write_notes(self.gm, self.pk, note=note, gm_note=gm_note)

    def rename_party(self):
        parties.rename(self.gm, self.pk, f"Party {len(self.story)}")

    def events(self):
        """Plays the evening, and pauses after each event. No one stays away for long."""
        for event in self.shuffled():
            self.happen(event)
            yield event
            if event in ("archive", "be_absent"):
                for later in ("step", "come_back"):
                    self.happen(later)
                    yield later


@pytest.fixture
def evening(party, hero, friend, orc, gm, owner, system, seed):
    join(User.objects.create_guest("Guest"), party, "Ragna", load=20)
    characters.prepare(gm, party.pk, draft("Hireling", system))
    gear.save_item(owner, hero.pk, None, ItemDetails(name="Pack", load=10))
    pack = hero.items.get()
    gear.save_item(owner, hero.pk, None, ItemDetails(name="Rope", load=9), inside=pack.pk)
    for name in ("Swim", "Spear"):
        details = party.system.skill(name=name, value=15, **party.system.skill.guess(name))
        skills.save_skill(owner, hero.pk, None, details)
    wounded = hero.adventurer.characteristics.model_copy(update={"hp": 14})
    characters.edit(owner, hero.pk, hero.name, wounded)
    for user in (gm, owner):
        rolls.choose_dice(user, own=False, own_for_npcs=False)
    return Evening(party, hero, seed)


def test_a_sheet_on_a_laptop(evening, hero, as_owner):
    sheet = OpenScreen(as_owner, hero.get_absolute_url())
    for _ in evening.events():
        if evening.pick([True, False]):
            evening.press_on(sheet)  # whose reply must also bring what the event changed
        evening.check(sheet)


def test_a_sheet_on_a_phone(evening, hero, as_owner):
    sheet = PhoneSheet(as_owner, hero)
    for _ in evening.events():
        meanwhile = evening.pick(["press", "change pane", "wait"])
        if meanwhile == "press":
            evening.press_on(sheet)
        elif meanwhile == "change pane":
            sheet.show(evening.pick(list(PANES)))
        evening.check(sheet)


def test_a_board(evening, party, as_gm):
    board = OpenScreen(as_gm, party.get_absolute_url())
    for event in evening.events():
        if event == "hand_over":
            board = OpenScreen(Visitor(evening.gm), party.get_absolute_url())
        if evening.pick([True, True, False]):
            evening.check(board)
        for _ in range(evening.pick([1, 1, 3])):  # what the short paths are for
            evening.happen(evening.pick(["step", "step", "move_item", "end_round"]))
        if board.pressable and evening.pick([True, False, False]):
            evening.press_on(board)
        evening.check(board)
