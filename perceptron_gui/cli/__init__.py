"""The command line. `options.py` parses it, and each command has a file in `commands/`.

Qt is imported only to open the window or to draw pictures.
"""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from types import FrameType
from typing import NoReturn

from perceptron_gui.cli.terminal import errors_in_a_box, spell_symbols_where_needed
from perceptron_gui.learning.errors import OUT_OF_MEMORY, InputError

# At Python's usual 700, a tenth of the time of an import goes on looking for garbage.
_OBJECTS_PER_COLLECTION = 50_000


def start() -> NoReturn:
    """Run the program and exit. This is its entry point, with a console or without."""
    signal.signal(signal.SIGTERM, _unwind)
    # On a busy machine the threads of numpy and scipy wait for each other, and take many times as
    # long. Told before they are imported, they start none.
    os.environ.update(OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    if sys.stdout is None or sys.stderr is None:
        with errors_in_a_box():
            sys.exit(main())
    sys.exit(main())


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status. Bad input gives a message and the status 2.

    >>> main(["check", "--example", "xor"])  # doctest: +ELLIPSIS
    Not linearly separable.
    ...
    0
    """
    spell_symbols_where_needed()
    try:
        from perceptron_gui.cli.options import parse  # imports numpy, so not before `start`

        run, options = parse(sys.argv[1:] if arguments is None else arguments)
        run(options)
        sys.stdout.flush()
    except InputError as error:
        print(f"perceptron-gui: {error}", file=sys.stderr)
        return 2
    except MemoryError:
        print(f"perceptron-gui: {OUT_OF_MEMORY}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("perceptron-gui: stopped.", file=sys.stderr)
        return 130
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exiting fails again
        if not isinstance(error, BrokenPipeError):  # a reader such as head may stop early
            print(f"perceptron-gui: {error}", file=sys.stderr)
            return 2
    return 0


def _unwind(number: int, frame: FrameType | None) -> NoReturn:
    """End by an exception, so that a half-written file is removed on the way out."""
    signal.signal(number, signal.SIG_DFL)
    sys.exit(128 + number)
