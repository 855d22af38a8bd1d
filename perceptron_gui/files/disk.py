"""Reads and writes whole files safely. Nothing is half written, and failures are put in words."""

import errno
import io
import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from perceptron_gui.learning.data.limits import MAX_FILE_BYTES
from perceptron_gui.learning.errors import InputError

_LONGEST_NAME = 255


@contextmanager
def reading(path: Path) -> Iterator[BinaryIO]:
    """Open a file as seekable bytes, and refuse one that is past the size limit."""
    with explained("open", path), path.open("rb") as file:
        # A pipe can be read only once, and gives its size as 0.
        has_size = os.fstat(file.fileno()).st_size > 0 and file.seekable()
        contents = file if has_size else io.BytesIO(file.read(MAX_FILE_BYTES + 1))
        if contents.seek(0, io.SEEK_END) > MAX_FILE_BYTES:
            limit = f"{MAX_FILE_BYTES / 1e9:g} GB"
            raise InputError(f"{path} is larger than {limit}, which is the limit.")
        contents.seek(0)
        yield contents


def read_bytes(path: Path) -> bytes:
    with reading(path) as file:
        return file.read()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a temporary file, which takes the place of `path` when the `with` block ends.

    After any exception the old file is whole, and nothing else is left behind.
    """
    with explained("save", path):
        target = Path(os.path.realpath(path))
        permissions = _permissions_to_keep(target)
        draft = _draft_beside(target)
        try:
            with draft.open("x+b") as file:
                if permissions is not None:
                    with suppress(OSError):  # some file systems have no permissions
                        draft.chmod(permissions)
                yield file
            # Opened anew, because some writers close the file that they are given.
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            _move(draft, target)
        finally:
            with suppress(OSError):
                draft.unlink()


@contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    """Make a temporary folder in `parent`, and remove it at the end with all that is in it.

    A `TemporaryDirectory` is private, and on Windows its files stay so when they are moved out.
    """
    draft = _draft_beside(parent / "draft")
    draft.mkdir()
    try:
        yield draft
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _draft_beside(target: Path) -> Path:
    return target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")


def _move(draft: Path, target: Path) -> None:
    try:
        draft.replace(target)
    except PermissionError as error:
        # The folder and the file are writable, so on Windows this means that the file is held.
        if sys.platform == "win32":
            cause = "it is open in another program. Close it there, then try again"
            raise OSError(errno.EBUSY, cause) from error
        raise


def _permissions_to_keep(target: Path) -> int | None:
    """Return the permissions of the file to be replaced, or None if there is no such file.

    Renaming would replace anything, so a read-only file or a device is refused here.
    """
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise OSError(errno.EINVAL, "it is not an ordinary file")
    if not (mode & 0o222 and os.access(target, os.W_OK)):
        raise OSError(errno.EACCES, "the file is read-only")
    return stat.S_IMODE(mode)


@contextmanager
def explained(action: str, path: Path) -> Iterator[None]:
    """Turn an `OSError` into a message that says why the file can't be opened or saved."""
    if "\0" in str(path):
        raise InputError(f"Can't {action} {str(path)!r}: that is not a file name.")
    try:
        yield
    except OSError as error:
        if os.path.isdir(path):
            cause = "it is a folder"
        elif len(path.name) > _LONGEST_NAME:  # Windows says that it is missing, or invalid
            cause = "its name is too long"
        elif error.errno == errno.ENOENT and not os.path.isdir(path.parent):
            cause = f"the folder {path.parent} does not exist"
        else:
            cause = error.strerror or str(error)
            cause = cause[:1].lower() + cause[1:]
        raise InputError(f"Can't {action} {path}: {cause}.") from error


def refuse_sources(target: Path, *sources: Path | None) -> None:
    """Raise `InputError` if `target` is one of the `sources`, by any spelling or link."""
    for source in sources:
        if source and same_file(target, source):
            raise InputError(
                f"{target} is the source of this work, and would be lost. Choose another name."
            )


def same_file(first: Path, second: Path) -> bool:
    """Say whether two paths lead to one file."""
    # Resolved as `replacing` resolves it, which takes missing/../a.csv for a.csv.
    try:
        return os.path.samefile(os.path.realpath(first), os.path.realpath(second))
    except (OSError, ValueError):
        return False


def fingerprint(path: Path) -> str | None:
    """Return a hash of the file, or None if there is no file that could be opened as a lesson.

    It shows whether the file has changed. Its time can't, on a USB stick or in a synced folder.
    """
    import hashlib  # which loads OpenSSL

    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= MAX_FILE_BYTES:
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return None
