"""A slow network, under the test's control."""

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
