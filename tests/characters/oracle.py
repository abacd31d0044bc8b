"""What each sheet should show: its campaign played by the rules alone, without what was taken back.

It shares no code with the replay service, and reads neither a stored state, price nor die. In
place of prices it keeps the gear, characteristics and house rules that each step was played with.
"""

from dataclasses import dataclass, field, replace
from datetime import datetime

from rules.dice import Dice
from rules.steps import Step
from rules.system import AnyAdventurer

ROUTINES = ("columns.routine_taken", "columns.routine_finished")


@dataclass(eq=False)
class Deed:
    step: Step
    inputs: AnyAdventurer
    gms_in_a_fight_at: datetime | None
    faces: dict[int, list[int]] = field(default_factory=dict)  # by sides
    inputs_when_due: dict[str, AnyAdventurer] = field(default_factory=dict)

    def play(self, state, today, face_today):
        def playing(inputs):
            def face(sides):
                known, used = self.faces.setdefault(sides, []), [r.sides for r in dice.rolls]
                if used.count(sides) == len(known):
                    known.append(face_today(sides))
                return known[used.count(sides)]

            dice = Dice(face)
            return replace(inputs, state=state).play(self.step, dice)

        after, effect = playing(self.inputs)
        dearer = 0
        for reason in effect.why:
            if reason.code == "runequest.ticks":
                after, _ = playing(self.inputs_when_due.setdefault("tick", today))
            elif reason.code in ROUTINES:
                # The rest of a routine and the whole of it may fall due at different times.
                values = reason.values
                _, due = playing(self.inputs_when_due.setdefault(repr(values["actions"]), today))
                [price] = [each.values["price"] for each in due.why if each.code == reason.code]
                dearer += (price - values["price"]) * values.get("count", 1)
        return replace(after.state, short=after.state.short + dearer)


class Oracle:
    """For one character. It is told which change each new entry is, or is about."""

    def __init__(self):
        self.deeds = []  # in the order in which they count
        self.changes = {}  # by sequence: a `Deed`, a `Cancellation`, or a stand-in for the rest
        self.undone = []

    def hear(self, entry, today, pressed):
        if entry.redoes:
            change = self.changes[entry.sequence] = self.changes[entry.redoes]
            self.undone.remove(change)
            if isinstance(change, Deed) and change.gms_in_a_fight_at:
                change.gms_in_a_fight_at = entry.created
        elif entry.kind == "undo":
            self.undone.append(self.changes[entry.undoes])
        elif entry.kind == "cancel":
            self.changes[entry.sequence] = Cancellation(self.changes[entry.strikes])
        elif entry.kind == "step" and "item" not in entry.step_json:
            step = today.system.read_step(entry.step_json)
            at = entry.created if entry.batch_id and entry.fight_round else None
            deed = self.changes[entry.sequence] = Deed(step, today, at)
            overtook = [
                d for d in self.standing if pressed and (d.gms_in_a_fight_at or pressed) > pressed
            ]
            self.deeds.insert(self.deeds.index(overtook[0]) if overtook else len(self.deeds), deed)
        else:
            self.changes[entry.sequence] = object()

    @property
    def standing(self):
        cancelled = [
            change.deed
            for change in self.changes.values()
            if isinstance(change, Cancellation) and change not in self.undone
        ]
        return [deed for deed in self.deeds if deed not in self.undone + cancelled]

    def state(self, today, face_today):
        state = today.system.state()
        for deed in self.standing:
            state = deed.play(state, today, face_today)
        return state


@dataclass(eq=False)
class Cancellation:
    deed: Deed
