"""Downloads, printing, and importing an export file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from math import ceil
from typing import TypeVar

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from characters import access
from characters.forms.files import ImportForm
from characters.models import Character, Party, User
from characters.pages import printouts
from characters.services import sizes
from characters.services.heavy_work import heavy_job
from characters.services.snapshots import snapshot
from characters.transfer import export, reading, spreadsheets, storing
from characters.web import throttles
from characters.web.downloads import CSV, JSON, ZIP, download
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request, form_view, posted, refusals_as_errors

MB = 2**20

Subject = TypeVar("Subject", Character, Party)


@require_safe
def character_files(request: Request, pk: int) -> HttpResponse:
    return render(request, "files/character.html", {"subject": access.character(request.user, pk)})


@require_safe
def party_files(request: Request, pk: int) -> HttpResponse:
    return render(request, "files/party.html", {"subject": access.own_party(request.user, pk)})


@require_safe
def character_json(request: Request, pk: int) -> HttpResponse:
    with _as_it_stands(access.character, request.user, pk) as character:
        return download(export.of_character(character), JSON, f"{export.stem(character)}.json")


@require_safe
def gear_csv(request: Request, pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    return download(spreadsheets.of_gear(character), CSV, f"{export.stem(character)}-gear.csv")


@require_safe
def log_csv(request: Request, pk: int) -> HttpResponse:
    with _as_it_stands(access.character, request.user, pk) as character:
        log = spreadsheets.of_character_log(character)
    return download(log, CSV, f"{export.stem(character)}-log.csv")


@require_safe
def party_json(request: Request, pk: int) -> HttpResponse:
    with _as_it_stands(access.own_party, request.user, pk) as party:
        return download(export.of_party(party), JSON, f"{export.stem(party)}.json")


@require_safe
def party_log_csv(request: Request, pk: int) -> HttpResponse:
    with _as_it_stands(access.own_party, request.user, pk) as party:
        log = spreadsheets.of_party_log(party)
    return download(log, CSV, f"{export.stem(party)}-log.csv")


@require_safe
def everything(request: Request) -> HttpResponse:
    with sizes.turn_for(request.user), snapshot():
        return download(export.of_user(request.user), ZIP, "fatigue-sheet.zip")


@contextmanager
def _as_it_stands(find: Callable[[User, int], Subject], user: User, pk: int) -> Iterator[Subject]:
    """A file shows one moment, although people play on while it is written."""
    with sizes.turn_for(find(user, pk)), snapshot():
        yield find(user, pk)


@form_view
def import_file(request: Request) -> HttpResponse:
    form = ImportForm(posted(request), request.FILES if request.method == "POST" else None)
    if form.is_valid():
        upload = form.cleaned_data["file"]
        throttles.IMPORTS.spend(request, amount=ceil(upload.size / MB))
        with refusals_as_errors(form), heavy_job() if upload.size > MB else nullcontext():
            file = reading.read(upload)
            if file.bestiary:
                storing.store_bestiary(request.user, file)
                return redirect("bestiary", file.system)
            stored = storing.store(request.user, file)
            if file.party:
                messages.info(request, _("Imported. Players take their characters by invitation."))
            return redirect(stored)
    prompt = Prompt(
        title=_("Import a character, a party or a bestiary"),
        form=form,
        help=_("Choose a file that Fatigue Sheet has exported. Nothing that you have is changed."),
        submit=_("Import"),
        back=reverse("home"),
    )
    return ask(request, prompt)


@require_safe
def print_sheet(request: Request, pk: int) -> HttpResponse:
    page = printouts.of_character(access.character(request.user, pk), blank="blank" in request.GET)
    return render(request, "print/sheet.html", {"page": page})


@require_safe
def print_party(request: Request, pk: int) -> HttpResponse:
    page = printouts.of_party(access.own_party(request.user, pk))
    return render(request, "print/party.html", {"page": page})
