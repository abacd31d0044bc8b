"""Turning a character of a checked export file into rows, which a caretaker holds."""

from characters.models import Character, Party, User
from characters.models.entry import FIRST_FORMAT
from characters.services import log
from characters.services.caretakers import at_work
from characters.services.locking import publish
from characters.transfer import storing_belongings
from characters.transfer.file_format import File, FiledCharacter
from characters.transfer.numbering import Named, PartyNumbering
from characters.transfer.storing_logs import AuthorOf, Logs
from rules.reasons import Reason
from rules.systems import SYSTEMS


def insert(user: User, caretaker: User, file: File) -> Character:
    """For a file with no party."""
    (filed,) = file.characters
    logs, named = Logs(), Named()
    character = unsaved_row(caretaker, file, filed, None)
    character.house_rules_json = file.house_rules
    with at_work(caretaker):
        character.save()
    has_own_name = False
    for entry in logs.survey(character, filed.log):
        named.add_edit(1, entry.edit)
        has_own_name |= entry.author == user.display_name
    ids = storing_belongings.insert(caretaker, character, filed, file.version, named, 1)
    author = _author_alone(user, by_name=file.version == 1 and has_own_name)
    logs.insert(caretaker, author, PartyNumbering({1: character.pk}, {1: ids}), [])
    finish(caretaker, character, user)
    return character


def unsaved_row(
    caretaker: User, file: File, filed: FiledCharacter, party: Party | None
) -> Character:
    # Other players' characters wait to be claimed through the invitation.
    owner = caretaker if party is None or "own" in filed.flags else None
    npc = owner is None and "npc" in filed.flags
    travels_as = next((kind for kind in Character.TravelsAs.values if kind in filed.flags), "")
    return Character(
        owner=owner,
        party=party,
        name=filed.name,
        system_key=file.system,
        characteristics_json=SYSTEMS[file.system]
        .characteristics.parse(filed.characteristics)
        .dump(),
        camp_json=filed.camp,
        notes=filed.notes,
        stat_block=filed.stat_block,
        archived="archived" in filed.flags,
        absent=party is not None and "absent" in filed.flags,
        npc=npc,
        hidden=npc and "hidden" in filed.flags,
        travels_as=travels_as if npc else "",
    )


def finish(caretaker: User, character: Character, user: User) -> None:
    """Someone may have edited the file's gear, and the log must explain the total all the same."""
    character.latest = filed = character.entries.order_by("sequence").last()
    if filed is None:
        return
    with at_work(caretaker):
        # Until edits were logged, the newest line's total did not have to be the present one.
        if filed.format > FIRST_FORMAT:
            log.note(character, user, Reason("log.file_edited"))
        publish(character.party if character.latest is not filed else None, [character])
    character.forget_adventurer()  # 300 lists of gear would fill the memory


def _author_alone(user: User, *, by_name: bool) -> AuthorOf:
    """The player's own steps become the importer's.

    Version 1 does not say which those are, unless the importer still has the same name.
    """
    if by_name:
        return lambda _character, entry: user if entry.author == user.display_name else None
    return lambda _character, entry: None if entry.by_gm else user
