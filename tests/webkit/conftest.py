import shutil
from contextlib import ExitStack

import pytest

from tests.browser.screens import LAPTOP, PHONE
from tests.cast import Visitor
from tests.webkit.browser import DISPLAY_SERVER, DRIVER, Device, launch, virtual_display


@pytest.fixture(scope="package")
def display():
    if not (shutil.which(DRIVER) and shutil.which(DISPLAY_SERVER)):
        pytest.skip(f"needs {DRIVER} and {DISPLAY_SERVER}: on Debian, webkit2gtk-driver and xvfb")
    with virtual_display() as name:
        yield name


@pytest.fixture
def device(display, server, tmp_path_factory):
    """Opens a browser of its own for each person. A script error or a CSP report fails the test."""
    devices = []
    with ExitStack() as stack:

        def open_for(user, subject, *, laptop=False):
            home = tmp_path_factory.mktemp("webkit")
            driver = stack.enter_context(launch(shutil.which(DRIVER), display, home))
            opened = Device(driver)
            opened.resize(**LAPTOP if laptop else PHONE)
            driver.get(f"{server.url}/healthz")  # WebDriver sets cookies for the open page only
            session = Visitor(user).cookies["sessionid"].value
            driver.add_cookie({"name": "sessionid", "value": session, "path": "/"})
            opened.open(server.url + subject.get_absolute_url())
            devices.append(opened)
            return opened

        yield open_for
        assert not [error for opened in devices for error in opened.take_errors()]
