from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django_htmx.middleware import HtmxDetails

from characters.services.caretakers import clearing_afterwards
from characters.services.heavy_work import Busy
from characters.web import errors
from characters.web.throttles import TooOften
from rules.reasons import Refused


class ReplyMiddleware:
    """What holds for the reply of every view."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        # Back must not show old fatigue, or a form whose key is spent.
        if not response.has_header("Cache-Control"):
            add_never_cache_headers(response)
        patch_vary_headers(response, ["HX-Request"])
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """A refusal that has no form to appear in."""
        if isinstance(error, TooOften):
            return errors.too_often(request, error.seconds)
        if isinstance(error, Busy):
            return errors.busy(request)
        return errors.refused(request, error) if isinstance(error, Refused) else None


class ClearingMiddleware:
    """Clears away what a request has deleted, or failed to import, once it holds no lock.

    That may have to wait for its turn, and the large job that has the turn may need the lock.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        with clearing_afterwards():
            return self.get_response(request)


class SignInMiddleware(LoginRequiredMiddleware):
    """Sends the whole page to sign in, where htmx would put the form inside a fragment."""

    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        if HtmxDetails(request):
            return errors.leave_to_sign_in(request)
        return super().handle_no_permission(request, view_func)
