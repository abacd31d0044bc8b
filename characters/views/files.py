"""Downloads, printing, and importing an export file."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from characters import access
from characters.forms.files import ImportForm
from characters.transfer import export, reading, spreadsheets, storing
from characters.transfer.file_format import MAX_BYTES
from characters.web.replies import ask
from characters.web.requests import Request, attempt, form_view, posted, request_key

JSON, CSV = "application/json", "text/csv; charset=utf-8"


@require_safe
def character_files(request: Request, pk: int) -> HttpResponse:
    return render(request, "files/character.html", {"subject": access.character(request.user, pk)})


@require_safe
def party_files(request: Request, pk: int) -> HttpResponse:
    return render(request, "files/party.html", {"subject": access.own_party(request.user, pk)})


@require_safe
def character_json(request: Request, pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    return _download(export.of_character(character), JSON, f"{export.stem(character)}.json")


@require_safe
def gear_csv(request: Request, pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    return _download(spreadsheets.of_gear(character), CSV, f"{export.stem(character)}-gear.csv")


@require_safe
def log_csv(request: Request, pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    log = spreadsheets.of_log(character.entries.order_by("sequence"))
    return _download(log, CSV, f"{export.stem(character)}-log.csv")


@require_safe
def party_json(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    return _download(export.of_party(party), JSON, f"{export.stem(party)}.json")


@require_safe
def party_log_csv(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    log = spreadsheets.of_log(party.entries.order_by("party_version", "pk"))
    return _download(log, CSV, f"{export.stem(party)}-log.csv")


@require_safe
def everything(request: Request) -> HttpResponse:
    return _download(export.of_user(request.user), "application/zip", "fatigue-sheet.zip")


@form_view
def import_file(request: Request) -> HttpResponse:
    form = ImportForm(posted(request), request.FILES if request.method == "POST" else None)

    def save() -> str:
        file = reading.read(form.cleaned_data["file"].read(MAX_BYTES + 1))
        if file.party:
            messages.info(request, _("Imported. Players take their characters by invitation."))
        return storing.store(request.user, file, key=request_key(request)).get_absolute_url()

    if onward := attempt(form, save):
        return redirect(onward)
    return ask(
        request,
        form,
        title=_("Import a character or a party"),
        help=_("Choose a file that Fatigue Sheet has exported. Nothing that you have is changed."),
        submit=_("Import"),
        back=reverse("home"),
    )


@require_safe
def print_sheet(request: Request, pk: int) -> HttpResponse:
    character, blank = access.character(request.user, pk), "blank" in request.GET
    who = character.adventurer
    if blank:
        who = replace(who, state=who.system.state())
    skills = [row.for_rules() for row in character.skills.all()]
    context = {
        "character": character,
        "system": character.system,
        "blank": blank,
        "who": who,
        "sheet": who.sheet,
        "state": who.state,
        "gauge": who.sheet.gauge(None),
        "skills": [(skill, who.sheet.skill(skill)) for skill in skills],
        "ruled": range(18),
        "items": list(who.gear.packed.values()),
    }
    return render(request, "print/sheet.html", context)


@require_safe
def print_party(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    # A printout gets passed round the table, so it holds no hidden NPC.
    shown = access.seen_by_players(party)
    context = {"party": party, "system": party.system, "characters": shown}
    return render(request, "print/party.html", context)


def _download(content: bytes, content_type: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(True, name) or ""
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
