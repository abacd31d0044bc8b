"""Every change goes through here: lock the party, then its characters by id; check access."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext

from django.db import connection, transaction
from django.db.models import F, OuterRef, Subquery

from characters import access, workload
from characters.live import news
from characters.live.hub import RECHECK
from characters.models import Character, Entry, Party, User
from characters.models.character import CharacterQuerySet, members_of
from characters.services import late_locks
from rules.reasons import Reason, Refused

# SQLite polls for its write lock, so an unlucky writer waits for seconds. This lock queues them.
sqlite_writer = threading.RLock()

Find = Callable[[User, int], Character]  # by id, checking the user's access


def database_lock() -> AbstractContextManager[object]:
    return sqlite_writer if connection.vendor == "sqlite" else nullcontext()


@contextmanager
def writing() -> Iterator[None]:
    """A write transaction."""
    if late := late_locks.not_yet_taken():
        late.take()
    with database_lock(), transaction.atomic():
        yield
    workload.note_written()


@contextmanager
def locked_character(user: User, pk: int, *, find: Find = access.character) -> Iterator[Character]:
    if late := late_locks.not_yet_taken():
        with transaction.atomic():
            character = find(user, pk)
            if character.party:
                late.rely_on(_version_of(character.party))
            late.rely_on(_version_of(character))
            yield character
        return
    with writing():
        parties = _lock(Party, "characters", pk)
        _lock(Character, "pk", pk)
        character = find(user, pk)
        if parties is not None and character.party_id != next(iter(parties), None):
            raise Refused(Reason("character.moved"))
        yield character


@contextmanager
def changing_character(
    user: User, pk: int, *, find: Find = access.character
) -> Iterator[Character]:
    """Lock the character, and `publish` it on exit."""
    with locked_character(user, pk, find=find) as character:
        yield character
        publish(character.party, [character])


@contextmanager
def locked_party(gm: User, pk: int) -> Iterator[Party]:
    if late := late_locks.not_yet_taken():
        with transaction.atomic():
            party = access.own_party(gm, pk)
            late.rely_on(_version_of(party))
            yield party
        return
    with writing():
        _lock(Party, "pk", pk)
        yield access.own_party(gm, pk)


def lock_user(user: User) -> None:
    """Serialises a user's requests while there is no party or character to lock."""
    User.objects.select_for_update(no_key=True).filter(pk=user.pk).first()


def lock_characters(party: Party) -> list[Character]:
    """With their fatigue and loads. That is slow for a large party, so call it before any write."""
    lock_members(party)
    return members_of(party)


def lock_members(party: Party) -> CharacterQuerySet[Character]:
    """As `lock_characters`, for a caller that needs only some of them, or only their rows."""
    if late := late_locks.not_yet_taken():
        late.rely_on(_version_of(party, with_members=True))
    else:
        _lock(Character, "party", party.pk)
    return Character.objects.filter(party=party.pk).order_by("pk")


def _version_of(subject: Character | Party, *, with_members: bool = False) -> Callable[[], bool]:
    """A function that locks the row, and says whether it is still as it is now.

    Every change to a member raises the party's version too.
    """
    model, pk, version = type(subject), subject.pk, subject.version

    def lock_and_check() -> bool:
        _lock(model, "pk", pk)
        if with_members:
            _lock(Character, "party", pk)
        return model.objects.filter(pk=pk, version=version).exists()

    return lock_and_check


def _lock(model: type[Character | Party], field: str, value: int) -> list[int] | None:
    """The ids that are now locked. None on SQLite, where `writing` has locked everything.

    The rows are read by a later query: after waiting for a lock, PostgreSQL would read the locked
    row again, but not those joined to it.
    """
    if not connection.features.has_select_for_update:
        return None
    rows = model.objects.filter(**{field: value}).order_by("pk")
    return list(rows.select_for_update(of=["self"]).values_list("pk", flat=True))


def publish(
    party: Party | None, characters: Sequence[Character] = (), *, secret: bool | None = None
) -> None:
    """Save each one's `latest` and a raised `version`, and notify the open WebSockets.

    A `secret` change leaves the players' roster version alone. By default a change is secret if it
    concerns only hidden NPCs.
    """
    versions = {}
    for character in characters:
        character.version += 1
        versions[news.topic("sheet", character.pk)] = character.version
    _save_versions(characters)
    if party:
        party.version += 1
        versions[news.topic("board", party.pk)] = party.version
        if secret is None:
            secret = bool(characters) and all(character.hidden for character in characters)
        if not secret:
            party.roster_version += 1
            versions[news.topic("roster", party.pk)] = party.roster_version
        Party.objects.filter(pk=party.pk).update(
            version=party.version, roster_version=party.roster_version, latest=party.latest_id
        )
    news.announce(versions)


def _save_versions(characters: Sequence[Character]) -> None:
    """Save `version` and `latest` in one UPDATE, without the slow CASE of `bulk_update`."""
    if len(characters) == 1:
        (only,) = characters
        Character.objects.filter(pk=only.pk).update(version=only.version, latest=only.latest_id)
    elif characters:
        newest = Entry.objects.filter(character=OuterRef("pk")).order_by("-sequence")
        Character.objects.filter(pk__in=[character.pk for character in characters]).update(
            version=F("version") + 1, latest=Subquery(newest.values("pk")[:1])
        )


def recheck_access(party: Party | None, characters: Sequence[Character] = ()) -> None:
    """Make the open WebSockets check their access again. Call it before `publish`."""
    topics = [news.topic("sheet", character.pk) for character in characters]
    if party:
        topics += [news.topic("board", party.pk), news.topic("roster", party.pk)]
    news.announce(dict.fromkeys(topics, RECHECK))
