"""How much one user or party may hold. Each limit is far above real use, and stops only abuse.

A limit only refuses more. Whoever is past one keeps all that they have.
"""

from django.conf import settings
from django.db.models import Count, Q, QuerySet

from characters.models import Character, Party, User
from rules.reasons import Reason, Refused

CHARACTERS_PER_USER = 500  # their own, and those with no owner in the parties that they run
CHARACTERS_WITH_PUT_AWAY = 3000  # the same, with the fallen foes that campaigns pile up
CHARACTERS_PER_PARTY = 300
PARTIES_PER_USER = 100
BEASTS_PER_USER = 300  # so that a bestiary fits in one export file
SOCKETS_PER_USER = 100  # in each worker


def check_room_for_character(owner: User | None, party: Party | None) -> None:
    """One that has no owner counts against its party's GM."""
    if party:
        check_room_in_party(party)
    if owner:
        check_room_for_characters(owner, owned=1)
    elif party:
        check_room_for_characters(party.gm, on_board=1)


def check_room_for_characters(
    user: User, *, owned: int = 0, on_board: int = 0, put_away: int = 0
) -> None:
    """Those `on_board` and `put_away` have no owner, and go into a party that the user runs."""
    theirs = Character.objects.filter(Q(owner=user) | Q(owner=None, party__in=user.parties.all()))
    has_in_play, has_put_away = _in_play_and_put_away(theirs)
    in_play = owned + on_board
    if in_play and has_in_play + in_play > CHARACTERS_PER_USER:
        counts_npcs = on_board or user.characters.count() < has_in_play
        code = "limit.with_npcs" if counts_npcs else "limit.characters"
        raise Refused(Reason(code, most=CHARACTERS_PER_USER))
    more = in_play + put_away
    if more and has_in_play + has_put_away + more > CHARACTERS_WITH_PUT_AWAY:
        raise Refused(Reason("limit.with_put_away", most=CHARACTERS_WITH_PUT_AWAY))


def check_room_in_party(party: Party) -> None:
    if party.characters.count() >= CHARACTERS_PER_PARTY:
        raise Refused(Reason("limit.party_size", most=CHARACTERS_PER_PARTY))


def may_run_parties(user: User) -> bool:
    """A GM can invite anyone. So while sign-up is off, being invited does not make one a GM."""
    return settings.SIGN_UP or not (user.is_guest or user.plays_only)


def check_room_for_party(gm: User) -> None:
    if not may_run_parties(gm):
        raise Refused(Reason("party.gms_only"))
    if gm.parties.count() >= PARTIES_PER_USER:
        raise Refused(Reason("limit.parties", most=PARTIES_PER_USER))


def check_room_to_take_over(player: User, party: Party) -> None:
    """The characters that have no owner come with the party."""
    if not may_run_parties(player):
        raise Refused(Reason("party.plays_only", name=player.display_name))
    check_room_for_party(player)
    on_board, put_away = _in_play_and_put_away(party.characters.filter(owner=None))
    check_room_for_characters(player, on_board=on_board, put_away=put_away)


def check_room_for_beasts(gm: User, more: int) -> None:
    if more and gm.beasts.count() + more > BEASTS_PER_USER:
        raise Refused(Reason("limit.beasts", most=BEASTS_PER_USER))


def _in_play_and_put_away(characters: QuerySet[Character]) -> tuple[int, int]:
    counts = characters.aggregate(
        total=Count("pk"), put_away=Count("pk", filter=Q(npc=True, archived=True))
    )
    return counts["total"] - counts["put_away"], counts["put_away"]
