"""What stands in place of a sheet or a party that its reader can no longer open."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from characters import access
from characters.models import Notice, User
from rules.reasons import Reason


@dataclass(frozen=True)
class Farewell:
    title: str
    reason: Reason
    claim_url: str = ""  # where to post to ask for the character back
    needs_invitation: bool = False  # they may ask for it back, but only through a newer link


def farewell_at(user: User, subject: Notice.Subject, pk: int) -> Farewell | None:
    notice = user.notices.all().farewells().about(subject, pk).first()
    if notice is None:
        return None
    is_sheet = subject == Notice.Subject.SHEET
    title = _("You no longer have this sheet") if is_sheet else _("You are no longer in this party")
    losses = user.losses.all().reversible()
    loss = (losses.filter(character=pk) if is_sheet else losses.filter(party=pk)).last()
    if loss is None or loss.character_id is None:
        return Farewell(title, notice.reason)
    if access.may_claim_back(user, loss.character_id):
        return Farewell(title, notice.reason, reverse("claim_back", args=[loss.character_id]))
    return Farewell(title, notice.reason, needs_invitation=True)
