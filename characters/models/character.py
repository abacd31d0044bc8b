import hashlib
import re
from collections.abc import Collection, Iterable
from typing import Any, Self, TypeVar

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from characters import workload
from characters.models.belongings import Item, Skill, gear_of
from characters.models.fields import FORMAT
from characters.models.npc_group import NpcGroup
from characters.models.party import Party
from characters.models.table import Fight
from characters.models.user import User
from rules.camps import Sleeper
from rules.counters import Counters
from rules.gear import Gear
from rules.schema import MAX_NAME, Schema
from rules.sheet import Sheet
from rules.skills import Skill as SkillDetails
from rules.skills import on_buttons
from rules.system import Adventurer, AnyAdventurer, AnySystem
from rules.systems import SYSTEMS

C = TypeVar("C", bound="Character")

# What the party's screens and batches read. Any other field costs a query for each member.
MEMBER_COLUMNS = (
    *("party", "name", "system_key", "characteristics_json", "house_rules_json", "camp_json"),
    *("archived", "absent", "npc", "hidden", "travels_as", "version", "group__name"),
    *("owner__display_name", "owner__password"),
    *("latest__sequence", "latest__kind", "latest__batch", "latest__fight_round"),
    *("latest__undo_target", "latest__step_json", "latest__effect_json", "latest__state_json"),
    *("latest__character", "latest__party", "latest__party_version", "latest__author"),
    *("latest__total", "latest__penalty", "latest__undoes", "latest__format"),
    *("latest__redoes", "latest__late"),
)


class CharacterQuerySet(models.QuerySet[C]):
    def with_state(self) -> Self:
        """Joins the rows that hold each character's fatigue, house rules and fight."""
        return self.select_related("latest", "party__latest")

    def finished(self) -> Self:
        """Leaves out those that a caretaker holds, while they are being imported or deleted."""
        return self.filter(owner__last_at_work=None, party__gm__last_at_work=None)

    def seen_by_players(self) -> Self:
        return self.filter(archived=False, hidden=False)

    def companions(self) -> Self:
        return self.exclude(travels_as="")

    def foes(self) -> Self:
        return self.filter(npc=True, travels_as="")

    def as_members_of(self, party: Party) -> list["Character"]:
        """Those that are in the party, by id, with their players, fatigue and carried loads.

        It takes two queries however many they are, and a third if anyone has dropped something.
        An archived member's gear is queried only when it is used.
        """
        rows = (
            self.filter(party=party.pk)
            .select_related("owner", "latest", "group")
            .only(*MEMBER_COLUMNS)
            .annotate(has_stat_block=~models.Q(stat_block=""))
        )
        members: list[Character] = list(rows.order_by("pk"))
        for member in members:
            member.party = party
        _prefetch_loads([member for member in members if not member.archived])
        return members


class CharacterManager(models.Manager[C]):
    """Leaves out the stubs that hold the lines of deleted characters."""

    def get_queryset(self) -> models.QuerySet[C]:
        return super().get_queryset().filter(stub_in=None)


class Character(models.Model):
    class TravelsAs(models.TextChoices):
        FOLLOWER = "follower", _("Follower")
        BEAST = "beast", _("Beast")

    # A character that the GM prepares has no owner until a player claims it.
    owner = models.ForeignKey(User, models.PROTECT, null=True, related_name="characters")
    party = models.ForeignKey(Party, models.PROTECT, null=True, related_name="characters")
    name = models.CharField(max_length=MAX_NAME)
    system_key = models.CharField(max_length=20)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    characteristics_json = models.JSONField()
    # An imported character keeps the house rules of its file, until it joins a party.
    house_rules_json = models.JSONField(default=dict)
    camp_json = models.JSONField(default=dict)  # their `Sleeper` from the last camp
    notes = models.TextField(blank=True)
    stat_block = models.TextField(blank=True)  # the text that it was made from, whole
    archived = models.BooleanField(default=False)  # for an NPC: put away
    absent = models.BooleanField(default=False)
    npc = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)  # from the players; only an NPC can be
    travels_as = models.CharField(max_length=10, choices=TravelsAs, blank=True)  # only an NPC
    group = models.ForeignKey(NpcGroup, models.SET_NULL, null=True, related_name="members")
    # DO_NOTHING lets Django delete a long log in one statement, without loading it.
    latest = models.ForeignKey("Entry", models.DO_NOTHING, null=True, related_name="+")
    version = models.PositiveBigIntegerField(default=0)
    key = models.UUIDField(null=True, unique=True)  # the idempotency key of its request
    created = models.DateTimeField(default=timezone.now)
    # Set only on a stub: a name and its lines in this party's log, with no owner, party or sheet.
    stub_in = models.ForeignKey(Party, models.CASCADE, null=True, related_name="+", db_index=False)

    objects = CharacterManager.from_queryset(CharacterQuerySet)()

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="character_has_owner_or_party",
                condition=models.Q(owner__isnull=False)
                | models.Q(party__isnull=False)
                | models.Q(stub_in__isnull=False),
            )
        ]
        indexes = [
            # Partial, so that SQLite never picks it for the manager's `IS NULL`.
            models.Index(
                name="party_stubs", fields=["stub_in"], condition=models.Q(stub_in__isnull=False)
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.pk])

    @classmethod
    def stub(cls, name: str, system_key: str, party_pk: int) -> Self:
        """An unsaved row to hold the lines of someone who is gone. It goes with the party."""
        return cls(name=name, system_key=system_key, characteristics_json={}, stub_in_id=party_pk)

    @property
    def system(self) -> AnySystem:
        return SYSTEMS[self.system_key]

    @property
    def house_rules(self) -> Schema:
        if self.party:
            return self.party.house_rules
        own: Schema = self.system.house_rules.parse(self.house_rules_json)
        return own

    @property
    def hours_needed(self) -> int:
        """The hours of sleep that make a good night."""
        return self.system.good_night_hours(self.house_rules)

    @cached_property
    def adventurer(self) -> AnyAdventurer:
        system = self.system
        return Adventurer(
            system,
            system.characteristics.parse(self.characteristics_json),
            self.house_rules,
            self._stored_gear,
            self._stored_state(),
            find_skill=self._find_skill,
        )

    @property
    def state(self) -> Counters:
        """The same as `adventurer.state`, without a query for an archived member's gear."""
        state: Counters = self._stored_state() if self.archived else self.adventurer.state
        return state

    def _stored_state(self) -> Any:
        return self.system.read_state(self.latest.state_json if self.latest else {})

    @cached_property
    def has_stat_block(self) -> bool:
        return bool(self.stat_block)

    @property
    def name_and_number(self) -> tuple[str, str]:
        """The number tells an NPC from the others of its group, so a long name is cut before it."""
        numbered = re.fullmatch(r"(.+) ([0-9]{1,4})", self.name) if self.npc else None
        return (numbered[1], numbered[2]) if numbered else (self.name, "")

    @cached_property
    def skill_details(self) -> dict[int, SkillDetails]:
        """By id, oldest first."""
        rows = self.skills.values_list("pk", "details_json")
        return {pk: self.system.skill.parse(details) for pk, details in rows}

    @property
    def pinned_skills(self) -> dict[int, SkillDetails]:
        """Those that have a button, by id."""
        rows = list(self.skill_details.items())
        return dict(rows[place] for place in on_buttons([skill for _pk, skill in rows]))

    def _find_skill(self, name: str) -> SkillDetails | None:
        return next((each for each in self.skill_details.values() if each.name == name), None)

    @cached_property
    def _stored_gear(self) -> Gear:
        gear = gear_of(self.pk)[self.pk]
        workload.expect(len(gear.items) // workload.BELONGINGS_PER_STEP)  # a loop may ask for many
        return gear

    @property
    def sheet(self) -> Sheet:
        return self.adventurer.sheet

    @property
    def is_present(self) -> bool:
        """Whether party-wide actions include this character."""
        return not (self.absent or self.archived)

    @property
    def is_companion(self) -> bool:
        """Whether this is an NPC who travels with the party."""
        return bool(self.travels_as)

    @property
    def is_beast(self) -> bool:
        return self.travels_as == self.TravelsAs.BEAST

    @property
    def is_foe(self) -> bool:
        """Whether this is any other NPC, of whom players know little."""
        return self.npc and not self.is_companion

    @property
    def is_put_away(self) -> bool:
        return self.npc and self.archived

    @property
    def is_adventuring(self) -> bool:
        """Whether this is a player's character or a follower, and so shares the party's work."""
        return not (self.is_foe or self.is_beast)

    @property
    def fight(self) -> Fight | None:
        """The GM's fight, if this character is in it."""
        fight = self.party.table.fight if self.party and self.is_present else None
        return fight if fight and self.pk in fight.fighters else None

    @property
    def is_down(self) -> bool:
        down: bool | None = self.adventurer.state.down
        if down is None:  # the first release marked it in the party's fight alone
            return self.fight is not None and self.pk in self.fight.down
        return down

    def sleeper(self, players: int) -> Sleeper:
        """As in the last camp. By default, travellers keep watch if there are several of them."""
        return Sleeper.read({"watch": players > 1 and not self.is_foe} | self.camp_json)

    @property
    def has_slept(self) -> bool:
        """Whether they have slept the party's present night on their own sheet."""
        entry = self.latest
        if entry and entry.has_first_format:  # which tells that by the newest entry alone
            step = entry.step_json if not entry.batch_id else None
            return bool(step and step["do"] == "sleep" and not step["interrupted"])
        return self.state.has_slept

    has_just_slept = has_slept  # an alias for a name in earlier releases

    @property
    def rules_url(self) -> str:
        if self.party_id:
            return reverse("party_rules", args=[self.party_id])
        if self.house_rules_json:
            return reverse("character_rules", args=[self.pk])
        return reverse("rules", args=[self.system_key])

    @property
    def notes_digest(self) -> str:
        return hashlib.sha256(self.notes.encode()).hexdigest()

    def forget_adventurer(self) -> None:
        """Clear the cached `adventurer`, after a change to what it was made from."""
        vars(self).pop("adventurer", None)
        vars(self).pop("_stored_gear", None)
        vars(self).pop("skill_details", None)


def members_of(party: Party, pks: Collection[int] | None = None) -> list[Character]:
    """All of the party's characters, or those among `pks`. See `as_members_of`."""
    characters = Character.objects.all() if pks is None else Character.objects.filter(pk__in=pks)
    return characters.as_members_of(party)


def owned_by(user: User) -> list[Character]:
    """By name, with their parties, fatigue and carried loads."""
    rows = user.characters.select_related("party", "latest").defer("notes")
    owned = list(rows.order_by("name", "pk"))
    _prefetch_loads(owned)
    return owned


def party_first(characters: Iterable[Character]) -> list[Character]:
    """Player characters, then companions, then foes."""
    return sorted(characters, key=lambda each: (each.npc, each.is_foe))


def prefetch_skills(characters: Iterable[Character]) -> None:
    """Fill in their `skill_details`, with at most one query."""
    wanted = {each.pk: each for each in characters if "skill_details" not in vars(each)}
    for character in wanted.values():
        character.skill_details = {}
    rows = Skill.objects.filter(character__in=wanted).values_list("character", "pk", "details_json")
    for character_pk, pk, details in rows if wanted else ():
        character = wanted[character_pk]
        character.skill_details[pk] = character.system.skill.parse(details)


def _prefetch_loads(characters: list[Character]) -> None:
    pks = [character.pk for character in characters]

    def belongings(most: int) -> int:
        return sum(kind.objects.filter(character__in=pks)[:most].count() for kind in (Item, Skill))

    workload.expect_members(len(pks), belongings)
    gear = Item.objects.lazy_gear(pks)
    for character in characters:
        character._stored_gear = gear[character.pk]
