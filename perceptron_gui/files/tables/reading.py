"""A file or pasted text, to a `Table`."""

import re
from dataclasses import replace
from pathlib import Path

from perceptron_gui.files.atomic import read_bytes
from perceptron_gui.files.tables.layout import choose_layout
from perceptron_gui.files.tables.parsing import parse
from perceptron_gui.files.tables.table import Table
from perceptron_gui.files.tables.workbook import first_table_sheet
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, unwatched

_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")


def read_table(path: Path, progress: Progress = unwatched) -> Table:
    """The table in a text file or an .xlsx workbook, whatever the file's ending."""
    data = read_bytes(path)
    progress(0)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(
            f"{path.name} is an old .xls workbook, or one with a password. Save it as .xlsx or CSV."
        )
    if data.startswith(b"PK\x03\x04"):
        text, left_out = first_table_sheet(data, path.name, lambda share: progress(0.9 * share))
        table = parse(text, choose_layout(text, ","), lambda share: progress(0.9 + 0.1 * share))
        return replace(table, left_out=(*left_out, *table.left_out))
    text = _decode(data, path.name)
    del data
    return _parse_text(text, progress)


def parse_table(text: str, progress: Progress = unwatched) -> Table:
    """The table in this text, such as cells copied from a spreadsheet."""
    return _parse_text(text.encode(errors="replace").decode(), progress)  # no lone surrogates


def _parse_text(text: str, progress: Progress) -> Table:
    text = text.removeprefix("\ufeff").removesuffix("\x1a")
    return parse(text, choose_layout(text), progress)


def _decode(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    if not data:
        raise InputError(f"{name} is empty.")
    encodings = ["utf_8", "utf_16", "cp1252"]
    # Tables are not prose: if samples are scored as language, valid UTF-8 can lose to cp1252.
    match = from_bytes(data, steps=1, chunk_size=0, cp_isolation=encodings, threshold=1).best()
    text = "" if match is None else str(match)
    if match is None or _is_binary(text[:4096]):
        raise InputError(
            f"{name} is not a table: it is binary, or text in an encoding other than UTF-8, "
            "UTF-16 with a byte-order mark, and Windows-1252."
        )
    return text


def _is_binary(head: str) -> bool:
    return len(_CONTROL.findall(head)) > 1 + len(head) / 50 or head.count("\0") > len(head) / 3
