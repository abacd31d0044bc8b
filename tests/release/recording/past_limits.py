"""What the release let by: totals that PostgreSQL's columns could not hold, and edited files."""

import json

from characters.services import accounts
from characters.transfer import export, reading, storing
from tests.release.recording.campaigns import SCORES
from tests.release.recording.playing import Board
from tests.release.stored import PASSWORD


def play_all() -> None:
    gm = accounts.sign_up("Greta", PASSWORD)
    board = Board(gm, "The Overladen", "runequest")
    for count in (41, 1000, 100_000):
        porter = board.prepare(f"Porter of {count}", **SCORES["runequest"])
        porter.add_item("Anvil", "10000", count)
        porter.play("stance", stance="sprint")
        porter.play("end_round", count=1000)

    def seven_actions_long_ago_and_far_to_go(file, entry):
        entry["state"]["routine"] = ["attack"] * 7
        entry["time"] = "0001-01-01T00:00:00+00:00"
        file["party"]["journey"] = {"legs": [{"km": 1}] * 2000, "effort": {}}

    def much_rest_in_hand(file, entry):
        entry["state"] |= {"credit": "20000", "long": 10**7}
        entry["effect"]["long"] = entry["total"] = 10**7
        entry["time"] = "9999-12-31T23:59:59+00:00"

    import_edited(gm, "columns", seven_actions_long_ago_and_far_to_go)
    import_edited(gm, "runequest", much_rest_in_hand)


def import_edited(gm, system: str, edit) -> None:
    board = Board(gm, f"Original {system}", system)
    board.prepare("Hero", **SCORES[system]).play("breather")
    file = json.loads(export.of_party(board.now()))
    file["party"]["name"] = f"Edited {system}"
    edit(file, file["characters"][0]["log"][0])
    storing.store(gm, reading.read(json.dumps(file).encode()))
