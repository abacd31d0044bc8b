"""What a character or a party amounts to, as plain data.

The release ran this too, to write `stored/figures.json`, so it uses only the release's names. It
holds no ids, since an import gives new ones.
"""

from characters.models import Character, Party
from characters.services import gm_undo, journeys, undo
from characters.services.batches import Scene


def of_character(character: Character) -> dict:
    who, sheet = character.adventurer, character.sheet
    skills = [row.for_rules() for row in character.skills.all()]
    log = character.entries.with_undone().with_struck().order_by("sequence")
    return {
        "summary": sheet.summary(),
        "carried": str(sheet.carried),
        "state": who.system.write_state(who.state),
        "characteristics": who.characteristics.dump(),
        "house_rules": who.house_rules.model_dump(mode="json", exclude_defaults=True),
        "notes": character.notes,
        "archived": character.archived,
        "skills": {skill.name: sheet.skill(skill).value for skill in skills},
        "gear": {
            each.item.name: f"{each.load} {'carried' if each.carried else 'dropped'}"
            for each in who.gear.packed.values()
        },
        "totals": " ".join(str(entry.total) for entry in log),
        "penalties": " ".join(str(entry.penalty) for entry in log),
        "undone": " ".join(str(entry.sequence) for entry in log if entry.undone),
        "struck": " ".join(str(entry.sequence) for entry in log if entry.struck),
    }


def of_party(party: Party) -> dict:
    scene, table, plan = Scene.of(party), party.table, journeys.plan_of(party)
    next_to_undo = gm_undo.next_to_undo(party)
    return {
        "day": table.day,
        "round": table.fight and table.fight.round,
        "batches": party.batches.count(),
        "next_to_undo": next_to_undo and next_to_undo.sequence,
        "place": str(plan.place),
        "days_ahead": [str(stage.km) for stage in journeys.stages(scene, plan)],
        "members": {each.name: _of_member(each, party) for each in scene.characters},
    }


def _of_member(member: Character, party: Party) -> dict:
    flags = {
        "npc": member.npc,
        "hidden": member.hidden,
        "absent": member.absent,
        "fighting": member.fight,
        "down": member.is_down,
    }
    next_to_undo = undo.next_to_undo(member)
    return {
        "flags": " ".join(name for name, is_set in flags.items() if is_set),
        "sleep_left": party.table.sleep_left.get(member.pk, {}).get("hours"),
        "next_to_undo": next_to_undo and next_to_undo.sequence,
    }


def of_everything() -> dict:
    """By name. No two stored characters or parties share one."""
    return {
        "parties": {each.name: of_party(each) for each in Party.objects.order_by("pk")},
        "characters": {each.name: of_character(each) for each in Character.objects.order_by("pk")},
    }
