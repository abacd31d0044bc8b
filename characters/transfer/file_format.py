"""The export file, which `docs/files.md` describes.

References are positions, from 1. A log names items and skills by numbers instead, since it also
names deleted ones, which are in no list.

A `Sequence` is a list that may be too long to hold. `spooling.py` checks and keeps its rows.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AwareDatetime, ConfigDict, Field, SkipValidation, StrictBool

from characters.models.entry import ENTRY_FORMAT, FIRST_FORMAT
from characters.models.party import MAX_NOTE
from characters.services.allowances import CHARACTERS_PER_PARTY
from rules.ceiling import MOST_STORED
from rules.gear import MAX_ITEMS, Hold, ItemDetails, Role
from rules.reasons import Reason, Refused
from rules.schema import MAX_NAME, MAX_NOTES, MAX_PASTED, Name, Schema, Whole
from rules.skills import MAX_SKILLS

FORMAT = "fatigue-sheet"
VERSION = 2
MAX_BYTES = 64 * 2**20
MOST_PLACES = 10**9
GONE = "0"  # a step's item, if it has been deleted and no Undo can bring it back
SIGNED = Whole(-MOST_STORED, MOST_STORED)

Json = dict[str, Any]
Place = Annotated[int | None, Whole(1, MOST_PLACES)]
Number = Annotated[int, SIGNED]
Moment = Annotated[int, Whole(0, 10**12)]
Flag = Literal["archived", "absent", "npc", "hidden", "follower", "beast", "own"]
EARLIEST, LATEST = datetime(2, 1, 1, tzinfo=UTC), datetime(9998, 1, 1, tzinfo=UTC)


def _within_the_calendar(time: datetime) -> datetime:
    """Near its ends, adding an hour overflows. The first release could store and export those."""
    try:
        return min(max(time.astimezone(UTC), EARLIEST), LATEST)
    except OverflowError as error:
        raise Refused(Reason("import.no_such_time")) from error


Time = Annotated[AwareDatetime, AfterValidator(_within_the_calendar)]


class ItemValues(ItemDetails):
    """An item as an edit holds it."""

    inside: Place = None
    dropped: StrictBool = False
    role: Role | None = None
    at_home: StrictBool = False
    taken_off: StrictBool = False
    role_declined: StrictBool = False


class FiledItem(ItemValues):
    number: Place = None


class FiledSkill(Schema):
    """Its other keys are the game system's to check."""

    model_config = ConfigDict(extra="allow")

    number: Place = None

    @property
    def details(self) -> Json:
        return self.model_extra or {}


class Logged(Schema):
    time: Time
    author: str = Field(max_length=MAX_NAME)
    effect: Json
    undoes: Place = None


class FiledLine(Logged):
    """As much of an entry as a party's log shows."""

    kind: Literal["step", "undo", "party", "edit", "cancel", "note"]
    total: Number
    penalty: Number
    strikes: Place = None
    round: Place = None
    # In a party's file only
    moment: Moment | None = None
    order: Annotated[int, Whole(0, 10**9)] = 0  # among the lines of its moment
    batch: Place = None


class FiledEntry(FiledLine):
    format: Annotated[int, Whole(FIRST_FORMAT, ENTRY_FORMAT)] = FIRST_FORMAT
    step: Json | None = None
    edit: Json | None = None
    exchange: Json | None = None  # in a party's file only
    replay: Json | None = None
    state: Json
    was_dropped: StrictBool | None = None
    holds: Annotated[dict[str, Hold], Field(max_length=MAX_ITEMS)] | None = None
    undo_target: Place = None
    redoes: Place = None
    place: Place = None
    late: StrictBool = False
    by_gm: StrictBool = False


class FiledBatch(Logged):
    moment: Moment
    table: Json
    comings: Json | None = None
    habits: Json | None = None
    exchange: Json | None = None
    undo_target: Place = None


class FormerMember(Schema):
    """Someone who has left the party, or has been deleted."""

    name: Name
    log: SkipValidation[Sequence[FiledLine]]


class FiledCharacter(Schema):
    name: Name
    characteristics: Json
    notes: str = Field(default="", max_length=MAX_NOTES)
    stat_block: str = Field(default="", max_length=MAX_PASTED)
    group: Place = None
    camp: Json = {}
    flags: list[Flag] = Field(default=[], fail_fast=True)
    gear: list[FiledItem] = Field(max_length=MAX_ITEMS, fail_fast=True)
    skills: list[FiledSkill] = Field(max_length=MAX_SKILLS, fail_fast=True)
    log: SkipValidation[Sequence[FiledEntry]]


class FiledJourney(Schema):
    legs: list[Json] = Field(fail_fast=True)
    effort: Json


class FiledParty(Schema):
    name: Name
    note: str = Field(default="", max_length=MAX_NOTE)
    gm_note: str = Field(default="", max_length=MAX_NOTE)
    camp: Json
    gm_since: Moment
    journey: FiledJourney | None = None
    pile: list[FiledItem] = Field(default=[], max_length=MAX_ITEMS, fail_fast=True)
    batches: SkipValidation[Sequence[FiledBatch]]
    redo_ended: StrictBool = False  # something that is in no log has happened since the last Undo
    former_members: SkipValidation[Sequence[FormerMember]] = ()
    groups: list[Name] = Field(default=[], max_length=CHARACTERS_PER_PARTY, fail_fast=True)


class File(Schema):
    format: Literal["fatigue-sheet"]
    version: Annotated[int, Whole(1, VERSION)]
    system: Name
    house_rules: Json
    party: FiledParty | None = None
    bestiary: StrictBool = False  # then its characters are the entries, with no logs
    characters: SkipValidation[Sequence[FiledCharacter]]


def given(**fields: Any) -> Json:
    """The file leaves out what has no value."""
    return {name: value for name, value in fields.items() if value is not None}
