"""Calls the functions of `loop`, plain at first and compiled once that pays.

Work is counted in multiplications. Both ways give the same bits.
"""

import threading
from collections.abc import Callable
from typing import Any

import numpy as np

from perceptron_gui.learning.training import loop

_PLAIN_SECONDS, _COMPILED_SECONDS = 2.5e-7, 1e-9  # for one multiplication, roughly
_PLAIN_ALLOWANCE = 2_000_000  # about as long as it takes to load the compiled code

_compiled: dict[Callable[..., Any], Callable[..., Any]] = {}
_loading = threading.Lock()
_work_expected = 0.0


def are_compiled() -> bool:
    return bool(_compiled)


def seconds(work: float) -> float:
    """A rough time for so much work, as things stand."""
    return work * (_COMPILED_SECONDS if _compiled else _PLAIN_SECONDS)


def expect(work: float) -> None:
    """Announce work. This waits for the compiler once the plain allowance is spent."""
    global _work_expected
    _work_expected += work
    if _work_expected > _PLAIN_ALLOWANCE and not _compiled:
        with _loading:
            _compiled.update(_compiled or _compile())


def call(function: Callable[..., Any], inputs: tuple[Any, ...], *outputs: Any) -> Any:
    """Call a function of `loop`. It never waits for the compiler."""
    if _compiled:
        return _compiled[function](*inputs, *outputs)
    # Python reads lists several times faster than arrays.
    plain = (value.tolist() if isinstance(value, np.ndarray) else value for value in inputs)
    return function(*plain, *outputs)


def _compile() -> dict[Callable[..., Any], Callable[..., Any]]:
    from numba import b1, f8, i1, i8, njit, types
    from numba.extending import register_jitable

    def given(dtype: Any, dimensions: int) -> Any:
        return types.Array(dtype, dimensions, "C", readonly=True)

    # Inlined, or each row would pay for a counted reference to itself.
    register_jitable(forceinline=True)(loop.score)
    register_jitable(forceinline=True)(loop.is_right)
    vector, matrix = given(f8, 1), given(f8, 2)
    rows = (matrix, given(i1, 1), f8, b1)
    record = (i8[::1], f8[:, ::1], i8[::1], f8[:, ::1])
    signatures: dict[Callable[..., Any], tuple[Any, ...]] = {
        loop.train: (*rows, vector, vector, given(i8, 2), i8, *record),
        loop.count_mistakes: (*rows, matrix, i8, i8[::1]),
        loop.mark_mistakes: (*rows, vector, b1[::1]),
        loop.sum_path: (matrix, vector, f8[::1], f8[::1], f8[:, ::1]),
        loop.squared_errors: (matrix, matrix, vector, f8[::1]),
    }
    return {
        function: njit(signature, nogil=True, cache=True)(function)
        for function, signature in signatures.items()
    }
