"""Gear, skills and notes, each edited in its place on the sheet."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters import access
from characters.forms.belongings import ItemForm, NotesForm, SkillForm
from characters.models import Character
from characters.services import characters, gear, skills
from characters.web.outcome import changed
from characters.web.replies import ask, question
from characters.web.requests import Request, attempt, form_view, posted, request_key


@form_view
def item(request: Request, pk: int, item_pk: int | None = None) -> HttpResponse:
    character = access.character(request.user, pk)
    key = None if item_pk is None else str(item_pk)
    if key and key not in character.adventurer.gear.items:
        raise Http404
    slot = f"edit-item-{key or 'new'}"
    page: dict[str, Any] = {"slot": slot, "back": character.get_absolute_url()}
    if key:
        page |= {"title": _("Edit item"), "delete": reverse("delete_item", args=[pk, key])}
        if character.adventurer.gear.packed[key].contents:
            page["help"] = _("Deleting a container keeps what is in it.")
    else:
        familiar = gear.familiar_items(request.user, character.system_key)
        page |= {
            "title": _("Add an item"),
            "body": "sheet/item_form.html",
            "familiar": familiar,
        }
    page["submit"] = _("Save") if key else _("Add")
    form = ItemForm(character.adventurer.gear, key, posted(request), auto_id=f"{slot}-%s")

    def save() -> Character:
        inside, once = form.cleaned_data["inside"], request_key(request)
        return gear.save_item(request.user, pk, item_pk, form.parsed, inside=inside, key=once)

    if not (saved := attempt(form, save)):
        return ask(request, form, **page)
    if key:
        return changed(request, saved, close=slot)
    # Items come in lists, and the next one most likely goes in the same container.
    initial = {"inside": form.cleaned_data["inside"]}
    again = ItemForm(saved.adventurer.gear, None, None, auto_id=form.auto_id, initial=initial)
    return changed(request, saved, **question(request, again, **page, cancel=_("Done")))


@require_POST
def delete_item(request: Request, pk: int, item_pk: int) -> HttpResponse:
    return changed(request, gear.delete_item(request.user, pk, item_pk))


@form_view
def skill(request: Request, pk: int, skill_pk: int | None = None) -> HttpResponse:
    character = access.character(request.user, pk)
    slot, schema = f"edit-skill-{skill_pk or 'new'}", character.system.skill
    page: dict[str, Any] = {"slot": slot, "back": character.get_absolute_url()}
    if skill_pk:
        initial = get_object_or_404(character.skills, pk=skill_pk).details_json
        delete = reverse("delete_skill", args=[pk, skill_pk])
        page |= {"title": _("Edit skill"), "submit": _("Save"), "delete": delete}
    else:
        initial = {}
        page |= {"title": _("Add a skill"), "submit": _("Add")}
    form = SkillForm(schema, posted(request), initial=initial, auto_id=f"{slot}-%s")
    key = request_key(request)
    saved = attempt(
        form, lambda: skills.save_skill(request.user, pk, skill_pk, form.parsed, key=key)
    )
    if not saved:
        return ask(request, form, **page)
    if skill_pk:
        return changed(request, saved, close=slot)
    again = SkillForm(schema, None, auto_id=form.auto_id)
    return changed(request, saved, **question(request, again, **page, cancel=_("Done")))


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
