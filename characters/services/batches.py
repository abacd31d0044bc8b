"""Party-wide actions. Each is one batch, which happens whole or not at all."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, TypedDict, Unpack
from uuid import UUID

from django.utils import timezone

from characters import workload
from characters.models import Batch, Character, Party, User, gm_line
from characters.models.batch import ChangeOfHabits, Comings
from characters.models.exchange import dump_exchange
from characters.models.table import Table
from characters.services import batch_limits, camp_habits, exchanges, log
from characters.services.drafts import Drafts
from characters.services.locking import lock_characters, locked_party, publish
from characters.services.receipts import idempotent
from characters.services.scenes import Scene as Scene
from characters.services.steps import dice_for
from rules import ceiling
from rules.effect import Effect
from rules.holdings import PILE, Exchange, Holdings
from rules.reasons import Reason, Refused
from rules.steps import Step


@dataclass(frozen=True)
class Move:
    """One character's step in a batch, with the dice faces that were typed in for it."""

    character: Character
    step: Step
    faces: Sequence[int] = ()


@dataclass(frozen=True)
class Action:
    """What a batch is to do, with the party's state after it. Previews use the same value."""

    title: Reason
    table: Table
    moves: Sequence[Move] = ()
    comings: Comings | None = None
    habits: ChangeOfHabits | None = None
    holdings: Holdings | None = None  # the new gear of some holders, who have no `moves`
    results: tuple[Reason, ...] = ()  # for the log to say beside the title

    def steps_of(self, character: Character) -> list[Step]:
        return [move.step for move in self.moves if move.character == character]


@idempotent
def run(gm: User, pk: int, decide: Callable[[Scene], Action], *, key: UUID | None = None) -> Scene:
    """`decide` sees the party as the action will find it. It must change nothing."""
    with locked_party(gm, pk) as party:
        scene = Scene(party, lock_characters(party))
        carry_out(scene, gm, decide(scene), key=key)
    return scene


def carry_out(scene: Scene, gm: User, action: Action, *, key: UUID | None = None) -> None:
    """The caller holds the locks."""
    party, before = scene.party, snapshot(scene)
    # A step belongs to the round that it was taken in, even if the batch ends that round.
    rounds = {each.pk: fight.round for each in scene.characters if (fight := each.fight)}
    batch_limits.check_moves(len(action.moves))
    workload.expect(sum(move.step.effort for move in action.moves))
    batch = draft(
        party,
        gm,
        Effect(action.title, action.results),
        action.table,
        key=key,
        undo_target=_next_sequence(party),
        comings=action.comings,
        habits=action.habits,
    )
    drafts = Drafts(batch)
    mark_npcs(scene, action.comings)
    for move in action.moves:
        character, dice = move.character, dice_for(move.faces)
        fight_round: log.FightRound = rounds.get(character.pk) or "current"
        with naming(character):
            log.draft_step(
                character, gm, move.step, dice, batch=batch, fight_round=fight_round, drafts=drafts
            )
    batch_limits.check_items(drafts.items_moved)
    moved = None
    if action.holdings:
        batch_limits.check_holdings(scene, action.holdings)
        moved = exchanges.store(party, scene.characters, action.holdings)
        batch.exchange_json = dump_exchange(moved.exchange) or None
    drafts.save()
    if moved:
        moved.note(gm, batch=batch)
    save_npcs(scene, action.comings)
    if action.habits:
        camp_habits.adopt(scene, action.habits.after)
    publish_changes(scene, before)


def mark_npcs(scene: Scene, comings: Comings | None) -> None:
    """As on the board or off it, in memory. One that has been deleted since is skipped."""
    for character in scene.characters:
        if comings and character.pk in comings.npcs:
            character.archived = comings.away


def save_npcs(scene: Scene, comings: Comings | None) -> None:
    if comings:
        scene.party.characters.filter(pk__in=comings.npcs).update(archived=comings.away)


def refusal_for(character: Character, refusal: Refused) -> Refused:
    """One character's refusal as the whole batch's, naming the character or their dice field."""
    if refusal.path == ("dice",):
        return Refused(refusal.reason, f"dice_{character.pk}")
    return Refused(Reason("batch.refused", name=character.name, why=refusal.reason), *refusal.path)


@contextmanager
def naming(character: Character) -> Iterator[None]:
    """A refusal in the block is the whole batch's."""
    try:
        yield
    except Refused as refusal:
        raise refusal_for(character, refusal) from refusal


def is_repeat(party: Party, key: UUID | None) -> bool:
    """Whether the party already has a batch with this idempotency key."""
    if key is None or party.latest_id is None:
        return False
    return Batch.objects.filter(party=party.pk, key=key).exists()


class Details(TypedDict, total=False):
    """The keywords of `draft`."""

    key: UUID | None
    undo_target: int | Literal["unchanged"] | None
    undoes: int | None
    created: datetime | None
    comings: Comings | None
    habits: ChangeOfHabits | None
    exchange: Exchange | None


def append(
    party: Party, author: User, effect: Effect, table: Table, **details: Unpack[Details]
) -> Batch:
    """Save a `draft`."""
    batch = draft(party, author, effect, table, **details)
    Drafts(batch).save()
    return batch


def draft(
    party: Party,
    author: User,
    effect: Effect,
    table: Table,
    *,
    key: UUID | None = None,
    undo_target: int | Literal["unchanged"] | None = "unchanged",
    undoes: int | None = None,
    created: datetime | None = None,
    comings: Comings | None = None,
    habits: ChangeOfHabits | None = None,
    exchange: Exchange | None = None,
) -> Batch:
    """The party's next batch, unsaved. It becomes the party's `latest` in memory.

    With `undo_target` unchanged, Undo skips this batch. With None, Undo stops at it.
    """
    if undo_target == "unchanged":
        undo_target = party.latest.undo_target if party.latest else None
    if table.fight and party.table.fight:
        ceiling.check_growth(party.table.fight.round, table.fight.round)
    batch = Batch(
        party=party,
        sequence=_next_sequence(party),
        party_version=party.version,
        key=key,
        created=created or timezone.now(),
        author=author,
        author_name=author.display_name,
        effect_json=effect.dump(),
        table_json=table.dump(),
        comings_json=comings.dump() if comings else None,
        habits_json=habits.dump() if habits else None,
        exchange_json=dump_exchange(exchange) or None if exchange else None,
        undo_target=undo_target,
        undoes=undoes,
    )
    party.latest, party.table = batch, table
    return batch


def snapshot(scene: Scene) -> list[object]:
    """For each character, every value that a batch can change on their sheet or the roster."""
    table = scene.party.table
    for_all = scene.is_fight_known_to_players, table.day, table.location, table.km_beyond
    return [
        (each.latest_id, each.fight and each.fight.round, each.is_down, each.archived, for_all)
        for each in scene.characters
    ]


def publish_changes(scene: Scene, before: list[object]) -> None:
    """Publish the characters that differ from the `snapshot` taken before the change."""
    pairs = zip(scene.characters, before, snapshot(scene), strict=True)
    changed = [character for character, then, now in pairs if then != now]
    batch = scene.party.latest
    is_secret = all(each.hidden for each in changed) and not (batch and _concerns_players(batch))
    publish(scene.party, changed, secret=is_secret)


def _concerns_players(batch: Batch) -> bool:
    """Whatever it does to characters."""
    exchange = batch.exchange
    return gm_line.concerns_players(batch.effect.title) or bool(
        exchange and PILE in exchange.holders
    )


def _next_sequence(party: Party) -> int:
    return party.latest.sequence + 1 if party.latest else 1


# Aliases for names in earlier releases.
blame = refusal_for
glance = snapshot
