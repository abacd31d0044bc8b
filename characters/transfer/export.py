"""Writing export files."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import QuerySet
from django.utils.text import slugify

from characters.models import Batch, Beast, Character, Entry, Journey, Party, User
from characters.models.table import Table
from characters.services import gm_undo
from characters.transfer import export_logs
from characters.transfer.export_logs import ROWS_AT_ONCE, PartyLog
from characters.transfer.file_format import FORMAT, VERSION, Json, given
from characters.transfer.json_writing import joined, pieces
from characters.transfer.numbering import Named, Numbering, PartyNumbering
from rules.gear import Gear, ItemDetails
from rules.holdings import PILE
from rules.schema import Schema
from rules.system import AnySystem
from rules.systems import SYSTEMS


def of_character(character: Character) -> bytes:
    return joined(_character_file(character))


def of_party(party: Party) -> bytes:
    return joined(_party_file(party))


def of_bestiary(gm: User, system: AnySystem) -> bytes:
    return joined(_bestiary_file(gm, system))


def of_user(user: User) -> bytes:
    """A zip archive with a file for each party, each character not in those, and each bestiary."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as files:
        for name, content in _files_of(user):
            with files.open(name, "w", force_zip64=True) as file:
                file.writelines(content)
    return archive.getvalue()


def stem(subject: Character | Party) -> str:
    return slugify(subject.name, allow_unicode=True) or FORMAT


def _files_of(user: User) -> Iterator[tuple[str, Iterator[bytes]]]:
    elsewhere = user.characters.exclude(party__gm=user)
    for place, character in enumerate(elsewhere.order_by("pk"), start=1):
        yield f"characters/{place}-{stem(character)}.json", _character_file(character)
    for place, party in enumerate(user.parties.order_by("pk"), start=1):
        yield f"parties/{place}-{stem(party)}.json", _party_file(party)
    for key in sorted(set(user.beasts.values_list("system_key", flat=True))):
        yield f"bestiary/{key}.json", _bestiary_file(user, SYSTEMS[key])


def _character_file(character: Character) -> Iterator[bytes]:
    numbers = _numbering([character], Named())[character.pk]
    filed = _character(character, None, numbers)
    return _file(character.system_key, character.house_rules, characters=iter([filed]))


def _party_file(party: Party) -> Iterator[bytes]:
    characters = list(party.characters.select_related("latest").order_by("pk"))
    last = party.batches.order_by("sequence").last()
    batches = party.batches.filter(sequence__lte=last.sequence if last else 0).order_by("sequence")
    numbers = _party_numbering(party, characters)
    journey = Journey.objects.filter(party=party).first()
    journeys = {journey.pk: 1} if journey else {}
    groups = dict(party.groups.order_by("pk").values_list("pk", "name"))
    group_places = _from_one(groups)
    party_log = PartyLog(party, batches, numbers)
    filed = given(
        name=party.name,
        note=party.note or None,
        gm_note=party.gm_note or None,
        camp=party.camp_json,
        gm_since=party.gm_since,
        journey=journey and {"legs": journey.legs_json, "effort": journey.effort_json},
        pile=_gear(party.pile, numbers.holders[PILE]) or None,
        batches=(_batch(batch, numbers, journeys) for batch in batches.iterator(ROWS_AT_ONCE)),
        redo_ended=_has_redo_ended(party, last) or None,
        former_members=export_logs.of_former_members(party_log, characters),
        groups=list(groups.values()) or None,
    )
    members = (
        _character(character, party_log, numbers.holders[character.pk])
        | given(group=group_places.get(character.group_id or 0))
        for character in characters
    )
    return _file(party.system_key, party.house_rules, party=filed, characters=members)


def _bestiary_file(gm: User, system: AnySystem) -> Iterator[bytes]:
    entries = map(_beast, gm.beasts.all().of_system(system).iterator(ROWS_AT_ONCE))
    return _file(system.key, system.house_rules(), bestiary=True, characters=entries)


def _file(system: str, house_rules: Schema, **content: Any) -> Iterator[bytes]:
    head = {
        "format": FORMAT,
        "version": VERSION,
        "system": system,
        "house_rules": house_rules.model_dump(mode="json", exclude_defaults=True),
    }
    return pieces(head | content)


def _batch(batch: Batch, numbers: PartyNumbering, journeys: dict[int, int]) -> Json:
    places = numbers.characters
    return given(
        time=batch.created.isoformat(),
        author=batch.author_name,
        moment=batch.party_version,
        effect=batch.effect_json,
        table=Table.parse(batch.table_json).renumbered(places, journeys).dump(),
        comings=batch.comings and batch.comings.renumbered(places).dump(),
        habits=batch.habits and batch.habits.renumbered(places).dump(),
        exchange=numbers.exchange(batch.exchange_json),
        undo_target=batch.undo_target,
        undoes=batch.undoes,
    )


def _has_redo_ended(party: Party, last: Batch | None) -> bool:
    ends_with_undo = last is not None and last.effect.title.code == "log.undo"
    return ends_with_undo and gm_undo.next_to_redo(party) is None


def _beast(beast: Beast) -> Json:
    return {
        "name": beast.name,
        "characteristics": beast.characteristics_json,
        "notes": beast.notes,
        "stat_block": beast.stat_block,
        "gear": beast.gear_json,
        "skills": beast.skills_json,
        "log": [],
    }


def _character(character: Character, party_log: PartyLog | None, numbers: Numbering) -> Json:
    skills = character.skills.values_list("pk", "details_json")
    flags = {"archived": character.archived}
    if party_log:
        flags |= {name: getattr(character, name) for name in ("absent", "npc", "hidden")}
        flags |= {kind.value: character.travels_as == kind for kind in Character.TravelsAs}
        flags["own"] = character.owner_id == party_log.party.gm_id
    return {
        "name": character.name,
        "characteristics": character.characteristics_json,
        "notes": character.notes,
        **given(stat_block=character.stat_block or None),
        "camp": character.camp_json,
        "flags": [name for name, is_set in flags.items() if is_set],
        "gear": _gear(character.items.all().as_gear(), numbers),
        "skills": [details | {"number": numbers.skills[pk]} for pk, details in skills],
        "log": export_logs.of_character(character, party_log, numbers),
    }


def _gear(gear: Gear, numbers: Numbering) -> list[Json]:
    items = [packed.item for packed in gear.packed.values()]
    places = {item.key: place for place, item in enumerate(items, start=1)}
    return [
        ItemDetails(name=item.name, load=item.load, count=item.count).dump()
        | {"number": numbers.items[int(item.key)]}
        | given(
            inside=places.get(item.inside or ""),
            dropped=item.dropped or None,
            role=item.role,
            at_home=item.at_home or None,
            taken_off=item.taken_off or None,
            role_declined=item.role_declined or None,
        )
        for item in items
    ]


def _numbering(characters: list[Character], named: Named) -> dict[int, Numbering]:
    """By character, for what is `named` already, what they have, and what their edits name."""
    for character in characters:
        named.items[character.pk].update(character.items.values_list("pk", flat=True))
        named.skills[character.pk].update(character.skills.values_list("pk", flat=True))
        for edit in _stored(character.entries.all(), "edit_json"):
            named.add_edit(character.pk, edit)
    return {
        each.pk: Numbering(_from_one(named.items[each.pk]), _from_one(named.skills[each.pk]))
        for each in characters
    }


def _party_numbering(party: Party, characters: list[Character]) -> PartyNumbering:
    named = Named()
    for rows in (Entry.objects.filter(character__in=characters), party.batches.all()):
        for exchange in _stored(rows, "exchange_json"):
            named.add_exchange(exchange)
    holders = _numbering(characters, named)
    holders[PILE] = Numbering(_from_one({*map(int, party.pile.items), *named.items[PILE]}), {})
    return PartyNumbering(_from_one(each.pk for each in characters), holders)


def _stored(rows: QuerySet[Any], column: str) -> Iterator[Json]:
    having = rows.filter(**{f"{column}__isnull": False})
    return having.values_list(column, flat=True).iterator(ROWS_AT_ONCE)


def _from_one(ids: Iterable[int]) -> dict[int, int]:
    return {pk: number for number, pk in enumerate(sorted(ids), start=1)}
