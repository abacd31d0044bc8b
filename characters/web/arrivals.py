from django.forms import Form

from characters.models import Party
from characters.services import npcs
from characters.services.characters import Draft
from characters.web.requests import Request


def send_in(request: Request, party: Party, draft: Draft, form: Form) -> Party:
    """Add NPCs as a valid form says. It has the fields of `forms.npcs.ArrivalForm`."""
    typed = form.cleaned_data
    hidden, group_pk = typed["hidden"], typed.get("group")
    if group_pk and not hidden:
        # A leader who showed up alone would give a hidden group away.
        hidden = not party.characters.filter(group=group_pk, archived=False, hidden=False).exists()
    return npcs.add(
        request.user,
        party.pk,
        draft,
        typed["number"],
        hidden=hidden,
        group_pk=group_pk,
        undoable=True,
        travels_as=typed["travels_as"],
    )
