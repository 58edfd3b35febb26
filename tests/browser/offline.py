"""A browser page in a lecture room with no network."""

import re
from contextlib import contextmanager

OUTSIDE = re.compile(r"^https?://(?!(localhost|127\.0\.0\.1)[:/])")


@contextmanager
def offline_page(browser, width=1280, height=720):
    """Blocks every request to another host, and fails at the end if there was one."""
    blocked = []

    def block(route):
        blocked.append(route.request.url)
        route.abort()

    with browser.new_context(viewport={"width": width, "height": height}) as context:
        context.route(OUTSIDE, block)
        yield context.new_page()
    assert not blocked, f"the page needs the network for {blocked}"
