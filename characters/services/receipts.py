"""Idempotency: a repeat changes nothing, and gets the outcome of the first call."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar, cast

from django.shortcuts import get_object_or_404

from characters.models import Character, Party, Receipt
from characters.services.locking import writing
from characters.services.scenes import Scene

P = ParamSpec("P")
R = TypeVar("R", bound=Character | Party | Scene | bool)


def idempotent(service: Callable[P, R]) -> Callable[P, R]:
    """For a service that takes an idempotency `key`. One that returns False has done nothing."""
    signature = inspect.signature(service)

    @wraps(service)
    def once(*args: P.args, **options: P.kwargs) -> R:
        if (key := options.get("key")) is None:
            return service(*args, **options)
        scope = signature.bind(*args, **options).arguments.get("pk", 0)
        with writing():
            # The unique constraint makes a simultaneous repeat wait here for the first to commit.
            receipt, is_first = Receipt.objects.get_or_create(key=key, scope=scope)
            if not is_first:
                return cast(R, result_of(receipt.outcome_json))
            if result := service(*args, **options):
                receipt.outcome_json = outcome_of(result)
                receipt.save(update_fields=["outcome_json"])
            else:
                receipt.delete()
            return result

    return once


def outcome_of(result: Character | Party | Scene | bool) -> dict[str, Any]:
    match result:
        case Character():
            return {"character": result.pk}
        case Party():
            return {"party": result.pk}
        case Scene():
            return {"scene": result.party.pk}
    return {}


def result_of(outcome: dict[str, Any]) -> Character | Party | Scene | bool:
    """What `outcome_of` was given, as it is now."""
    match outcome:
        case {"character": pk}:
            return get_object_or_404(Character.objects.with_state(), pk=pk)
        case {"party": pk}:
            return get_object_or_404(Party.objects.with_state(), pk=pk)
        case {"scene": pk}:
            return Scene.of(get_object_or_404(Party.objects.with_state(), pk=pk))
    return True
