import numpy as np
import pytest

from perceptron_gui.learning.speed import compiling


@pytest.fixture(params=["plain", "compiled"])
def either_way(request, monkeypatch):
    if request.param == "plain":
        monkeypatch.setattr(compiling, "_compiled", {})
    for wait in ("LOAD_SECONDS", "COMPILE_SECONDS"):
        monkeypatch.setattr(compiling, wait, np.inf if request.param == "plain" else 0)
