"""What an open screen gets when it asks for news."""

import pytest

from characters.models import User
from rules.reasons import Reason
from tests.cast import HTMX, PASSWORD, Visitor, join, play
from tests.pages import Page


def asking(visitor, subject):
    """Opens a screen, and gives the request that it would then make."""
    url = subject.get_absolute_url()
    shown = visitor.open(url).select("[data-version]")[0]["data-version"]
    return lambda: visitor.get(url, {"since": shown}, headers=HTMX)


@pytest.mark.parametrize(("page", "name"), [("signup", "Anna B"), ("login", "Olle")])
def test_a_guests_new_name_reaches_the_board(party, owner, as_gm, page, name):
    guest = User.objects.create_guest("Anna")
    join(guest, party, "Ragna")
    news = asking(as_gm, party)
    assert news().status_code == 204
    passwords = dict.fromkeys(("password", "password1", "password2"), PASSWORD)
    Visitor(guest).post(f"/accounts/{page}/", {"username": name, **passwords})
    assert name in Page(news()).row("Ragna")


def test_news_leaves_a_message_for_the_tab_that_it_is_meant_for(party, hero, as_gm):
    news = asking(as_gm, party)
    play(hero.owner, hero, "end_round")
    as_gm.post(f"/characters/{hero.pk}/undo/", {"entry": 99})  # refused, and then redirected
    reply = Page(news())
    assert ("Borghild" in reply, reply.notices.text) == (True, "")
    assert Reason("undo.overtaken") in as_gm.open(hero).notices


def test_a_button_outside_its_form_is_marked_so_that_htmx_sends_its_value(party, hero, orc, as_gm):
    as_gm.start_fight(party, hero, orc)
    play(hero.owner, hero, "cast", power=1)
    pages = [hero, party, f"/characters/{hero.pk}/log/", f"/parties/{party.pk}/journey/"]
    outside = [button for page in pages for button in as_gm.open(page).select("button[form][name]")]
    # htmx misses the value of a button outside the form that it sends, unless the type is stated.
    # The queue sends those of the form "taps", and adds their values itself.
    assert "taps" in {button["form"] for button in outside}
    assert [button for button in outside if button.element.has_attr("hx-post")] == []
    of_htmx_forms = [button for button in outside if button.form.element.has_attr("hx-post")]
    assert [button for button in of_htmx_forms if button.element.get("type") != "submit"] == []
