"""Storing a checked export file as new characters. It plays nothing, and overwrites nothing.

All of it is stored in short transactions, in a caretaker's name. The last gives it to the user.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from characters.models import Character, Party, User
from characters.services import allowances, bestiary, caretakers
from characters.services.caretakers import at_work
from characters.services.characters import Draft
from characters.services.lazy_transaction import between_transactions
from characters.services.locking import lock_user, writing
from characters.transfer import storing_characters, storing_parties
from characters.transfer.file_format import File, FiledCharacter
from characters.transfer.reading import filed_gear
from rules.systems import SYSTEMS


def store(user: User, file: File) -> Character | Party:
    flags = [character.flags for character in file.characters]
    _check_room(user, file, flags)
    with _caretaker() as caretaker:
        insert = storing_parties.insert if file.party else storing_characters.insert
        with between_transactions():
            stored = insert(user, caretaker, file)
        with at_work(caretaker), writing():
            lock_user(user)
            _check_room(user, file, flags)
            caretaker.parties.update(gm=user)
            caretaker.characters.update(owner=user)
            return type(stored).objects.get(pk=stored.pk)


def store_bestiary(gm: User, file: File) -> None:
    """An entry that is there already, just as it is, is not added again."""
    system = SYSTEMS[file.system]
    known = {beast.digest for beast in gm.beasts.filter(system_key=system.key).iterator(20)}
    with _caretaker() as caretaker:
        with between_transactions():
            for filed in file.characters:
                beast = bestiary.entry_for(caretaker, _draft(file, filed))
                if (digest := beast.digest) not in known:
                    known.add(digest)
                    with at_work(caretaker):
                        beast.save()
        with at_work(caretaker), writing():
            lock_user(gm)
            allowances.check_room_for_beasts(gm, caretaker.beasts.count())
            caretaker.beasts.update(owner=gm)


@contextmanager
def _caretaker() -> Iterator[User]:
    with caretakers.clearing_afterwards():
        with between_transactions():
            caretaker = caretakers.appoint()
        yield caretaker


def _check_room(user: User, file: File, flags: Sequence[Sequence[str]]) -> None:
    if not file.party:
        return allowances.check_room_for_characters(user, owned=1)
    allowances.check_room_for_party(user)
    ownerless = [set(each) for each in flags if "own" not in each]
    put_away = sum({"npc", "archived"} <= each for each in ownerless)
    return allowances.check_room_for_characters(
        user,
        owned=len(flags) - len(ownerless),
        on_board=len(ownerless) - put_away,
        put_away=put_away,
    )


def _draft(file: File, filed: FiledCharacter) -> Draft:
    system = SYSTEMS[file.system]
    return Draft(
        filed.name,
        system,
        system.characteristics.parse(filed.characteristics),
        gear=filed_gear(filed),
        skills=tuple(system.skill.parse(skill.details) for skill in filed.skills),
        notes=filed.notes,
        stat_block=filed.stat_block,
    )
