"""Short ways to play through the release's services."""

from fractions import Fraction
from uuid import uuid4

from characters.models import Character, Party, User
from characters.services import (
    batches,
    characters,
    gear,
    gm_undo,
    house_rules,
    journeys,
    membership,
    npcs,
    outings,
    parties,
    skills,
    steps,
    strikes,
    undo,
)
from rules.camps import Night, Sleeper
from rules.gear import ItemDetails
from rules.systems import SYSTEMS


def draft(name: str, system: str, load: int | None = None, **scores) -> characters.Draft:
    parsed = SYSTEMS[system].characteristics.parse(scores)
    return characters.Draft(name, SYSTEMS[system], parsed, load and Fraction(load))


class Hand:
    """A user with a character's sheet open."""

    def __init__(self, user: User, character: Character) -> None:
        self.user, self.pk, self.system = user, character.pk, character.system

    def now(self) -> Character:
        return Character.objects.get(pk=self.pk)

    def play(self, do: str, *faces: int, **fields) -> int:
        """Returns the entry's sequence number."""
        step = self.system.parse_step({"do": do, **fields})
        return steps.play(self.user, self.pk, step, faces=faces, key=uuid4()).latest.sequence

    def undo(self) -> None:
        undo.undo(self.user, self.pk, undo.next_to_undo(self.now()).sequence, key=uuid4())

    def strike(self, sequence: int) -> None:
        strikes.strike(self.user, self.pk, sequence, key=uuid4())

    def add_item(self, name: str, load: str, count: int = 1, inside: str | None = None) -> str:
        """Returns the item's key."""
        details = ItemDetails.parse({"name": name, "load": load, "count": count})
        gear.save_item(
            self.user, self.pk, None, details, inside=inside and int(inside), key=uuid4()
        )
        return str(self.now().items.get(name=name).pk)

    def add_skill(self, name: str, value: int, **own) -> None:
        details = self.system.skill.parse({"name": name, "value": value, **own})
        skills.save_skill(self.user, self.pk, None, details, key=uuid4())

    def write_notes(self, notes: str) -> None:
        characters.write_notes(self.user, self.pk, notes, seen=self.now().notes_digest)


class Board:
    """A GM with a new party's board open."""

    def __init__(self, gm: User, name: str, system: str) -> None:
        party = parties.start(gm, name, SYSTEMS[system], key=uuid4())
        self.gm, self.pk, self.system, self.invitation = (
            gm,
            party.pk,
            party.system,
            party.invitation,
        )

    def now(self) -> Party:
        return Party.objects.get(pk=self.pk)

    def join(self, player: User, name: str, **scores) -> Hand:
        new = draft(name, self.system.key, **scores)
        return Hand(player, membership.join_with_new(player, self.invitation, new, key=uuid4()))

    def prepare(self, name: str, **scores) -> Hand:
        new = draft(name, self.system.key, **scores)
        return Hand(self.gm, characters.prepare(self.gm, self.pk, new, key=uuid4()))

    def add_npc(self, name: str, *, hidden: bool = False, **scores) -> Hand:
        npcs.add(self.gm, self.pk, draft(name, self.system.key, **scores), 1, hidden=hidden)
        return Hand(self.gm, Character.objects.get(name=name))

    def run(self, action, *arguments, **options) -> None:
        def decide(scene):
            return action(scene, *arguments, **options)

        batches.run(self.gm, self.pk, decide, key=uuid4())

    def undo(self) -> None:
        target = gm_undo.next_to_undo(self.now())
        gm_undo.undo(self.gm, self.pk, gm_undo.name_of(target), key=uuid4())

    def set_house_rules(self, **rules) -> None:
        house_rules.save(self.gm, self.pk, self.system.house_rules.parse(rules))

    def together(self, hands: list[Hand], do: str, *faces: int, **fields) -> None:
        """The first of them types the faces, and the site rolls for the rest."""
        dice = {hand.pk: () for hand in hands} | {hands[0].pk: faces}
        self.run(outings.together, self.system.parse_step({"do": do, **fields}), dice)

    def camp(self, sleepers: dict[Hand, dict], **fields) -> None:
        night = Night.parse(fields)
        by_id = {hand.pk: Sleeper.parse(sleeper) for hand, sleeper in sleepers.items()}
        self.run(outings.night, night, by_id, dict.fromkeys(by_id, ()))
        outings.remember(self.gm, self.pk, night, by_id)

    def sleep_the_rest(self) -> None:
        self.run(outings.sleep_the_rest)

    def plan(self, legs: list, effort=None) -> None:
        stamp = journeys.plan_of(self.now()).stamp
        journeys.edit(self.gm, self.pk, stamp, lambda ahead: ahead.extend(legs), effort)

    def walk(self, km: Fraction | None = None) -> None:
        self.run(journeys.walk, journeys.plan_of(self.now()).stamp, km)
