"""Checking a file's logs, so that any Undo, Redo or Cancel entry can work from them."""

from array import array
from collections import Counter
from collections.abc import Sequence

from characters.models.entry import FIRST_FORMAT, parse_terms
from characters.services.allowances import CHARACTERS_PER_PARTY
from characters.services.integrity import Chain, Link
from characters.transfer import reading_edits
from characters.transfer.checks import at, check_effect, check_numbers, check_size, check_terms
from characters.transfer.file_format import (
    File,
    FiledBatch,
    FiledCharacter,
    FiledEntry,
    FiledLine,
    FormerMember,
)
from rules.days import CatchUp, NewDay
from rules.journeys import MAX_LEGS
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
STATE_BYTES = 16 * 2**10
# The first release let a full party walk a whole route in one request.
MOST_LINES_OF_A_MOMENT = CHARACTERS_PER_PARTY * (MAX_LEGS + 10)
STEPS_OF_NOTES = (NewDay.name(), CatchUp.name())
_BY_KIND = {name for required, optional in FIELDS.values() for name in required | optional}


class Batches:
    """As much of a party's batches and moments as each further line is checked against."""

    def __init__(self) -> None:
        self._moments, self._is_undo = array("q"), bytearray()
        self._lines_at = Counter[int]()

    def add(self, batch: FiledBatch) -> None:
        self._moments.append(batch.moment)
        self._is_undo.append(batch.effect["title"]["code"] == "log.undo")

    def check(self, line: FiledLine) -> None:
        if line.moment is not None:
            self._lines_at[line.moment] += 1
            if self._lines_at[line.moment] > MOST_LINES_OF_A_MOMENT:
                raise Refused(Reason("import.too_much"), "moment")
        if line.batch is None:
            return
        # The board's Redo reverses each entry of its Undo, so each must be an Undo or a note.
        moment, is_undo = self._moments[line.batch - 1], self._is_undo[line.batch - 1]
        if line.moment != moment or (is_undo and line.kind not in ("undo", "note")):
            raise Refused(Reason("input.malformed"), "batch")


def check(system: AnySystem, character: FiledCharacter, file: File, batches: Batches) -> None:
    chain, kinds = Chain(), list[str]()
    for sequence, entry in enumerate(character.log, start=1):
        with at("log", sequence - 1):
            if file.version == 1 and entry.format != FIRST_FORMAT:
                raise Refused(Reason("input.unknown_key"), "format")
            _check_fields(entry)
            batches.check(entry)
            _check_pointers(entry, kinds)
            if entry.edit:
                with at("edit"):
                    reading_edits.check(entry.edit, system, character)
            if entry.exchange:
                with at("exchange"):
                    reading_edits.check_exchange(entry.exchange, file)
            if fault := chain.add(_link(system, entry, sequence)):
                raise Refused(fault)
        kinds.append(entry.kind)


def check_former_member(member: FormerMember, batches: Batches) -> None:
    undone, last, last_batch = set[int](), None, -1
    for sequence, last in enumerate(member.log, start=1):
        with at("log", sequence - 1):
            _check_former_line(last, sequence, undone)
            batches.check(last)
        if last.undoes:
            undone.add(last.undoes)
        if last.batch:
            last_batch = max(last_batch, last.moment or 0)
    # The line that says that they went keeps the board's Undo and Redo from the others.
    if last is None or last.kind != "party" or (last.moment or 0) <= last_batch:
        raise Refused(Reason("verify.gap"), "log")


def _check_former_line(line: FiledLine, sequence: int, undone: set[int]) -> None:
    check_effect(line.effect)
    if line.moment is None:
        raise Refused(Reason("input.missing"), "moment")
    if line.undoes in undone or max(line.undoes or 0, line.strikes or 0) >= sequence:
        raise Refused(Reason("verify.pointer"))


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


def _check_pointers(entry: FiledEntry, earlier_kinds: Sequence[str]) -> None:
    """That each points back, and at the right kind of entry."""
    wanted = [(entry.strikes, "step"), (entry.redoes, entry.kind), (entry.place, None)]
    wanted += [(place, "step") for place in parse_terms(entry.replay or {})]
    for place, kind in wanted:
        if place is None:
            continue
        if not 0 < place <= len(earlier_kinds) or kind not in (None, earlier_kinds[place - 1]):
            raise Refused(Reason("verify.pointer"))
    if entry.late and not entry.place:
        raise Refused(Reason("input.missing"), "place")


def _link(system: AnySystem, entry: FiledEntry, sequence: int) -> Link:
    effect = check_effect(entry.effect)
    if entry.step is not None:
        step = system.read_step(entry.step)
        if entry.format == FIRST_FORMAT:  # its prices will be read back from its reasons
            check_terms(Terms(prices=system.prices_in(step, effect)))
    for terms in parse_terms(entry.replay or {}).values():
        check_terms(terms)
    with at("state"):
        check_size(entry.state, STATE_BYTES)
        check_numbers(entry.state)
        state = system.read_state(entry.state)
        state.check()
    return Link.of(entry, sequence, effect, state)
