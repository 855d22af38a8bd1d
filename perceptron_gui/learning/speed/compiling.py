"""Calls the training loop and the other passes over the rows, as plain Python or compiled.

Both ways give the same bits. Loading the compiler takes about half a second, so short work runs as
plain Python, and a function is compiled only inside `with compiling.allowed():`. Once a function
is compiled, every later call uses it.
"""

import os
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from types import ModuleType
from typing import Any, TypeVar, TypeVarTuple

import numpy as np

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

PLAIN_SECONDS, COMPILED_SECONDS = 2.5e-7, 1e-9  # for one multiplication, roughly
LONG_WORK = 500_000  # multiplications, which plain Python does in about a tenth of a second

# A function is compiled anew for each class of learner, model and order that it is given.
_Version = tuple[Callable[..., object], tuple[type, ...]]

_compiled: dict[_Version, Callable[..., Any]] = {}
_loading = threading.Lock()
_allowed = ContextVar("allowed", default=False)


@contextmanager
def allowed(when: bool = True) -> Iterator[None]:
    """In this block, this thread compiles each function that it calls, and waits for that."""
    before = _allowed.set(when or _allowed.get())
    try:
        yield
    finally:
        _allowed.reset(before)


def is_allowed() -> bool:
    """Whether a function would be compiled now. It never is where numba is missing or off."""
    return _allowed.get() and _compiler() is not None


def is_in_use(function: Callable[..., object], *first_arguments: object) -> bool:
    """Whether `call` would run the function compiled."""
    return _version(function, first_arguments) in _compiled or is_allowed()


def call(function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """Arrays that the function only reads must be read-only, and the others writable."""
    plain: Callable[..., Result] = function
    if any(isinstance(array, np.ndarray) and array.dtype == object for array in arguments):
        return plain(*map(for_python, arguments))  # Python's own integers can't be compiled
    version = _version(function, arguments)
    if version not in _compiled and _allowed.get() and (compiler := _compiler()):
        with _loading:
            if version not in _compiled:  # another thread may have been first
                _compiled[version] = compiler.compiled(*version, arguments)
    if version in _compiled:
        return _compiled[version](*arguments)
    with np.errstate(all="ignore"):
        return plain(*map(for_python, arguments))


@cache
def _compiler() -> ModuleType | None:
    # To colour its messages, numba would swap sys.stdout under other threads' feet.
    os.environ.setdefault("NUMBA_DISABLE_ERROR_MESSAGE_HIGHLIGHTING", "1")
    try:
        from perceptron_gui.learning.speed import compiler
    except (ImportError, OSError):  # numba is missing, or its library can't be loaded
        return None
    return None if compiler.IS_SWITCHED_OFF else compiler


def _version(function: Callable[..., object], arguments: tuple[object, ...]) -> _Version:
    classes: list[type] = []
    for argument in arguments:
        if not isinstance(argument, tuple):
            break
        classes += tuple_classes(argument)
    return function, tuple(classes)


def tuple_classes(value: tuple[object, ...]) -> list[type]:
    """Its class, and those of the tuples inside it."""
    classes: list[type] = [type(value)]
    for field in value:
        if isinstance(field, tuple):
            classes += tuple_classes(field)
    return classes


_listed: dict[int, list[list[float]]] = {}  # by the identity of a table, for as long as it lives


def for_python(value: object) -> object:
    if isinstance(value, tuple):
        return tuple.__new__(type(value), map(for_python, value))
    if not isinstance(value, np.ndarray) or value.dtype == object:
        return value
    if value.flags.writeable or value.ndim == 1:
        return value.data
    return _rows_of(value)


def _rows_of(table: np.ndarray) -> list[list[float]]:
    """Listed only once, since a run makes many calls, and some of them read just one row."""
    key = id(table)
    if key not in _listed:
        _listed[key] = table.tolist()
        weakref.finalize(table, _listed.pop, key, None)
    return _listed[key]
