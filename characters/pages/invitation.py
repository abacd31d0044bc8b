"""An invitation, as the GM shows it and as a player finds it."""

from dataclasses import dataclass

import segno
from django.urls import reverse
from markupsafe import Markup

from characters import access
from characters.models import Character, Party, User


@dataclass(frozen=True)
class Site:
    """An address at which other devices can reach the server."""

    url: str
    adapter: str = ""  # the name of the network adapter that has it


@dataclass(frozen=True)
class Invitation:
    link: str
    qr_code: Markup | None  # None if no other device can reach the site
    other_sites: list[Site]  # for the GM to pick instead


@dataclass(frozen=True)
class CharactersOnOffer:
    own: list[Character]
    prepared: list[Character]  # by the GM, for anyone to take
    played: list[Character]  # by someone else, so the GM must approve a claim


def invitation_to(party: Party, sites: list[Site], picked: str, local_url: str) -> Invitation:
    """`sites` has the likeliest first, which is used unless `picked` is the URL of another."""
    path = reverse("join", args=[party.invitation])
    if not sites:
        return Invitation(local_url + path, None, [])
    site, *other_sites = sorted(sites, key=lambda site: site.url != picked)
    # `segno.make` may choose a Micro QR code, which phones do not read.
    svg = segno.make_qr(site.url + path).svg_inline(light="#fff", omitsize=True, svgclass="qr")
    qr_code = Markup(svg)  # paths only, with none of the link's text
    return Invitation(site.url + path, qr_code, other_sites)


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
