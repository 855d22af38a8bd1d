"""Calls the loop and the other passes over the rows: plain at first, compiled once that pays.

Both ways give the same bits. Work is counted in multiplications. A function is compiled anew for
each class of `NamedTuple` that it is given, with the tuple's methods inlined.
"""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from types import ModuleType
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

import numpy as np

from perceptron_gui.learning.speed.plain import for_python

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

PLAIN_SECONDS, COMPILED_SECONDS = 2.5e-7, 1e-9  # for one multiplication, roughly
LOAD_SECONDS = 0.25  # to load numba. After that, a function in its cache costs little.
COMPILE_SECONDS = 1.0  # for one that isn't there, as after installing
_SPENT_SHARE = 1 / 3  # of time already spent. More would load numba just before a short run ends.


class _Version(NamedTuple):
    """A function, and the classes of the tuples that its arguments begin with."""

    function: Callable[..., object]
    classes: tuple[type, ...]


class _Patience(threading.local):
    work_ahead: float | None = None  # None where the thread must not wait


_compiled: dict[_Version, Callable[..., Any]] = {}
_spent_seconds = 0.0  # on uncompiled work, since a function was last compiled
_loading = threading.Lock()
_patience = _Patience()


@contextmanager
def patiently(work_ahead: float) -> Iterator[None]:
    """Calls in this block may wait for the compiler, and do so at once if much work is ahead."""
    before, _patience.work_ahead = _patience.work_ahead, work_ahead
    try:
        yield
    finally:
        _patience.work_ahead = before


@contextmanager
def uncompiled() -> Iterator[None]:
    """Around work that the compiler could have spared. Enough of it makes compiling pay."""
    global _spent_seconds
    started = time.perf_counter()
    yield
    _spent_seconds += time.perf_counter() - started


def may_wait() -> bool:
    return _patience.work_ahead is not None


def is_ready(function: Callable[..., object], *first_arguments: object) -> bool:
    return _version(function, first_arguments) in _compiled


def is_in_use(function: Callable[..., object], *first_arguments: object) -> bool:
    """Whether `call` would run it compiled, for a caller that has another way."""
    version = _version(function, first_arguments)
    return version in _compiled or _is_worth_compiling(version)


def call(function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """Arrays that the function only reads must be read-only, and the others writable."""
    plain: Callable[..., Result] = function
    if any(isinstance(array, np.ndarray) and array.dtype == object for array in arguments):
        return plain(*map(for_python, arguments))  # Python's own integers can't be compiled
    version = _version(function, arguments)
    if version not in _compiled and _is_worth_compiling(version):
        _compile(version, arguments)
    if version in _compiled:
        return _compiled[version](*arguments)
    with uncompiled(), np.errstate(all="ignore"):
        return plain(*map(for_python, arguments))


def _is_worth_compiling(version: _Version) -> bool:
    """Whether the work ahead would take longer than the wait, or many small calls have."""
    if _patience.work_ahead is None:
        return False
    seconds_ahead = _patience.work_ahead * PLAIN_SECONDS
    if not _compiled and max(seconds_ahead, _SPENT_SHARE * _spent_seconds) <= LOAD_SECONDS:
        return False
    return max(seconds_ahead, _spent_seconds) >= COMPILE_SECONDS or _is_cached(version)


@cache
def _is_cached(version: _Version) -> bool:
    return _compiler().is_cached(*version)


def _compile(version: _Version, arguments: tuple[object, ...]) -> None:
    global _spent_seconds
    with _loading:
        if version not in _compiled:  # another thread may have been first
            _compiled[version] = _compiler().compiled(*version, arguments)
            _spent_seconds = 0.0


def _compiler() -> ModuleType:
    # To colour its messages, numba would swap sys.stdout under other threads' feet.
    os.environ.setdefault("NUMBA_DISABLE_ERROR_MESSAGE_HIGHLIGHTING", "1")
    from perceptron_gui.learning.speed import compiler

    return compiler


def _version(function: Callable[..., object], arguments: tuple[object, ...]) -> _Version:
    classes: list[type] = []
    for argument in arguments:
        if not isinstance(argument, tuple):
            break
        classes += tuple_classes(argument)
    return _Version(function, tuple(classes))


def tuple_classes(value: tuple[object, ...]) -> list[type]:
    """Its class, and those of the tuples inside it."""
    classes: list[type] = [type(value)]
    for field in value:
        if isinstance(field, tuple):
            classes += tuple_classes(field)
    return classes
