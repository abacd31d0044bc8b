"""The GM's plan for a journey."""

from functools import partial

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters import access
from characters.forms.edits import SHOWN, edit_form
from characters.forms.journey import EditLegForm, JourneyForms, WalkForm, as_new_leg
from characters.forms.leaving import is_ticked
from characters.forms.outings import DiceForm
from characters.forms.schema import show_refusal
from characters.models import Journey
from characters.pages.journey import screen_of
from characters.services import journeys, outings
from characters.services.batches import Action, Scene
from characters.web.batches import run_batch
from characters.web.edits import party_to_edit
from characters.web.journeys import journey_page, refused_on_journey
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request, form_view, posted, refusals_as_errors
from characters.web.updates import is_current, no_change
from rules.journeys import Leg, River
from rules.reasons import Reason, Refused


@form_view
def journey(request: Request, pk: int) -> HttpResponse:
    with party_to_edit(request, pk) as party:
        if is_current(request, screen_of(party)) and request.method != "POST":
            return no_change()
        scene, plan, stamp = Scene.of(party), journeys.plan_of(party), request.POST.get("stamp", "")
        forms = JourneyForms.of(request.POST, plan.effort, scene.present, party.pile)
        if forms.leg.is_valid():
            with refusals_as_errors(forms.leg):
                journeys.edit(request.user, pk, stamp, lambda ahead: ahead.append(forms.leg.parsed))
                return redirect(_route_url(pk))
        if forms.effort.is_valid():
            with refusals_as_errors(forms.effort):
                journeys.edit(request.user, pk, _stamp(request, plan), effort=forms.effort.parsed)
                # Without a fragment of its own, the browser would keep the form's.
                return redirect(reverse("journey", args=[pk], fragment="top"))
        if forms.walk.is_valid():
            with refusals_as_errors(forms.walk):
                if party.table.is_night_broken and "unwarned" in request.POST:
                    raise Refused(Reason("camp.finish_first"))
                run_batch(request, pk, partial(_walk, stamp=stamp, form=forms.walk))
                return redirect("journey", pk)
        if forms.sleep.is_valid():
            with refusals_as_errors(forms.sleep):
                run_batch(request, pk, partial(_sleep, form=forms.sleep))
                return redirect("journey", pk)
    return journey_page(request, scene, forms)


@form_view
def edit_leg(request: Request, pk: int, number: int) -> HttpResponse:
    with party_to_edit(request, pk) as party:
        plan, place = journeys.plan_of(party), number - 1
        if leg_id := request.POST.get("leg"):  # the leg may have moved since its form was shown
            if leg_id not in plan.ids_ahead:
                return _offer_to_add_again(request, plan)
            place = plan.ids_ahead.index(leg_id)
        ahead = plan.route[1]
        if place >= len(ahead) or isinstance(leg := ahead[place], River):
            raise Http404
        form = edit_form(partial(EditLegForm, leg), posted(request))

        def replace(ahead: list[Leg]) -> None:
            ahead[place] = form.edited

        if form.is_valid():
            with refusals_as_errors(form):
                stamp = _stamp(request, plan) if leg_id else request.POST.get("stamp", "")
                journeys.edit(request.user, pk, stamp, replace)
                return redirect(_route_url(pk))
    prompt = Prompt(
        title=_("Edit leg"),
        form=form,
        submit=_("Save"),
        back=_route_url(pk),
        body="journey/leg_form.html",
    )
    return ask(request, prompt, hidden={"stamp": plan.stamp, "leg": plan.ids_ahead[place]})


@require_POST
def arrange(request: Request, pk: int) -> HttpResponse:
    """Add a river, or move or remove a leg."""
    party = access.own_party(request.user, pk)

    def change(ahead: list[Leg]) -> None:
        places = {str(place + 1): place for place in range(len(ahead))}
        if "river" in request.POST:
            ahead.append(River())
        elif (place := places.get(request.POST.get("remove", ""))) is not None:
            del ahead[place]
        elif place := places.get(request.POST.get("earlier", "")):
            ahead.insert(place - 1, ahead.pop(place))

    try:
        journeys.edit(request.user, pk, request.POST.get("stamp", ""), change)
    except Refused as refusal:
        return refused_on_journey(request, party, refusal)
    return redirect(_route_url(pk))


@form_view
def clear(request: Request, pk: int) -> HttpResponse:
    access.own_party(request.user, pk)
    if request.method == "POST":
        journeys.clear(request.user, pk)
        return redirect("journey", pk)
    prompt = Prompt(
        title=_("Throw the plan away?"),
        help=_("What has been walked stays in the logs."),
        submit=_("Throw it away"),
        danger=True,
        back=reverse("journey", args=[pk]),
    )
    return ask(request, prompt)


def _walk(scene: Scene, stamp: str, form: WalkForm) -> Action:
    ticks = {name: is_ticked(form, name) for name in ("pick_up", "leave_pile")}
    return journeys.walk(scene, stamp, form.cleaned_data["km"], form.faces, **ticks)


def _sleep(scene: Scene, form: DiceForm) -> Action:
    return outings.sleep_the_rest(scene, form.faces, pick_up=is_ticked(form, "pick_up"))


def _stamp(request: Request, plan: Journey) -> str:
    """A form that is merged with the present plan may be of any age."""
    return plan.stamp if request.POST.get(SHOWN) else request.POST.get("stamp", "")


def _offer_to_add_again(request: Request, plan: Journey) -> HttpResponse:
    form = as_new_leg(request.POST)
    show_refusal(form, Refused(Reason("journey.leg_gone")))
    prompt = Prompt(
        title=_("Add to the route"),
        form=form,
        action=_route_url(plan.party.pk),
        submit=_("Add the leg"),
        back=_route_url(plan.party.pk),
        body="journey/leg_form.html",
    )
    return ask(request, prompt, hidden={"stamp": plan.stamp, "press": "add"})


def _route_url(pk: int) -> str:
    return reverse("journey", args=[pk], fragment="legs")
