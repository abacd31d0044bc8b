from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from characters import access
from characters.forms.house_rules import HouseRulesForm
from characters.models import Party
from characters.services import house_rules as service
from characters.services.batches import Scene
from characters.web.requests import Request, form_view, posted
from rules.forecasts import MOST_ROUNDS, steady_fight
from rules.house_rules import describe, differences
from rules.reasons import Reason
from rules.schema import Schema


@form_view
def house_rules(request: Request, pk: int) -> HttpResponse:
    party = access.party(request.user, pk)
    if request.method != "POST" and not access.is_gm(request.user, party):
        return _read_only(request, party)
    access.check_gm(request.user, party)
    form = HouseRulesForm(party.house_rules, posted(request))
    if form.is_valid() and "save" in request.POST:
        service.save(request.user, pk, form.parsed)
        messages.info(request, _("The house rules are saved."))
        return redirect(party)
    context = {"party": party, "form": form, "most_rounds": MOST_ROUNDS}
    if not form.errors:
        context |= _compare(party, form.parsed if form.is_bound else party.house_rules)
    template = "house_rules/comparison.html" if request.htmx else "house_rules/form.html"
    return render(request, template, context, status=422 if form.errors else 200)


def _compare(party: Party, proposed: Schema) -> dict[str, Any]:
    rows = []
    for character in Scene.of(party).present:
        both = character.adventurer, replace(character.adventurer, house_rules=proposed)
        rows.append((character, [(who.sheet, steady_fight(who)) for who in both]))
    return {"rows": rows, "changes": differences(party.house_rules, proposed)}


def _read_only(request: Request, party: Party) -> HttpResponse:
    defaults = party.system.house_rules()
    rules = [
        (Reason(f"field.{name}"), describe(name, value), describe(name, getattr(defaults, name)))
        for name, value in party.house_rules
    ]
    return render(request, "house_rules/list.html", {"party": party, "rules": rules})
