"""A file is held to the limits of the forms, and may be saved or edited as people do."""

import json
from fractions import Fraction

import pytest

from characters.models import Character, Entry, Party
from characters.pages import logs
from characters.services import allowances, evenings
from characters.transfer import export, json_stream, reading, reading_logs, storing
from rules.ceiling import MOST_STORED
from rules.reasons import Reason, Refused
from tests.characters.large_files import member, party_file
from tests.characters.test_export import ENTRY, spoilt, upload
from tests.pages import Page

FILE = party_file(member(entries=3, items=2))
BATCH = {"time": "2026-01-01T10:00:00Z", "author": "", "moment": 9, "table": {}}
BATCH |= {"effect": {"title": {"code": "party.line", "text": "Dawn"}}}
WITH_BATCH = party_file(member(), batches=[BATCH])
TABLE = ("party", "batches", 0, "table")


def refusal(content):
    with pytest.raises(Refused) as refused:
        reading.read(content)
    return refused.value


@pytest.mark.parametrize(
    ("content", "path", "value", "why"),
    [
        (FILE, (*ENTRY, "time"), "0001-01-01T00:00:00+01:00", "import.no_such_time"),
        (FILE, (*ENTRY, "time"), "9999-12-31T23:59:59-01:00", "import.no_such_time"),
        (FILE, (*ENTRY, "state", "routine"), ["attack"] * 7, "input.too_many"),
        (FILE, (*ENTRY, "state", "junk"), ["a"] * 9000, "import.too_much"),
        (FILE, (*ENTRY, "effect", "junk"), "a" * 2**20, "import.too_much"),
        (FILE, (*ENTRY, "total"), MOST_STORED + 1, "input.whole"),
        (FILE, ("characters", 0, "log"), {}, "input.list"),
        (FILE, ("characters",), [member()] * 301, "input.too_many"),
        (
            FILE,
            ("party", "journey"),
            {"legs": [{"km": 1}] * 101, "effort": {}},
            "journey.too_many_legs",
        ),
        (FILE, ("party", "former_members"), [{"name": "Ulf", "log": []}], "verify.gap"),
        (WITH_BATCH, (*TABLE, "day"), 10**6, "input.whole"),
        (WITH_BATCH, (*TABLE, "fight"), {"round": 2**31}, "input.whole"),
        (WITH_BATCH, (*TABLE, "fight"), {"fighters": [1] * 301}, "input.too_many"),
        (WITH_BATCH, (*TABLE[:-1], "effect", "title", "text"), "a" * 301, "input.text"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_what_no_form_would_take_is_refused_at_its_place(content, path, value, why):
    reading.read(content)
    refused = refusal(spoilt(path, value)(content))
    assert (refused.reason.values["why"].code, refused.path[:2]) == (why, path[:2])


def test_a_hoard_of_rest_is_refused():
    file = json.loads(FILE) | {"system": "runequest"}
    file["characters"][0]["characteristics"] = {"str": 10, "con": 10, "siz": 10}
    content = json.dumps(file).encode()
    reading.read(content)
    assert refusal(spoilt((*ENTRY, "state", "credit"), "20000")(content)).path[-2:] == (
        "state",
        "credit",
    )


@pytest.mark.parametrize("time", ["0001-01-01T00:00:00Z", "9999-12-31T23:59:59Z"])
def test_a_time_at_an_end_of_the_calendar_opens_everywhere(as_owner, time):
    board = upload(as_owner, spoilt((*ENTRY, "time"), time)(FILE)).url
    for url in ("/", *(board + page for page in ("", "log/", "recap/", "log.csv", "export.json"))):
        assert as_owner.get(url).status_code == 200


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: json.dumps(json.loads(text), indent=2, sort_keys=True).encode(),
        lambda text: text.replace('"0.25"', "0.25").replace('"total": 0', '"total": 0.0').encode(),
        lambda text: text.replace("{", "{" + " " * 5 * 2**20, 1).encode() + b"\r\n" * 3 * 2**20,
    ],
    ids=["byte order mark", "utf-16", "sorted", "decimals", "padded"],
)
def test_a_file_saved_another_way_gives_the_same(owner, saved):
    file = json.loads(party_file(member("Åsa 🗡", entries=3, gear=[{"name": "A", "load": "0.25"}])))
    storing.store(owner, reading.read(saved(json.dumps(file, ensure_ascii=False))))
    stored = Character.objects.get()
    assert (stored.name, stored.items.get().load) == ("Åsa 🗡", Fraction(1, 4))
    assert Entry.objects.filter(kind="step").count() == 3


def test_a_slip_in_the_json_is_placed_however_far_in_it_is():
    lines = json.dumps(json.loads(party_file(member(entries=500))), indent=1).splitlines()
    assert len("".join(lines[:-9])) > json_stream.CHUNK
    lines[-9] = " ,"
    why = Reason("import.not_json", line=str(len(lines) - 8), column="2")
    assert refusal("\n".join(lines).encode()).reason == why


def test_stray_keys_are_not_stored(owner):
    content = spoilt((*ENTRY, "effect", "junk"), [{}] * 9)(
        spoilt((*ENTRY, "state", "junk"), 1)(FILE)
    )
    assert b"junk" not in export.of_party(storing.store(owner, reading.read(content)))


def test_one_moment_holds_no_more_lines_than_a_request_could_write(monkeypatch):
    monkeypatch.setattr(reading_logs, "MOST_LINES_OF_A_MOMENT", 2)
    reading.read(party_file(*[member(entries=3)] * 2))
    assert refusal(party_file(*[member(entries=3)] * 3)).path == (
        "characters",
        2,
        "log",
        0,
        "moment",
    )


def test_a_page_of_a_partys_log_ends_at_so_many_lines(owner, monkeypatch):
    monkeypatch.setattr(logs, "MOST_PARTY_LINES", 5)
    party = storing.store(owner, reading.read(party_file(*[member(entries=4)] * 3)))
    first = logs.of_party(party, None)
    second = logs.of_party(party, first.earlier)
    assert (len(first.lines), len(second.lines), second.earlier) == (6, 6, None)


def test_the_recap_reads_fewer_lines_where_they_are_long(owner, monkeypatch):
    monkeypatch.setattr(evenings, "MOST_LINES", 10)
    dice = [{"sides": 6, "face": 1}] * 1000
    content = spoilt((*ENTRY, "effect", "rolls"), dice)(FILE)
    for file, parts in ((FILE, 1), (content, 2)):
        party = storing.store(owner, reading.read(file))
        assert len(list(evenings.before(party, party.version))) == parts


def test_a_file_that_does_not_fit_the_allowance_stores_nothing(as_owner, monkeypatch):
    monkeypatch.setattr(allowances, "CHARACTERS_PER_USER", 2)
    reply = upload(as_owner, party_file(member(), member(), member(flags=["own"])))
    assert Reason("limit.with_npcs", most=2) in Page(reply)
    assert not Party.objects.exists()
