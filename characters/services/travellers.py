"""Who travels with a party, and how far they have come today."""

from collections.abc import Iterable
from fractions import Fraction

from characters.models import Character
from characters.services.scenes import Scene
from rules.travel import Day


def company(scene: Scene) -> list[Character]:
    """The player characters and companions who are present. They camp together."""
    return [each for each in scene.present if not each.is_foe]


def travellers(scene: Scene) -> list[Character]:
    """Those of the company who go when it sets off."""
    return [each for each in company(scene) if not each.is_down]


def may_keep_watch(character: Character) -> bool:
    return not (character.is_down or character.is_beast)


def day_on_setting_off(scene: Scene, character: Character) -> Day:
    """Setting off ends a broken night, and so starts a new day."""
    return Day() if scene.party.table.is_night_broken else character.state.day


def furthest(scene: Scene, among: Iterable[Character] | None = None) -> Character | None:
    """Whose day leaves least room for travel, if anyone has travelled. By default, a traveller."""
    going = travellers(scene) if among is None else among
    road_km = {each: day_on_setting_off(scene, each).road_km for each in going}
    return max(filter(road_km.get, road_km), key=road_km.__getitem__, default=None)


def day_so_far(scene: Scene, among: Iterable[Character] | None = None) -> Day:
    """A party can go only as far as the one who has done most."""
    going = travellers(scene) if among is None else among
    days = [day_on_setting_off(scene, each) for each in going]
    return Day(
        max((day.road_km for day in days), default=Fraction()),
        max((day.mounted_km for day in days), default=Fraction()),
    )
