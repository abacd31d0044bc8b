"""Large files, each made from the export of a character whose newest step changed nothing."""

import json

BOUNDARY = "a-boundary-that-is-in-no-file"


def with_empty_entries(export, count):
    return _with_log(export, b",".join([b"{}"] * count))


def with_long_log(export, size):
    """Valid, and of about `size` bytes."""
    log = json.loads(export)["characters"][0]["log"]
    count = size // (len(_dump(log[-1] | {"undo_target": size // 200})) + 1)
    more = (log[-1] | {"undo_target": place} for place in range(len(log) + 1, count))
    return _with_log(export, b",".join(_dump(entry) for part in (log, more) for entry in part))


def as_upload(content):
    """The body of the import form, and its content type."""
    head = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="file"; filename="a.json"\r\n\r\n'
    body = head.encode() + content + f"\r\n--{BOUNDARY}--\r\n".encode()
    return body, f"multipart/form-data; boundary={BOUNDARY}"


def _with_log(export, entries):
    file = json.loads(export)
    file["characters"][0]["log"] = ["LOG"]
    return _dump(file).replace(b'"LOG"', entries)


def _dump(value):
    return json.dumps(value, separators=(",", ":")).encode()
