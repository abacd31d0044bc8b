"""What an edit form is about. It is locked from when it is compared until it is saved."""

from contextlib import AbstractContextManager, nullcontext

from characters import access
from characters.models import Character, Party
from characters.services.locking import locked_character, locked_party
from characters.web.requests import Request


def is_saving(request: Request) -> bool:
    return request.method == "POST" and "preview" not in request.POST


def character_to_edit(request: Request, pk: int) -> AbstractContextManager[Character]:
    if is_saving(request):
        return locked_character(request.user, pk)
    return nullcontext(access.character(request.user, pk))


def party_to_edit(request: Request, pk: int) -> AbstractContextManager[Party]:
    if is_saving(request):
        return locked_party(request.user, pk)
    return nullcontext(access.own_party(request.user, pk))
