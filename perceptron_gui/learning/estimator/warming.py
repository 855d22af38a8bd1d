"""Loads the compiled loop in the background, so that a notebook's first fit is as quick as any."""

import atexit
import os
import sys
import threading

import numpy as np

from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.speed import compiling
from perceptron_gui.learning.speed.quick_lines import WIDE
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.run import Run

_DELAY_SECONDS = 0.7  # a script that is over by then never pays for it


def warm_up_soon() -> None:
    called_off = threading.Event()
    thread = threading.Thread(target=_warm_up, args=(called_off,), name="warming", daemon=True)

    def call_off() -> None:
        """The compiler must not be cut short by an exit, or be copied with its locks held."""
        called_off.set()
        thread.join()

    thread.start()
    atexit.register(call_off)
    if sys.platform != "win32":
        os.register_at_fork(before=call_off)


def _warm_up(called_off: threading.Event) -> None:
    called_off.wait(_DELAY_SECONDS)
    for width in (2, 3, WIDE):  # each has a loop of its own
        if not called_off.is_set():
            dataset = Dataset(np.ones((1, width)), np.ones(1, np.int8))
            with compiling.patiently(work_ahead=np.inf):
                Run(Problem(dataset, Settings(epochs=1)), watched=False).extend()
