"""The types and limits of everything that comes from outside: files, forms and stored rows."""

from abc import ABC, abstractmethod
from collections.abc import Container, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler, ValidationError
from pydantic_core import ErrorDetails, core_schema

from rules.numbers import can_be_typed, parse_number, write_number
from rules.reasons import Reason, Refused, read_ratio

MAX_NAME = 100
MAX_NOTES = 20_000
MAX_PASTED = 100 * 2**10  # a stat block or a list of skills, in bytes


@dataclass(frozen=True)
class JsonDecimal:
    """A JSON number still in its written form, so that 0.1 can be exactly one tenth."""

    text: str


class Limit(ABC):
    """A field's whole check. It refuses null too: an optional field is left out instead."""

    @abstractmethod
    def check(self, value: object) -> Any: ...

    def __get_pydantic_core_schema__(
        self, source: type, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(
            self.check,
            serialization=core_schema.plain_serializer_function_ser_schema(_write),
        )


def _write(value: object) -> object:
    if not isinstance(value, Fraction):
        return value
    # The part of a leg that fills a day can be a number that no one could type.
    return write_number(value) if can_be_typed(value) else {"ratio": str(value)}


@dataclass(frozen=True)
class Whole(Limit):
    least: int
    most: int

    def check(self, value: object) -> int:
        if type(value) is not int or not self.least <= value <= self.most:
            raise Refused(Reason("input.whole", least=self.least, most=self.most))
        return value


@dataclass(frozen=True)
class Amount(Limit):
    most: int
    zero_allowed: bool = True

    def check(self, value: object) -> Fraction:
        if isinstance(value, JsonDecimal):
            value = value.text
        if isinstance(value, str):
            value = parse_number(value)
        if (
            isinstance(value, int | Fraction)
            and not isinstance(value, bool)
            and 0 <= value <= self.most
            and (value or self.zero_allowed)
        ):
            return Fraction(value)
        code = "input.amount" if self.zero_allowed else "input.amount_above_zero"
        raise Refused(Reason(code, most=self.most))


class Duration(Amount):
    """An amount in hours, which a form also takes as `10:40`."""


@dataclass(frozen=True)
class ListOf:
    """Marks a list of choices. A choice's message code is `name`, a dot and the choice."""

    name: str


@dataclass(frozen=True)
class Text(Limit):
    most: int

    def check(self, value: object) -> str:
        if not isinstance(value, str) or not value.strip() or len(value) > self.most:
            raise Refused(Reason("input.text", most=self.most))
        return value


@dataclass(frozen=True)
class OneOf(Limit):
    """For a choice that may be left out. One that always has a value is a `Literal`."""

    choices: tuple[str, ...]

    def check(self, value: object) -> str:
        if not isinstance(value, str) or value not in self.choices:
            raise Refused(Reason("input.choice", choices=", ".join(self.choices)))
        return value


Name = Annotated[str, Text(MAX_NAME)]
Characteristic = Annotated[int, Whole(1, 200)]
HouseNumber = Annotated[int, Whole(0, 1000)]
NightHours = Annotated[int, Whole(1, 24)]


class Schema(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", serialize_by_alias=True)

    # The site's own bookkeeping, which scenario files do not have.
    site_fields: ClassVar[tuple[str, ...]] = ()
    # Fields that mean nothing without another one. Only input is checked for that, since Undo goes
    # field by field, and so can part them.
    only_with: ClassVar[Mapping[str, str]] = {}

    @classmethod
    def check_pairs(cls, given: Container[str], *path: str | int) -> None:
        for name, other in cls.only_with.items():
            if name in given and other not in given:
                raise Refused(Reason(f"field.{name}.alone"), *path, name)

    @classmethod
    def parse(cls, data: object, *path: str | int) -> Self:
        """Check `data`, which was found at `path`, and refuse it for its first fault."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            fault = error.errors()[0]
            raise Refused(_explain(fault), *path, *fault["loc"]) from error

    @classmethod
    def read(cls, stored: dict[str, Any]) -> Self:
        """The reverse of `dump`."""
        return cls.parse({name: _read(value) for name, value in stored.items()})

    def dump(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)


def _read(value: object) -> object:
    match value:
        case {"ratio": str(ratio)}:
            return read_ratio(ratio)
    return value


def _explain(fault: ErrorDetails) -> Reason:
    context = fault.get("ctx", {})
    match fault["type"], context.get("error"):
        case _, Refused(reason=reason):
            return reason
        case "missing", _:
            return Reason("input.missing")
        case "extra_forbidden", _:
            return Reason("input.unknown_key")
        case "literal_error", _:
            return Reason("input.choice", choices=context["expected"].replace(" or ", ", "))
        case "bool_type", _:
            return Reason("input.true_or_false")
        case "too_long", _:
            return Reason("input.too_many", most=context["max_length"])
        case "too_short", _:
            return Reason("input.empty")
        case "tuple_type" | "list_type", _:
            return Reason("input.list")
        case "model_type" | "dict_type", _:
            return Reason("input.object")
    return Reason("input.malformed")
