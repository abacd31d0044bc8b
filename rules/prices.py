"""What a step takes from the gear, the characteristics and the house rules."""

from collections.abc import Mapping


class Prices:
    """One step's prices. Like its dice they are remembered, so that it can be played again."""

    def __init__(self, known: Mapping[str, int] | None = None) -> None:
        self._known = known or {}
        self.used: dict[str, int] = {}

    def knows(self, name: str) -> bool:
        return name in self._known

    def quote(self, name: str, today: int) -> int:
        """The price that the step had or, if it did not need this one, today's."""
        return self.used.setdefault(name, self._known.get(name, today))
