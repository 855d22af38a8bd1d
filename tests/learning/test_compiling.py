"""Training goes on whatever is wrong with the compiler or its cache."""

import os
import subprocess
import sys

import pytest

TRAIN = """
from perceptron_gui.learning.speed import compiling
from tests.support import data, end_weights, trained
compiling.LONG_WORK = 0
run = trained(data((2, 2, 1), (1, 1, -1)))
assert compiling._compiled
assert end_weights(run) == [1, 1, -3]
"""
FAILING = """
import numba.core.caching as caching
def fail(*_):
    raise OSError(28, "No space left on device")
caching.{} = fail
"""


def run_training(folder, before=""):
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(folder)}
    done = subprocess.run(
        [sys.executable, "-c", before + TRAIN], env=environment, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("part", ["_CacheLocator.ensure_cache_path", "IndexDataCacheFile.save"])
def test_a_cache_that_cannot_be_written(tmp_path, part):
    run_training(tmp_path, FAILING.format(part))
    assert not list(tmp_path.rglob("*.nbc"))


def test_a_damaged_cache_is_passed_over_and_mended(tmp_path):
    run_training(tmp_path)
    indexes = list(tmp_path.rglob("*.nbi"))
    assert indexes
    for index in indexes:
        index.write_bytes(b"")
    run_training(tmp_path)
    assert all(index.stat().st_size for index in indexes)


def run_script(script, **environment):
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, env={**os.environ, **environment}, capture_output=True)
    assert (done.returncode, done.stderr.decode()) == (0, "")


SHORT_THEN_LONG = """
import sys
from tests.support import data, trained
xor = data((0, 0, -1), (0, 1, 1), (1, 0, 1), (1, 1, -1))
assert trained(xor).epochs == 1000 and "numba" not in sys.modules
assert trained(xor, epochs=100_000).epochs == 100_000 and "numba" in sys.modules
"""


def test_only_a_long_run_loads_the_compiler():
    run_script(SHORT_THEN_LONG)


IMPORTING = """
import threading
from perceptron_gui import Perceptron
assert threading.active_count() == 1
from numba.typed import List
from perceptron_gui.learning.speed import compiling
compiling.for_python = compiling._compiler = None  # so that a plain loop or a compile would fail
assert Perceptron().fit([[2, 2], [1, 1]], [1, 0]).intercept_ == -3
"""


def test_importing_the_estimator_loads_its_loop_and_starts_no_thread():
    run_script(IMPORTING)


LONG_RUNS = """
import numpy as np
from perceptron_gui import Perceptron
from tests.support import data, end_weights, trained
X = np.array([[2, 2], [1, 1]] * 5000)
y = np.where(X[:, 0] == 2, 1, -1)
assert Perceptron().fit(X, y).intercept_ == -3
run = trained(data(*np.column_stack([X, y])), rule="pocket", order="shuffled")
assert (run.stopped, run.last_frame().misclassified) == ("converged", 0)
"""


def test_long_runs_are_plain_python_where_numba_is_missing():
    run_script("import sys; sys.modules['numba'] = None" + LONG_RUNS)


def test_long_runs_are_plain_python_where_numba_is_switched_off():
    run_script(LONG_RUNS, NUMBA_DISABLE_JIT="1")
