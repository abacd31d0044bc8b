"""Static files are compressed on the first load, and answered with 304 on later ones."""

import hashlib
from http import HTTPStatus
from pathlib import Path
from wsgiref.headers import Headers

from django.http import HttpRequest, HttpResponseBase
from django.middleware import gzip


def add_cache_headers(headers: Headers, path: str, url: str) -> None:
    """WhiteNoise calls this for each file when the server starts."""
    # GZipMiddleware would weaken a strong ETag, and WhiteNoise compares ETags as plain strings.
    # It is a hash, since an upgrade may change a file but neither its size nor its time.
    headers["ETag"] = f'W/"{hashlib.sha256(Path(path).read_bytes()).hexdigest()[:20]}"'
    # Revalidate on every load, so that old and new modules never import each other.
    headers["Cache-Control"] = "no-cache"
    headers["Vary"] = "Accept-Encoding"


class GZipMiddleware(gzip.GZipMiddleware):
    """Django's own compresses any streamed reply, which gives a 304 a body and breaks a range."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.status_code in (HTTPStatus.NOT_MODIFIED, HTTPStatus.PARTIAL_CONTENT):
            return response
        return super().process_response(request, response)
