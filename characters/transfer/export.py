import io
import json
import zipfile
from collections.abc import Iterable
from typing import Any

from django.utils.text import slugify

from characters.models import Batch, Beast, Character, Entry, Journey, Party, User
from characters.models.table import Table
from characters.services import gm_undo
from characters.transfer import export_logs
from characters.transfer.export_logs import PartyLog
from characters.transfer.file_format import FORMAT, VERSION, Json, given
from characters.transfer.numbering import Numbering, PartyNumbering, exchanged_in, named_in
from rules.gear import Gear, ItemDetails
from rules.holdings import PILE
from rules.schema import Schema
from rules.system import AnySystem
from rules.systems import SYSTEMS


def of_character(character: Character) -> bytes:
    filed = _character(character, None, _numbering(character))
    return _file(character.system_key, character.house_rules, characters=[filed])


def of_party(party: Party) -> bytes:
    characters = list(party.characters.select_related("latest").order_by("pk"))
    batches = list(party.batches.order_by("sequence"))
    numbers = _party_numbering(party, characters, batches)
    places = numbers.characters
    journey = Journey.objects.filter(party=party).first()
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
        batches=[
            given(
                time=batch.created.isoformat(),
                author=batch.author_name,
                moment=batch.party_version,
                effect=batch.effect_json,
                table=Table.parse(batch.table_json)
                .renumbered(places, {journey.pk: 1} if journey else {})
                .dump(),
                comings=batch.comings and batch.comings.renumbered(places).dump(),
                habits=batch.habits and batch.habits.renumbered(places).dump(),
                exchange=numbers.exchange(batch.exchange_json),
                undo_target=batch.undo_target,
                undoes=batch.undoes,
            )
            for batch in batches
        ],
        redo_ended=_has_redo_ended(party, batches) or None,
        former_members=export_logs.of_former_members(party_log, characters),
        groups=list(groups.values()) or None,
    )
    members = [
        _character(character, party_log, numbers.holders[character.pk])
        | given(group=group_places.get(character.group_id or 0))
        for character in characters
    ]
    return _file(party.system_key, party.house_rules, party=filed, characters=members)


def of_bestiary(gm: User, system: AnySystem) -> bytes:
    entries = [_beast(beast) for beast in gm.beasts.all().of_system(system)]
    return _file(system.key, system.house_rules(), bestiary=True, characters=entries)


def of_user(user: User) -> bytes:
    """A zip archive with a file for each party, each character not in those, and each bestiary."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as files:
        elsewhere = user.characters.exclude(party__gm=user)
        for place, character in enumerate(elsewhere.order_by("pk"), start=1):
            files.writestr(f"characters/{place}-{stem(character)}.json", of_character(character))
        for place, party in enumerate(user.parties.order_by("pk"), start=1):
            files.writestr(f"parties/{place}-{stem(party)}.json", of_party(party))
        for key in sorted(set(user.beasts.values_list("system_key", flat=True))):
            files.writestr(f"bestiary/{key}.json", of_bestiary(user, SYSTEMS[key]))
    return archive.getvalue()


def stem(subject: Character | Party) -> str:
    return slugify(subject.name, allow_unicode=True) or FORMAT


def _file(system: str, house_rules: Schema, **content: Any) -> bytes:
    head = {
        "format": FORMAT,
        "version": VERSION,
        "system": system,
        "house_rules": house_rules.model_dump(mode="json", exclude_defaults=True),
    }
    return json.dumps(head | content, ensure_ascii=False, separators=(",", ":")).encode()


def _has_redo_ended(party: Party, batches: list[Batch]) -> bool:
    ends_with_undo = bool(batches) and batches[-1].effect.title.code == "log.undo"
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
    skills = character.skills.all()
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
        "gear": _gear(character.adventurer.gear, numbers),
        "skills": [skill.details_json | {"number": numbers.skills[skill.pk]} for skill in skills],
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


def _numbering(character: Character, exchanged: Iterable[int] = ()) -> Numbering:
    edits = character.entries.filter(edit_json__isnull=False).values_list("edit_json", flat=True)
    items = [*map(int, character.adventurer.gear.items), *exchanged]
    named = named_in(edits, items, character.skills.values_list("pk", flat=True))
    return Numbering(*map(_from_one, named))


def _party_numbering(
    party: Party, characters: list[Character], batches: list[Batch]
) -> PartyNumbering:
    gifts = Entry.objects.filter(character__in=characters, exchange_json__isnull=False)
    exchanges = [
        *gifts.values_list("exchange_json", flat=True),
        *(b.exchange_json for b in batches),
    ]
    exchanged = exchanged_in(exchanges)
    in_pile = sorted({*map(int, party.pile.items), *exchanged[PILE]})
    holders = {each.pk: _numbering(each, exchanged[each.pk]) for each in characters}
    holders[PILE] = Numbering(_from_one(in_pile), {})
    return PartyNumbering(_from_one(each.pk for each in characters), holders)


def _from_one(ids: Iterable[int]) -> dict[int, int]:
    return {pk: number for number, pk in enumerate(ids, start=1)}
