"""How slow work reports progress, and how it is stopped."""

from collections.abc import Callable, Iterator

# Called often with the share done, from 0 to 1. It raises to cancel the work.
Progress = Callable[[float], None]
# The same for work whose steps can't be counted ahead. It is called at each.
CancelCheck = Callable[[], None]


def ignore_progress(share: float) -> None:
    """The `Progress` of work that nobody watches."""


def part_of(progress: Progress, done: int, parts: int) -> Progress:
    """The progress of one of several equal parts, after `done` of them."""
    return lambda share: progress((done + share) / parts)


def chunks(count: int, size: int, progress: Progress = ignore_progress) -> Iterator[slice]:
    """Slices that cut so many rows into pieces of `size`. Progress is reported before each."""
    for first in range(0, count, size):
        progress(first / count)
        yield slice(first, first + size)


def cancel_check_of(progress: Progress, width: int) -> CancelCheck:
    """Reports a share that nears 1, for a solver whose steps grow with the data's `width`."""
    steps = 0

    def check_cancelled() -> None:
        nonlocal steps
        progress(steps / (steps + 4 * width + 10))
        steps += 1

    return check_cancelled
