"""The load modifier (BM), and the prices that it raises."""

from fractions import Fraction

from rules.columns.character import Action, ColumnsAdventurer
from rules.reasons import Figure, Reason
from rules.sheet import Band


def written_bm(who: ColumnsAdventurer) -> int | None:
    """The one on the sheet that counts now."""
    scores = who.characteristics
    has_both = scores.bm is not None and scores.bm_without_pack is not None
    return scores.bm_without_pack if has_both and "pack" in who.gear.lacking else scores.bm


def load_modifier(who: ColumnsAdventurer, load: Fraction) -> Figure:
    if (written := written_bm(who)) is not None:
        code = "written" if written == who.characteristics.bm else "without_pack"
        return Figure(written, (Reason(f"columns.bm.{code}", bm=written),))
    multiple, bm = _row_for(who, load)
    limit, formula = _limit(who, multiple)
    code = "columns.bm.within" if load <= limit else "columns.bm.above"
    return Figure(bm, (Reason(code, load=load, limit=formula, bm=bm),))


def _row_for(who: ColumnsAdventurer, load: Fraction) -> tuple[Fraction, int]:
    """The first row whose multiple of STY holds the load. Whole numbers compare far quicker."""
    table, parts = who.house_rules.bm_table, load.denominator * who.characteristics.sty
    for multiple, bm in table:
        if load.numerator * multiple.denominator <= multiple.numerator * parts:
            return multiple, bm
    return table[-1]


def bands(who: ColumnsAdventurer) -> tuple[Band, ...]:
    """None when the character has a BM of their own, since the load then changes nothing."""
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
    bm = written_bm(who)
    if bm is None:
        _, bm = _row_for(who, who.gear.carried_load)
    why = (Reason("columns.price", price=price, extra=-bm, bm=bm),) if bm else ()
    return Figure(price - bm, why)


def _limit(who: ColumnsAdventurer, multiple: Fraction) -> tuple[Fraction, Reason]:
    sty = who.characteristics.sty
    limit = multiple * sty
    return limit, Reason("columns.bm.limit", multiple=multiple, sty=sty, limit=limit)
