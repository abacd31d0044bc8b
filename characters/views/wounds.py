"""Damage, healing a comrade, and conditions."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from characters import access
from characters.forms.schema import as_shown
from characters.forms.steps import PressForm, StepForm
from characters.forms.wounds import DamageForm
from characters.pages.damage_preview import damage_preview, stopped
from characters.pages.step_preview import preview_of
from characters.services import steps, wounds
from characters.web.edits import character_to_edit, is_saving
from characters.web.outcome import place_of, saved, way_back
from characters.web.prompts import Prompt, ask
from characters.web.remarks import pass_on_remarks
from characters.web.requests import Request, form_view, posted, refusals_as_errors
from rules.conditions import AddCondition
from rules.wording import effects, say
from rules.wounds import Heal


@form_view
def damage(request: Request, pk: int) -> HttpResponse:
    with character_to_edit(request, pk) as character:
        form = DamageForm(character.adventurer.armour_points, posted(request))
        if is_saving(request) and form.is_valid():
            points, press = form.cleaned_data["damage"], PressForm(request.POST)
            step = wounds.blow(character, points, ignore_armour=form.ignore_armour)
            if step is None:
                messages.info(request, say(stopped(character, points)))
                return saved(request, character)
            with refusals_as_errors(form):
                hurt = steps.play(
                    request.user, pk, step, pressed=press.pressed, unless_archived=True
                )
                pass_on_remarks(request, hurt)
                return saved(request, hurt)
    prompt = Prompt(
        title=_("Damage to %(name)s") % {"name": character.name},
        form=form,
        submit=_("Take damage"),
        back=way_back(request, character),
        body="wounds/damage_form.html",
        has_preview=True,
        may_be_dialog=True,
    )
    foreseen = damage_preview(character, form)
    return ask(request, prompt, character=character, foreseen=foreseen, on=place_of(request))


@require_safe
def preview_damage(request: Request, pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    form = DamageForm(character.adventurer.armour_points, request.GET)
    context = {"character": character, "foreseen": damage_preview(character, form)}
    return render(request, "wounds/damage_preview.html", context)


@require_safe
def comrades(request: Request, pk: int) -> HttpResponse:
    """Those whom the character can heal."""
    healer = access.character(request.user, pk)
    others = access.seen_by_players(healer.party) if healer.party else []
    on_own_side = [each for each in others if each != healer and not each.is_foe]
    can_be_healed = [each for each in on_own_side if each.adventurer.can_be_healed]
    prompt = Prompt(
        title=_("Heal a comrade"),
        back=way_back(request, healer),
        body="wounds/comrades.html",
        may_be_dialog=True,
    )
    on = place_of(request)
    return ask(request, prompt, healer=healer, comrades=can_be_healed, on=on)


@form_view
def heal_comrade(request: Request, pk: int, comrade_pk: int) -> HttpResponse:
    healer = access.character(request.user, pk)
    comrade = access.comrade(request.user, healer, comrade_pk)
    form = StepForm(healer.system, Heal.name(), posted(request))
    if is_saving(request) and form.is_valid() and isinstance(form.parsed, Heal):
        with refusals_as_errors(form):
            healed = wounds.heal_comrade(request.user, pk, comrade_pk, form.parsed)
            assert healed.latest
            effect = healed.latest.effect
            told = effect.title, *effect.results, effects.change(effect)
            said = " · ".join(say(each) for each in filter(None, told))
            messages.info(request, f"{healed.name}: {said}")
            return saved(request, access.character(request.user, pk))
    prompt = Prompt(
        title=_("Heal %(name)s") % {"name": comrade.name},
        form=form,
        submit=form.title,
        back=way_back(request, healer),
        body="sheet/step_form.html",
        has_preview=True,
        may_be_dialog=True,
    )
    typed = request.POST if form.is_bound else as_shown(form)
    return ask(
        request,
        prompt,
        foreseen=preview_of(comrade, StepForm(healer.system, Heal.name(), typed)),
        preview_url=reverse("preview_healing", args=[pk, comrade_pk]),
    )


@require_safe
def preview_healing(request: Request, pk: int, comrade_pk: int) -> HttpResponse:
    comrade = access.comrade(request.user, access.character(request.user, pk), comrade_pk)
    foreseen = preview_of(comrade, StepForm(comrade.system, Heal.name(), request.GET))
    return render(request, "sheet/preview.html", {"foreseen": foreseen})


@require_safe
def conditions(request: Request, pk: int) -> HttpResponse:
    """Adding one and removing one are steps."""
    character, do = access.character(request.user, pk), AddCondition.name()
    prompt = Prompt(
        title=_("Conditions"),
        form=StepForm(character.system, do, None),
        action=reverse("step", args=[pk, do], query=request.GET),
        submit=_("Add"),
        back=way_back(request, character),
        body="wounds/conditions.html",
        may_be_dialog=True,
    )
    return ask(request, prompt, character=character, on=place_of(request))
