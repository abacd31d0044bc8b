"""What the dialogs that add items and skills share."""

from django.forms import Form
from django.http import Http404, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from characters.forms.edits import SHOWN
from characters.models import Character
from characters.web.outcome import way_back
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request


def offer_to_add_again(
    request: Request, character: Character, form: Form, title: str, route: str
) -> HttpResponse:
    """For an edit form whose item or skill is gone. `route` is the one that adds a new one."""
    if SHOWN not in request.POST:
        raise Http404
    form.add_error(
        None, _("This was deleted while you were editing it. Add it again to keep what you typed.")
    )
    prompt = Prompt(
        title=title,
        form=form,
        action=reverse(route, args=[character.pk], query=request.GET),
        submit=_("Add it again"),
        back=way_back(request, character),
        may_be_dialog=True,
    )
    return ask(request, prompt)


def added(name: str) -> str:
    return _("%(name)s is added. Add another, or close this.") % {"name": name}
