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


@pytest.fixture(scope="session")
def context(browser, server):
    """Shared for its cache: loading Streamlit afresh costs more than most tests."""
    with harness.visit(browser, server.url) as first:
        yield first.page.context


@pytest.fixture
def visitor(context, server):
    """A new reader with empty storage. Any console error or outside request fails the test."""
    reader = harness.Visitor(context.new_page(), server.url)
    yield reader
    keeper, *tabs = context.pages
    for tab in tabs:
        tab.close()
    everything = {"origin": server.url, "storageTypes": "local_storage,cookies"}
    context.new_cdp_session(keeper).send("Storage.clearDataForOrigin", everything)
    assert reader.errors == []
