"""Party-wide actions. Each is one batch, which happens whole or not at all."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from characters.models import Batch, Character, Party, User
from characters.models.character import members_of
from characters.models.prepared import Prepared
from characters.models.table import Table
from characters.models.writes import insert
from characters.services import log
from characters.services.locking import lock_characters, locked_party, publish
from characters.services.steps import dice_for
from rules.effect import Effect
from rules.reasons import Reason, Refused
from rules.steps import Step


@dataclass(frozen=True)
class Scene:
    """A party as it stands."""

    party: Party
    characters: Sequence[Character]

    @staticmethod
    def of(party: Party) -> "Scene":
        """To look at, not to change: nothing is locked."""
        return Scene(party, members_of(party))

    @property
    def present(self) -> list[Character]:
        return [character for character in self.characters if character.is_present]

    @property
    def fighters(self) -> list[Character]:
        return [character for character in self.characters if character.fight]

    def among(self, pks: Iterable[int]) -> list[Character]:
        wanted = set(pks)
        return [character for character in self.present if character.pk in wanted]


@dataclass(frozen=True)
class Move:
    character: Character
    step: Step
    faces: Sequence[int] = ()


@dataclass(frozen=True)
class Action:
    """What a batch is to do. A preview is made from the same value."""

    title: Reason
    table: Table
    moves: Sequence[Move] = ()


def run(gm: User, pk: int, decide: Callable[[Scene], Action], *, key: UUID | None = None) -> Scene:
    """`decide` is called under the locks, so it sees the party as the action will find it."""
    with locked_party(gm, pk) as party:
        scene = Scene(party, lock_characters(party))
        if not is_repeat(party, key):
            carry_out(scene, gm, decide(scene), key=key)
    return scene


def carry_out(scene: Scene, gm: User, action: Action, *, key: UUID | None = None) -> None:
    """The caller holds the locks."""
    party, before = scene.party, glance(scene)
    rounds = {
        character.pk: fight.round for character in scene.fighters if (fight := character.fight)
    }
    effect = Effect(action.title)
    batch = append(party, gm, effect, action.table, key=key, undo_target=_next_sequence(party))
    drafts = []
    for move in action.moves:
        character = move.character
        # A step belongs to the round that it was taken in, even if it ends that round.
        then: dict[str, Any] = (
            {"fight_round": rounds[character.pk]} if character.pk in rounds else {}
        )
        try:
            dice = dice_for(move.faces)
            drafts.append(log.draft_step(character, gm, move.step, dice, batch=batch, **then))
        except Refused as refusal:
            raise blame(character, refusal) from refusal
    log.store(drafts)
    publish_changes(scene, before)


def blame(character: Character, refusal: Refused) -> Refused:
    if refusal.path == ("dice",):
        return Refused(refusal.reason, f"dice_{character.pk}")
    return Refused(Reason("batch.refused", name=character.name, why=refusal.reason), *refusal.path)


def is_repeat(party: Party, key: UUID | None) -> bool:
    return key is not None and bool(_with_key(party.pk, key))


@Prepared
def _with_key(party: int, key: UUID) -> QuerySet[Batch, Any]:
    return Batch.objects.filter(party=party, key=key).values_list("pk")


def append(party: Party, author: User, effect: Effect, table: Table, **more: Any) -> Batch:
    """Unless `more` says otherwise, Undo looks past this batch to the one before."""
    batch = Batch(
        party=party,
        sequence=_next_sequence(party),
        party_version=party.version,
        author=author,
        author_name=author.display_name,
        effect_json=effect.dump(),
        table_json=table.dump(),
        **{"undo_target": party.latest.undo_target if party.latest else None} | more,
    )
    insert([batch])
    party.latest, party.table = batch, table
    return batch


def glance(scene: Scene) -> list[object]:
    """For each character, all that a batch can change on the sheet."""
    return [(c.latest_id, c.fight and c.fight.round, c.is_down) for c in scene.characters]


def publish_changes(scene: Scene, before: list[object]) -> None:
    pairs = zip(scene.characters, before, glance(scene), strict=True)
    changed = [character for character, then, now in pairs if then != now]
    publish(scene.party, changed, secret=all(character.hidden for character in changed))


def _next_sequence(party: Party) -> int:
    return party.latest.sequence + 1 if party.latest else 1
