"""Calls the loop and the other passes over the rows: plain at first, compiled once that pays.

Both ways give the same bits. Work is counted in multiplications. A function is compiled anew for
each class of `NamedTuple` that it is given, with the tuple's methods inlined.
"""

import os
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, ParamSpec, TypeVar

import numpy as np

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

PLAIN_SECONDS, COMPILED_SECONDS = 2.5e-7, 1e-9  # for one multiplication, roughly
LOAD_SECONDS = 0.25  # about what it takes to load numba; a further function costs little
_SPENT_SHARE = 1 / 3  # of time already spent. More would load it just before a short run ends.

_compiled: dict[Hashable, Callable[..., Any]] = {}
_plain_seconds = 0.0
_loading = threading.Lock()


class _Patience(threading.local):
    work_ahead: float | None = None  # None where the thread must not wait


_patience = _Patience()


@contextmanager
def patiently(work_ahead: float = 0) -> Iterator[None]:
    """Calls in this block may wait for the compiler, and do so at once if much work is ahead."""
    before, _patience.work_ahead = _patience.work_ahead, work_ahead
    try:
        yield
    finally:
        _patience.work_ahead = before


def may_wait() -> bool:
    return _patience.work_ahead is not None


def is_ready(function: Callable[..., object], *parts: object) -> bool:
    """Whether the function is compiled for these, its first arguments."""
    return _key(function, parts) in _compiled


def is_in_use(function: Callable[..., object], *parts: object) -> bool:
    """Whether `call` would run it compiled, for a caller that has another way."""
    return is_ready(function, *parts) or _is_worth_compiling()


def seconds(work: float, function: Callable[..., object], *parts: object) -> float:
    """A rough time for so much work, as things stand."""
    return work * (COMPILED_SECONDS if is_ready(function, *parts) else PLAIN_SECONDS)


def call(
    function: Callable[Arguments, Result], *arguments: Arguments.args, **_: Arguments.kwargs
) -> Result:
    """Arrays that the function only reads must be read-only, and the others writable."""
    global _plain_seconds
    key = _key(function, arguments)
    if not any(isinstance(array, np.ndarray) and array.dtype == object for array in arguments):
        if key not in _compiled and _is_worth_compiling():
            # To colour its messages, numba would swap sys.stdout under other threads' feet.
            os.environ.setdefault("NUMBA_DISABLE_ERROR_MESSAGE_HIGHLIGHTING", "1")
            from perceptron_gui.learning.speed.compiler import compiled

            with _loading:
                _compiled[key] = _compiled.get(key) or compiled(
                    function, arguments, tuple_classes(arguments)[1:]
                )
        if key in _compiled:
            return _compiled[key](*arguments)
    plain: Callable[..., Result] = function
    started = time.perf_counter()
    with np.errstate(all="ignore"):
        result = plain(*map(_for_python, arguments))
    _plain_seconds += time.perf_counter() - started
    return result


def _is_worth_compiling() -> bool:
    """Whether the work ahead would cost more than loading, or many small calls have."""
    if _patience.work_ahead is None:
        return False
    plain = max(_patience.work_ahead * PLAIN_SECONDS, _SPENT_SHARE * _plain_seconds)
    return bool(_compiled) or plain > LOAD_SECONDS


def _key(function: Callable[..., object], arguments: tuple[object, ...]) -> Hashable:
    """The function, and the classes of the tuples that its arguments begin with."""
    key: list[Hashable] = [function]
    for argument in arguments:
        if not isinstance(argument, tuple):
            break
        key.extend(tuple_classes(argument))
    return tuple(key)


def tuple_classes(value: tuple[object, ...]) -> list[type]:
    """Its class, and those of the tuples inside it."""
    classes: list[type] = [type(value)]
    for field in value:
        if isinstance(field, tuple):
            classes += tuple_classes(field)
    return classes


def _for_python(value: object) -> object:
    """Python reads lists and memory views several times faster than arrays."""
    if isinstance(value, tuple):
        return tuple.__new__(type(value), map(_for_python, value))
    if not isinstance(value, np.ndarray) or value.dtype == object:
        return value
    return value.data if value.flags.writeable else value.tolist()
