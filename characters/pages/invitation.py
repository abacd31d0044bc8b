"""An invitation, as the GM shows it and as a player finds it."""

from dataclasses import dataclass

import segno
from django.urls import reverse
from markupsafe import Markup

from characters import access
from characters.models import Character, Party, User


@dataclass(frozen=True)
class Invitation:
    link: str
    other_links: list[str]
    qr_code: Markup | None  # None if no other device can reach the site


@dataclass(frozen=True)
class CharactersOnOffer:
    own: list[Character]
    prepared: list[Character]  # by the GM, for anyone to take
    played: list[Character]  # by someone else, so the GM must approve a claim


def invitation_to(party: Party, sites: list[str], local_site: str) -> Invitation:
    """`sites` are the addresses that other devices can reach, the likeliest first."""
    path = reverse("join", args=[party.invitation])
    if not sites:
        return Invitation(local_site + path, [], None)
    link, *other_links = (site + path for site in sites)
    # `segno.make` may choose a Micro QR code, which phones do not read.
    svg = segno.make_qr(link).svg_inline(light="#fff", omitsize=True, svgclass="qr")
    return Invitation(link, other_links, Markup(svg))  # paths only, with none of the link's text


def characters_on_offer(party: Party, reader: User | None) -> CharactersOnOffer:
    members = party.characters.filter(archived=False).select_related("owner")
    claimable = [each for each in members if not access.claim_refusal(each, party, reader)]
    own: list[Character] = []
    if reader:
        of_system = reader.characters.filter(system_key=party.system_key, archived=False)
        own = list(of_system.select_related("party").order_by("name"))
    return CharactersOnOffer(
        own=own,
        prepared=[each for each in claimable if not each.owner],
        played=[each for each in claimable if each.owner and each.owner != reader],
    )
