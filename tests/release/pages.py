"""Every page that the URLconf has now, so that a new route is covered as soon as it is added."""

from collections.abc import Iterator
from itertools import product

from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from characters.models import Character, Party, User
from characters.services import journeys
from rules.steps import March
from rules.systems import SYSTEMS

LANGUAGES = ("en", "da", "sv")


def language_in_turn(place: int) -> list[str]:
    """For pages that are rendered in all three elsewhere, and so can take the languages in turn."""
    return [LANGUAGES[place % len(LANGUAGES)]]


def routes(resolver=None, prefix="", above=()) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    """Each route's name, pattern and parameters."""
    for each in (resolver or get_resolver()).url_patterns:
        pattern, parameters = prefix + str(each.pattern), (*above, *each.pattern.converters)
        if isinstance(each, URLResolver):
            yield from routes(each, pattern, parameters)
        else:
            yield each.name, pattern, parameters


def paths(subject: Character | Party | None, **choices: list) -> list[str]:
    """Under the subject or, with none, everywhere else.

    A route is given once for each of the `choices` for its parameters. One that has a parameter
    with no choices is left out, and `test_stored_database.py` fails if no page has any for it.
    """
    found = []
    for name, pattern, parameters in routes():
        if ("pk" in parameters) != bool(subject):
            continue
        if subject and not pattern.startswith(subject.get_absolute_url().split("/")[1]):
            continue
        values = choices | {"pk": [subject and subject.pk]}
        for chosen in product(*(values.get(parameter, []) for parameter in parameters)):
            kwargs = dict(zip(parameters, chosen, strict=True))
            query = {"start": 0, "end": subject.version + 1} if name == "log_fold" else None
            found.append(reverse(name, kwargs=kwargs, query=query))
    return found


def log_pages(subject: Character | Party) -> list[str]:
    """Pages that overlap, and so show every line of the log between them."""
    end = subject.version if isinstance(subject, Party) else subject.entries.count()
    return [f"{subject.get_absolute_url()}log/?before={each}" for each in range(end, 1, -20)]


def of_character(character: Character, *, forms: bool) -> list[str]:
    """With `forms`, also those of an item, a skill and each step."""
    choices = {
        "item_pk": [item.pk for item in character.items.all()[1:2]],
        "skill_pk": [skill.pk for skill in character.skills.all()[:1]],
        "do": list(character.system.step_types),
        "comrade_pk": [each.pk for each in _comrades(character)[:1]],
        "loot_pk": _loot(character.party) if character.party else [],
    }
    found = paths(character, **choices if forms else {})
    of_an_npc = [reverse(name, args=[character.pk]) for name in ("npc_group", "travels_as")]
    return [path for path in found if character.npc or path not in of_an_npc]


def _loot(party: Party) -> list[int]:
    """With an empty pile, the page says that the item is gone."""
    return [item.pk for item in party.pile_items.all()[:1]] or [1]


def _comrades(character: Character) -> list[Character]:
    if character.party is None:
        return []
    return list(
        character.party.characters.filter(npc=False, archived=False).exclude(pk=character.pk)
    )


def of_lone_character(character: Character) -> list[str]:
    """Without what a row of the board opens, which does not exist for a character in no party."""
    of_a_row = [reverse(name, args=[character.pk]) for name in ("character_options", "picker")]
    return [path for path in of_character(character, forms=False) if path not in of_a_row]


def of_party(party: Party) -> list[str]:
    ahead = journeys.plan_of(party).route[1]
    return paths(
        party,
        number=[place for place, leg in enumerate(ahead, start=1) if isinstance(leg, March)][:1],
        player_pk=[player.pk for player in party.players[:1]],
        character_pk=[party.characters.first().pk],
        loot_pk=_loot(party),
        group_pk=[group.pk for group in party.groups.all()[:1]],
        claim_pk=list(party.characters.exclude(claims=None).values_list("claims", flat=True)),
    )


def of_site(party: Party, user: User) -> list[str]:
    return paths(
        None,
        system=list(SYSTEMS),
        beast_pk=[beast.pk for beast in user.beasts.all()],
        invitation=[party.invitation],
        character_pk=[party.characters.first().pk],
    )


def visitor(user: User) -> Client:
    client = Client()
    client.force_login(user)
    return client


def render(user: User, wanted: list[str], *, languages=LANGUAGES, forbidden=()) -> None:
    """Fails unless each path leads to a page, or only takes posts.

    `forbidden` names the routes that may answer 403. An exception in a view or a template passes
    through the test client.
    """
    client, failed = visitor(user), {}
    for path in wanted:
        for language in languages:
            response = client.get(path, headers={"Accept-Language": language}, follow=True)
            status, name = response.status_code, response.resolver_match.url_name
            if status == 405 or (status == 403 and name in forbidden):
                break
            sent_to_sign_in = name == "login" and response.redirect_chain
            if status != 200 or sent_to_sign_in or response["Content-Language"] != language:
                failed[path, language] = status
    assert not failed, failed
