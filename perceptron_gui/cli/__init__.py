"""The commands. Only the window and pictures import Qt."""

import os
import sys
from collections.abc import Sequence

from perceptron_gui.cli import commands
from perceptron_gui.cli.options import parse
from perceptron_gui.learning.errors import OUT_OF_MEMORY, InputError


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")  # a narrow console must not cost the result
    try:
        command, options = parse(sys.argv[1:] if arguments is None else arguments)
        getattr(commands, command)(options)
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
