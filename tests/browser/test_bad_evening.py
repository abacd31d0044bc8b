"""A fight on a bad line, with fingers that slip. Only the presses that were meant count."""

import json
from random import Random

import pytest
from playwright.sync_api import expect

from characters.models import Item
from rules.scenario import replay
from tests.browser.network import BadLine
from tests.browser.screens import all_sent, control, double_tap, in_round, press, row, shows
from tests.cast import stored
from tests.rules.playing import do, scenario

ROUNDS = 5
LOAD = 20
ACTIONS = {"Attack": "attack", "Parry": "parry", "Dodge": "dodge"}
STANCES = {"Fighting": "strenuous", "Sprinting": "sprint", "At ease": "light"}  # these need no dice


class Fighter:
    """Presses a character's buttons, and writes down the steps that were meant."""

    def __init__(self, character, page, random, *, on_board=False):
        self.character, self.page, self.random = character, page, random
        self.buttons = row(page, character.name) if on_board else page
        self.on_board, self.defends, self.has_undone = on_board, False, False
        if character.system_key == "runequest":
            self.meant = [do("stance", stance="strenuous")]
        else:
            self.meant = [do("routine", actions=["attack", "parry"])] if character.npc else []

    def tap(self, name, place=None):
        """Says whether the tap was doubled."""
        doubled, gap = self.random.random() < 0.6, self.random.uniform(0.03, 0.45)
        if doubled:
            double_tap(control(place or self.page, name), gap)
        else:
            press(place or self.page, name)
        return doubled

    def take_a_turn(self):
        moves = [self.act, self.act_and_undo]
        if self.character.system_key == "columns" and not self.on_board:
            moves += [self.cast, self.switch_defence]
        for move in self.random.sample(moves, 2 if len(moves) > 2 else 1):
            move()

    def act(self):
        if self.character.system_key == "runequest":
            name = self.random.choice(list(STANCES))
            self.tap(name, self.buttons)
            self.meant.append(do("stance", stance=STANCES[name]))
        else:
            name = self.random.choice(list(ACTIONS))
            times = 2 if self.tap(name, self.buttons) else 1  # an action is paid each time
            self.meant += [do("act", action=ACTIONS[name])] * times

    def act_and_undo(self):
        self.act()
        self.tap("Undo")
        self.meant.pop()
        self.has_undone = True

    def cast(self):
        power = self.random.randint(1, 6)
        self.tap("Spell…")
        self.tap(f"Power {power}")
        self.meant.append(do("cast", power=power))

    def switch_defence(self):
        self.tap("Spell…")
        self.tap("Magic defence")
        self.defends = not self.defends
        self.meant.append(do("magic_defence", up=self.defends))

    def figures(self):
        file = json.dumps(scenario(self.character.system_key, *self.meant, load=LOAD))
        return replay(file.encode(), Random())


@pytest.mark.parametrize(("system", "seed"), [("columns", 1), ("runequest", 2)])
def test_every_screen_ends_with_the_figures_that_were_meant(
    device, gm, party, hero, friend, orc, as_gm, seed
):
    for each in (hero, friend, orc):
        Item.objects.create(character=each, name="Anvil", load=LOAD)
    as_gm.start_fight(party, hero, friend, orc)
    board, fingers = device(gm, party, laptop=True), Random(seed)
    players = [Fighter(each, device(each.owner, each), fingers) for each in (hero, friend)]
    npc = Fighter(orc, board, fingers, on_board=True)
    fighters, loads = [*players, npc], []
    lines = [BadLine(each.page, Random(f"{seed} {each.character.name}")) for each in fighters]
    for each in fighters:
        each.page.on("load", loads.append)

    for number in range(1, ROUNDS + 1):
        for each in fighters:
            in_round(each.page, number)
            each.has_undone = False
            each.take_a_turn()
        # The GM waits for no one's taps. But a player's Undo stops at the end of a round.
        for each in players:
            if each.has_undone:
                all_sent(each.page)
        npc.tap("End round")
        for each in fighters:
            each.meant.append(do("end_round"))
        all_sent(board)

    for each in fighters:
        all_sent(each.page)
        in_round(each.page, ROUNDS + 1)
    for each in fighters:
        meant = each.figures()
        assert stored(each.character).sheet.total == meant["total"]
        cells = row(board, each.character.name).get_by_role("cell")
        expect(cells.nth(0)).to_contain_text(str(meant["penalty"]).replace("-", "−"))
        expect(cells.nth(1)).to_contain_text(f"{meant['total']} ")
        if each in players:
            shows(each.page, meant["total"], meant["penalty"])
        # A wrong stance need not show in the figures of so short a fight.
        if stances := [step["stance"] for step in each.meant if "stance" in step]:
            held = each.buttons.get_by_role("button", pressed=True)
            expect(held).to_have_attribute("value", stances[-1])
    assert any(each.figures()["short"] for each in fighters)
    assert {mishap for line in lines for mishap in line.seen} >= set(BadLine.MISHAPS)
    assert loads == []
    for each in fighters:
        each.page.unroute_all(behavior="ignoreErrors")
