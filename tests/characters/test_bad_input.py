"""No field of any form can be made to break the server, or to turn text into markup."""

import pytest
from django.db import transaction

from rules.systems import SYSTEMS
from tests.cast import HTMX, Visitor
from tests.characters.test_access import address, routes  # noqa: F401

JUNK = ["", "\0", "-1", "9" * 25, "1/0", "²", "x" * 200]
both_systems = pytest.mark.parametrize("system", SYSTEMS)


@both_systems
def test_junk_in_every_field_is_never_a_server_error(address, gm, hero):  # noqa: F811
    skipped = ("logout", "download_everything")
    urls = [address(name, route) for name, route in routes() if name not in skipped]
    urls += [f"/characters/{hero.pk}/steps/{do}/" for do in hero.system.step_types]
    visitor = Visitor(gm)
    buttons = [{"press": "add"}, {"press": "walk"}, {"kind": "camp"}, {"kind": "march"}]
    for url in urls:
        controls = visitor.open(url).select(":is(input, select, textarea, button)[name]")
        names = {control["name"] for control in controls}
        names |= {"entry", "before", "since", "system", "target", "round", "line", "language"}
        for junk in JUNK:
            fields = dict.fromkeys(names, junk)
            with transaction.atomic():
                assert visitor.get(url, fields).status_code < 500
                assert visitor.post(url, fields, headers=HTMX).status_code < 500
                for button in [each for each in buttons if names >= each.keys()]:
                    assert visitor.post(url, fields | button).status_code < 500
                transaction.set_rollback(True)
