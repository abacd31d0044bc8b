"""A newcomer who is turned away is neither stored nor signed in."""

import pytest
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session

from characters.models import User
from characters.services import allowances, characters
from tests.cast import Visitor, draft


@pytest.fixture(params=[{}, {"key": "k"}], ids=["plain", "keyed"])
def arrive(request, party):
    def arrive(phone, **choice):
        return phone.post(f"/join/{party.invitation}/", {"name": "Nils"} | request.param | choice)

    return arrive


@pytest.mark.parametrize(("choice", "status"), [("take", 422), ("claim", 422), ("bring", 404)])
def test_a_refused_choice_leaves_no_guest_and_the_next_one_works(
    arrive, choice, status, gm, party, hero
):
    phone, spare = Visitor(), characters.prepare(gm, party.pk, draft("Spare"))
    assert arrive(phone, **{choice: hero.pk}).status_code == status
    assert (User.objects.count(), Session.objects.count()) == (2, 0)
    assert arrive(phone, take=spare.pk).status_code == 302
    assert get_user(phone).characters.get() == spare


def test_a_full_party_says_so_before_a_guest_is_made(arrive, hero, monkeypatch):
    monkeypatch.setattr(allowances, "CHARACTERS_PER_PARTY", 1)
    reply = arrive(Visitor())
    assert (reply.status_code, "at most 1 " in reply.text) == (422, True)
    assert User.objects.count() == 2
