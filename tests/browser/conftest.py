import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.lab import Lab, lab_server
from tests.browser.offline import offline_page
from tests.support import require


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    require(chromium, "no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="session")
def server(browser):
    with lab_server() as running:
        yield running


@pytest.fixture
def lab(browser, server):
    """Real JupyterLab, serving a copy of the notebooks."""
    with offline_page(browser, height=1000) as page, Lab(page, server) as opened:
        yield opened
