from django.http import HttpResponse
from django.utils.http import content_disposition_header

JSON, CSV, ZIP = "application/json", "text/csv; charset=utf-8", "application/zip"


def download(content: bytes, content_type: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name) or ""
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
