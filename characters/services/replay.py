"""The one replay service, behind Cancel entry, both Undos, Redo and late taps.

Each of them is one new entry, which takes a step out of the past or puts one into it. The state
that it stores is what the steps that then stand give, each with its own prices and dice.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import SystemRandom

from characters.models import Entry
from characters.models.entry import dump_terms
from characters.services import log
from rules.dice import Dice
from rules.effect import Effect
from rules.gear import Gear, Hold
from rules.reasons import Reason
from rules.replaying import PastStep, Replayed, Terms, play_again
from rules.steps import MoveItem
from rules.system import AnyAdventurer
from rules.wounds import Heal

MOST_EXPLAINED = 10  # later steps whose new outcome a correction's line gives


@dataclass(frozen=True)
class Outcome:
    after: AnyAdventurer
    played: dict[int, Replayed]  # by sequence
    why: list[Reason]  # the later steps that now come out differently


def record(
    correction: Entry,
    effect: Effect,
    *,
    was: AnyAdventurer | None = None,
    own_dice: Dice | None = None,
) -> Entry:
    """Work out and save an entry from `log.begin` whose `undoes`, `strikes` or `place` is set.

    `effect` has its title and reasons. A step finds its own reasons, and takes its terms from
    `effect` or, if it is new, from `own_dice`. `was` is the character before an edit that goes with
    the entry.
    """
    character = correction.character
    correction.effect_json = effect.dump()
    outcome = foresee(correction, Dice.rolled(SystemRandom()), own_dice)
    added = {sequence: each.added for sequence, each in outcome.played.items() if each.added}
    if own := outcome.played.get(correction.sequence):
        terms = Terms(effect.rolls, effect.prices).plus(added.pop(correction.sequence, Terms()))
        effect = replace(effect, why=own.effect.why, rolls=terms.rolls, prices=terms.prices)
        if isinstance(step := character.system.read_step(correction.step_json or {}), Heal):
            effect = replace(effect, title=step.title_given(effect.why))
    else:
        effect = replace(effect, rolls=tuple(r for terms in added.values() for r in terms.rolls))
    correction.replay_json = dump_terms(added) if added else None
    log.save_holds(character, outcome.after.gear)
    change = (was or character.adventurer).effect_of_becoming(outcome.after, effect.title)
    effect = replace(
        change,
        why=(*effect.why, *outcome.why),
        rolls=effect.rolls,
        typed=effect.typed,
        prices=effect.prices,
    )
    log.store([log.conclude(correction, outcome.after, effect)])
    return correction


def foresee(correction: Entry, spare: Dice, own_dice: Dice | None = None) -> Outcome:
    """The character as this unsaved entry would leave them. It changes nothing."""
    character = correction.character
    start, entries = _affected_by(correction)
    standing = _standing([*entries, correction])
    played = _play(start, standing, entries, spare, own_dice)
    state = next(reversed(played.values())).state if played else start.state
    gear = _with_moves(character.adventurer.gear, correction, entries, standing)
    others = [entry for entry in standing if entry is not correction and entry.sequence in played]
    earlier = _play(start, _standing(entries), entries, Dice.lowest()) if others else {}
    why = [
        _difference(entry, earlier[entry.sequence].effect, played[entry.sequence].effect)
        for entry in others
        if entry.sequence in earlier
    ]
    after = replace(character.adventurer, state=state, gear=gear)
    return Outcome(after, played, list(filter(None, why))[:MOST_EXPLAINED])


def terms_of(entry: Entry, since: Sequence[Entry]) -> Terms:
    """A step's own dice and prices, and those that corrections `since` have had to add."""
    terms = _own_terms(entry)
    for later in since:
        terms = terms.plus(later.added_terms.get(entry.sequence, Terms()))
    return terms


def _own_terms(entry: Entry) -> Terms:
    effect = Effect.parse(entry.effect_json)
    if effect.prices or not entry.step_json or entry.pk is None:
        return Terms(effect.rolls, effect.prices)
    # It needed none, or is older than its prices: all of the first format, and healing since.
    system = entry.character.system
    return Terms(effect.rolls, system.prices_in(system.read_step(entry.step_json), effect))


def _affected_by(correction: Entry) -> tuple[AnyAdventurer, list[Entry]]:
    """The character at the newest entry that no correction reaches past, and the entries since."""
    character, first = correction.character, correction.reach
    entries: list[Entry] = []
    while not entries or entries[0].sequence > max(first - 1, 1):
        end = entries[0].sequence if entries else correction.sequence
        older = character.entries.filter(sequence__range=(first - 1, end - 1))
        entries[:0] = older.order_by("sequence")
        first = min(entry.reach for entry in entries if entry.sequence >= first)
    stored = entries.pop(0).state_json if first > 1 else {}
    return replace(character.adventurer, state=character.system.read_state(stored)), entries


def _standing(entries: Sequence[Entry]) -> list[Entry]:
    """The steps that are neither undone nor cancelled, in the order in which they count."""
    gone = {entry.undoes for entry in entries} - {None}
    kept = [entry for entry in entries if entry.sequence not in gone]
    cancelled = {entry.strikes for entry in kept if entry.kind == Entry.Kind.CANCEL}
    for entry in entries:  # the board's Undo and Redo of a cancelled step leave it cancelled
        if entry.redoes and entry.redoes in cancelled:
            cancelled.add(entry.sequence)
    steps = (
        entry
        for entry in kept
        if (entry.kind == Entry.Kind.STEP or entry.step_json)  # a note may have a step too
        and entry.sequence not in cancelled
        # In the first format a cancellation was a refunding step. It goes with what it refunded.
        and entry.strikes not in gone
    )
    return sorted(steps, key=lambda entry: entry.position)


def _play(
    start: AnyAdventurer,
    standing: Sequence[Entry],
    entries: Sequence[Entry],
    spare: Dice,
    own_dice: Dice | None = None,
) -> dict[int, Replayed]:
    corrections = [entry for entry in entries if entry.replay_json]
    past = {
        entry.sequence: PastStep(
            start.system.read_step(entry.step_json or {}),
            Effect.parse(entry.effect_json).title,
            terms_of(entry, corrections),
            None if entry.pk else own_dice,
        )
        for entry in standing
        if not entry.moves_gear
    }
    return dict(zip(past, play_again(start, past.values(), spare), strict=True))


def _with_moves(
    gear: Gear, correction: Entry, entries: Sequence[Entry], standing: Sequence[Entry]
) -> Gear:
    """If the correction is about a drop or a pick-up, its items are as the others leave them."""
    subject = next((each for each in entries if each.sequence == correction.undoes), correction)
    keys = subject.holds.keys() & gear.items.keys() if subject.moves_gear else set()
    if not keys:
        return gear
    holds: dict[str, Hold] = {}
    for entry in reversed([*entries, correction]):  # so each is as the oldest move found it
        holds |= {key: hold for key, hold in entry.holds.items() if key in keys}
    for entry in (each for each in standing if each.moves_gear):
        step = correction.character.system.read_step(entry.step_json or {})
        assert isinstance(step, MoveItem)
        holds |= {key: step.hold_after(holds[key]) for key in entry.holds.keys() & keys}
    return gear.with_holds(holds)


def _difference(entry: Entry, then: Effect, now: Effect) -> Reason | None:
    points = now.short + now.long - then.short - then.long
    if not points:
        return None
    step = now.title
    if entry.fight_round:
        step = Reason("replay.in_round", step=step, round=entry.fight_round)
    return Reason("replay.more" if points > 0 else "replay.less", step=step, points=abs(points))
