"""A slow or broken network, under the test's control."""

from itertools import cycle

from tests.server import wait_for


class HeldReply:
    """The server answers the next such request at once, and the page hears of it on `release`."""

    def __init__(self, page, url):
        self.page, self._caught = page, None
        page.route(url, self._catch)

    def _catch(self, route):
        response = route.fetch()
        if self._caught or response.status == 204:  # a poll that found no news
            route.fulfill(response=response)
        else:
            self._caught = route, response

    def wait(self):
        # Playwright runs its handlers only during a call to the browser.
        wait_for(lambda: self.page.evaluate("true") and self._caught)

    def release(self):
        """Returns when htmx has dealt with the reply."""
        route, response = self._caught
        self.page.evaluate(
            """url => {
                window.landed = false;
                // A listener would miss the events of an element that has left the page.
                htmx.logger = (element, event, { xhr }) => {
                    landed ||= event === "htmx:afterOnLoad" && xhr.responseURL === url;
                };
            }""",
            route.request.url,
        )
        route.fulfill(response=response)
        wait_for(lambda: self.page.evaluate("landed"))


def answer_as_a_stranger(route, status):
    """As a tunnel's error page or a Wi-Fi sign-in page does. It even has an id of the site's."""
    body = '<title>Café</title><p id="standing" hx-swap-oob="true">Accept our terms</p>'
    route.fulfill(status=status, content_type="text/html", body=body)


def lose_the_reply(route):
    route.fetch()
    route.abort()


class HeldRequests:
    """A page's POSTs do not reach the server until `release`."""

    def __init__(self, page):
        self.page, self._held, self._holding = page, [], True
        page.route("**/*", self._catch)

    def _catch(self, route):
        if self._holding and route.request.method == "POST":
            self._held.append(route)
        else:
            route.fallback()

    def release(self):
        self._holding = False
        for route in self._held:
            route.continue_()


class BadLine:
    """Delays and drops a page's requests and replies, and answers some of them as a stranger."""

    MISHAPS = ("late reply", "lost reply", "lost request", "stranger's 200", "stranger's 404")

    def __init__(self, page, random):
        self.page, self.random, self.seen = page, random, []
        self._coming, self._polls = [], cycle([True, False, False])
        page.route("**/*", self._catch)

    def _catch(self, route):
        is_press = route.request.method == "POST"
        if is_press:
            # Dealt like cards, so that a short fight has each of them.
            deck = [*self.MISHAPS, *[None] * 6]
            self._coming = self._coming or self.random.sample(deck, len(deck))
            self.seen.append(mishap := self._coming.pop())
        else:
            # Polls come by the clock, and so must not use up the seeded numbers.
            mishap = self.seen[-1] if self.seen and next(self._polls) else None
        if mishap == "late reply":
            response = route.fetch()
            self.page.wait_for_timeout(900)
            route.fulfill(response=response)
        elif mishap == "lost reply":
            lose_the_reply(route)
        elif mishap == "lost request":
            route.abort()
        elif mishap:
            answer_as_a_stranger(route, int(mishap[-3:]))
        else:
            route.continue_()
