from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from characters import access
from characters.forms.edits import edit_form
from characters.forms.house_rules import HouseRulesForm
from characters.pages.house_rules import compare, rules_in_force
from characters.services import house_rules as service
from characters.web.edits import party_to_edit
from characters.web.requests import Request, form_view, posted


@form_view
def house_rules(request: Request, pk: int) -> HttpResponse:
    party = access.party(request.user, pk)
    if request.method != "POST" and not access.is_gm(request.user, party):
        context = {"party": party, "rules": rules_in_force(party)}
        return render(request, "house_rules/list.html", context)
    with party_to_edit(request, pk) as party:
        saving = "save" in request.POST
        form = edit_form(partial(HouseRulesForm, party.house_rules), posted(request), saving=saving)
        if form.is_valid() and saving:
            service.save(request.user, pk, form.parsed)
            messages.info(request, _("The house rules are saved."))
            return redirect(party)
    template = "house_rules/update.html" if request.htmx else "house_rules/form.html"
    context = {"party": party, "form": form, "comparison": compare(party, form)}
    return render(request, template, context, status=422 if form.errors else 200)
