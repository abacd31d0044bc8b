"""What shows the effect of each of the columns rules' house rules. See `rules.trials`."""

from dataclasses import replace
from fractions import Fraction
from typing import get_args

from rules.columns.character import Action, ColumnsAdventurer
from rules.columns.sheet import ColumnsSheet
from rules.columns.steps import Act, Cast
from rules.forecasts import after
from rules.reasons import Reason
from rules.steps import Sleep
from rules.trials import price_of

MORE_THAN_NIGHTS_RECOVER = 10**6
SPELL = Cast(power=3)


def trials(who: ColumnsAdventurer) -> list[Reason]:
    sheet = ColumnsSheet(who)
    return [
        _rows(sheet),
        Reason("trial.exhausted_at", total=sheet.capacity + 1),
        *(_action(who, Act(action=action)) for action in get_args(Action)),
        _spell(who, min(sheet.bm.value, -1)),
        _loads(sheet),
        _recovery(who),
        Reason("columns.trial.no_sleep", price=price_of(who, Sleep(hours=Fraction()))),
    ]


def _rows(sheet: ColumnsSheet) -> Reason:
    first_marks: dict[int, int] = {}
    for mark in range(1, sheet.capacity + 1, sheet.grid.width):
        first_marks.setdefault(sheet.penalty_at(mark), mark)
    rows = tuple(
        Reason("columns.trial.row", penalty=penalty, mark=mark)
        for penalty, mark in first_marks.items()
    )
    return Reason("columns.trial.rows", rows=rows)


def _action(who: ColumnsAdventurer, step: Act) -> Reason:
    return Reason("trial.price", step=step.title, price=price_of(who, step))


def _spell(who: ColumnsAdventurer, bm: int) -> Reason:
    burdened = replace(who, characteristics=who.characteristics.model_copy(update={"bm": bm}))
    return Reason("columns.trial.spell", power=SPELL.power, bm=bm, price=price_of(burdened, SPELL))


def _loads(sheet: ColumnsSheet) -> Reason:
    bands = tuple(
        Reason("columns.trial.heavier", effect=band.effect)
        if band.limit is None
        else Reason("columns.trial.band", limit=band.limit, effect=band.effect)
        for band in sheet.bands
    )
    return Reason("columns.trial.bands", bands=bands)


def _recovery(who: ColumnsAdventurer) -> Reason:
    night = Sleep(hours=Fraction(who.house_rules.good_night_hours))
    worn_out = replace(who, state=replace(who.state, long=MORE_THAN_NIGHTS_RECOVER))
    once, twice = after(worn_out, night).state.long, after(worn_out, night, night).state.long
    return Reason("columns.trial.recovery", first=worn_out.state.long - once, later=once - twice)
