"""Which people a creature is of, in a game where that matters."""

from rules.pasted.entries import Entry
from rules.pasted.vocabulary import listed, meanings, words_of
from rules.reasons import Reason
from rules.system import AnySystem

_LABELS = listed("people race species ras folk folkslag släkte art folkeslag")
_PEOPLES = meanings(
    {
        "human": "human människa menneske",
        "elf": "elf alv skogsalv högalv elver skovelver højelver",
        "hobbit": "hobbit halfling hob halvlängdsman halvlång halvling",
        "dwarf": "dwarf dvärg dværg",
        "orc": "orc ork orch",
    }
)


def people_in(
    name: str, entries: list[Entry], system: AnySystem, doubts: list[Reason]
) -> dict[str, str]:
    """From a line such as "Race: Orc", or else from a word of the name."""
    if "people" not in system.characteristics.model_fields:
        return {}
    for entry in entries:
        label, _, stated = entry.label.partition(":")
        if label.casefold() in _LABELS and (words := words_of(stated)):
            return {"people": _PEOPLES[words[0]]} if words[0] in _PEOPLES else {}
    words = words_of(name)
    named = {_PEOPLES[word] for word in words if word in _PEOPLES}
    if len(named) != 1 or {"half", "halv"}.intersection(words):
        return {}
    [people] = named
    doubts.append(Reason("reading.worked_out", text=name, value=Reason(f"people.{people}")))
    return {"people": people}
