"""Only an import by someone who is signed in may be large. Any other is refused unread."""

import http.client
from contextlib import closing

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from characters.transfer import export
from tests.server import posting_as, signed_in

MB = 2**20


def refusal(server, path, headers, size=5 * MB):
    """The body is announced but never sent, so a server that waited for it would not answer."""
    reply = server.request(path, {"a": "b"}, headers | {"Content-Length": str(size)})
    assert reply.status == 413
    return reply.text


def upload(server, body, headers):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as line:
        line.request("POST", "/import/", body, headers | {"Content-Type": MULTIPART_CONTENT})
        return line.getresponse().status


def test_no_other_path_takes_one(server, hero, owner):
    for path in ("/nowhere/import/", f"/characters/{hero.pk}/gear/import/", "/example/"):
        assert "at most 2 MB" in refusal(server, path, signed_in(owner))


def test_the_import_takes_none_from_someone_who_is_not_signed_in(server, owner):
    before_new_password = signed_in(owner)
    owner.set_password("another one")
    owner.save()
    for headers in ({}, posting_as("x" * 32), {"Cookie": "\xe5;=;"}, before_new_password):
        assert "Sign in" in refusal(server, "/import/", headers)


def test_a_body_of_unstated_length_is_stopped_at_the_limit(server):
    assert upload(server, iter([b" " * 2 * MB, b" "]), {}) == 413


def test_someone_who_is_signed_in_imports_up_to_64_mb(server, hero, owner):
    file = SimpleUploadedFile("padded.json", export.of_character(hero) + b" " * 3 * MB)
    upload(server, encode_multipart(BOUNDARY, {"file": file}), signed_in(owner))
    assert owner.characters.count() == 2
    assert "at most 64 MB" in refusal(server, "/import/", signed_in(owner), 65 * MB)
