"""Rate limits, kept in each worker's memory. A whole club may share one address."""

from dataclasses import dataclass
from ipaddress import ip_network
from math import ceil
from time import time

from django.http import HttpRequest
from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

storage = MemoryStorage()
_limiter = FixedWindowRateLimiter(storage)


class TooOften(Exception):
    def __init__(self, seconds: int) -> None:
        self.seconds = seconds


@dataclass(frozen=True)
class Throttle:
    """Counts for each address, and for each `subject` if one is given."""

    name: str
    rate: RateLimitItem

    def check(self, request: HttpRequest, subject: str = "") -> None:
        window = _limiter.get_window_stats(self.rate, self.name, _address(request), subject)
        if not window.remaining:
            raise TooOften(max(1, ceil(window.reset_time - time())))

    def count(self, request: HttpRequest, subject: str = "") -> None:
        _limiter.hit(self.rate, self.name, _address(request), subject)

    def spend(self, request: HttpRequest) -> None:
        self.check(request)
        self.count(request)


WRONG_PASSWORDS_FOR_NAME = Throttle("name", RateLimitItemPerMinute(10, 15))
WRONG_PASSWORDS = Throttle("password", RateLimitItemPerMinute(150, 15))
NEW_ACCOUNTS = Throttle("account", RateLimitItemPerMinute(100, 60))
NEW_GUESTS = Throttle("guest", RateLimitItemPerMinute(100, 60))
WRONG_INVITATIONS = Throttle("invitation", RateLimitItemPerMinute(150, 10))


def _address(request: HttpRequest) -> str:
    address: str = request.META.get("REMOTE_ADDR", "")
    if ":" not in address or "." in address:
        return address
    try:
        return str(ip_network(f"{address}/64", strict=False))  # one home has all of these
    except ValueError:  # a proxy may pass on any text
        return address
