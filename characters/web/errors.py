"""Errors as a page or, for htmx, as a notice on the page that is open."""

from math import ceil

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from rules.reasons import Refused
from rules.wording import say


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("It was too large, was malformed, or used an address that this site does not have.")
    return _error(request, 400, _("The request could not be read"), advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _error(request, 403, _("Not allowed"), str(exception))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("It may have been deleted, or belong to someone else.")
    return _error(request, 404, _("Not found"), advice)


def server_error(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        advice = _("The server has a fault. Try again: it will count only once.")
        return _error(request, 500, _("That was not saved"), advice)
    return _error(request, 500, _("Something went wrong"), _("Please try again."))


def too_often(request: HttpRequest, seconds: int) -> HttpResponse:
    minutes = ceil(seconds / 60)
    advice = ngettext(
        "Try again in %(minutes)s minute.", "Try again in %(minutes)s minutes.", minutes
    )
    response = _error(request, 429, _("Too many tries"), advice % {"minutes": minutes})
    response["Retry-After"] = seconds
    return response


def busy(request: HttpRequest) -> HttpResponse:
    """A status of 500 or more keeps a press in its page's queue, which sends it again."""
    advice = _("It has other large jobs to finish. Nothing was changed. Try again in a minute.")
    response = _error(request, 503, _("The server is busy"), advice)
    response["Retry-After"] = 60
    return response


def refused(request: HttpRequest, refusal: Refused) -> HttpResponse:
    return _error(request, 422, _("Nothing was changed"), say(refusal.reason))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    if HtmxDetails(request):
        # The script sends the cookie's own token, so the cookie is gone. Signing in sets it.
        return leave_to_sign_in(request)
    advice = _("Go back, reload the page and try again. The site needs cookies.")
    return _error(request, 403, _("The page was out of date"), advice)


def leave_to_sign_in(request: HttpRequest) -> HttpResponse:
    page = HtmxDetails(request).current_url_abs_path or "/"
    return HttpResponseClientRedirect(redirect_to_login(page, settings.LOGIN_URL).url)


def _error(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    template = "errors/notice.html" if HtmxDetails(request) else "errors/page.html"
    # Without the request, whose user would be fetched from a database that may be the fault.
    return HttpResponse(
        render_to_string(template, {"title": title, "advice": advice}), status=status
    )
