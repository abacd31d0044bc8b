"""The one replay service, behind Cancel entry, both Undos, Redo and late taps.

Each of them is one new entry, which takes a step out of the past or puts one into it. The state
that it stores is what the steps that then stand give, each with its own prices and dice.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import SystemRandom

from characters import workload
from characters.models import Entry
from characters.models.entry import dump_terms
from characters.services import log
from characters.services.drafts import Drafts, drafting
from rules.dice import Dice
from rules.effect import Effect
from rules.gear import Gear, Hold
from rules.reasons import Reason, Refused
from rules.replaying import PastStep, Replayed, Terms, play_again
from rules.steps import MoveItem, Step
from rules.system import AnyAdventurer
from rules.wounds import Heal

MOST_EXPLAINED = 10  # later steps whose new outcome a correction's line gives
MOST_NEW_TERMS = 5000  # dice and prices that later steps need anew, which the correction stores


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
    drafts: Drafts | None = None,
) -> Entry:
    """Work out and save an entry from `log.begin` whose `undoes`, `strikes` or `place` is set.

    `effect` has its title and reasons. A step finds its own reasons, and takes its terms from
    `effect` or, if it is new, from `own_dice`. `was` is the character before an edit that goes with
    the entry. With `drafts`, it is added to them, and not saved yet.
    """
    character = correction.character
    correction.effect_json = effect.dump()
    with drafting(drafts) as pending:
        outcome = foresee(correction, Dice.rolled(SystemRandom()), own_dice, pending)
        effect = _settle(correction, effect, outcome, was or character.adventurer)
        pending.move(character.adventurer.gear, outcome.after.gear)
        pending.add(log.conclude(correction, outcome.after, effect))
    return correction


def _settle(correction: Entry, effect: Effect, outcome: Outcome, was: AnyAdventurer) -> Effect:
    """Its whole effect. The dice and prices that other steps needed anew go in `replay_json`."""
    added = {sequence: each.added for sequence, each in outcome.played.items() if each.added}
    if sum(1 + len(terms.rolls) for terms in added.values()) > MOST_NEW_TERMS:
        raise Refused(Reason("replay.too_much"))
    if own := outcome.played.get(correction.sequence):
        terms = Terms(effect.rolls, effect.prices).plus(added.pop(correction.sequence, Terms()))
        effect = replace(effect, why=own.effect.why, rolls=terms.rolls, prices=terms.prices)
        if isinstance(step := _step_of(correction), Heal):
            effect = replace(effect, title=step.title_given(effect.why))
    else:
        effect = replace(effect, rolls=tuple(r for terms in added.values() for r in terms.rolls))
    correction.replay_json = dump_terms(added) if added else None
    change = was.effect_of_becoming(outcome.after, effect.title)
    return replace(
        change,
        why=(*effect.why, *outcome.why),
        rolls=effect.rolls,
        typed=effect.typed,
        prices=effect.prices,
    )


def foresee(
    correction: Entry, spare: Dice, own_dice: Dice | None = None, drafts: Drafts | None = None
) -> Outcome:
    """The character as this unsaved entry would leave them. It changes nothing."""
    character = correction.character
    if correction.edit_json is not None:  # every step keeps its prices, whatever was edited
        return Outcome(character.adventurer, {}, [])
    start, entries = _affected_by(correction, drafts or Drafts())
    standing = _standing([*entries, correction])
    workload.expect(2 * sum(_step_of(entry).effort for entry in standing))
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


def is_near(correction: Entry, most: int, drafts: Drafts) -> bool:
    """Whether working it out goes back at most so many entries."""
    oldest = correction.sequence - most
    return _first_affected(correction, drafts, oldest) >= oldest


def _affected_by(correction: Entry, drafts: Drafts) -> tuple[AnyAdventurer, list[Entry]]:
    """The character at the newest entry that no correction reaches past, and the entries since."""
    character = correction.character
    if _is_last_step(correction, drafts):
        return character.adventurer, []
    first = _first_affected(correction, drafts)
    entries = drafts.log_since(character, first - 1)
    stored = entries.pop(0).state_json if first > 1 else {}
    return replace(character.adventurer, state=character.system.read_state(stored)), entries


def _is_last_step(correction: Entry, drafts: Drafts) -> bool:
    """Whether it brings back a step that no standing one comes after, as most Redos do."""
    if not correction.redoes or not correction.step_json or correction.moves_gear:
        return False
    since = _read_from(correction, correction.reach, drafts)
    return _standing([*since, correction])[-1:] == [correction] and not correction.strikes


def _first_affected(correction: Entry, drafts: Drafts, oldest: int = 1) -> int:
    """It reads no further back than `oldest`."""
    first, reached = correction.sequence, correction.reach
    while oldest <= reached < first:
        first = reached
        reached = min(entry.reach for entry in _read_from(correction, first, drafts))
    return reached


def _read_from(correction: Entry, first: int, drafts: Drafts) -> list[Entry]:
    """The entry before them is read too, since playing them starts from its state."""
    workload.expect(correction.sequence - first)
    entries = drafts.log_since(correction.character, first - 1)
    return [entry for entry in entries if entry.sequence >= first]


def _step_of(entry: Entry) -> Step:
    return entry.character.system.read_step(entry.step_json or {})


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
            _step_of(entry),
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
        step = _step_of(entry)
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
