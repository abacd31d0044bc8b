"""Playing evenings, and reading what the recap makes of them."""

from dataclasses import replace
from datetime import timedelta
from fractions import Fraction

from django.db.models import F

from characters.models import Batch, Entry
from characters.services import batches, fights
from characters.services.batches import Action, Move
from rules.reasons import Reason
from rules.steps import March, Sleep
from tests.characters.fighters import now

A_WEEK = timedelta(days=7)


def let_pass(time=A_WEEK):
    for model in (Entry, Batch):
        model.objects.update(created=F("created") - time)


def together(party, steps, title="step.breather", **table):
    """One batch. `steps` has a list for each character, and `table` what changes on the table."""

    def decide(scene):
        members = {each.pk: each for each in scene.characters}
        moves = [Move(members[who.pk], step) for who in steps for step in steps[who]]
        return Action(Reason(title, day=1), replace(scene.party.table, **table), moves)

    batches.run(party.gm, party.pk, decide)


def march(party, who, km, to="", beyond=0):
    table = now(party).table
    place = {"location": to, "km_beyond": Fraction(beyond)}
    if not to:
        place = {"km_beyond": table.km_beyond + km}
    together(party, {each: [March(km=km)] for each in who}, **place)


def night(party, who, *, poorly=()):
    steps = {each: [Sleep(hours=9, hungry=each in poorly)] for each in who}
    together(party, steps, day=now(party).table.day + 1)


def put_down(party, character, cause=None, *, down=True):
    def decide(scene):
        return fights.set_down(scene, character.pk, down=down, cause=cause)

    batches.run(party.gm, party.pk, decide)


def end_fight(party):
    batches.run(party.gm, party.pk, lambda scene: fights.end_fight(scene, breather=True))


def opening(visitor, party, path=""):
    """The lines that the party's page opens with."""
    page = visitor.open(party.get_absolute_url() + path)
    return [line.text for line in page.select("#recap li")]


def evenings_on(page):
    """Each evening's lines, without any button's words."""
    return [
        [line.text for line in evening.select("li > span")] for evening in page.select(".evening")
    ]


def evenings(visitor, party):
    return evenings_on(visitor.open(f"/parties/{party.pk}/recap/"))
