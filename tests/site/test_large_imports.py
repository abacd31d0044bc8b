"""A real server, under a cap on memory and CPU time, is sent hostile files and is killed."""

import http.client
import resource
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.characters.large_files import member, party_file
from tests.installation import Player
from tests.server import wait_for

MB = 2**20
HOLE = b'"?"'


def send(player, content):
    body = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("a.json", content), "key": "k"})
    headers = player.headers | {"Content-Type": MULTIPART_CONTENT}
    with closing(http.client.HTTPConnection("127.0.0.1", player.server.port, timeout=120)) as line:
        line.request("POST", "/import/", body, headers)
        reply = line.getresponse()
        return reply.status, reply.read().decode()


def hostile_files():
    def many(piece, times):
        return b",".join([piece] * times)

    in_log, in_notes = party_file(member(log="?")), party_file(member(notes="?"))
    in_gear, in_entry = party_file(member(gear="?")), party_file(member(log=["?"]))
    keys = b"{%s}" % b",".join(b'"k%d":0' % number for number in range(9000))
    yield in_log, b"[%s]" % many(b"{}", 400_000), "characters.1.log.1"
    yield in_log, b"[%s]" % (b"{}," * 20 * MB)[:-1], "characters.1.log.1"
    yield in_gear, b"[%s]" % many(b"{}", 400_000), "characters.1.gear"
    yield in_gear, b"[%s]" % many(keys, 10), "characters.1.gear.1"
    yield in_entry, keys, "characters.1.log.1"
    yield in_notes, b'"\xf0\x9f\x97\xa1%s"' % (b"a" * 60 * MB), "far more"
    yield in_notes, b'"%s"' % (b" " * 60 * MB), "far more"
    yield in_notes, b"[" * 60 * MB, "far more"
    yield in_notes, b"9" * 60 * MB, "far more"
    yield in_notes, b"9" * 5000, "not valid JSON"


def peak_memory(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024


def test_hostile_files_are_refused_in_little_memory(site):
    with site.serve() as server:
        server.process.rlimit(resource.RLIMIT_DATA, (1024 * MB,) * 2)
        server.process.rlimit(resource.RLIMIT_CPU, (120, 120))
        player, before = Player(server), site.entries()
        for file, filling, cause in hostile_files():
            status, page = send(player, file.replace(HOLE, filling))
            assert (status, cause in page) == (422, True), filling[:20]
        assert peak_memory(server.process) < 250 * MB
        assert (site.entries(), player.tap().status) == (before, 200)


def test_others_play_during_an_import_and_one_that_is_killed_is_cleared_away(site):
    before, content = site.entries(), party_file(member(entries=15_000))
    with site.serve() as server, ThreadPoolExecutor(1) as thread:
        player = Player(server)
        sending = thread.submit(send, player, content)
        wait_for(lambda: site.entries() > before)
        assert player.tap().status == 200
        server.kill()
        assert sending.exception()
        assert before + 1 < site.entries() < before + 15_000
        assert "All logs are whole" in site.run("verify")

        long_ago = "'2020-01-01 00:00:00'"
        site.sql(
            f"UPDATE characters_user SET last_at_work = {long_ago} WHERE last_at_work IS NOT NULL"
        )
        server.start()
        wait_for(lambda: site.sql("SELECT count(*) FROM characters_party") == [(2,)])
        assert site.entries() == before + 1
        assert "Horde" not in server.request("/", None, player.headers).text
