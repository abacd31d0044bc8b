"""Gear, skills and notes, each edited in its place on the sheet."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters import access
from characters.forms.belongings import ItemForm, NotesForm
from characters.forms.schema import SchemaForm
from characters.services import characters, gear, skills
from characters.views.outcome import changed
from characters.views.replies import ask
from characters.views.requests import Request, attempt, form_view, posted, request_key


@form_view
def item(request: Request, pk: int, item_pk: int | None = None) -> HttpResponse:
    character = access.character(request.user, pk)
    key = None if item_pk is None else str(item_pk)
    if key and key not in character.adventurer.gear.items:
        raise Http404
    slot = f"edit-item-{key or 'new'}"
    form = ItemForm(character.adventurer.gear, key, posted(request), auto_id=f"{slot}-%s")
    if saved := attempt(
        form,
        lambda: gear.save_item(
            request.user,
            pk,
            item_pk,
            form.parsed,
            inside=form.cleaned_data["inside"],
            key=request_key(request),
        ),
    ):
        return changed(request, saved, close=slot)
    return ask(
        request,
        form,
        title=_("Edit item") if key else _("Add an item"),
        submit=_("Save") if key else _("Add"),
        back=character.get_absolute_url(),
        slot=slot,
        delete=key and reverse("delete_item", args=[pk, key]),
    )


@require_POST
def delete_item(request: Request, pk: int, item_pk: int) -> HttpResponse:
    return changed(request, gear.delete_item(request.user, pk, item_pk))


@form_view
def skill(request: Request, pk: int, skill_pk: int | None = None) -> HttpResponse:
    character = access.character(request.user, pk)
    is_new = skill_pk is None
    initial = {} if is_new else get_object_or_404(character.skills, pk=skill_pk).details_json
    slot = f"edit-skill-{skill_pk or 'new'}"
    form = SchemaForm(
        character.system.skill, posted(request), initial=initial, auto_id=f"{slot}-%s"
    )
    key = request_key(request)
    if saved := attempt(
        form, lambda: skills.save_skill(request.user, pk, skill_pk, form.parsed, key=key)
    ):
        return changed(request, saved, close=slot)
    return ask(
        request,
        form,
        title=_("Add a skill") if is_new else _("Edit skill"),
        submit=_("Add") if is_new else _("Save"),
        back=character.get_absolute_url(),
        slot=slot,
        delete=skill_pk and reverse("delete_skill", args=[pk, skill_pk]),
    )


@require_POST
def delete_skill(request: Request, pk: int, skill_pk: int) -> HttpResponse:
    return changed(request, skills.delete_skill(request.user, pk, skill_pk))


@form_view
def notes(request: Request, pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    slot = "edit-notes"
    form = NotesForm(posted(request), initial={"notes": character.notes})
    seen = request.POST.get("seen", "")
    if saved := attempt(
        form,
        lambda: characters.write_notes(request.user, pk, form.cleaned_data["notes"], seen=seen),
    ):
        return changed(request, saved, close=slot)
    return ask(
        request,
        form,
        title=_("Edit notes"),
        submit=_("Save"),
        back=character.get_absolute_url(),
        slot=slot,
        body="sheet/notes_form.html",
        character=character,
        overtaken=form.is_bound and seen != character.notes_digest,
    )
