import pytest

from strep_widgets.measure import _children


@pytest.fixture(autouse=True)
def without_other_tests_children(monkeypatch):
    """Their servers and browsers would now and then be taken for workers."""
    strangers, descendants = _children._descendants(), _children._descendants
    monkeypatch.setattr(_children, "_descendants", lambda: descendants() - strangers)
