"""The first release is stopped in the middle of a fight, and today's code starts in its place."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import all_sent, control, fill, in_round, press, row, shows, waiting
from tests.cast import PASSWORD
from tests.installation import Installation
from tests.release.code import unpack_release
from tests.server import wait_for

pytestmark = pytest.mark.install


@pytest.fixture(params=["SQLite", "PostgreSQL"])
def database_url(request):
    on_postgresql = request.param == "PostgreSQL"
    return request.getfixturevalue("cluster").new_database() if on_postgresql else ""


class Unanswered:
    """The server carries out a page's next press, and until `mend` the page hears of none."""

    def __init__(self, page):
        self.page, self.has_arrived = page, False
        page.route("**/steps/**", self._catch)

    def _catch(self, route):
        if not self.has_arrived:
            assert route.fetch().status == 200
            self.has_arrived = True
        route.abort()

    def wait(self):
        wait_for(lambda: self.page.evaluate("true") and self.has_arrived)

    def mend(self):
        self.page.unroute("**/steps/**")


def test_open_pages_and_their_taps_outlive_an_upgrade(device, database_url, tmp_path):
    old = Installation(tmp_path / "data", database_url, cwd=unpack_release(tmp_path / "code"))
    new = Installation(old.folder, database_url)

    def signed_in(name, path, **options):
        page = device(None, path, base_url=release.url, **options)
        fill(page, Name=name, Password=PASSWORD)
        page.keyboard.press("Enter")
        page.wait_for_url(path)
        return page

    with old.with_demo().serve() as release:
        phone = signed_in("demo-player", "/characters/1/")
        board = signed_in("demo-gm", "/parties/1/", laptop=True)
        # Nothing happens in the other party, so no news prompts its screens.
        idle = [signed_in("demo-player", path) for path in ("/characters/5/", "/parties/2/")]
        idle += [signed_in("demo-gm", path) for path in ("/parties/2/", "/parties/2/journey/")]
        board.get_by_role("link", name="fight").click()
        press(board.get_by_role("dialog"), "Start")
        expect(phone.get_by_text("Round 1", exact=True).first).to_be_visible()
        [[last_entry]] = old.sql("SELECT max(id) FROM characters_entry")

        lines = Unanswered(phone), Unanswered(board)
        control(phone, "Attack").click()
        control(row(board, "Corvin Hale"), "Attack").click()
        for line in lines:
            line.wait()
        release.process.terminate()
        release.process.wait()

    control(phone, "Dodge").click()
    control(row(board, "Pim Thistledown"), "Parry").click()
    expect(waiting(phone)).to_have_text("Attack, Dodge")
    for line in lines:
        line.mend()

    with new.serve(port=release.port):
        for page in (phone, board, *idle):
            expect(page.locator("[data-screen]")).to_be_visible()  # as only today's pages have
            all_sent(page)
            expect(page.get_by_text("Not live")).to_be_hidden()
        played = new.sql(
            "SELECT character_id, step_json ->> 'action' FROM characters_entry "
            f"WHERE id > {last_entry} AND kind = 'step'"
        )
        assert sorted(played) == [(1, "attack"), (1, "dodge"), (2, "attack"), (4, "parry")]
        shows(phone, 29 + 2 + 3, -1)
        expect(row(board, "Borghild Stonewake")).to_contain_text("34 marks")

        press(board, "End round")
        in_round(phone, 2)
    assert "All logs are whole" in new.run("verify")
