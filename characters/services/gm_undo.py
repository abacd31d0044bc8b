"""The board's Undo takes back the GM's newest step or batch, and keeps what players did since."""

from collections import defaultdict
from uuid import UUID

from django.db.models import F

from characters.models import Batch, Character, Entry, Party, User
from characters.models.table import Table
from characters.services import batches, log
from characters.services.batches import Scene
from characters.services.locking import lock_characters, locked_party
from characters.services.receipts import idempotent
from characters.services.undo import take_back
from rules.dice import Dice
from rules.effect import Effect
from rules.reasons import Reason, Refused


def next_to_undo(party: Party) -> Batch | Entry | None:
    batch = party.latest
    if batch and batch.undo_target != batch.sequence:
        batch = party.batches.filter(sequence=batch.undo_target or 0).first()
    since = max(batch.party_version + 1 if batch else 0, party.gm_since)
    step = _newest_gm_step(party, since)
    return step if step and step.batch_id is None else batch


def _newest_gm_step(party: Party, since: int) -> Entry | None:
    """The GM's newest step that Undo can reach, from the party's version `since` on."""
    if since >= party.version:  # nothing has happened since
        return None
    steps = (
        Entry.objects.filter(party=party.pk, author=party.gm_id, party_version__gte=since)
        .with_names()
        .order_by("-party_version")
    )
    newest = steps.annotate(last_in_log=F("character__latest")).first()
    if newest is None:
        return None
    # The subqueries of `undoable_in` are slow to build, and a step that ends its log needs none.
    ends_log = newest.pk == newest.last_in_log  # type: ignore[attr-defined]
    if ends_log and newest.kind == Entry.Kind.STEP:
        return newest
    return steps.undoable_in(party).first()


def name_of(target: Batch | Entry) -> str:
    """Identifies the target in a request, so that Undo takes back what its button showed."""
    return f"{target._meta.model_name}-{target.pk}"


@idempotent
def undo(gm: User, pk: int, name: str, *, key: UUID | None = None) -> Party:
    with locked_party(gm, pk) as party:
        scene = Scene(party, lock_characters(party))
        target = next_to_undo(party)
        if target is None:
            raise Refused(Reason("undo.nothing"))
        if name_of(target) != name:
            raise Refused(Reason("undo.overtaken"))
        before = batches.snapshot(scene)
        batch = _append_undo(party, gm, target, key)
        steps = target.entries.undoable_in(party) if isinstance(target, Batch) else [target]
        by_character = defaultdict(list)
        for step in sorted(steps, key=lambda step: step.sequence):
            by_character[step.character_id].append(step)
        for character in scene.characters:
            if character.pk in by_character:
                _rewind(character, gm, by_character[character.pk], batch)
        batches.publish_changes(scene, before)
    return party


def _append_undo(
    party: Party, gm: User, target: Batch | Entry, idempotency_key: UUID | None
) -> Batch:
    effect = Effect(Reason("log.undo", step=target.effect.title))
    if isinstance(target, Entry):
        return batches.append(party, gm, effect, party.table, key=idempotency_key)
    earlier = party.batches.filter(sequence=target.sequence - 1).first()
    table = Table.parse(earlier.table_json) if earlier else Table()
    undo_target = earlier.undo_target if earlier else None
    return batches.append(
        party,
        gm,
        effect,
        table,
        key=idempotency_key,
        undoes=target.sequence,
        undo_target=undo_target,
    )


def _rewind(character: Character, gm: User, steps: list[Entry], batch: Batch) -> None:
    """Take back `steps`, and play the character's later steps again, with their dice."""
    *others, last = steps
    standing = character.entries.standing_steps().select_related("author").order_by("sequence")
    later = list(standing.filter(sequence__gt=last.sequence))
    take_back(character, gm, last, later, batch=batch)
    for step in reversed(others):
        take_back(character, gm, step, batch=batch)
    renumbered: dict[int | None, int] = {}
    for entry in later:
        try:
            if entry.strikes == last.sequence:
                raise Refused(Reason("undo.struck"))
            strikes = renumbered.get(entry.strikes, entry.strikes)
            renumbered[entry.sequence] = _play_again(character, entry, strikes).sequence
        except Refused as refusal:
            raise Refused(
                Reason(
                    "undo.cannot_replay",
                    name=character.name,
                    step=entry.effect.title,
                    why=refusal.reason,
                )
            ) from refusal


def _play_again(character: Character, entry: Entry, strikes: int | None) -> Entry:
    effect = entry.effect
    return log.append_step(
        character,
        entry.author,
        character.system.read_step(entry.step_json or {}),
        Dice.showing([roll.face for roll in effect.rolls], typed=effect.typed),
        title=effect.title,
        author_name=entry.author_name,
        undoes=entry.sequence,
        strikes=strikes,
    )
