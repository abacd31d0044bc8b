"""Whether a job on whole characters or parties is large enough to have to wait for its turn."""

from collections.abc import Collection
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.db.models import Q, QuerySet

from characters.models import Batch, Character, Entry, Item, Party, Skill, User
from characters.services.heavy_work import heavy_job

MANY_ROWS = 5000  # in one table


def turn_for(subject: Character | Party | User) -> AbstractContextManager[None]:
    """For a user, the job is on all that they own or run."""
    match subject:
        case Character():
            parties: Collection[int] = []
            own = Q(pk=subject.pk)
        case Party():
            parties, own = [subject.pk], Q()
        case User():
            parties, own = list(subject.parties.values_list("pk", flat=True)), Q(owner=subject)
    characters = Character.objects.filter(own | Q(party__in=parties))
    tables: list[QuerySet[Any]] = [
        *(model.objects.filter(character__in=characters) for model in (Entry, Item, Skill)),
        *(model.objects.filter(party__in=parties) for model in (Entry, Batch)),
    ]
    is_large = any(rows.order_by()[MANY_ROWS:].exists() for rows in tables)
    return heavy_job() if is_large else nullcontext()
