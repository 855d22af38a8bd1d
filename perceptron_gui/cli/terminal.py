"""What the commands say on standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from perceptron_gui.learning.progress import Progress


def remark(text: str) -> None:
    if text:
        print(text, file=sys.stderr)


@contextmanager
def showing_progress(doing: str) -> Iterator[Progress]:
    """A progress line, on a terminal only, for work that turns out to be slow."""
    due, shown, watched = time.monotonic() + 0.5, "", sys.stderr.isatty()

    def progress(share: float) -> None:
        nonlocal due, shown
        if watched and time.monotonic() > due:
            due, shown = time.monotonic() + 0.1, f"{doing}: {share:.1%} (Ctrl+C stops)"
            print(f"\r{shown}", end="", file=sys.stderr, flush=True)

    try:
        yield progress
    finally:
        if shown:
            print(f"\r{'':{len(shown) + 2}}\r", end="", file=sys.stderr, flush=True)
