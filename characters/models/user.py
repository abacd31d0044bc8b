import secrets
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone

from rules.schema import MAX_NAME


class UserManager(BaseUserManager["User"]):
    """Leaves out caretakers, so that no one can sign in as one, or find one."""

    def get_queryset(self) -> models.QuerySet["User"]:
        return super().get_queryset().filter(last_at_work=None)

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=User.normalize_username(username or ""))

    def create_user(self, username: str, password: str | None = None) -> "User":
        user = User()
        user.take_name(username)
        user.set_password(password)
        user.save()
        return user

    def create_guest(self, display_name: str) -> "User":
        guest = User(username=f"guest-{secrets.token_hex(12)}", display_name=display_name)
        guest.set_unusable_password()
        guest.save()
        return guest


class User(AbstractBaseUser):
    username = models.CharField(max_length=MAX_NAME, unique=True)
    display_name = models.CharField(max_length=MAX_NAME)
    created = models.DateTimeField(default=timezone.now)
    # Whether they roll real dice, and not the site's. None until they have chosen.
    own_dice = models.BooleanField(null=True)
    own_dice_for_npcs = models.BooleanField(null=True)
    # Came by invitation while sign-up was closed, and so runs no party unless the host says so.
    plays_only = models.BooleanField(default=False)
    # Set only on a caretaker: no person, but the owner of what is being imported or deleted.
    last_at_work = models.DateTimeField(null=True)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.display_name

    @classmethod
    def normalize_username(cls, username: str) -> str:
        # Phones capitalise the first letter and add a space after a word.
        return " ".join(super().normalize_username(username).casefold().split())

    def take_name(self, name: str) -> None:
        self.username = self.normalize_username(name)
        self.display_name = name

    def rolls_own_dice(self, *, for_npc: bool) -> bool | None:
        return self.own_dice_for_npcs if for_npc else self.own_dice

    @property
    def is_guest(self) -> bool:
        return not self.has_usable_password()
