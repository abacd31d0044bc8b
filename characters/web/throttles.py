"""Rate limits, kept in each worker's memory. A whole club may share one address."""

from collections.abc import Iterator
from dataclasses import dataclass
from ipaddress import ip_network
from math import ceil
from time import time

from django.http import HttpRequest
from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

storage = MemoryStorage()
_limiter = FixedWindowRateLimiter(storage)


class TooOften(Exception):
    def __init__(self, seconds: int) -> None:
        self.seconds = seconds


@dataclass(frozen=True)
class Throttle:
    """Counts for each address, and for each `subject` if one is given.

    With `per_user`, it also counts for whoever is signed in, at all their addresses together.
    """

    name: str
    rate: RateLimitItem
    per_user: RateLimitItem | None = None

    def check(self, request: HttpRequest, subject: str = "") -> None:
        windows = (
            _limiter.get_window_stats(rate, self.name, *who)
            for rate, who in self._counters(request, subject)
        )
        if ends := [window.reset_time for window in windows if not window.remaining]:
            raise TooOften(max(1, ceil(max(ends) - time())))

    def count(self, request: HttpRequest, subject: str = "", *, amount: int = 1) -> None:
        for rate, who in self._counters(request, subject):
            _limiter.hit(rate, self.name, *who, cost=amount)

    def spend(self, request: HttpRequest, *, amount: int = 1) -> None:
        self.check(request)
        self.count(request, amount=amount)

    def _counters(
        self, request: HttpRequest, subject: str
    ) -> Iterator[tuple[RateLimitItem, tuple[str, ...]]]:
        yield self.rate, ("address", _address(request), subject)
        if self.per_user and request.user.is_authenticated:
            yield self.per_user, ("user", str(request.user.pk), subject)


WRONG_PASSWORDS_FOR_NAME = Throttle(
    "name", RateLimitItemPerMinute(10, 15), per_user=RateLimitItemPerMinute(10, 15)
)
WRONG_PASSWORDS = Throttle("password", RateLimitItemPerMinute(150, 15))
NEW_ACCOUNTS = Throttle("account", RateLimitItemPerMinute(100, 60))
NEW_GUESTS = Throttle("guest", RateLimitItemPerMinute(100, 60))
WRONG_INVITATIONS = Throttle("invitation", RateLimitItemPerMinute(150, 10))
# In megabytes, with each file rounded up. The fullest account's archive has about 600 files.
IMPORTS = Throttle("import", RateLimitItemPerHour(4000), per_user=RateLimitItemPerHour(2000))
# In milliseconds of the processor's time.
PASTES = Throttle("paste", RateLimitItemPerMinute(20_000), per_user=RateLimitItemPerMinute(10_000))


def check_password_tries(request: HttpRequest, username: str) -> None:
    """Every page that checks a password shares the same tries."""
    WRONG_PASSWORDS.check(request)
    WRONG_PASSWORDS_FOR_NAME.check(request, username)


def count_wrong_password(request: HttpRequest, username: str) -> None:
    WRONG_PASSWORDS.count(request)
    WRONG_PASSWORDS_FOR_NAME.count(request, username)


def _address(request: HttpRequest) -> str:
    address: str = request.META.get("REMOTE_ADDR", "")
    if ":" not in address or "." in address:
        return address
    try:
        return str(ip_network(f"{address}/64", strict=False))  # one home has all of these
    except ValueError:  # a proxy may pass on any text
        return address
