"""A party's log outlives its characters: a stub row takes over the lines of a deleted one."""

from characters.models import Character, Entry, User
from characters.services import log
from rules.effect import Effect
from rules.reasons import Reason

# What only playing on needs. No party's log shows it.
FORGOTTEN: dict[str, object] = {
    "key": None,
    "step_json": None,
    "edit_json": None,
    "replay_json": None,
    "state_json": {},
    "was_dropped": None,
    "undo_target": None,
}


def keep_lines_of(character: Character, author: User | None) -> None:
    """Before it is deleted. Each party that it has played in gets a stub of its own."""
    in_parties = character.entries.filter(party__isnull=False).order_by("party")
    for party_pk in list(in_parties.values_list("party", flat=True).distinct()):
        if party_pk == character.party_id:
            # Undo stops at this line, as it does at that of someone who has left.
            title = Reason("log.cleared_away" if character.is_foe else "log.deleted")
            log.append(character, author, Entry.Kind.PARTY, character.adventurer, Effect(title))
        stub = Character.stub(character.name, character.system_key, party_pk)
        stub.save()
        character.entries.filter(party=party_pk).update(character=stub, **FORGOTTEN)
