"""Tells a file's format by its first bytes, and refuses files that can't be read."""

import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import BinaryIO, Literal

from perceptron_gui.files.tables.cells import fold
from perceptron_gui.files.tables.names import short_list, shortened
from perceptron_gui.learning.data.limits import MAX_FILE_BYTES
from perceptron_gui.learning.errors import InputError

Format = Literal["text", "xlsx", "xls", "ods", "npy", "npz", "mat"]
WORKBOOKS = ("xlsx", "xls", "ods")

_STARTS: dict[bytes, Format] = {
    rb"\xd0\xcf\x11\xe0": "xls",  # an .xlsx workbook with a password begins so too
    rb"\x93NUMPY": "npy",
    rb"MATLAB 5\.0 MAT-file": "mat",
}
_NOT_READ = {
    rb"MATLAB.{118}\x00\x02IM": "is in MATLAB's format 7.3, which can't be read. "
    "In MATLAB, save it again with save('data.mat', '-v7').",
    rb"# Created by Octave.*# name:.*# name:": "holds several variables in Octave's text format, "
    "which can't be read. In Octave, save it again with save('-v7', 'data.mat').",
    rb"\x89HDF": "is an HDF5 file, which can't be read. Save its arrays with numpy.savez.",
    rb"\x80[\x02-\x05]": "is a Python pickle. Opening one can run any code, so it is not read. "
    "If you trust it, load it in Python, and save it with numpy.savez or as CSV.",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html|table|\?xml)": "is a web page or XML, "
    "and not a table. If a spreadsheet opens it, save it there as CSV.",
    rb"PAR1\x15": "is a Parquet file, which can't be read. Save it as CSV, "
    "such as with pandas.read_parquet(…).to_csv(…).",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a": "is compressed. "
    "Unpack it, and open the file that is inside.",
}


def format_of(file: BinaryIO, name: str) -> Format:
    """Return the format of a file, whatever its ending. `name` is for messages."""
    file.seek(0)
    start = file.read(1 << 20)
    file.seek(0)
    if not start:
        raise InputError(f"{name} is empty.")
    for pattern, refusal in _NOT_READ.items():
        if re.match(pattern, start, re.DOTALL):
            raise InputError(f"{name} {refusal}")
    if start.startswith((b"PK\3\4", b"PK\5\6")):
        return _format_of_archive(file, name)
    if name.lower().endswith(".mat") and b"\0\0" in start[:4]:
        return "mat"  # version 4 has no mark of its own
    return next((kind for pattern, kind in _STARTS.items() if re.match(pattern, start)), "text")


def _format_of_archive(file: BinaryIO, name: str) -> Format:
    with refusing_damage(name), zipfile.ZipFile(file) as archive:
        members = archive.namelist()
        unpacked = sum(member.file_size for member in archive.infolist())
    file.seek(0)
    check_unpacked_size(unpacked, name)
    if any(re.fullmatch(r"xl/workbook.*\.xml", member) for member in members):
        return "xlsx"
    if "encrypted-package" in members:  # as newer LibreOffice writes an .ods with a password
        raise has_password(name)
    if "content.xml" in members:
        return "ods"
    if all(member.endswith(".npy") for member in members):
        return "npz"
    raise InputError(
        f"{name} is a zip archive of {short_list(members, 4)}, and not a table. "
        "Unpack it and open the table that is inside, or save the data as CSV."
    )


def check_unpacked_size(size: int, name: str) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"{name} unpacks to more than 1 GB, which is the limit.")


def find_title(wanted: str, titles: Sequence[str], name: str, noun: str = "sheet") -> int:
    """Return the index of the sheet or variable that the user means, or refuse with the list."""
    if wanted in titles:
        return titles.index(wanted)
    if fold(wanted) in (folded := list(map(fold, titles))):
        return folded.index(fold(wanted))
    raise InputError(f"{name} has no {noun} “{shortened(wanted)}”. It has {short_list(titles)}.")


def has_password(name: str) -> InputError:
    return InputError(f"{name} has a password. Open it in a spreadsheet, and save it without one.")


@contextmanager
def refusing_damage(name: str) -> Iterator[None]:
    """Turn any error into a message, because libraries meet damage with errors of any type."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(
            f"{name} is damaged or incomplete. Download it again, or save it again."
        ) from error
