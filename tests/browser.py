"""A real browser for the tests of pages."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

from tests.support import require

PHONE = {"width": 360, "height": 740}
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def browser_page(**options):
    """A page in the Chromium on PATH. `options` are Playwright's, such as `viewport=PHONE`."""
    chromium = require("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET).new_page(**options)


@pytest.fixture
def page():
    """Import this into a test module to use it."""
    with browser_page() as opened:
        yield opened


def overflows(page):
    """Must the reader scroll the whole page sideways?"""
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")
