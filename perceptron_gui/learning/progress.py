"""How slow work reports progress, and how it is stopped."""

from collections.abc import Callable, Iterator

# Called often with the share done, from 0 to 1. It raises to cancel the work.
Progress = Callable[[float], None]
# The same for work whose steps can't be counted ahead. It is called at each.
Pulse = Callable[[], None]


def unwatched(share: float) -> None:
    """The `Progress` of work that nobody watches."""


def part_of(progress: Progress, done: int, parts: int) -> Progress:
    """The progress of one of several equal parts, after `done` of them."""
    return lambda share: progress((done + share) / parts)


def chunks(count: int, size: int, progress: Progress = unwatched) -> Iterator[slice]:
    """Slices that cut so many rows into pieces of `size`. Progress is reported before each."""
    for first in range(0, count, size):
        progress(first / count)
        yield slice(first, first + size)


def pulse_of(progress: Progress, width: int) -> Pulse:
    """Reports a share that nears 1, for a solver whose steps grow with the data's `width`."""
    steps = 0

    def pulse() -> None:
        nonlocal steps
        progress(steps / (steps + 4 * width + 10))
        steps += 1

    return pulse
