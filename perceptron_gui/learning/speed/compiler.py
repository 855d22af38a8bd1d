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
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic, overload, overload_method, register_jitable

from perceptron_gui.learning.speed import hints

IS_SWITCHED_OFF = numba.config.DISABLE_JIT
# Nothing that is compiled allocates, so no row need pay for a counted reference to itself.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_INLINED = {"forceinline": True, **_OPTIONS}


def compiled(
    function: Any, classes: tuple[type, ...], arguments: tuple[object, ...]
) -> Callable[..., Any]:
    """The function for such arguments. A failing cache only costs time."""
    _inline_what_it_calls(function)
    _inline_methods_within(arguments)
    named, signature = _named_apart(function, classes), tuple(map(numba.typeof, arguments))
    try:
        return numba.njit(signature, nogil=True, cache=True, **_OPTIONS)(named)
    except Exception:  # a read-only folder, a full disk and a damaged file each raise their own
        with suppress(Exception):
            numba.njit(cache=True)(named).recompile()  # empties the cache, for the next time
        return numba.njit(signature, nogil=True, **_OPTIONS)(named)


def _named_apart(function: Any, classes: tuple[type, ...]) -> FunctionType:
    """numba names a cache file after the function, and checks only that one's file for changes."""
    copy = FunctionType(function.__code__, function.__globals__)
    digest = hashlib.sha256(repr(classes).encode() + _sources()).hexdigest()
    copy.__qualname__ = f"{function.__name__}_{digest[:12]}"
    return copy


@cache
def _sources() -> bytes:
    return b"".join(path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py")))


def _inline_methods_within(values: tuple[object, ...]) -> None:
    """Those of the named tuples among the values, and of any inside them."""
    for value in values:
        if isinstance(value, tuple):
            for name, method in inspect.getmembers(type(value), inspect.isfunction):
                if not name.startswith("_"):
                    _inline_method(name, tuple(inspect.signature(method).parameters))
                    _inline_what_it_calls(method)
            _inline_methods_within(value)


@cache
def _inline_method(name: str, parameters: tuple[str, ...]) -> None:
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
    if function is hints.prefetch:
        overload(function, jit_options=_INLINED)(_prefetch)
        return
    fastmath = {"reassoc"} if function in hints.IN_ANY_ORDER else False
    register_jitable(fastmath=fastmath, **_INLINED)(function)
    _inline_what_it_calls(function)


def _prefetch(row: Any) -> Any:
    def fetch(row: Any) -> None:
        for j in range(0, len(row), hints.FETCHED_TOGETHER):
            _prefetch_address(row.ctypes.data + row.itemsize * j)

    return fetch


@intrinsic
def _prefetch_address(typing_context: Any, address: Any) -> Any:
    """numba has no word for LLVM's instruction."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer, flag = cgutils.voidptr_t, cgutils.int32_t
        kind = ir.FunctionType(ir.VoidType(), [pointer, flag, flag, flag])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        to_read, into_every_cache, as_data = flag(0), flag(3), flag(1)
        where = builder.inttoptr(arguments[0], pointer)
        builder.call(function, [where, to_read, into_every_cache, as_data])

    return numba.void(numba.intp), emit
