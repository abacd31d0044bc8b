"""A party whose members the release left in different days. Each is named for what they did."""

from characters.services import accounts, characters
from tests.release.recording.campaigns import SCORES
from tests.release.recording.playing import Board
from tests.release.stored import PASSWORD

NAMES = ("Regular", "Absentee", "Latecomer", "Woken", "Early sleeper", "Tonight's sleeper")


def play_all() -> None:
    gm = accounts.sign_up("Greta", PASSWORD)
    board, scores = Board(gm, "The Stragglers", "columns"), SCORES["columns"]
    everyone = [board.prepare(name, **scores) for name in NAMES]
    regular, absentee, latecomer, woken, early, tonight = everyone
    mule = board.add_npc("Mule", **scores)

    board.together([*everyone, mule], "march", km=40)
    early.play("sleep")
    board.camp({regular: {}, tonight: {}, woken: {"in_armour": True}}, hours=12, woken_after=5)
    for away in (absentee, woken):
        characters.set_absent(gm, away.pk, absent=True)
    board.sleep_the_rest()

    board.together([regular, latecomer, tonight], "march", km=15, mounted=True)
    tonight.play("sleep")
