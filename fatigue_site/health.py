from django.contrib.auth.decorators import login_not_required
from django.db import Error as DatabaseFault
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters.models import Party


@login_not_required
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Party.objects.exists()  # a real table: SQLite answers `SELECT 1` without its file
    except DatabaseFault:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
