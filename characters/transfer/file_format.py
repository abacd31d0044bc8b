"""The export file, which `docs/files.md` describes. References are positions, from 1."""

from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, Field, StrictBool

from characters.services.allowances import CHARACTERS_PER_PARTY
from rules.gear import MAX_ITEMS, ItemDetails
from rules.schema import MAX_NAME, MAX_NOTES, Name, Schema, Whole
from rules.skills import MAX_SKILLS

FORMAT = "fatigue-sheet"
VERSION = 1
MAX_BYTES = 64 * 2**20
GONE = "0"  # a step's item, if it has been deleted

Json = dict[str, Any]
Place = Annotated[int | None, Whole(1, 10**9)]
Number = Annotated[int, Whole(-(10**9), 10**9)]
Moment = Annotated[int, Whole(0, 10**12)]


class FiledItem(ItemDetails):
    inside: Place = None
    dropped: StrictBool = False


class Logged(Schema):
    time: AwareDatetime
    author: str = Field(max_length=MAX_NAME)
    effect: Json
    undo_target: Place = None
    undoes: Place = None


class FiledEntry(Logged):
    kind: Literal["step", "undo", "party"]
    step: Json | None = None
    state: Json
    total: Number
    penalty: Number
    was_dropped: StrictBool | None = None
    strikes: Place = None
    round: Place = None
    # In a party's file only
    moment: Moment | None = None
    batch: Place = None
    by_gm: StrictBool = False


class FiledBatch(Logged):
    moment: Moment
    table: Json


class FiledCharacter(Schema):
    name: Name
    characteristics: Json
    notes: str = Field(default="", max_length=MAX_NOTES)
    camp: Json = {}
    flags: list[Literal["archived", "absent", "npc", "hidden", "own"]] = []
    gear: list[FiledItem] = Field(max_length=MAX_ITEMS)
    skills: list[Json] = Field(max_length=MAX_SKILLS)
    log: list[FiledEntry]


class FiledJourney(Schema):
    legs: list[Json]
    effort: Json


class FiledParty(Schema):
    name: Name
    camp: Json
    gm_since: Moment
    journey: FiledJourney | None = None
    batches: list[FiledBatch]


class File(Schema):
    format: Literal["fatigue-sheet"]
    version: Literal[1]
    system: Name
    house_rules: Json
    party: FiledParty | None = None
    characters: list[FiledCharacter] = Field(max_length=CHARACTERS_PER_PARTY)
