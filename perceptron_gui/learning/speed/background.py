"""Compiled work on another core, while the calling thread does something else."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

from perceptron_gui.learning.progress import Progress

Result = TypeVar("Result")
Work = Callable[[Progress], Result]

_PROGRESS_SECONDS = 0.02


@contextmanager
def begun(work: Work[Result]) -> Iterator[Work[Result]]:
    """Starts the work, and gives a function that waits for it. Leaving the block calls it off."""
    called_off, share_done = threading.Event(), 0.0

    def note(share: float) -> None:
        nonlocal share_done
        share_done = share
        if called_off.is_set():
            raise CancelledError

    def finish(progress: Progress) -> Result:
        while not wait([future], _PROGRESS_SECONDS).done:
            progress(share_done)
        return future.result()

    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(work, note)
        try:
            yield finish
        finally:
            called_off.set()
