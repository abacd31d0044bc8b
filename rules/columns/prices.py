"""The load modifier (BM), and the prices that it raises."""

from fractions import Fraction

from rules.columns.character import Action, ColumnsAdventurer
from rules.reasons import Figure, Reason
from rules.sheet import Band


def load_modifier(who: ColumnsAdventurer, load: Fraction) -> Figure:
    if (written := who.characteristics.bm) is not None:
        return Figure(written, (Reason("columns.bm.written", bm=written),))
    table = who.house_rules.bm_table
    for multiple, bm in table:
        limit, formula = _limit(who, multiple)
        if load <= limit:
            return Figure(bm, (Reason("columns.bm.within", load=load, limit=formula, bm=bm),))
    return Figure(bm, (Reason("columns.bm.above", load=load, limit=formula, bm=bm),))


def bands(who: ColumnsAdventurer) -> tuple[Band, ...]:
    """None when a written BM wins, since the load then changes nothing."""
    if who.characteristics.bm is not None:
        return ()
    # Rows of the table that share a BM are one band, which ends with the last of them.
    *lighter, (heaviest_bm, _) = {bm: multiple for multiple, bm in who.house_rules.bm_table}.items()
    found = []
    formula = Reason("columns.bm.any_load")
    for bm, multiple in lighter:
        limit, formula = _limit(who, multiple)
        found.append(Band(limit, Reason("columns.burden", bm=bm), formula))
    return (*found, Band(None, Reason("columns.burden", bm=heaviest_bm), formula))


def action_price(who: ColumnsAdventurer, action: Action) -> Figure:
    return _raised_by_bm(who, getattr(who.house_rules.prices, action))


def spell_price(who: ColumnsAdventurer, power: int) -> Figure:
    if who.house_rules.bm_on_spells:
        return _raised_by_bm(who, power)
    return Figure(power, ())


def _raised_by_bm(who: ColumnsAdventurer, price: int) -> Figure:
    bm = load_modifier(who, who.gear.carried_load).value
    why = (Reason("columns.price", price=price, extra=-bm, bm=bm),) if bm else ()
    return Figure(price - bm, why)


def _limit(who: ColumnsAdventurer, multiple: Fraction) -> tuple[Fraction, Reason]:
    sty = who.characteristics.sty
    limit = multiple * sty
    return limit, Reason("columns.bm.limit", multiple=multiple, sty=sty, limit=limit)
