"""A GM who runs a party of three through the pages for marches, camps and journeys."""

import pytest

from characters.models import Party
from characters.services import characters, journeys, npcs
from tests.cast import draft, join, play, stored
from tests.pages import Page


class Road:
    def __init__(self, party, gm, three):
        self.party, self.gm, self.three = party, gm, three
        self.url = party.get_absolute_url()

    @property
    def table(self):
        return Party.objects.get(pk=self.party.pk).table

    def open(self, path=""):
        return self.gm.open(self.url + path)

    def camp(self, fields=None, *, path="camp/", button=None, without=()):
        """Send the form as it opens, with some fields changed and some boxes cleared."""
        form = self.open(path)
        button = button or ("Go on" if form.buttons("Go on") else "Make camp")
        return self._send(form, button, fields, without)

    def march(self, km, fields=None, *, without=()):
        return self._send(
            self.open("march/"), "Set off", {"march-km": km} | (fields or {}), without
        )

    def preview(self, path, fields):
        return Page(self.gm.submit(self.open(path), "Preview", fields, htmx=True))

    def plan(self, *legs):
        stamp = journeys.plan_of(Party.objects.get(pk=self.party.pk)).stamp
        journeys.edit(self.party.gm, self.party.pk, stamp, lambda ahead: ahead.extend(legs))

    def walk(self, fields=None, button="Walk day"):
        return self.gm.submit(self.open("journey/"), button, fields)

    def undo(self):
        assert self.gm.press(self.party, "Undo").status_code == 200

    def tire(self, long):
        for each in self.three:
            play(self.party.gm, each, "adjust", long=long)

    def mark(self, character, *, absent):
        characters.set_absent(self.party.gm, character.pk, absent=absent)

    def add_npc(self, name, travels_as=""):
        npcs.add(self.party.gm, self.party.pk, draft(name, self.party.system_key), 1, hidden=False)
        self.party.characters.filter(name=name).update(travels_as=travels_as)
        return self.party.characters.get(name=name)

    def longs(self):
        return [state(each).long for each in self.three]

    def km(self):
        return [state(each).day.road_km for each in self.three]

    def _send(self, form, button, fields, without):
        sent = form.submission(button)
        data = {k: v for k, v in (sent.fields | (fields or {})).items() if k not in without}
        return self.gm.post(sent.url, data)


def state(character):
    return stored(character).adventurer.state


def nights(character):
    """The reason for each night that stands, such as `night.good` with its hours."""
    entries = character.entries.standing_steps().order_by("sequence")
    said = [why for entry in entries for why in entry.effect.why]
    return [why for why in said if why.code in ("night.good", "night.poor")]


def hours_slept(character):
    sleeps = character.entries.standing_steps().filter(step_json__do="sleep")
    return sum(character.system.read_step(each.step_json).hours for each in sleeps)


@pytest.fixture
def road(party, hero, friend, owner, as_gm):
    return Road(party, as_gm, [hero, friend, join(owner, party, "Pim")])
