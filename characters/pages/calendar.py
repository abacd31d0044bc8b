"""When and where a party is, in a few words."""

from django.utils.translation import gettext as _

from characters.models import Party
from characters.services import camps, travellers
from characters.services.batches import Scene
from rules.camps import duration
from rules.journeys import Stage
from rules.wording import say
from rules.wording.quantities import say_km, say_road_km


def day_and_place(party: Party) -> str:
    day = _("Day %(day)s") % {"day": party.table.day}
    return " · ".join(filter(None, [day, where_is(party)]))


def where_is(party: Party) -> str:
    """Empty until the GM has named a place."""
    table = party.table
    if not table.location:
        return ""
    where = _("%(distance)s beyond %(place)s") if table.km_beyond else _("at %(place)s")
    return where % {"distance": say_km(table.km_beyond), "place": table.location}


def the_day_so_far(scene: Scene) -> str:
    table = scene.party.table
    if table.is_night_broken:
        return _("woken in the night")
    if table.day_spent:
        return _("spent on crossing a river")
    if km := travellers.day_so_far(scene).road_km:
        return _("as tiring as %(distance)s of road") % {"distance": say_road_km(km)}
    return _("no travel yet")


def distance_of(stage: Stage) -> str:
    if stage.is_crossing:
        return _("across the river")
    if stage.ends_at:
        return _("%(distance)s to %(place)s") % {
            "distance": say_km(stage.km),
            "place": stage.ends_at,
        }
    return say_km(stage.km)


def night_under_way(scene: Scene) -> str:
    """Empty unless the party's night is broken."""
    broken = camps.broken_night(scene)
    if broken is None:
        return ""
    lines = [
        _("Night %(day)s is under way: %(passed)s has passed, and %(left)s is left.")
        % {
            "day": scene.party.table.day,
            "passed": say(duration(broken.woken_at)),
            "left": say(duration(broken.length - broken.woken_at)),
        }
    ]
    for watcher in filter(camps.was_on_watch, scene.characters):
        lines.append(_("%(name)s was on watch at the waking.") % {"name": watcher.name})
    return " ".join(lines)
