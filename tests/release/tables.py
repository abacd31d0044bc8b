"""A small party of either system, made through the release's public names alone."""

from dataclasses import dataclass
from fractions import Fraction

from characters.models import Character, Entry, Item, Party, Skill, User
from characters.services import characters, gear, membership, npcs, parties, skills
from rules.gear import ItemDetails
from rules.systems import SYSTEMS

PASSWORD = "a long march"
CHARACTERISTICS = {
    "columns": {"fys": 12, "psy": 12, "sty": 12},
    "runequest": {"str": 12, "con": 12, "siz": 12},
}


@dataclass(frozen=True)
class Table:
    party: Party
    hero: Character  # its player has a password
    friend: Character  # its player is a guest
    npc: Character
    pack: Item  # the hero's
    skill: Skill  # the hero's

    @property
    def board(self) -> str:
        return f"/parties/{self.party.pk}/"

    @property
    def sheet(self) -> str:
        return f"/characters/{self.hero.pk}/"


def draft(name: str, system: str) -> characters.Draft:
    scores = SYSTEMS[system].characteristics.parse(CHARACTERISTICS[system])
    return characters.Draft(name, SYSTEMS[system], scores)


def lay_table(gm: User, player: User, system: str) -> Table:
    party = parties.start(gm, "The Ravens", SYSTEMS[system])
    hero = membership.join_with_new(player, party.invitation, draft("Hild", system))
    guest = User.objects.create_guest("Gus")
    friend = membership.join_with_new(guest, party.invitation, draft("Finn", system))
    npcs.add(gm, party.pk, draft("Orc", system), 1, hidden=False)
    gear.save_item(player, hero.pk, None, ItemDetails(name="Pack", load=Fraction(6)))
    skills.save_skill(player, hero.pk, None, SYSTEMS[system].skill(name="Spear", value=14))
    npc = party.characters.get(npc=True)
    return Table(party, hero, friend, npc, hero.items.get(), hero.skills.get())


def now(row):
    """The row as the database has it now, with nothing cached."""
    return type(row).objects.get(pk=row.pk)


def steps_of(character: Character):
    """Without the log's other entries, such as those for the pack and the skill."""
    return character.entries.filter(kind=Entry.Kind.STEP)


def state(character: Character):
    return now(character).adventurer.state
