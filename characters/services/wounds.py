"""Damage and healing, where they are more than a plain step."""

from django.http import Http404

from characters import access
from characters.models import Character, User
from characters.services import steps
from characters.services.locking import changing_character
from rules.wounds import Heal, Hurt


def blow(character: Character, damage: int, *, ignore_armour: bool) -> Hurt | None:
    """What is left of the damage after the armour, if anything."""
    armour = 0 if ignore_armour else character.adventurer.armour_points
    if damage <= armour:
        return None
    return Hurt(points=damage - armour, armour=armour) if armour else Hurt(points=damage)


def heal_comrade(user: User, pk: int, comrade_pk: int, step: Heal) -> Character:
    """`pk` is the user's own character, who does the healing. Returns the comrade."""
    healer = access.character(user, pk)
    if healer.party_id is None:
        raise Http404
    with changing_character(
        user, comrade_pk, find=lambda user, pk: access.comrade(user, healer, pk)
    ) as comrade:
        steps.append(comrade, user, step, steps.dice_for())
    return comrade
