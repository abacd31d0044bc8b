import io
import json
import zipfile
from typing import Any

from django.utils.text import slugify

from characters.models import Character, Journey, Party, User
from characters.models.table import Table
from characters.transfer.file_format import FORMAT, GONE, VERSION, Json
from rules.gear import ItemDetails
from rules.schema import Schema


def of_character(character: Character) -> bytes:
    filed = _character(character, None, {})
    return _file(character.system_key, character.house_rules, characters=[filed])


def of_party(party: Party) -> bytes:
    characters = list(party.characters.select_related("latest").order_by("pk"))
    places = {character.pk: place for place, character in enumerate(characters, start=1)}
    batches = list(party.batches.order_by("sequence"))
    journey = Journey.objects.filter(party=party).first()
    filed = {
        "name": party.name,
        "camp": party.camp_json,
        "gm_since": party.gm_since,
        "journey": journey and {"legs": journey.legs_json, "effort": journey.effort_json},
        "batches": [
            _given(
                time=batch.created.isoformat(),
                author=batch.author_name,
                moment=batch.party_version,
                effect=batch.effect_json,
                table=Table.parse(batch.table_json)
                .renumbered(places, {journey.pk: 1} if journey else {})
                .dump(),
                undo_target=batch.undo_target,
                undoes=batch.undoes,
            )
            for batch in batches
        ],
    }
    numbers = {batch.pk: batch.sequence for batch in batches}
    members = [_character(character, party, numbers) for character in characters]
    return _file(party.system_key, party.house_rules, party=_given(**filed), characters=members)


def of_user(user: User) -> bytes:
    """A zip archive with a file for each of the user's characters and parties."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as files:
        for place, character in enumerate(user.characters.order_by("pk"), start=1):
            files.writestr(f"characters/{place}-{stem(character)}.json", of_character(character))
        for place, party in enumerate(user.parties.order_by("pk"), start=1):
            files.writestr(f"parties/{place}-{stem(party)}.json", of_party(party))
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


def _character(character: Character, party: Party | None, batches: dict[int, int]) -> Json:
    items = [packed.item for packed in character.adventurer.gear.packed.values()]
    places = {item.key: place for place, item in enumerate(items, start=1)}
    flags = {"archived": character.archived}
    if party:
        flags |= {name: getattr(character, name) for name in ("absent", "npc", "hidden")}
        flags["own"] = character.owner_id == party.gm_id
    last = character.latest.sequence if character.latest else 0
    entries = character.entries.filter(sequence__lte=last).order_by("sequence").values()
    return {
        "name": character.name,
        "characteristics": character.characteristics_json,
        "notes": character.notes,
        "camp": character.camp_json,
        "flags": [name for name, is_set in flags.items() if is_set],
        "gear": [
            ItemDetails(name=item.name, load=item.load, count=item.count).dump()
            | _given(inside=places.get(item.inside or ""), dropped=item.dropped or None)
            for item in items
        ],
        "skills": [skill.details_json for skill in character.skills.all()],
        "log": [_entry(entry, party, batches, places) for entry in entries.iterator()],
    }


def _entry(entry: Any, party: Party | None, batches: dict[int, int], items: dict[str, int]) -> Json:
    step = entry["step_json"]
    if step and "item" in step:
        step["item"] = str(items.get(step["item"], GONE))
    filed = _given(
        kind=entry["kind"],
        time=entry["created"].isoformat(),
        author=entry["author_name"],
        step=step,
        effect=entry["effect_json"],
        state=entry["state_json"],
        round=entry["fight_round"],
        **{
            name: entry[name]
            for name in ("total", "penalty", "was_dropped", "undo_target", "undoes", "strikes")
        },
    )
    if party and entry["party_id"] == party.pk:
        filed |= _given(
            moment=entry["party_version"],
            batch=batches.get(entry["batch_id"]),
            by_gm=entry["author_id"] == party.gm_id or None,
        )
    return filed


def _given(**fields: Any) -> Json:
    return {name: value for name, value in fields.items() if value is not None}
