"""What the commands need of a terminal: remarks, progress, and ways round the limits of Windows."""

import codecs
import ctypes
import io
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import partial

from perceptron_gui.learning.progress import Progress
from perceptron_gui.wording.symbols import spelled_plainly

_ERROR_ICON = 0x10


def remark(text: str) -> None:
    """Print a note on standard error, unless it is empty."""
    if text:
        print(text, file=sys.stderr)


@contextmanager
def showing_progress(doing: str) -> Iterator[Progress]:
    """Give a `Progress` that shows a line on a terminal, once the work turns out to be slow."""
    due, shown, watched = time.monotonic() + 0.5, "", sys.stderr.isatty()

    def progress(share: float) -> None:
        nonlocal due, shown
        if watched and time.monotonic() > due:
            due, shown = time.monotonic() + 0.1, f"{doing}: {share:.1%} (Ctrl+C stops)"
            print(f"\r{shown}", end="", file=sys.stderr, flush=True)

    try:
        yield progress
    finally:
        if shown:
            print(f"\r{'':{len(shown) + 2}}\r", end="", file=sys.stderr, flush=True)


def spell_symbols_where_needed() -> None:
    """Make streams that are not Unicode write symbols such as ₁ and − in ASCII.

    A pipe on Windows takes a code page that lacks them, and its reader may assume another. So only
    the user's own words go out in the code page.
    """
    for stream in (sys.stdout, sys.stderr):
        if not isinstance(stream, io.TextIOWrapper):
            continue
        if codecs.lookup(stream.encoding).name.startswith("utf"):
            stream.reconfigure(errors="replace")  # a file's name need not be valid Unicode
        elif not str(stream.errors).startswith("spell-"):
            handler = f"spell-{stream.encoding}"
            codecs.register_error(handler, partial(_spell, stream.encoding))
            stream.reconfigure(encoding="ascii", errors=handler)


def _spell(encoding: str, error: UnicodeError) -> tuple[bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    spelling = spelled_plainly(error.object[error.start])
    return spelling.encode(encoding, "backslashreplace"), error.start + 1


def print_file(text: str, encoding: str) -> None:
    """Print a file's text. A pipe gets the bytes that saving would give, whatever its encoding."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode(encoding))
    else:
        sys.stdout.write(text)


@contextmanager
def errors_in_a_box() -> Iterator[None]:
    """Show a refusal in a message box, for a program with no console. The box needs no Qt."""
    said = io.StringIO()
    with redirect_stdout(sys.stdout or io.StringIO()), redirect_stderr(said):
        try:
            yield
        except SystemExit as stop:
            if stop.code:
                _show_box(said.getvalue())
            raise
        except Exception as error:
            _show_box(f"Something went wrong.\n{error!r}")
            raise


def _show_box(text: str) -> None:
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text, "perceptron-gui", _ERROR_ICON)
