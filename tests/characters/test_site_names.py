from itertools import product

import pytest
from django.conf import settings
from django.utils import translation

from characters.models import User
from characters.site_names import GUEST, UNLISTED_GEAR, in_readers_language
from rules.reasons import Reason
from rules.wording import say
from tests.cast import join, play

LANGUAGES = [code for code, _ in settings.LANGUAGES]


@pytest.mark.parametrize("name", [GUEST, UNLISTED_GEAR])
def test_a_name_written_in_one_language_is_read_in_any_other(name):
    for writers, readers in product(LANGUAGES, repeat=2):
        with translation.override(writers):
            stored = str(name)
        with translation.override(readers):
            assert in_readers_language(stored) == str(name)


def test_a_users_own_words_are_never_translated():
    with translation.override("sv"):
        assert in_readers_language("Backpack") == "Backpack"
        assert say(Reason("step.drop", item="Backpack")) == "Släpp Backpack"


def test_the_log_names_them_in_the_readers_language():
    with translation.override("da"):
        dropped = Reason("step.drop", item="Ospecificerad utrustning")
        assert say(Reason("log.undo", step=dropped)) == "Fortrudt: Smid Uspecificeret udstyr"
        assert say(Reason("party.handed_over", name="Guest")) == "Gæst er nu spilleder"


@pytest.mark.parametrize(
    ("language", "guest", "gear"),
    [("en", "Guest", "Unlisted gear"), ("da", "Gæst", "Uspecificeret udstyr")],
)
def test_every_page_shows_them_in_the_readers_language(party, as_gm, language, guest, gear):
    with translation.override("sv"):
        player = User.objects.create_guest(str(GUEST))
        ragna = join(player, party, "Ragna", load=20)
    assert (player.display_name, ragna.items.get().name) == ("Gäst", "Ospecificerad utrustning")
    play(player, ragna, "drop", item=str(ragna.items.get().pk))
    sheet, board = ragna.get_absolute_url(), party.get_absolute_url()
    expected = {
        sheet: [gear],
        f"{sheet}log/": [guest, gear],
        f"{sheet}log/?before=9": [guest, gear],
        f"{sheet}print/": [gear],
        board: [guest, gear],
        f"{board}log/": [guest, gear],
        f"{board}print/": [guest],
        f"{board}settings/": [guest],
    }
    for url, names in expected.items():
        page = as_gm.open(url, headers={"Accept-Language": language})
        assert [name for name in names if name not in page] == [], url
        assert ("Gäst" in page, "Ospecificerad" in page) == (False, False), url
