import os

import pytest
from playwright.sync_api import expect

from scripts import harness

expect.set_options(timeout=20_000)  # the machine may be busy


@pytest.fixture(scope="session")
def browser():
    if not harness.CHROMIUM:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Chromium was not found: put it on PATH, or set CHROMIUM to the program")
    with harness.chromium() as started:
        yield started


@pytest.fixture(scope="session")
def server(browser):
    with harness.serve() as running:
        yield running


@pytest.fixture
def visitor(browser, server):
    """A new reader. Any console error or outside request fails the test."""
    with harness.visit(browser, server.url) as reader:
        yield reader
        assert reader.errors == []
