"""Explanations as data, so that they can be stored once and read in any language."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from pydantic import GetCoreSchemaHandler
from pydantic_core import core_schema

# A string is always a user's own text. The game's words are nested reasons.
Value: TypeAlias = "int | Fraction | str | Reason | tuple[Reason, ...]"


@dataclass(frozen=True, init=False)
class Reason:
    """The code of a message in `rules.wording`, and the values that fill it in."""

    code: str
    values: dict[str, Value]

    def __init__(self, code: str, /, **values: Value) -> None:
        object.__setattr__(self, "code", code)
        object.__setattr__(self, "values", values)

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: type, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        return core_schema.no_info_after_validator_function(
            _read,
            core_schema.dict_schema(),
            serialization=core_schema.plain_serializer_function_ser_schema(_write),
        )


@dataclass(frozen=True)
class Figure:
    """A derived number and its arithmetic."""

    value: int
    why: tuple[Reason, ...]


class Refused(ValueError):
    """Input that is malformed or breaks a rule. `path` leads to the field at fault."""

    def __init__(self, reason: Reason, *path: str | int) -> None:
        super().__init__(reason, *path)
        self.reason = reason
        self.path = path


def read_ratio(text: str) -> Fraction:
    """A stored fraction. The text is checked first, since an exponent can take seconds to read."""
    # A sum of loads with every denominator up to 1,000 has about 450 digits on each side.
    if not re.fullmatch(r"-?[0-9]{1,600}(/[1-9][0-9]{0,600})?", text):
        raise Refused(Reason("input.malformed"))
    return Fraction(text)


def _write(value: Value) -> Any:
    match value:
        case Reason():
            return {"code": value.code} | {k: _write(v) for k, v in value.values.items()}
        case tuple():
            return [_write(reason) for reason in value]
        case Fraction():
            return value.numerator if value.denominator == 1 else {"ratio": str(value)}
    return value


def _read(data: Any) -> Any:
    match data:
        case {"code": str(code), **values}:
            return Reason(code, **{str(k): _read(v) for k, v in values.items()})
        case list():
            return tuple(_read(reason) for reason in data)
        case {"ratio": str(ratio)}:
            return read_ratio(ratio)
        case int() | str():
            return data
    raise ValueError("not a stored reason")
