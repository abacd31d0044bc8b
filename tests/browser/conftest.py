import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import HEADLESS_SHELL, find_chromium, launch
from tests.browser.screens import LAPTOP, PHONE
from tests.cast import Visitor

# Playwright keeps an event loop in this thread, which Django mistakes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def chromium():
    program = find_chromium(HEADLESS_SHELL)
    if not program:
        pytest.skip("no Chromium on PATH: install it, or name the program in CHROMIUM")
    with sync_playwright() as playwright:
        browser = launch(playwright, program)
        yield browser
        browser.close()


@pytest.fixture
def device(chromium, server):
    """Opens a browser of its own for each person. A script error or a CSP report fails the test."""
    contexts, errors = [], []

    def note(message):
        # Chromium reports every refusal and lost request too, and tests bring those about.
        expected = ("Failed to load resource", "htmx:", "WebSocket connection")
        if message.type == "error" and not message.text.startswith(expected):
            errors.append(f"{message.text} ({message.location['url']})")

    def open_for(user=None, at="/", *, laptop=False, **options):
        options = {"viewport": LAPTOP if laptop else PHONE, "base_url": server.url} | options
        context = chromium.new_context(**options)
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.on("console", note)
        context.on("weberror", lambda error: errors.append(error.error.stack))
        if user:
            session = Visitor(user).cookies["sessionid"].value
            context.add_cookies(
                [{"name": "sessionid", "value": session, "url": options["base_url"]}]
            )
        page = context.new_page()
        page.goto(at if isinstance(at, str) else at.get_absolute_url())
        return page

    yield open_for
    for context in contexts:
        context.close()
    assert not errors, "\n".join(errors)
