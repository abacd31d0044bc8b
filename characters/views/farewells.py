"""The site's 404. Whoever has lost a sheet or a party is told how. A stranger learns nothing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django_htmx.middleware import HtmxDetails

from characters.models import Notice, User
from characters.pages.farewells import farewell_at
from characters.web import errors
from rules.wording import say

# What the `pk` of a route is the id of, by the start of the route.
SUBJECTS = {"characters": Notice.Subject.SHEET, "parties": Notice.Subject.PARTY}


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    match, farewell = request.resolver_match, None
    if match and "pk" in match.kwargs and isinstance(request.user, User):
        subject = SUBJECTS[match.route.partition("/")[0]]
        farewell = farewell_at(request.user, subject, match.kwargs["pk"])
    if farewell is None:
        return errors.not_found(request, exception)
    if HtmxDetails(request):
        title = _("Nothing was changed") if request.method == "POST" else farewell.title
        context = {"title": title, "advice": say(farewell.reason)}
        return render(request, "errors/notice.html", context, status=404)
    return render(request, "errors/farewell.html", {"farewell": farewell}, status=404)
