from django.apps import AppConfig

from characters import wording
from rules.wording import MESSAGES


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        MESSAGES.update(wording.MESSAGES)
