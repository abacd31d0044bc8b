"""Pasting a text, and correcting what was read from it before anything is saved.

The preview posts the text again with its corrections, so the server keeps nothing in between. Its
buttons are `confirm`, `read` (which drops the corrections) and `more` (for more rows of skills).
"""

from collections.abc import Callable, Iterable

from django.forms import BaseForm
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _

from characters.forms.figures import FiguresForm, as_read
from characters.forms.pasted_text import StatBlockForm
from characters.services.characters import Draft
from characters.web.paste_limits import reads_pasted_text
from characters.web.prompts import Prompt, ask, prompt_context
from characters.web.requests import Request, posted, refusals_as_errors
from rules.system import AnySystem


def corrections(request: Request) -> QueryDict | None:
    """What a preview has posted. It is None while there has been no preview."""
    return request.POST if "corrected" in request.POST else None


def is_confirmed(request: Request) -> bool:
    return "confirm" in request.POST


def is_to_be_read(request: Request, source: BaseForm) -> bool:
    """A text that cannot be read leaves any corrections as they are."""
    return source.is_valid() and (corrections(request) is None or "read" in request.POST)


@reads_pasted_text
def stat_block(
    request: Request,
    system: AnySystem | None,
    save: Callable[[Draft], HttpResponse],
    *,
    submit: str,
    back: str,
    options: BaseForm | None = None,
) -> HttpResponse:
    """With no `system`, the user chooses one. `options` are further fields for the preview."""
    title, source = _("Paste a stat block"), StatBlockForm(posted(request), system)
    if source.system and is_to_be_read(request, source):
        form = as_read(source.system, source.reading)
    elif source.system and corrections(request):
        form = FiguresForm(request.POST, source.system)
        is_valid = source.is_valid() and form.is_valid() and (not options or options.is_valid())
        if is_confirmed(request) and is_valid:
            with refusals_as_errors(form):
                return save(draft_from(form, source.cleaned_data["text"]))
    else:
        return ask_for_text(request, source, title=title, back=back)
    doubts = source.reading.doubts if source.is_valid() else ()
    focus_first_fault([*form.all_forms, *filter(None, [options]), source])
    prompt = Prompt(title=title, form=form, submit=submit, back=back)
    template = "pasting/stat_block.html"
    return show(request, template, prompt, source=source, options=options, doubts=doubts)


def ask_for_text(request: Request, source: BaseForm, *, title: str, back: str) -> HttpResponse:
    source.fields["text"].widget.attrs["autofocus"] = True
    return ask(request, Prompt(title=title, form=source, submit=_("Preview"), back=back))


def show(request: Request, template: str, prompt: Prompt, **context: object) -> HttpResponse:
    """A page that is shown again in spite of `confirm` has errors."""
    status = 422 if is_confirmed(request) else 200
    return render(request, template, prompt_context(request, prompt) | context, status=status)


def focus_first_fault(forms: Iterable[BaseForm]) -> None:
    """On a long page, it may be far out of sight."""
    for field in (field for form in forms for field in form if field.errors):
        field.field.widget.attrs["autofocus"] = True
        return


def draft_from(form: FiguresForm, text: str) -> Draft:
    part = form.part
    return Draft(
        form.cleaned_data["name"],
        part.system,
        part.parsed,
        part.cleaned_data["load"],
        skills=form.skill_rows.skills,
        stat_block=text,
    )
