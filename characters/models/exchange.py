"""How an entry or a batch stores the gear that it moved. Item keys are the items' ids."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from rules.holdings import PILE, Exchange, Lot

GONE = -1  # in place of a holder who is not in an export file

_STORED = TypeAdapter(Exchange)


def parse_exchange(data: object) -> Exchange:
    return _STORED.validate_python(data)


def dump_exchange(exchange: Exchange) -> Any:
    return _STORED.dump_python(exchange, mode="json", exclude_defaults=True)


def items_named(exchange: Exchange) -> Iterator[tuple[int, int]]:
    """Each holder and item id, with the containers that the items were in."""
    for lot in (*exchange.taken, *exchange.put):
        yield from ((lot.holder, int(key)) for key in (lot.item.key, lot.item.inside) if key)


def renumbered(
    exchange: Exchange, holders: Mapping[int, int], items: Mapping[int, Mapping[int, int]]
) -> Exchange:
    """For export and import. `items` maps each holder's ids, under that holder's old number."""

    def moved(lot: Lot) -> Lot:
        if lot.holder != PILE and lot.holder not in holders:
            return replace(lot, holder=GONE, item=replace(lot.item, key="1", inside=None))
        ids, inside = items[lot.holder], lot.item.inside
        key, inside = str(ids[int(lot.item.key)]), inside and str(ids[int(inside)])
        item = replace(lot.item, key=key, inside=inside)
        return replace(lot, holder=holders.get(lot.holder, PILE), item=item)

    return Exchange(tuple(map(moved, exchange.taken)), tuple(map(moved, exchange.put)))
