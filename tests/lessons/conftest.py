import pytest

from tests.lessons.proofs import missing


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """A test that proves a sentence fails once its lesson no longer says that sentence."""
    for mark in item.iter_markers("proves"):
        gone = missing(item.path.parent.name, mark.args)
        assert not gone, f"the lesson no longer says: {gone}"
    return (yield)
