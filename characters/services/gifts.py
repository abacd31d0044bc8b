"""Giving, taking and splitting, from a sheet. It is the presser's to undo."""

from collections.abc import Sequence
from uuid import UUID

from characters import access
from characters.models import Batch, Character, Entry, User
from characters.models.exchange import dump_exchange
from characters.services import exchanges, log
from characters.services.edits import Belongings
from characters.services.locking import changing_character, publish
from characters.services.receipts import idempotent
from rules import holdings
from rules.holdings import PILE, Exchange, Holdings
from rules.reasons import Reason, Refused


@idempotent
def give(
    user: User, pk: int, item_pk: int, to: int, count: int | None = None, *, key: UUID | None = None
) -> Character:
    """`to` is another member's id, or `PILE`. With no `count`, all of the item goes."""
    with changing_character(user, pk) as character:
        others = _other_holder(user, character, to, taking=False)
        now = exchanges.holdings_of(character.party, [character, *others])
        _carry_out(character, user, others, holdings.with_gift(now, pk, str(item_pk), count, to))
    return character


@idempotent
def take(
    user: User,
    pk: int,
    item_pk: int,
    source: int,
    count: int | None = None,
    *,
    key: UUID | None = None,
) -> Character:
    """`source` is a companion's id, or `PILE`."""
    with changing_character(user, pk) as character:
        others = _other_holder(user, character, source, taking=True)
        now = exchanges.holdings_of(character.party, [character, *others])
        wanted = holdings.with_gift(now, source, str(item_pk), count, pk)
        _carry_out(character, user, others, wanted)
    return character


@idempotent
def split(
    user: User, pk: int, item_pk: int, count: int, inside: int | None, *, key: UUID | None = None
) -> Character:
    """Make some of a stack a stack of their own, in the container `inside`."""
    with changing_character(user, pk) as character:
        now, container = exchanges.holdings_of(None, [character]), str(inside) if inside else None
        _carry_out(
            character, user, [], holdings.with_split(now, pk, str(item_pk), count, container)
        )
    return character


def repeat(
    entry: Entry,
    exchange: Exchange,
    *,
    members: Sequence[Character] | None,
    batch: Batch | None,
) -> None:
    """Move gear for an unsaved entry of Undo or Redo, and log that for the others.

    A caller that passes the party's `members` also publishes them.
    """
    character, before = entry.character, Belongings.of(entry.character)
    others = exchanges.others_in(exchange, character) if members is None else []
    done = exchanges.repeat(character.party, members or [character, *others], exchange)
    entry.edit_json = before.edit_to(Belongings.of(character)).dump()
    done.note(entry.author, but=character, batch=batch, is_undo=entry.kind == Entry.Kind.UNDO)
    if members is None:
        _publish_others(character, others, exchange)


def _other_holder(
    user: User, character: Character, holder: int, *, taking: bool
) -> list[Character]:
    if character.party is None or holder == character.pk:
        raise Refused(Reason("gift.no_such_holder"))
    if holder == PILE:
        return []
    other = access.holder(user, character.party, holder, taking=taking)
    if other is None:
        raise Refused(Reason("gift.no_such_holder"))
    return [other]


def _carry_out(
    character: Character, user: User, others: Sequence[Character], wanted: Holdings
) -> None:
    before = Belongings.of(character)
    done = exchanges.store(character.party, [character, *others], wanted)
    if character not in done.were:  # a stack of none has joined another
        done.note(user)
    else:
        was, now = done.were[character], character.adventurer
        entry = log.begin(character, user, Entry.Kind.EDIT)
        entry.edit_json = before.edit_to(Belongings.of(character)).dump()
        entry.exchange_json = dump_exchange(done.exchange)
        title = done.title_for(character, by_them=True)
        log.store(
            [log.conclude(entry, now, was.effect_of_becoming(now, title, was.load_becoming(now)))]
        )
        done.note(user, but=character)
    _publish_others(character, others, done.exchange)


def _publish_others(character: Character, others: Sequence[Character], exchange: Exchange) -> None:
    """Players see the pile, even if a hidden NPC has changed it."""
    if others or PILE in exchange.holders:
        publish(character.party, others, secret=False if PILE in exchange.holders else None)
