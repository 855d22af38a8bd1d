"""Training goes on whatever is wrong with the compiler's cache."""

import os
import subprocess
import sys

import pytest

TRAIN = """
from perceptron_gui.learning.speed import compiling
from tests.support import data, end_weights, trained
compiling.LOAD_SECONDS = compiling.COMPILE_SECONDS = 0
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


WAITING = """
from perceptron_gui.learning.speed import compiling
from tests.support import data, trained
compiling.LOAD_SECONDS, compiling.COMPILE_SECONDS = 0, 1000
trained(data((2, 2, 1), (1, 1, -1)))
print(bool(compiling._compiled))
"""


def test_a_short_run_takes_the_loop_from_the_cache_but_never_waits_to_compile_it(tmp_path):
    def is_compiled():
        environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
        return subprocess.check_output([sys.executable, "-c", WAITING], env=environment).strip()

    assert is_compiled() == b"False"
    run_training(tmp_path)
    assert is_compiled() == b"True"


WARMING = """
import threading
from perceptron_gui import Perceptron
from perceptron_gui.learning.speed import compiling
for thread in threading.enumerate():
    if thread.name == "warming":
        thread.join()
compiling.for_python = None  # so that the plain loop would fail
assert Perceptron().fit([[2, 2], [1, 1]], [1, 0]).intercept_ == -3
"""


def test_the_loop_is_loaded_in_the_background_after_the_import():
    done = subprocess.run([sys.executable, "-c", WARMING], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
