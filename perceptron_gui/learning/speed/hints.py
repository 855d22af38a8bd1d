"""What compiled code may tell the compiler. As plain Python, these do nothing."""

from collections.abc import Callable
from typing import TypeVar

from perceptron_gui.learning.data.dataset import Floats

Function = TypeVar("Function", bound=Callable[..., object])

FETCHED_TOGETHER = 8  # floats, in one line of the processor's cache
IN_ANY_ORDER: set[Callable[..., object]] = set()


def in_any_order(function: Function) -> Function:
    """Marks a function whose sums may be added up in any order, and so several at a time."""
    IN_ANY_ORDER.add(function)
    return function


def prefetch(row: Floats) -> None:
    """Have the processor start to fetch the row from memory."""
