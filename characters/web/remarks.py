from django.contrib import messages
from django.http import HttpRequest

from characters.models import Character
from characters.services import late_steps
from rules.wording import say


def pass_on_remarks(request: HttpRequest, character: Character) -> None:
    """Tell whoever took the character's newest step what they might not expect of it."""
    remarks = character.latest.effect.remarks if character.latest else []
    for remark in filter(None, [*remarks, late_steps.remark_on(character)]):
        messages.info(request, say(remark))
