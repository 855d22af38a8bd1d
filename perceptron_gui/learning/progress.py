"""How slow work reports progress, and how it is stopped."""

from collections.abc import Callable

# Called often with the share done, from 0 to 1. It raises to cancel the work.
Progress = Callable[[float], None]


def unwatched(share: float) -> None:
    """The `Progress` of work that nobody watches."""


def part_of(progress: Progress, done: int, parts: int) -> Progress:
    """The progress of one of several equal parts, after `done` of them."""
    return lambda share: progress((done + share) / parts)
