"""What must be known before a file is written over."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from perceptron_gui.learning.data.limits import MAX_FILE_BYTES
from perceptron_gui.learning.errors import InputError


def refuse_sources(target: Path, *sources: Path | None) -> None:
    """Raise `InputError` if `target` is one of the `sources`, by any spelling or link."""
    for source in sources:
        if source and same_file(target, source):
            raise InputError(
                f"{target} is the source of this work, and would be lost. Choose another name."
            )


def same_file(first: Path, second: Path) -> bool:
    # Resolved as `replacing` resolves it, which takes missing/../a.csv for a.csv.
    try:
        return os.path.samefile(os.path.realpath(first), os.path.realpath(second))
    except (OSError, ValueError):
        return False


def fingerprint(path: Path) -> str | None:
    """Tells one content of a file from another, as its time can't on a stick or a synced folder.

    None if there is no file that could be opened as a lesson.
    """
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= MAX_FILE_BYTES:
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return None
