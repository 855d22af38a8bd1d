import pytest

from perceptron_gui.learning.speed import compiling


@pytest.fixture(params=["plain", "compiled"])
def either_way(request, monkeypatch):
    if request.param == "plain":
        monkeypatch.setattr(compiling, "_compiled", {})
        monkeypatch.setattr(compiling, "_compiler", lambda: None)
    with compiling.allowed():
        yield
