"""A form that comes back from the browser's history."""

from playwright.sync_api import expect

from tests.browser.screens import fill, press


def test_a_march_from_a_page_kept_in_memory_is_a_new_march(device, gm, party, hero):
    page = device(gm, f"/parties/{party.pk}/march/", laptop=True)

    def stay_on_the_page(route):
        if route.request.is_navigation_request():
            route.fetch(max_redirects=0)
            route.fulfill(status=204)
        else:
            route.continue_()

    # Chromium keeps no such page in its back-forward cache, as Safari does on plain HTTP.
    page.route(page.url, stay_on_the_page)
    fill(page, Distance=5)
    for _ in range(2):
        with page.expect_response(lambda reply: reply.status == 204):
            press(page, "Set off")
        page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    assert hero.entries.filter(step_json__do="march").count() == 2


def test_the_preview_follows_the_fields_that_the_browser_fills_in_again(device, gm, party, hero):
    page = device(gm, f"/parties/{party.pk}/camp/", laptop=True)
    outcome = page.locator(f"#outcome-{hero.pk}")
    fed = outcome.inner_text()
    page.get_by_label("Hungry").check()
    expect(outcome).not_to_have_text(fed, use_inner_text=True)
    hungry = outcome.inner_text()
    press(page, "Rules")
    page.wait_for_url("**/rules/")
    page.go_back()
    expect(page.get_by_label("Hungry")).to_be_checked()
    expect(outcome).to_have_text(hungry, use_inner_text=True)
