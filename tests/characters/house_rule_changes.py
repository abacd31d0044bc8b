"""Every way to change one house rule, read from the schemas so that a new rule is not forgotten."""

from typing import get_args

import pytest

from rules.schema import Schema
from rules.systems import SYSTEMS


def other_values(info):
    default = info.default
    match default:
        case bool():
            return [not default]
        case int():
            return sorted({default + 1, info.metadata[0].least} - {default})
        case str():
            return [choice for choice in get_args(info.annotation) if choice != default]
        case Schema():
            return [{name: number + 1} for name, number in default]
        case tuple():
            return [default[:-1]]
    raise NotImplementedError(f"Say how to change a house rule like {default!r}")


each_change = pytest.mark.parametrize(
    ("system", "rule", "changed"),
    [
        pytest.param(key, name, system.house_rules.parse({name: value}), id=f"{key}-{name}-{place}")
        for key, system in SYSTEMS.items()
        for name, info in system.house_rules.model_fields.items()
        for place, value in enumerate(other_values(info))
    ],
)
