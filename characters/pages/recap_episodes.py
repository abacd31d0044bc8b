"""The parts of an evening's story. Characters are named by their ids."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from rules.effect import Effect
from rules.fights import GOES_DOWN
from rules.gear import Item
from rules.reasons import Reason, Value

# A stub keeps only the titles of its steps, and these differ from the steps' names.
STEPS_BY_TITLE = {"ride": "march", "end_rounds": "end_round", "go_down_for": "go_down"}
RIVER = ""  # among the landmarks, where a place has its name


def _sums() -> defaultdict[int, Fraction]:
    return defaultdict(Fraction)


@dataclass
class Stretch:
    """The travel and the nights between two other episodes. Its sums are by character."""

    km: defaultdict[int, Fraction] = field(default_factory=_sums)
    km_together: Fraction = Fraction()
    landmarks: list[str] = field(default_factory=list)  # places and rivers, in order
    has_arrived: bool = False  # it ends at the last of them
    toil: defaultdict[int, Fraction] = field(default_factory=_sums)
    rest_days: Counter[int] = field(default_factory=Counter)
    nights: Counter[int] = field(default_factory=Counter)
    poor_nights: Counter[int] = field(default_factory=Counter)
    wakings: Counter[int] = field(default_factory=Counter)
    ahead: set[int] = field(default_factory=set)  # those who have slept before the party's night
    is_woken: bool = False  # it ends in a broken night
    begins_asleep: bool = False
    is_party_wide: bool = False

    @property
    def distance(self) -> Fraction:
        return max([self.km_together, *self.km.values()])

    def add(self, deed: "Deed") -> None:
        who = deed.who
        if deed.do == "march":
            self.km[who] += deed.amount("km")
        elif deed.do == "toil":
            self.toil[who] += deed.amount("hours")
        elif deed.do == "rest_days":
            self.rest_days[who] += int(deed.amount("days"))
        elif deed.says("night.good") or deed.says("night.poor"):
            self.begins_asleep |= not self.km
            self.nights[who] += 1
            self.poor_nights[who] += deed.says("night.poor")
            self.is_woken = False
            if deed.values.get("ahead_of_party"):
                self.ahead.add(who)
        else:
            self.wakings[who] += 1
            self.is_woken = True

    def forget_nights_ahead(self) -> None:
        """They turn out to be the first night of several days of rest."""
        for who in self.ahead:
            self.nights[who] -= 1
            self.poor_nights[who] = min(self.poor_nights[who], self.nights[who])

    def lacks(self, pk: int, do: str) -> bool:
        """Whether the others have recorded more of this step than this character has."""
        sums: Any = {"march": self.km, "toil": self.toil, "sleep": self.nights}.get(do, {})
        return bool(sums.get(pk, 0) < max(sums.values(), default=0))


@dataclass
class Battle:
    fighters: set[int] = field(default_factory=set)
    fallen: dict[int, "Value | None"] = field(default_factory=dict)  # each with the cause, if any
    rounds: int = 0
    is_over: bool = True
    began_earlier: bool = False

    def add(self, deed: "Deed") -> None:
        self.fighters.add(deed.who)
        if deed.do == "go_down" or deed.fells:
            self.fallen[deed.who] = deed.values.get("cause") or self.fallen.get(deed.who)


@dataclass
class Skirmish(Battle):
    """A fight on the characters' own sheets, where each ends their own rounds."""

    ended: Counter[int] = field(default_factory=Counter)
    done: set[int] = field(default_factory=set)  # those who have had a breather, or gone on


@dataclass(frozen=True)
class Written:
    sequence: int
    text: Value
    is_shown: bool


@dataclass
class Haul:
    """What each one took from the loot pile or a companion, less what they put back."""

    counts: defaultdict[int, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    @property
    def taken(self) -> dict[int, Counter[str]]:
        return {pk: +counts for pk, counts in sorted(self.counts.items()) if +counts}

    def take(self, pk: int, items: Iterable[Item]) -> None:
        for item in items:
            self.counts[pk][item.name] += item.count

    def put_back(self, pk: int, items: Iterable[Item]) -> None:
        for item in items:
            self.counts[pk][item.name] = max(0, self.counts[pk][item.name] - item.count)


Episode = Stretch | Battle | Written | Haul


@dataclass(frozen=True)
class Deed:
    """One character's step, as far as the story needs it."""

    who: int
    do: str
    values: dict[str, Any]
    why: tuple[Reason, ...]
    in_gms_fight: bool
    fells: bool  # it is a blow that puts them down

    @staticmethod
    def of(row: Any, damage_cancelled: int = 0) -> "Deed":
        """`damage_cancelled` is what an NPC had taken by then that has since been cancelled."""
        effect = Effect.parse(row.effect_json)
        title, values = effect.title, effect.title.values
        if step := row.step_json:
            do = step["do"]
            values = values | {name: step[name] for name in step if isinstance(step[name], int)}
        else:
            do = title.code.removeprefix("step.")
            do = STEPS_BY_TITLE.get(do, do)
        fells = _fells(effect, damage_cancelled) if do == "hurt" else False
        return Deed(row.character_id, do, values, effect.why, row.fight_round is not None, fells)

    def amount(self, name: str, otherwise: int = 0) -> Fraction:
        value = self.values.get(name)
        return Fraction(value if isinstance(value, int | Fraction) else otherwise)

    def says(self, code: str) -> bool:
        return any(reason.code == code for reason in self.why)


def _fells(blow: Effect, damage_cancelled: int) -> bool:
    """Whether it takes the last hit point, as the log now stands."""
    result = next((each for each in blow.why if each.code == "result.hit_points"), None)
    left, points = result and result.values.get("left"), blow.title.values.get("points")
    if not (damage_cancelled and isinstance(left, int) and isinstance(points, int)):
        return GOES_DOWN in blow.why
    return -points < left + damage_cancelled <= 0
