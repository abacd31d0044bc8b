"""The one write path for gear, skills and characteristics. Each change is a line in the log."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from characters.models import Character, Entry, Item, Skill, User
from characters.models.belongings import MARKS
from characters.models.edit import Change, Edit, Rows, Values
from characters.services import edit_reasons, log
from characters.services.locking import changing_character
from rules import gear, skills
from rules.gear import Gear, ItemDetails
from rules.reasons import Reason, Refused
from rules.schema import MAX_NAME, Schema, Text


@dataclass(frozen=True)
class Belongings:
    """All that an edit can change, in the form that `Edit` describes."""

    items: Rows
    skills: Rows
    character: Values

    @staticmethod
    def of(character: Character) -> "Belongings":
        items = character.adventurer.gear.items.values()
        return Belongings(
            {int(item.key): _values_of(item) for item in items},
            dict(character.skills.values_list("pk", "details_json")),
            {"name": character.name, **character.characteristics_json},
        )

    def edit_to(self, after: "Belongings") -> Edit:
        is_same = self.character == after.character
        return Edit(
            _changes(self.items, after.items),
            _changes(self.skills, after.skills),
            None if is_same else Change.between(self.character, after.character),
        )

    def after(self, edit: Edit) -> "Belongings":
        """What was in a container that is gone is then in none."""
        items = _applied(edit.items, self.items, Change.applied_to_item)
        for pk, values in items.items():
            if values.get("inside") not in items:
                items[pk] = {name: value for name, value in values.items() if name != "inside"}
        character = edit.character and edit.character.applied_to(self.character)
        skills = _applied(edit.skills, self.skills, Change.applied_to)
        return Belongings(items, skills, character or self.character)


@contextmanager
def editing(user: User, pk: int) -> Iterator[Character]:
    """Lock the character, and log whatever the block changes in its belongings."""
    with changing_character(user, pk) as character:
        was, before = character.adventurer, Belongings.of(character)
        yield character
        character.forget_adventurer()
        after = Belongings.of(character)
        if edit := before.edit_to(after):
            now = character.adventurer
            title, *why = edit_reasons.of(edit, before.items | after.items, after.skills)
            if was.gear.carried_load != now.gear.carried_load:
                why.append(was.load_becoming(now))
            entry = log.begin(character, user, Entry.Kind.EDIT)
            entry.edit_json = edit.dump()
            log.store([log.conclude(entry, now, was.effect_of_becoming(now, title, *why))])


def set_characteristics(user: User, pk: int, name: str, characteristics: Schema) -> Character:
    with editing(user, pk) as character:
        _save_character(character, name, characteristics)
    return character


def apply(character: Character, edit: Edit) -> Edit:
    """For Undo and Redo, which hold the locks and log it. Returns what really changed."""
    before = Belongings.of(character)
    after = before.after(edit)
    done = before.edit_to(after)
    _save_items(character, after.items, done.items)
    _save_skills(character, after.skills, done.skills)
    if done.character:
        scores = {name: value for name, value in after.character.items() if name != "name"}
        name = Text(MAX_NAME).check(after.character.get("name"))
        _save_character(character, name, character.system.characteristics.parse(scores))
    character.forget_adventurer()
    return done


def _save_character(character: Character, name: str, characteristics: Schema) -> None:
    character.name, character.characteristics_json = name, characteristics.dump()
    character.save(update_fields=["name", "characteristics_json"])


def _save_items(character: Character, items: Rows, changes: dict[int, Change]) -> None:
    """A row that comes back has its old id, which older entries name."""
    rows = {pk: _item(character, pk, values) for pk, values in items.items()}
    Gear(row.for_rules() for row in rows.values())  # refuses a nesting that cannot be
    Item.objects.bulk_create(rows[pk] for pk, change in changes.items() if change.before is None)
    for pk, change in changes.items():
        if change.before and change.after:
            rows[pk].save(update_fields=change.after)
    character.items.filter(pk__in=changes.keys() - rows.keys()).delete()


def _save_skills(character: Character, rows: Rows, changes: dict[int, Change]) -> None:
    if len(rows) > skills.MAX_SKILLS:
        raise Refused(Reason("skills.too_many", most=skills.MAX_SKILLS))
    for pk in changes.keys() & rows.keys():
        details = character.system.skill.parse(rows[pk]).dump()
        Skill.objects.update_or_create(
            pk=pk, character=character, defaults={"details_json": details}
        )
    character.skills.filter(pk__in=changes.keys() - rows.keys()).delete()


def _values_of(item: gear.Item) -> Values:
    details = ItemDetails.model_construct(name=item.name, load=item.load, count=item.count)
    inside = {"inside": int(item.inside)} if item.inside else {}
    marks = {name: value for name in MARKS if (value := getattr(item, name))}
    return details.dump() | inside | {"dropped": item.dropped} | marks


def _item(character: Character, pk: int, values: Values) -> Item:
    details = ItemDetails.read({name: values.get(name) for name in ItemDetails.model_fields})
    place = {"inside_id": values.get("inside"), "dropped": bool(values.get("dropped"))}
    marks = {name: values[name] for name in MARKS if name in values}
    return Item(pk=pk, character=character, **dict(details), **place, **marks)


def _changes(before: Rows, after: Rows) -> dict[int, Change]:
    changed = (pk for pk in before | after if before.get(pk) != after.get(pk))
    return {pk: Change.between(before.get(pk), after.get(pk)) for pk in changed}


def _applied(
    changes: dict[int, Change], rows: Rows, apply: Callable[[Change, Values | None], Values | None]
) -> Rows:
    changed = {pk: apply(change, rows.get(pk)) for pk, change in changes.items()}
    return {pk: values for pk, values in (rows | changed).items() if values is not None}
