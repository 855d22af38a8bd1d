import pytest


@pytest.fixture(autouse=True)
def _fonts(qapp):
    """Text can't be measured without an application."""
