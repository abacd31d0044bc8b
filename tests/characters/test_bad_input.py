"""No field of any form can be made to break the server, or to turn text into markup."""

import re

import pytest
from django.db import transaction

from characters.models import Character, Item, Party, Skill, User
from rules.systems import SYSTEMS
from tests.cast import HTMX, Visitor, play
from tests.characters.test_access import address, routes  # noqa: F401

JUNK = ["", "\0", "-1", "9" * 25, "1/0", "²", "x" * 200]
MARKUP = "<script>{{ 7|add:7 }}{name}%(a)s"
both_systems = pytest.mark.parametrize("system", SYSTEMS)


@both_systems
def test_junk_in_every_field_is_never_a_server_error(address, gm, hero):  # noqa: F811
    skipped = ("logout", "download_everything")
    urls = [address(name, route) for name, route in routes() if name not in skipped]
    urls += [f"/characters/{hero.pk}/steps/{do}/" for do in hero.system.step_types]
    visitor = Visitor(gm)
    buttons = [{"press": "add"}, {"press": "walk"}, {"kind": "camp"}, {"kind": "march"}]
    for url in urls:
        names = set(
            re.findall(
                r'<(?:input|select|textarea|button)[^>]* name="(.*?)"', visitor.get(url).text
            )
        )
        names |= {"entry", "before", "since", "system", "target", "round", "line", "language"}
        for junk in JUNK:
            fields = dict.fromkeys(names, junk)
            with transaction.atomic():
                assert visitor.get(url, fields).status_code < 500
                assert visitor.post(url, fields, headers=HTMX).status_code < 500
                for button in [each for each in buttons if names >= each.keys()]:
                    assert visitor.post(url, fields | button).status_code < 500
                transaction.set_rollback(True)


@both_systems
def test_names_and_notes_stay_text_on_every_page(address, gm, owner, hero):  # noqa: F811
    User.objects.update(display_name=MARKUP)
    Party.objects.update(name=MARKUP)
    Character.objects.update(name=MARKUP, notes=MARKUP)
    Item.objects.update(name=MARKUP)
    Skill.objects.update(details_json={"name": MARKUP, "value": 1})
    play(User.objects.get(pk=gm.pk), hero, "drop", item=str(hero.items.get().pk))
    visitors = Visitor(gm), Visitor(owner)
    replies = [visitor.get(address(*route)) for route in routes() for visitor in visitors]
    pages = [reply.text for reply in replies if "Content-Disposition" not in reply]
    assert not any("<script>" in page for page in pages)
    assert any("Drop &lt;script&gt;{{ 7|add:7 }}{name}%(a)s" in page for page in pages)
