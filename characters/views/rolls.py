"""Pressing a skill, its roll dialog, and the choice of dice."""

from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from characters import access
from characters.forms.rolls import DiceChoiceForm, RollForm
from characters.forms.schema import as_shown
from characters.forms.steps import PressForm
from characters.models import Character
from characters.pages import skill_buttons
from characters.pages.roll_preview import odds_of
from characters.services import rolls
from characters.web.addresses import next_url
from characters.web.edits import is_saving
from characters.web.outcome import changed, place_of, refused, saved, way_back
from characters.web.prompts import Prompt, ask
from characters.web.remarks import pass_on_remarks
from characters.web.requests import Request, form_view, posted, refusals_as_errors
from rules.reasons import Reason, Refused
from rules.skills import Skill
from rules.wording import say


@form_view
def use_skill(request: Request, pk: int, skill_pk: int) -> HttpResponse:
    """With `own_dice` and no typed dice, it pays the skill's price and rolls nothing."""
    if "tap" in request.POST:
        try:
            return changed(request, _use(request, pk, skill_pk, "own_dice" in request.POST))
        except Refused as refusal:
            return refused(request, access.character(request.user, pk), say(refusal.reason))
    character = access.character(request.user, pk)
    skill = character.skill_details.get(skill_pk)
    if skill is None:
        return _deleted(request, character)
    form = RollForm(skill, posted(request))
    if "site_rolls" in request.POST:
        form.fields["dice"].disabled = True  # which makes the form ignore what was typed
    if is_saving(request) and form.is_valid():
        with refusals_as_errors(form):
            return saved(request, _use(request, pk, skill_pk, "own_dice" in request.POST, form))
    return _ask_for_roll(request, character, skill_pk, form)


@form_view
def ask_before_use(request: Request, pk: int, skill_pk: int) -> HttpResponse:
    """For a button that needs more than a tap: first the choice of dice, then the roll dialog."""
    character = access.character(request.user, pk)
    skill = character.skill_details.get(skill_pk)
    if skill is None:
        return _deleted(request, character)
    if request.method == "POST":
        own = "own_dice" in request.POST
        rolls.choose_dice(request.user, own=own, own_for_npcs=own)
        if skill_buttons.press_on(skill, own_dice=own) != "asks":
            return saved(request, _use(request, pk, skill_pk, own))
    if request.user.rolls_own_dice(for_npc=character.npc) is not None:
        return _ask_for_roll(request, character, skill_pk, RollForm(skill, None))
    back, body = way_back(request, character), "rolls/whose_dice.html"
    return ask(request, Prompt(title=_("Whose dice?"), back=back, body=body, may_be_dialog=True))


@require_safe
def preview(request: Request, pk: int, skill_pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    odds = odds_of(character, RollForm(_skill_or_404(character, skill_pk), request.GET))
    return render(request, "rolls/odds.html", {"odds": odds})


@require_safe
def choose_skill(request: Request, pk: int) -> HttpResponse:
    """Leads to the roll dialog of any of the character's skills."""
    character = access.character(request.user, pk)
    prompt = Prompt(
        title=_("Roll a skill"),
        back=way_back(request, character),
        body="rolls/choose_skill.html",
        may_be_dialog=True,
    )
    buttons = skill_buttons.every(request.user, character)
    return ask(request, prompt, buttons=buttons, on=place_of(request))


@form_view
def choose_dice(request: Request) -> HttpResponse:
    form = DiceChoiceForm(request.user, posted(request))
    if form.is_valid():
        own = form.cleaned_data["own"]
        rolls.choose_dice(
            request.user, own=own, own_for_npcs=form.cleaned_data.get("own_for_npcs", own)
        )
        return redirect(next_url(request))
    prompt = Prompt(
        title=_("Whose dice?"),
        form=form,
        help=_(
            "With the site's dice, a tap on a skill rolls it. "
            "With your own, it pays the skill's price and rolls nothing."
        ),
        submit=_("Save"),
        back=next_url(request),
    )
    return ask(request, prompt)


def _use(
    request: Request, pk: int, skill_pk: int, own_dice: bool, form: RollForm | None = None
) -> Character:
    press = PressForm(request.POST)
    character = rolls.use_skill(
        request.user,
        pk,
        skill_pk,
        own_dice=own_dice,
        faces=form.cleaned_data["dice"] if form else (),
        modifier=form.modifier if form else 0,
        power=form.power if form else None,
        pressed=press.pressed,
        in_round=press.in_round,
    )
    pass_on_remarks(request, character)
    return character


def _ask_for_roll(
    request: Request, character: Character, skill_pk: int, form: RollForm
) -> HttpResponse:
    own_dice = request.user.rolls_own_dice(for_npc=character.npc)
    if own_dice:
        form.order_fields(["power", "dice"])  # the first field gets the focus
    prompt = Prompt(
        title=form.skill.name,
        form=form,
        action=reverse("use_skill", args=[character.pk, skill_pk], query=request.GET),
        submit=_("Roll"),
        back=way_back(request, character),
        body="rolls/form.html",
        has_preview=True,
        may_be_dialog=True,
    )
    typed: QueryDict = request.POST if form.is_bound else as_shown(form)
    return ask(
        request,
        prompt,
        odds=odds_of(character, RollForm(form.skill, typed)),
        preview_url=reverse("preview_roll", args=[character.pk, skill_pk]),
        own_dice=own_dice,
    )


def _skill_or_404(character: Character, skill_pk: int) -> Skill:
    if skill_pk not in character.skill_details:
        raise Http404
    return character.skill_details[skill_pk]


def _deleted(request: Request, character: Character) -> HttpResponse:
    if request.method != "POST":
        raise Http404
    return refused(request, character, say(Reason("roll.skill_deleted")))
