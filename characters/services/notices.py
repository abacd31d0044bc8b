"""Telling a user what has become of their place in a party. The caller holds the locks."""

from collections.abc import Mapping, Sequence

from characters import access
from characters.models import Character, Notice, Party, User
from rules.effect import Effect
from rules.reasons import Reason

Subject = Notice.Subject


def tell(
    user: User, reason: Reason, party: Party | None, characters: Sequence[Character] = ()
) -> None:
    """Say it on these pages if the user has them open, or in their place if they are now closed.

    Call it after `publish`, and only with pages that the user could open before or can now.
    """
    versions: dict[tuple[Subject, int], int | None] = {
        (Subject.SHEET, each.pk): each.version if access.may_open(user, each) else None
        for each in characters
    }
    if party:
        is_member = access.is_member(user, party)
        versions[Subject.PARTY, party.pk] = party.roster_version if is_member else None
    _store(user, reason, versions)


def leave_word(user: User, reason: Reason, subject: Subject, pk: int) -> None:
    """For when the user asks after something that is gone."""
    _store(user, reason, {(subject, pk): None})


def welcome(user: User, party: Party, characters: Sequence[Character] = ()) -> None:
    """Forget why the user once lost these pages, now that they have them again."""
    farewells = user.notices.all().farewells()
    farewells.about(Subject.PARTY, party.pk).delete()
    farewells.filter(subject=Subject.SHEET, subject_pk__in=[c.pk for c in characters]).delete()


def _store(user: User, reason: Reason, versions: Mapping[tuple[Subject, int], int | None]) -> None:
    said = Effect(reason).dump()
    Notice.objects.bulk_create(
        [
            Notice(user=user, subject=subject, subject_pk=pk, version=version, effect_json=said)
            for (subject, pk), version in versions.items()
        ],
        update_conflicts=True,
        unique_fields=["user", "subject", "subject_pk"],
        update_fields=["version", "effect_json"],
    )
