"""A story's episodes as sentences."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.models import Character, gm_line
from characters.pages.loot import listed
from characters.pages.recap_cast import Cast
from characters.pages.recap_episodes import RIVER, Battle, Episode, Haul, Skirmish, Stretch
from characters.pages.standing import down_as
from rules.counters import Counters
from rules.gear import Item
from rules.reasons import Reason, Value
from rules.wording import say
from rules.wording.quantities import say_hours, say_km

MOST_TAKEN = 6  # items named for each one


@dataclass(frozen=True)
class RecapLine:
    text: str
    is_written: bool = False  # by the GM
    is_private: bool = False
    sequence: int | None = None  # for the GM, who can change who reads a written line


def lines_of(episode: Episode, cast: Cast) -> list[RecapLine]:
    if isinstance(episode, Battle):
        return [RecapLine(" ".join([_fight(episode, cast), *_fallen(episode, cast)]))]
    if isinstance(episode, Stretch):
        both = [" ".join(_days(episode)), " ".join(_nights(episode, cast))]
        return [RecapLine(text) for text in both[:: -1 if episode.begins_asleep else 1] if text]
    if isinstance(episode, Haul):
        return [RecapLine(" ".join(_takings(episode, cast)))]
    sequence = episode.sequence if cast.for_gm else None
    return [RecapLine(_said(episode.text), True, not episode.is_shown, sequence)]


def plight(character: Character, state: Counters, penalty: int) -> str:
    """Such as "Corvin (penalty −2, 3 damage)", or nothing for someone who is fit.

    A penalty from the load alone is not tiredness.
    """
    troubles = []
    if state.down:
        troubles.append(down_as(state))
    if penalty and state.short + state.long:
        with_unit = say(Reason(f"{character.system_key}.penalty", penalty=penalty))
        troubles.append(_("penalty %(penalty)s") % {"penalty": with_unit})
    if state.damage:
        troubles.append(_("%(points)s damage") % {"points": state.damage})
    return f"{character.name} ({', '.join(troubles)})" if troubles else ""


def _days(stretch: Stretch) -> Iterator[str]:
    goal = stretch.landmarks[-1] if stretch.has_arrived else ""
    on_the_way = stretch.landmarks[:-1] if goal else stretch.landmarks
    # The goal is named at once, unless a river would then seem to lie beyond it.
    names_goal_first = goal and stretch.distance and RIVER not in on_the_way
    values = {"distance": say_km(stretch.distance), "place": goal}
    if names_goal_first:
        yield _("Travelled %(distance)s to %(place)s.") % values
    elif stretch.distance:
        yield _("Travelled %(distance)s.") % values
    for are_rivers, run in groupby(on_the_way, lambda landmark: landmark == RIVER):
        names = list(run)
        if are_rivers:
            text = ngettext("Crossed a river.", "Crossed %(count)s rivers.", len(names))
            yield text % {"count": len(names)}
        else:
            yield _("Passed %(places)s.") % {"places": ", ".join(names)}
    if goal and not names_goal_first:
        yield _("Came to %(place)s.") % values
    if hours := max(stretch.toil.values(), default=0):
        yield _("Toiled for %(time)s.") % {"time": say_hours(hours)}


def _nights(stretch: Stretch, cast: Cast) -> Iterator[str]:
    wakings = max(stretch.wakings.values(), default=0)
    woken = ngettext("Woken in the night.", "Woken %(count)s times.", wakings) % {"count": wakings}
    if wakings and not stretch.is_woken:
        yield woken
    if count := max(stretch.nights.values(), default=0):
        poorly = set(+stretch.poor_nights)
        values = {"count": count, "names": cast.names(poorly)}
        if not poorly:
            text = ngettext("Slept well.", "Slept well for %(count)s nights.", count)
        elif len(poorly) > 1 and stretch.poor_nights == stretch.nights:
            text = ngettext("No one slept well.", "No one slept well for %(count)s nights.", count)
        else:
            text = ngettext(
                "Slept, but it was a poor night for %(names)s.",
                "Slept for %(count)s nights, not all of them good for %(names)s.",
                count,
            )
        yield text % values
    if count := max(stretch.rest_days.values(), default=0):
        yield ngettext("Rested for a day.", "Rested for %(count)s days.", count) % {"count": count}
    if stretch.is_woken:
        yield woken


def _fight(battle: Battle, cast: Cast) -> str:
    foes, count = cast.names(pk for pk in battle.fighters if not cast.is_ally(pk)), battle.rounds
    if battle.is_over:
        length = ngettext("%(count)s round", "%(count)s rounds", count) % {"count": count}
    else:
        length = _("not over, in round %(number)s") % {"number": count}
    values = {"foes": foes, "length": length}
    if isinstance(battle, Skirmish) and not foes:  # it may as well have been a climb or a chase
        return _("In action for %(length)s.") % values
    if foes and not any(map(cast.is_ally, battle.fighters)):
        return _("A fight among %(foes)s: %(length)s.") % values
    if battle.began_earlier and foes:
        return _("Fought on against %(foes)s: %(length)s.") % values
    return (_("Fought %(foes)s: %(length)s.") if foes else _("A fight: %(length)s.")) % values


def _fallen(battle: Battle, cast: Cast) -> Iterator[str]:
    by_cause: dict[str, list[int]] = {}
    for pk, cause in sorted(battle.fallen.items()):
        # The roster says that a foe is down, but not why.
        is_known = cause and (cast.for_gm or cast.is_ally(pk))
        by_cause.setdefault(_said(cause) if cause and is_known else _("Fell"), []).append(pk)
    return (f"{cause}: {cast.names(pks)}." for cause, pks in by_cause.items())


def _takings(haul: Haul, cast: Cast) -> Iterator[str]:
    """Those who took the same, as after a share-out, have one sentence."""
    takers: dict[tuple[tuple[str, int], ...], list[int]] = {}
    for pk, counts in haul.taken.items():
        takers.setdefault(tuple(counts.items()), []).append(pk)
    for taken, pks in takers.items():
        items = [Item(name, name, Fraction(), count) for name, count in taken]
        text = ngettext("%(name)s took %(what)s.", "%(name)s each took %(what)s.", len(pks))
        yield text % {"name": cast.names(pks), "what": listed(items, MOST_TAKEN)}


def _said(value: Value) -> str:
    """An imported file may hold any kind of value where a text or a reason is expected."""
    return say(gm_line.title_of(value, shown=False))
