from django.apps import AppConfig

from characters import wording
from rules.wording import register


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        register(wording.MESSAGES, wording.REPHRASINGS)
