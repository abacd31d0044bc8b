"""Showing a form or a short text: in the dialog if htmx asks for it, and otherwise as a page."""

from dataclasses import dataclass

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.middleware import HtmxDetails


@dataclass(frozen=True, kw_only=True)
class Prompt:
    title: str
    back: str  # where Cancel and Close lead on a page of its own
    form: BaseForm | None = None
    action: str = ""  # where the form posts, if not to the request's own address
    submit: str = ""  # the main button's label
    help: str = ""
    danger: bool = False  # whether the main button destroys something
    delete_url: str = ""  # adds a Delete button
    has_preview: bool = False  # adds a Preview button for browsers without JavaScript
    body: str = "forms/form.html"  # the template under the title
    may_be_dialog: bool = False
    wide: bool = False


def ask(request: HttpRequest, prompt: Prompt, **body_context: object) -> HttpResponse:
    """A form that comes back with errors has the status 422."""
    context = prompt_context(request, prompt) | body_context
    template = "forms/dialog.html" if context["in_dialog"] else "forms/page.html"
    was_sent = prompt.form is not None and prompt.form.is_bound
    was_refused = was_sent and "preview" not in request.POST
    return render(request, template, context, status=422 if was_refused else 200)


def prompt_context(request: HttpRequest, prompt: Prompt) -> dict[str, object]:
    return {
        "prompt": prompt,
        "action": prompt.action or request.get_full_path(),
        "in_dialog": prompt.may_be_dialog and bool(HtmxDetails(request)),
    }


def tell_gone(request: HttpRequest, prompt: Prompt, **body_context: object) -> HttpResponse:
    """In place of a form whose subject is no longer there. A post of it is refused."""
    response = ask(request, prompt, **body_context)
    response.status_code = 422 if request.method == "POST" else 200
    return response
