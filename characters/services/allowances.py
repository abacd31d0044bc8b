"""How much one user or party may hold. Each limit is far above real use, and stops only abuse."""

from characters.models import Party, User
from rules.reasons import Reason, Refused

CHARACTERS_PER_USER = 500
CHARACTERS_PER_PARTY = 300
PARTIES_PER_USER = 100
BEASTS_PER_USER = 300  # so that a bestiary fits in one export file
SOCKETS_PER_USER = 100  # in each worker


def check_room_for_character(owner: User | None, party: Party | None) -> None:
    if owner and owner.characters.count() >= CHARACTERS_PER_USER:
        raise Refused(Reason("limit.characters", most=CHARACTERS_PER_USER))
    if party and party.characters.count() >= CHARACTERS_PER_PARTY:
        raise Refused(Reason("limit.party_size", most=CHARACTERS_PER_PARTY))


def check_room_for_party(gm: User) -> None:
    if gm.parties.count() >= PARTIES_PER_USER:
        raise Refused(Reason("limit.parties", most=PARTIES_PER_USER))


def check_room_for_beast(gm: User) -> None:
    if gm.beasts.count() >= BEASTS_PER_USER:
        raise Refused(Reason("limit.beasts", most=BEASTS_PER_USER))
