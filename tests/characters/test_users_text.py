"""Whatever a user can write is markup and template syntax here, on every page that can show it."""

import re

import pytest

from characters.models import Character, Claim, Item, Party, Skill, User
from rules.systems import SYSTEMS
from tests.cast import HTMX, Visitor, play, stored
from tests.characters.test_access import address, routes  # noqa: F401

HOSTILE = """"'><x-evil>{{ 7777|add:1 }}{% now "Y" %}{name}%(name)s</svg>"""
# The sum is looked for in its place, since a time or a token may hold the same digits.
SIGNS = ("<x-evil", ">7778", "&gt;7778")


@pytest.mark.parametrize("system", SYSTEMS)
def test_it_stays_text_on_every_page_and_in_every_download(address, gm, owner, party, hero):  # noqa: F811
    User.objects.update(display_name=HOSTILE)
    Party.objects.update(name=HOSTILE, note=HOSTILE, gm_note=HOSTILE)
    Character.objects.update(name=HOSTILE, notes=HOSTILE)
    Item.objects.update(name=HOSTILE)
    Skill.objects.update(details_json={"name": HOSTILE, "value": 9})
    Claim.objects.create(character=hero, user=gm)
    as_gm, shown = Visitor(gm), 0
    play(stored(hero).owner, hero, "drop", item=str(hero.items.get().pk))
    play(stored(hero).owner, hero, "adjust", short=30)
    as_gm.htmx(f"/parties/{party.pk}/log/new/", text=HOSTILE, for_players="on")
    as_gm.start_fight(party, *party.characters.all())
    as_gm.htmx(f"/parties/{party.pk}/fight/down/{hero.pk}/", down="true")
    for visitor in (as_gm, Visitor(owner), Visitor()):
        for name, route in routes():
            for headers in ({}, HTMX):
                reply = visitor.get(address(name, route), headers=headers)
                if reply["Content-Type"].startswith("text/html"):
                    assert not any(sign in reply.text for sign in SIGNS), name
                    shown += "&lt;x-evil&gt;{{ 7777|add:1 }}" in reply.text
                elif name != "healthz":
                    disposition = reply["Content-Disposition"]
                    assert re.fullmatch(r'attachment; filename="[\w.-]+"', disposition), name
                    assert reply["X-Content-Type-Options"] == "nosniff"
                assert "default-src 'self'" in reply["Content-Security-Policy"], name
    assert shown > 80
