"""Export files of any size, as they would be written."""

import json

from tests.rules.playing import CHARACTERISTICS


def breather(number):
    return {
        "kind": "step",
        "time": "2026-01-01T10:00:00+00:00",
        "author": "Olle",
        "effect": {"title": {"code": "step.breather"}},
        "total": 0,
        "penalty": 0,
        "format": 2,
        "step": {"do": "breather"},
        "state": {"breathers": number},
        "undo_target": number,
        "moment": number,
    }


def member(name="Hild", *, entries=0, items=0, **more):
    gear = [{"name": "Feather", "load": "0", "inside": 1} for _ in range(items)]
    return {
        "name": name,
        "characteristics": CHARACTERISTICS["columns"],
        "gear": [{"name": "Sack", "load": "0"}, *gear[1:]] if items else [],
        "skills": [],
        "log": [breather(number) for number in range(1, entries + 1)],
    } | more


def party_file(*members, **more):
    party = {"name": "The Horde", "camp": {}, "gm_since": 0, "batches": []}
    head = {"format": "fatigue-sheet", "version": 2, "system": "columns", "house_rules": {}}
    return json.dumps(head | {"party": party | more, "characters": members}).encode()
