"""A party's log outlives its characters: a stub row takes over the lines of a deleted one."""

from collections.abc import Collection, Sequence

from django.db.models import OuterRef, Subquery

from characters.models import Character, Entry, Party, User
from characters.services import log
from rules.effect import Effect
from rules.reasons import Reason

# What only playing on needs. No party's log shows it.
FORGOTTEN: dict[str, object] = {
    "key": None,
    "step_json": None,
    "edit_json": None,
    "exchange_json": None,
    "replay_json": None,
    "state_json": {},
    "was_dropped": None,
    "holds_json": None,
    "undo_target": None,
}

NPC_DELETED = "log.cleared_away"


def keep_lines_of(character: Character, author: User | None) -> None:
    """Before it is deleted. Each party that it has played in gets a stub of its own."""
    played_in = Party.objects.finished().filter(pk__in=character.entries.values("party"))
    for party_pk in list(played_in.order_by("pk").values_list("pk", flat=True)):
        if party_pk == character.party_id:
            # Undo stops at this line, as it does at that of someone who has left.
            title = _last_title(character)
            log.append(character, author, Entry.Kind.PARTY, character.adventurer, Effect(title))
        stub = Character.stub(character.name, character.system_key, party_pk)
        stub.save()
        character.entries.filter(party=party_pk).update(character=stub, **FORGOTTEN)


def with_lines_elsewhere(characters: Sequence[Character], party: Party) -> list[Character]:
    """Those of them whose lines another party's log would miss."""
    elsewhere = Entry.objects.filter(character__in=characters, party__isnull=False)
    pks = set(elsewhere.exclude(party=party.pk).values_list("character", flat=True).distinct())
    return [each for each in characters if each.pk in pks]


def as_they_were(pks: Collection[int]) -> list[Character]:
    """Characters and stubs, for naming them. A stub gets the flags that its last line records.

    An NPC's stub counts as hidden unless that line says otherwise.
    """
    last = Entry.objects.filter(character=OuterRef("pk")).order_by("-sequence")
    rows = Character._base_manager.filter(pk__in=pks).only(
        "name", "npc", "hidden", "travels_as", "stub_in"
    )
    found = list(rows.annotate(last_effect=Subquery(last.values("effect_json")[:1])))
    for stub in (each for each in found if each.stub_in_id):
        title = Effect.parse(stub.last_effect).title
        if title.code == NPC_DELETED:
            stub.npc, stub.hidden = True, not title.values.get("shown")
            stub.travels_as = Character.TravelsAs.FOLLOWER if title.values.get("companion") else ""
    return list(found)


def _last_title(character: Character) -> Reason:
    if not character.npc:
        return Reason("log.deleted")
    return Reason(
        NPC_DELETED, shown=int(not character.hidden), companion=int(character.is_companion)
    )
