"""What an open screen gets when it asks for news."""

import re

import pytest
from django.conf import settings

from characters.models import User
from tests.cast import HTMX, PASSWORD, Visitor, join, play, text


def asking(visitor, subject):
    """Opens a screen, and gives the request that it would then make."""
    url = subject.get_absolute_url()
    shown = re.search(r'data-version="(\d+)"', visitor.get(url).text)[1]
    return lambda: visitor.get(url, {"since": shown}, headers=HTMX)


@pytest.mark.parametrize(("page", "name"), [("signup", "Anna B"), ("login", "Olle")])
def test_a_guests_new_name_reaches_the_board(party, owner, as_gm, page, name):
    guest = User.objects.create_guest("Anna")
    join(guest, party, "Ragna")
    news = asking(as_gm, party)
    assert news().status_code == 204
    passwords = dict.fromkeys(("password", "password1", "password2"), PASSWORD)
    Visitor(guest).post(f"/accounts/{page}/", {"username": name, **passwords})
    assert f"Ragna {name}" in text(news())


def test_news_leaves_a_message_for_the_tab_that_it_is_meant_for(party, hero, as_gm):
    news = asking(as_gm, party)
    play(hero.owner, hero, "end_round")
    as_gm.post(f"/characters/{hero.pk}/undo/", {"entry": 99})  # refused, and then redirected
    assert "Borghild" in text(reply := news())
    assert 'class="error"' not in reply.text
    assert 'class="error"' in as_gm.get(hero.get_absolute_url()).text


def test_a_button_outside_its_form_is_marked_so_that_htmx_sends_its_value():
    templates = (settings.BASE_DIR / "templates").rglob("*.html")
    buttons = [tag for file in templates for tag in re.findall("<button.*?>", file.read_text())]
    outside = [tag for tag in buttons if re.search(' form="(?!taps")', tag) and " name=" in tag]
    assert outside
    assert [tag for tag in outside if 'type="submit"' not in tag] == []
