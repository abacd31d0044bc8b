"""The board's Undo takes back the GM's newest step or batch, and keeps what players did since."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import F

from characters import workload
from characters.models import Batch, Character, Entry, Party, User
from characters.models.entry import EntryQuerySet
from characters.models.table import Table
from characters.services import approvals, batch_limits, batches, camp_habits, exchanges
from characters.services.batches import Scene
from characters.services.drafts import Drafts
from characters.services.locking import lock_characters, locked_party
from characters.services.receipts import idempotent
from characters.services.redo import bring_back
from characters.services.undo import take_back
from rules.effect import Effect
from rules.reasons import Reason, Refused

NEWEST = "newest"  # in place of a name, whatever is next
STEPS_PER_CORRECTION = 8  # the work of taking back one entry, or bringing it back


def next_to_undo(party: Party, *, edits: bool = True) -> Batch | Entry | None:
    batch = party.latest
    if batch and batch.undo_target != batch.sequence:
        batch = party.batches.filter(sequence=batch.undo_target or 0).first()
    since = max(batch.party_version + 1 if batch else 0, party.gm_since)
    step = _newest_gm_step(party, since, edits=edits)
    return step if step and step.batch_id is None else batch


def _newest_gm_step(party: Party, since: int, *, edits: bool) -> Entry | None:
    """The GM's newest change that Undo can reach, from the party's version `since` on."""
    if since >= party.version:  # nothing has happened since
        return None
    steps = (
        Entry.objects.filter(party=party.pk, author=party.gm_id, party_version__gte=since)
        .with_names()
        .order_by("-party_version")
    )
    if not edits:
        steps = steps.exclude(kind=Entry.Kind.EDIT)
    newest = steps.annotate(last_in_log=F("character__latest")).first()
    if newest is None:
        return None
    # The subqueries of `undoable_in` are slow to build, and a step that ends its log needs none.
    ends_log = newest.pk == newest.last_in_log  # type: ignore[attr-defined]
    if ends_log and newest.kind in Entry.UNDOABLE:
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
        if name not in (NEWEST, name_of(target)):
            # A program may name the newest step or batch, whatever has been edited since.
            target = next_to_undo(party, edits=False)
            if target is None or name_of(target) != name:
                raise Refused(Reason("undo.overtaken"))
        before = batches.snapshot(scene)
        batch = _draft_undo(party, gm, target, key)
        drafts, whole = Drafts(batch), target if isinstance(target, Batch) else None
        if whole and (approval := approvals.logged_by(party, whole)):
            drafts.save()
            approvals.take_back(party, approval)
            return party
        comings = whole.comings.reversed() if whole and whole.comings else None
        batches.mark_npcs(scene, comings)
        changes = (
            [target] if isinstance(target, Entry) else _some(target.entries.undoable_in(party))
        )
        for character, change in _with_characters(scene, changes):
            with batches.naming(character):
                members = scene.characters
                take_back(character, gm, change, batch=batch, members=members, drafts=drafts)
        _save(scene, drafts, whole)
        batches.save_npcs(scene, comings)
        if whole and whole.habits:
            camp_habits.adopt(scene, whole.habits.before)
        if whole and whole.exchange:
            moved = exchanges.repeat(party, scene.characters, whole.exchange.reversed())
            moved.note(gm, batch=batch, is_undo=True)
        batches.publish_changes(scene, before)
    return party


def next_to_redo(party: Party) -> Batch | None:
    """The board's Undo, if nothing else has happened in the party since."""
    batch = party.latest
    is_newest = batch and batch.party_version == party.version - 1
    return batch if batch and is_newest and batch.effect.title.code == "log.undo" else None


@idempotent
def redo(gm: User, pk: int, name: str, *, key: UUID | None = None) -> Party:
    """`name` names the Undo that the GM saw beside the button."""
    with locked_party(gm, pk) as party:
        scene, undoing = Scene(party, lock_characters(party)), next_to_redo(party)
        if undoing is None or name_of(undoing) != name:
            raise Refused(Reason("redo.overtaken"))
        before = batches.snapshot(scene)
        old = party.batches.get(sequence=undoing.undoes) if undoing.undoes else None
        batch = _draft_redo(party, gm, old) if old else None
        drafts = Drafts(batch)
        if old and (approval := approvals.logged_by(party, old)):
            drafts.save()
            approvals.do_again(party, approval)
            return party
        batches.mark_npcs(scene, old.comings if old else None)
        undos = _some(undoing.entries.filter(kind=Entry.Kind.UNDO))
        for character, entry in _with_characters(scene, undos):
            with batches.naming(character):
                bring_back(character, entry, batch=batch, members=scene.characters, drafts=drafts)
        _save(scene, drafts, old)
        if old:
            batches.save_npcs(scene, old.comings)
            if old.habits:
                camp_habits.adopt(scene, old.habits.after)
            if old.exchange:
                exchanges.repeat(party, scene.characters, old.exchange).note(gm, batch=batch)
        batches.publish_changes(scene, before)
    return party


def _some(entries: EntryQuerySet) -> list[Entry]:
    """A batch's entries, unless the first release has stored more than a batch may now have."""
    found = list(entries[: batch_limits.MOST_MOVES + 1])
    if len(found) > batch_limits.MOST_MOVES:
        raise Refused(Reason("undo.too_large", most=batch_limits.MOST_MOVES))
    workload.expect(STEPS_PER_CORRECTION * len(found))
    return found


def _save(scene: Scene, drafts: Drafts, corrected: Batch | None) -> None:
    batch_limits.check_items(drafts.items_moved)
    if corrected and corrected.exchange:
        batch_limits.check_holders(scene, corrected.exchange.holders)
    drafts.save()


def _with_characters(scene: Scene, entries: Iterable[Entry]) -> list[tuple[Character, Entry]]:
    """Each character's newest first."""
    members = {character.pk: character for character in scene.characters}
    ordered = sorted(entries, key=lambda entry: (entry.character_id, -entry.sequence))
    return [(members[entry.character_id], entry) for entry in ordered]


def _draft_redo(party: Party, gm: User, old: Batch) -> Batch:
    batch = batches.draft(
        party,
        gm,
        old.effect,
        Table.parse(old.table_json),
        comings=old.comings,
        habits=old.habits,
        exchange=old.exchange,
    )
    batch.undo_target = batch.sequence
    return batch


def _draft_undo(
    party: Party, gm: User, target: Batch | Entry, idempotency_key: UUID | None
) -> Batch:
    exchange = target.exchange.reversed() if target.exchange else None
    if isinstance(target, Entry):
        whose = Reason("log.step_of", step=target.effect.title, name=target.character.name)
        effect = Effect(Reason("log.undo", step=whose))
        return batches.draft(party, gm, effect, party.table, key=idempotency_key, exchange=exchange)
    earlier = party.batches.filter(sequence=target.sequence - 1).first()
    table = Table.parse(earlier.table_json) if earlier else Table()
    undo_target = earlier.undo_target if earlier else None
    return batches.draft(
        party,
        gm,
        Effect(Reason("log.undo", step=target.effect.title)),
        table,
        key=idempotency_key,
        undoes=target.sequence,
        undo_target=undo_target,
        exchange=exchange,
    )
