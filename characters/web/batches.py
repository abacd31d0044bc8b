from collections.abc import Callable

from characters.services import batches
from characters.services.batches import Action, Scene
from characters.web.requests import Request


def run_batch(request: Request, party_pk: int, decide: Callable[[Scene], Action]) -> Scene:
    """Carry out a party-wide action for the request's user."""
    return batches.run(request.user, party_pk, decide)
