"""What people do on other devices. It goes through the server, so that its sockets hear of it."""

from tests.server import signed_in


def post(server, user, url, **fields):
    reply = server.request(url, fields, signed_in(user))
    assert reply.status in (200, 302), reply.text


def start_fight(server, party, *fighters):
    post(server, party.gm, f"/parties/{party.pk}/fight/", characters=[c.pk for c in fighters])


def end_round(server, party, number):
    post(server, party.gm, f"/parties/{party.pk}/fight/round/", tap=1, round=number)


def knock_down(server, party, fighter):
    post(server, party.gm, f"/parties/{party.pk}/fight/down/{fighter.pk}/", down="true")
