"""`/healthz` answers 200 only if a tap would be saved."""

import logging
import shutil

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import Error as DatabaseFault
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters.models import Party
from characters.services.locking import sqlite_writer
from fatigue_site.database import shelf

LEAST_ROOM = 2**20  # a tap writes more than the trial does

# Neither trial changes what is stored. SQLite's sets the value that it has, but writes a page.
SQLITE_TRIAL = "PRAGMA user_version = 0"
# A read-only database refuses an update of no row. A full disk shows only when a table must grow.
POSTGRESQL_TRIAL = f"""DO $$ BEGIN
    UPDATE {Party._meta.db_table} SET version = version WHERE false;
    IF has_database_privilege(current_database(), 'TEMPORARY') THEN
        CREATE TEMPORARY TABLE IF NOT EXISTS health () ON COMMIT DELETE ROWS;
        INSERT INTO pg_temp.health DEFAULT VALUES;
    END IF;
END $$"""

logger = logging.getLogger(__name__)


@login_not_required
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    if fault := _fault():
        return HttpResponse(f"{fault}\n", "text/plain", status=503)
    # Not 503, for which a load balancer would turn players away from a site that works.
    if shelf.trouble_note().exists():
        return HttpResponse("The last daily backup went wrong.\n", "text/plain")
    return HttpResponse("ok\n", "text/plain")


def _fault() -> str | None:
    try:
        Party.objects.exists()  # a real table: SQLite answers `SELECT 1` without its file
        if connection.vendor == "postgresql":
            _try(POSTGRESQL_TRIAL)
        elif shutil.disk_usage(settings.DATA_DIR).free < LEAST_ROOM:
            return "The disk is full."
        elif sqlite_writer.acquire(timeout=0.5):  # or else a long job is writing to it now
            try:
                _try(SQLITE_TRIAL)
            finally:
                sqlite_writer.release()
    except (DatabaseFault, OSError) as error:
        logger.error("The health check failed: %s", error)  # not for the public, who can ask too
        return "The database cannot be read, or cannot be written to."
    return None


def _try(trial: str) -> None:
    with connection.wrap_database_errors:
        connection.connection.execute(trial)
