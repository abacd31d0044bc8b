"""Bringing in a whole list of skills."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from characters import access
from characters.forms.pasted_text import SkillListForm
from characters.forms.schema import as_shown
from characters.forms.skill_rows import SkillRowsForm
from characters.pages.sheet import pane_url
from characters.services import skills
from characters.web import pasting
from characters.web.paste_limits import reads_pasted_text
from characters.web.prompts import Prompt
from characters.web.requests import Request, form_view, posted, refusals_as_errors
from rules.skill_lists import SkillList
from rules.skills import Skill


@form_view
@reads_pasted_text
def paste(request: Request, pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    title, back = _("Paste a list of skills"), pane_url(character, "skills")
    schema = character.system.skill
    known = {skill.name.casefold(): skill for skill in character.skill_details.values()}
    source = SkillListForm(posted(request), character.system)
    if pasting.is_to_be_read(request, source):
        read = [_updating(known.get(each.name.casefold()), each) for each in source.reading.skills]
        form = SkillRowsForm(schema, as_shown(*SkillRowsForm(schema, None, read).rows))
    elif pasting.corrections(request):
        form = SkillRowsForm(schema, request.POST)
        if pasting.is_confirmed(request) and form.is_valid():
            with refusals_as_errors(form):
                skills.add_skills(request.user, pk, form.skills)
                return redirect(back)
    else:
        return pasting.ask_for_text(request, source, title=title, back=back)
    reading = source.reading if source.is_valid() else SkillList((), ())
    pasting.focus_first_fault(form.checked_rows)
    prompt = Prompt(title=title, form=form, submit=_("Add the skills"), back=back)
    template = "pasting/skill_list.html"
    return pasting.show(request, template, prompt, source=source, reading=reading, known=known)


def _updating(stored: Skill | None, read: Skill) -> Skill:
    """A list of new values must not wipe out the damage and the choices that a skill has."""
    if stored is None:
        return read
    news = {"value": read.value, "note": read.note or stored.note}
    return read.model_copy(update=stored.dump() | news)
