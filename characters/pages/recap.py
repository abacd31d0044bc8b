"""The recap: evenings of play, each told in a few lines. It holds only what its reader may see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from django.utils import timezone
from django.utils.translation import gettext as _

from characters.models import Character, Party
from characters.models.character import members_of
from characters.pages import recap_words
from characters.pages.recap_cast import Cast
from characters.pages.recap_episodes import Battle, Episode, Stretch
from characters.pages.recap_story import Story
from characters.pages.recap_words import RecapLine
from characters.services import evenings
from characters.services.evenings import Evening

ON_A_PAGE, IN_THE_OPENING = 5, 3
MOST_READ = 12  # evenings for one request, with those that have nothing to tell


@dataclass(frozen=True)
class Told:
    """One evening."""

    title: str
    time: datetime  # of the last thing that is told
    lines: list[RecapLine]
    is_cut: bool
    is_play: bool  # more than a line, or a night that someone caught up on between two evenings

    @property
    def is_over(self) -> bool:
        return timezone.now() - self.time >= evenings.GAP


@dataclass(frozen=True)
class Recap:
    evenings: list[Told]
    earlier: int | None = None  # the `before` of the next page


def opening(party: Party, members: Sequence[Character] | None = None, *, for_gm: bool) -> Recap:
    """The last evening of play that is over, and then what has happened since."""
    found: list[Told] = []
    for told in islice(_Teller(party, members, for_gm=for_gm).before(None), IN_THE_OPENING):
        found.insert(0, told)
        if told.is_play and told.is_over:
            break
    return Recap(found)


def page(party: Party, before: int | None, *, for_gm: bool) -> Recap:
    """Newest first."""
    teller = _Teller(party, None, for_gm=for_gm)
    found = list(islice(teller.before(before), ON_A_PAGE))
    return Recap(found, teller.reach if evenings.any_before(party, teller.reach) else None)


class _Teller:
    def __init__(self, party: Party, members: Sequence[Character] | None, *, for_gm: bool) -> None:
        members = members_of(party) if members is None else members
        self.party, self.cast = party, Cast(members, for_gm=for_gm)
        self.allies = [each for each in members if self.cast.is_ally(each.pk)]
        self.reach = 0  # the version that the log has been read back to

    def before(self, version: int | None) -> Iterator[Told]:
        """Newest first, until a request has read its share of the log."""
        end, lines = min(version or self.party.version, self.party.version), 0
        is_latest = version is None
        for evening in islice(evenings.before(self.party, end), MOST_READ):
            self.reach, lines = evening.versions.start, lines + evening.lines
            story = Story(self.party, evening, self.cast)
            if story.episodes:
                told = self._tell(evening, story, is_latest=is_latest)
                is_latest = is_latest and not told.is_play
                yield told
            if lines >= evenings.MOST_LINES:
                return

    def _tell(self, evening: Evening, story: Story, *, is_latest: bool) -> Told:
        episodes, moments = story.episodes, story.moments
        lines = [line for each in episodes for line in recap_words.lines_of(each, self.cast)]
        is_play = any(map(_is_play, episodes))
        if is_play and (text := self._plight_now() if is_latest else self._plight_after(evening)):
            lines.append(RecapLine(text))
        days, time = [day for day, _time in moments], moments[-1][1]
        return Told(_days(min(days), max(days)), time, lines, evening.is_cut, is_play)

    def _plight_now(self) -> str:
        plights = (
            recap_words.plight(each, each.adventurer.state, each.sheet.penalty)
            for each in self.allies
            if not each.archived
        )
        if names := ", ".join(filter(None, plights)):
            return _("Still tired or hurt: %(names)s.") % {"names": names}
        return _("No one is hurt, or tired enough for a penalty.")

    def _plight_after(self, evening: Evening) -> str:
        allies, read_state = {each.pk: each for each in self.allies}, self.party.system.read_state
        plights = (
            recap_words.plight(allies[last.character_id], read_state(last.state_json), last.penalty)
            for last in evenings.last_entries(self.party, evening)
            if last.character_id in allies
        )
        names = ", ".join(filter(None, plights))
        return _("Tired or hurt at the end: %(names)s.") % {"names": names} if names else ""


def _is_play(episode: Episode) -> bool:
    if isinstance(episode, Stretch):
        return bool(episode.is_party_wide or episode.km)
    return isinstance(episode, Battle)


def _days(first: int, last: int) -> str:
    if first < last:
        return _("Days %(first)s to %(last)s") % {"first": first, "last": last}
    return _("Day %(day)s") % {"day": last}
