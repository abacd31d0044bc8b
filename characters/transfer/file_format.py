"""The export file, which `docs/files.md` describes.

References are positions, from 1. A log names items and skills by numbers instead, since it also
names deleted ones, which are in no list.
"""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, ConfigDict, Field, StrictBool

from characters.models.entry import ENTRY_FORMAT, FIRST_FORMAT
from characters.models.party import MAX_NOTE
from characters.services.allowances import CHARACTERS_PER_PARTY
from rules.gear import MAX_ITEMS, Hold, ItemDetails, Role
from rules.schema import MAX_NAME, MAX_NOTES, MAX_PASTED, Name, Schema, Whole
from rules.skills import MAX_SKILLS

FORMAT = "fatigue-sheet"
VERSION = 2
MAX_BYTES = 64 * 2**20
MOST_PLACES = 10**9
ROWS_AT_ONCE = 2000  # in one INSERT of an import
GONE = "0"  # a step's item, if it has been deleted and no Undo can bring it back

Json = dict[str, Any]
Place = Annotated[int | None, Whole(1, MOST_PLACES)]
Number = Annotated[int, Whole(-(10**9), 10**9)]
Moment = Annotated[int, Whole(0, 10**12)]
# Near the ends of the calendar, a change of time zone overflows.
Time = Annotated[
    AwareDatetime, Field(gt=datetime(1900, 1, 1, tzinfo=UTC), lt=datetime(9000, 1, 1, tzinfo=UTC))
]


class FiledItem(ItemDetails):
    number: Place = None
    inside: Place = None
    dropped: StrictBool = False
    role: Role | None = None
    at_home: StrictBool = False
    taken_off: StrictBool = False
    role_declined: StrictBool = False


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
    log: list[FiledLine] = Field(min_length=1)


class FiledCharacter(Schema):
    name: Name
    characteristics: Json
    notes: str = Field(default="", max_length=MAX_NOTES)
    stat_block: str = Field(default="", max_length=MAX_PASTED)
    group: Place = None
    camp: Json = {}
    flags: list[Literal["archived", "absent", "npc", "hidden", "follower", "beast", "own"]] = []
    gear: list[FiledItem] = Field(max_length=MAX_ITEMS)
    skills: list[FiledSkill] = Field(max_length=MAX_SKILLS)
    log: list[FiledEntry]


class FiledJourney(Schema):
    legs: list[Json]
    effort: Json


class FiledParty(Schema):
    name: Name
    note: str = Field(default="", max_length=MAX_NOTE)
    gm_note: str = Field(default="", max_length=MAX_NOTE)
    camp: Json
    gm_since: Moment
    journey: FiledJourney | None = None
    pile: list[FiledItem] = Field(default=[], max_length=MAX_ITEMS)
    batches: list[FiledBatch]
    redo_ended: StrictBool = False  # something that is in no log has happened since the last Undo
    former_members: list[FormerMember] = []
    groups: list[Name] = Field(default=[], max_length=CHARACTERS_PER_PARTY)


class File(Schema):
    format: Literal["fatigue-sheet"]
    version: Annotated[int, Whole(1, VERSION)]
    system: Name
    house_rules: Json
    party: FiledParty | None = None
    bestiary: StrictBool = False  # then its characters are the entries, with no logs
    characters: list[FiledCharacter] = Field(max_length=CHARACTERS_PER_PARTY)


def given(**fields: Any) -> Json:
    """The file leaves out what has no value."""
    return {name: value for name, value in fields.items() if value is not None}
