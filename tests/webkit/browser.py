"""WebKitGTK, which has Safari's engine, on a virtual display."""

import os
import subprocess
import time
from contextlib import contextmanager

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait

DRIVER = "WebKitWebDriver"
DISPLAY_SERVER = "Xvfb"

# This driver can neither read the console nor run a script ahead of the page's own, so an error
# as the page loads shows only as a control that does not work. Importing the page's modules waits
# until they have run, and notes one that cannot be fetched.
WATCH_FOR_ERRORS = """
window.scriptErrors = [];
const note = (error) => scriptErrors.push(String(error));
addEventListener("error", (event) => note(event.message));
addEventListener("unhandledrejection", (event) => note(event.reason));
addEventListener("securitypolicyviolation", (event) => note(`CSP: ${event.violatedDirective}`));
console.error = note; // where htmx reports what it catches
const modules = [...document.querySelectorAll("script[type=module]")];
return Promise.all(modules.map(({ src }) => import(src).then(() => {}, note)));
"""


@contextmanager
def virtual_display():
    # With `-displayfd`, Xvfb takes a free display, and writes its number once it is ready.
    command = [
        DISPLAY_SERVER,
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "1600x1200x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            number = process.stdout.readline().strip()
            assert number, f"{DISPLAY_SERVER} did not start"
            yield f":{number}"
        finally:
            process.terminate()


def launch(program, display, home):
    """The browser keeps its files in `home`."""
    options = webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    env = {"PATH": os.environ["PATH"], "HOME": str(home), "DISPLAY": display, "NO_AT_BRIDGE": "1"}
    service = webdriver.WebKitGTKService(program, env=env)
    return webdriver.WebKitGTK(options, service)


class Device:
    """Uses a page as a person does. `place` is a CSS selector, and controls go by their words."""

    def __init__(self, driver):
        self.driver, self.last_click = driver, 0

    def resize(self, width, height):
        """Size the viewport, as far as the window's toolbar lets it shrink."""
        self.driver.set_window_size(width, height)
        toolbar = self.driver.execute_script("return outerHeight - innerHeight")
        self.driver.set_window_size(width, height + toolbar)
        self.until(lambda: self.driver.execute_script("return innerHeight") == height, "a resize")

    def open(self, url):
        self.driver.get(url)
        self.driver.execute_script(WATCH_FOR_ERRORS)

    def take_errors(self):
        """Those since the last call. This fails if the page has been loaded again since `open`."""
        return self.driver.execute_script("return scriptErrors.splice(0)")

    def until(self, condition, expected):
        """The limit only ends a test that would otherwise hang."""
        wait = WebDriverWait(self.driver, 30, 0.05, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), f"expected {expected}")

    def visible(self, selector):
        return self.driver.execute_script(
            "return [...document.querySelectorAll(arguments[0])]"
            ".filter((element) => element.getClientRects().length)",
            selector,
        )

    def find(self, selector):
        return self.until(lambda: self.visible(selector), selector)[0]

    def click(self, control):
        """After a pause, so that it is not the second half of a double tap."""
        time.sleep(max(0, self.last_click + 0.52 - time.monotonic()))
        control.click()
        self.last_click = time.monotonic()

    def press(self, name, place="body"):
        def click():
            for control in self.visible(f"{place} :is(a, button:enabled)"):
                if words_of(control).startswith(name):
                    self.click(control)
                    return True
            return False

        self.until(click, f"{name!r} in {place}")

    def press_key(self, key):
        webdriver.ActionChains(self.driver).send_keys(key).perform()

    def shows(self, place, words):
        self.until(
            lambda: any(words in words_of(element) for element in self.visible(place)),
            f"{words!r} in {place}",
        )

    def has_focus_on(self, selector):
        # `:focus` matches only in the active window, and the display has no window manager.
        script = "return document.activeElement.matches(arguments[0])"
        self.until(lambda: self.driver.execute_script(script, selector), f"focus on {selector}")

    def hides(self, selector):
        self.until(lambda: not self.visible(selector), f"no {selector}")


def words_of(element):
    return " ".join(element.get_property("textContent").split())
