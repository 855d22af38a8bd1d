"""All that touches numba. Importing this takes a few tenths of a second."""

import hashlib
import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
from numba.extending import overload_method, register_jitable

# Nothing that is compiled allocates, so no row need pay for a counted reference to itself.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_INLINED = {"forceinline": True, **_OPTIONS}


def compiled(
    function: Any, arguments: tuple[object, ...], classes: list[type]
) -> Callable[..., Any]:
    """The function for such arguments, with tuples of these classes. A failing cache costs time."""
    _inline_what_it_calls(function)
    for kind in classes:
        for name, method in inspect.getmembers(kind, inspect.isfunction):
            if not name.startswith("_"):
                _inline_methods(name, tuple(inspect.signature(method).parameters))
                _inline_what_it_calls(method)

    # numba names a cache file after the function, and checks only that one's source for changes.
    copy = FunctionType(function.__code__, function.__globals__)
    digest = hashlib.sha256(repr(classes).encode() + _sources()).hexdigest()
    copy.__qualname__ = f"{function.__name__}_{digest[:12]}"
    signature = tuple(map(numba.typeof, arguments))
    try:
        return numba.njit(signature, nogil=True, cache=True, **_OPTIONS)(copy)
    except Exception:  # a read-only folder, a full disk and a damaged file each raise their own
        with suppress(Exception):
            numba.njit(cache=True)(copy).recompile()  # empties the cache, for the next time
        return numba.njit(signature, nogil=True, **_OPTIONS)(copy)


@cache
def _sources() -> bytes:
    return b"".join(path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py")))


@cache
def _inline_methods(name: str, parameters: tuple[str, ...]) -> None:
    """Teach numba that this method of any named tuple is the function of the tuple's class."""

    def method_of(self: Any, *arguments: Any) -> Any:
        return getattr(self.instance_class, name, None)

    positional = inspect.Parameter.POSITIONAL_OR_KEYWORD
    signature = inspect.Signature([inspect.Parameter(each, positional) for each in parameters])
    vars(method_of)["__signature__"] = signature  # numba lines up the arguments by it
    overload_method(numba.types.BaseNamedTuple, name, strict=False, jit_options=_INLINED)(method_of)


def _inline_what_it_calls(function: Any) -> None:
    for name in function.__code__.co_names:
        if inspect.isfunction(called := function.__globals__.get(name)):
            _inline(called)


@cache
def _inline(function: FunctionType) -> None:
    fastmath = {"reassoc"} if function.__name__.endswith("_in_any_order") else False
    register_jitable(fastmath=fastmath, **_INLINED)(function)
    _inline_what_it_calls(function)
