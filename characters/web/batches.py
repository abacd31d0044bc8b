from collections.abc import Callable

from django.contrib import messages

from characters.services import batches
from characters.services.batches import Action, Scene
from characters.web.requests import Request
from rules.wording import say


def run_batch(request: Request, party_pk: int, decide: Callable[[Scene], Action]) -> Scene:
    """Carry out a party-wide action for the request's user."""
    scene = batches.run(request.user, party_pk, decide)
    for character in scene.characters:
        if character.latest and character.latest.batch_id == scene.party.latest_id:
            for remark in character.latest.effect.remarks:
                messages.info(request, f"{character.name}: {say(remark)}")
    return scene
