"""A GM's bestiary, as its own page and the Add NPCs dialog list it."""

from dataclasses import dataclass
from fractions import Fraction

from characters.models import Beast, User
from characters.services import bestiary
from rules.skills import Skill
from rules.system import AnySystem
from rules.systems import SYSTEMS
from rules.wording import words


@dataclass(frozen=True)
class BeastLine:
    pk: int
    name: str
    figures: list[tuple[str, int | Fraction]]  # each with its label
    skills: tuple[Skill, ...]


def lines_of(gm: User, system: AnySystem) -> list[BeastLine]:
    return [_line(beast) for beast in gm.beasts.all().of_system(system)]


def buttons_of(gm: User, system: AnySystem) -> list[BeastLine]:
    """With only the scores, which are enough to tell two of one name apart."""
    beasts = gm.beasts.all().of_system(system)
    fields = system.characteristics.model_fields.items()
    scores = [info.alias or name for name, info in fields if info.is_required()]
    return [
        BeastLine(pk, name, [(words(f"field.{score}"), stored[score]) for score in scores], ())
        for pk, name, stored in beasts.values_list("pk", "name", "characteristics_json")
    ]


def systems_run_by(user: User) -> list[AnySystem]:
    """Those in which the user is the GM of a party, or has a bestiary."""
    keys = user.parties.values_list("system_key").union(user.beasts.values_list("system_key"))
    return [system for key, system in SYSTEMS.items() if (key,) in keys]


def _line(beast: Beast) -> BeastLine:
    draft = bestiary.draft_of(beast)
    figures: list[tuple[str, int | Fraction]] = [
        (words(f"field.{name}"), value)
        for name, value in draft.characteristics.dump().items()
        if isinstance(value, int)
    ]
    if load := draft.all_gear.carried_load:
        figures.append((words(f"{beast.system_key}.load_unit"), load))
    return BeastLine(beast.pk, beast.name, figures, draft.skills)
