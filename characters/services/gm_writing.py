"""What the GM writes for a party: lines in its log, and its two notes."""

from dataclasses import replace
from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404

from characters.models import Party, User, gm_line
from characters.services import batches
from characters.services.batches import Action, Scene
from characters.services.locking import locked_party, publish


def add_line(gm: User, pk: int, text: str, *, shown: bool, key: UUID | None = None) -> Scene:
    """Players read it if it is `shown`."""
    title = gm_line.title_of(text, shown=shown)
    return batches.run(gm, pk, lambda scene: Action(title, scene.party.table), key=key)


def show_line(gm: User, pk: int, sequence: int, *, shown: bool) -> Party:
    """Change who may read the line that is this batch. It keeps its place in the log."""
    with locked_party(gm, pk) as party:
        batch = get_object_or_404(party.batches, sequence=sequence)
        was = batch.effect.title
        if not gm_line.is_line(was):
            raise Http404
        title = gm_line.title_of(was.values["text"], shown=shown)
        if title != was:
            batch.effect_json = replace(batch.effect, title=title).dump()
            batch.save(update_fields=["effect_json"])
            publish(party, secret=False)
    return party


def write_notes(gm: User, pk: int, *, note: str, gm_note: str) -> Party:
    with locked_party(gm, pk) as party:
        is_secret = note == party.note
        party.note, party.gm_note = note, gm_note
        party.save(update_fields=["note", "gm_note"])
        publish(party, secret=is_secret)
    return party
