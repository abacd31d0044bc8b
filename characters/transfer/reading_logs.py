"""Checking a file's logs, so that any Undo, Redo or Cancel entry can work from them."""

import heapq
import math
from collections.abc import Sequence

from characters.models.entry import FIRST_FORMAT, parse_terms
from characters.services.integrity import Link, first_fault
from characters.transfer import reading_edits
from characters.transfer.checks import MOST_COUNTED, at, check_effect, check_numbers, check_terms
from characters.transfer.file_format import (
    File,
    FiledBatch,
    FiledCharacter,
    FiledEntry,
    FiledLine,
    FormerMember,
)
from rules import conditions
from rules.days import CatchUp, NewDay
from rules.reasons import Reason, Refused
from rules.replaying import Terms
from rules.system import AnySystem

# For each kind of entry, the fields that it must have, and the others that it may have.
_REDONE = {"redoes", "place", "replay"}
FIELDS: dict[str, tuple[set[str], set[str]]] = {
    "step": ({"step"}, {*_REDONE, "late", "was_dropped", "holds", "strikes"}),
    "edit": ({"edit"}, {*_REDONE, "exchange"}),
    "cancel": ({"strikes"}, _REDONE),
    "undo": ({"undoes"}, {"edit", "replay"}),
    "party": (set(), set()),
    "note": (set(), {"step"}),
}
# Then a step that was played again replaced the old one, and a cancellation was a refunding step.
FIELDS_OF_FIRST_FORMAT: dict[str, tuple[set[str], set[str]]] = {
    "step": ({"step"}, {"was_dropped", "undoes", "strikes"}),
    "undo": ({"undoes"}, set()),
    "party": (set(), set()),
}
STEPS_OF_NOTES = (NewDay.name(), CatchUp.name())
_BY_KIND = {name for required, optional in FIELDS.values() for name in required | optional}


def check(system: AnySystem, character: FiledCharacter, file: File) -> None:
    links = []
    for place, entry in enumerate(character.log):
        with at("log", place):
            if file.version == 1 and entry.format != FIRST_FORMAT:
                raise Refused(Reason("input.unknown_key"), "format")
            _check_fields(entry)
            _check_batch(entry, file.party.batches if file.party else [])
            _check_pointers(entry, character.log, place + 1)
            if entry.edit:
                with at("edit"):
                    reading_edits.check(entry.edit, system, character)
            if entry.exchange:
                with at("exchange"):
                    reading_edits.check_exchange(entry.exchange, file)
            links.append(_link(system, entry, place + 1))
    if fault := first_fault(links):
        raise Refused(fault[1], "log", fault[0] - 1)
    _check_prices(system, character.log, links)


def check_former_member(member: FormerMember, batches: Sequence[FiledBatch]) -> None:
    undone, last = set[int](), member.log[-1]
    for sequence, line in enumerate(member.log, start=1):
        with at("log", sequence - 1):
            check_effect(line.effect)
            if line.moment is None:
                raise Refused(Reason("input.missing"), "moment")
            _check_batch(line, batches)
            if line.undoes in undone or max(line.undoes or 0, line.strikes or 0) >= sequence:
                raise Refused(Reason("verify.pointer"))
        if line.undoes:
            undone.add(line.undoes)
    # The line that says that they went keeps the board's Undo and Redo from the others.
    went_later = all((line.moment or 0) < (last.moment or 0) for line in member.log if line.batch)
    if last.kind != "party" or not went_later:
        raise Refused(Reason("verify.gap"), "log")


def _check_fields(entry: FiledEntry) -> None:
    fields = FIELDS_OF_FIRST_FORMAT if entry.format == FIRST_FORMAT else FIELDS
    if entry.kind not in fields:
        raise Refused(Reason("input.choice", choices=", ".join(fields)), "kind")
    required, optional = fields[entry.kind]
    given = {name for name in _BY_KIND if getattr(entry, name) not in (None, False)}
    for name in sorted(required - given):
        raise Refused(Reason("input.missing"), name)
    for name in sorted(given - required - optional):
        raise Refused(Reason("input.unknown_key"), name)
    if entry.kind == "note" and entry.step and entry.step.get("do") not in STEPS_OF_NOTES:
        raise Refused(Reason("input.choice", choices=", ".join(STEPS_OF_NOTES)), "step", "do")


def _check_batch(line: FiledLine, batches: Sequence[FiledBatch]) -> None:
    """The board's Redo reverses each entry of its Undo, which must be an Undo too, or a note."""
    if line.batch is None:
        return
    batch = batches[line.batch - 1]
    is_undo = batch.effect["title"]["code"] == "log.undo"
    if line.moment != batch.moment or (is_undo and line.kind not in ("undo", "note")):
        raise Refused(Reason("input.malformed"), "batch")


def _check_pointers(entry: FiledEntry, log: Sequence[FiledEntry], sequence: int) -> None:
    """That each points back, and at the right kind of entry."""
    wanted = [(entry.strikes, "step"), (entry.redoes, entry.kind), (entry.place, None)]
    wanted += [(place, "step") for place in parse_terms(entry.replay or {})]
    for place, kind in wanted:
        if place is None:
            continue
        if not 0 < place < sequence or kind not in (None, log[place - 1].kind):
            raise Refused(Reason("verify.pointer"))
    if entry.late and not entry.place:
        raise Refused(Reason("input.missing"), "place")


def _check_prices(system: AnySystem, log: Sequence[FiledEntry], links: Sequence[Link]) -> None:
    """Playing the whole log again must give a total that the database can store."""
    most = 0
    for entry, link in zip(log, links, strict=True):
        with at("log", link.sequence - 1):
            terms = parse_terms(entry.replay or {})
            if entry.step is not None:
                prices = link.effect.prices
                if entry.format == FIRST_FORMAT:  # they will be read back from its reasons
                    prices = system.prices_in(system.read_step(entry.step), link.effect)
                terms[link.sequence] = Terms(prices=prices)
            for sequence, each in terms.items():
                check_terms(each)
                # No step multiplies more than two prices, or pays more than once in each round.
                rounds = (log[sequence - 1].step or {}).get("count", 1)
                most += rounds * math.prod(heapq.nlargest(2, filter(None, each.prices.values())))
            if most > MOST_COUNTED:
                raise Refused(Reason("input.malformed"), "effect", "prices")


def _link(system: AnySystem, entry: FiledEntry, sequence: int) -> Link:
    effect = check_effect(entry.effect)
    if entry.step is not None:
        system.read_step(entry.step)
    check_numbers(entry.state)
    state = system.read_state(entry.state)
    conditions.check(state.conditions)
    return Link(
        sequence,
        entry.kind,
        effect,
        state,
        entry.total,
        entry.undo_target,
        entry.undoes,
        entry.format,
        entry.strikes,
        entry.redoes,
        entry.place,
    )
