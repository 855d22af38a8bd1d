"""Lists the variables of an .npy, .npz or .mat file by their headers, and loads them on demand."""

import io
import math
import struct
import subprocess
import sys
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, BinaryIO, NamedTuple

import numpy as np

from perceptron_gui.files.tables.formats import Format, check_unpacked_size, refusing_damage
from perceptron_gui.files.tables.names import shortened
from perceptron_gui.learning.errors import InputError

_MAT_HEADER_BYTES, _MAT_COMPRESSED = 128, 15
_MAT_CONTAINERS = ("struct", "object", "function")


class Variable(NamedTuple):
    """An array in a file. Its `shape` is known before it is loaded."""

    name: str
    shape: tuple[int, ...]
    load: Callable[[], np.ndarray]

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def __str__(self) -> str:
        return f"{shortened(self.name)} ({'×'.join(map(str, self.shape))})"


def variables_in(file: BinaryIO, name: str, kind: Format) -> list[Variable]:
    """Return the variables that hold more than one value. The file must stay open."""
    with refusing_damage(name):
        if kind == "mat":
            found = _in_mat(file, name)
        else:
            found = _in_npz(file, name) if kind == "npz" else [_in_npy(file, name)]
    if arrays := [variable for variable in found if variable.size > 1]:
        return arrays
    raise InputError(
        f"{name} holds no matrix. A struct, a dictionary or a MATLAB table can't be read, "
        "so save the points as a matrix X, and their classes as y."
    )


def _in_npy(file: IO[bytes], name: str) -> Variable:
    formats = np.lib.format
    is_first_version = formats.read_magic(file) == (1, 0)
    header = formats.read_array_header_1_0 if is_first_version else formats.read_array_header_2_0
    shape, _, dtype = header(file)

    def load() -> np.ndarray:
        if dtype.hasobject:
            raise InputError(
                f"{shortened(name)} holds pickled Python objects, which could run any code, so it "
                "is not read. Save it again after .astype(float) or .astype(str)."
            )
        file.seek(0)
        return formats.read_array(file, allow_pickle=False)

    # Each field of a record array is a column.
    return Variable(name, (*shape, len(dtype.names)) if dtype.names else shape, load)


def _in_npz(file: BinaryIO, name: str) -> list[Variable]:
    archive = zipfile.ZipFile(file)
    found = {
        member: _in_npy(archive.open(member), member.removesuffix(".npy"))
        for member in archive.namelist()
    }
    if not {"format.npy", "shape.npy", "data.npy"} <= set(found):
        return list(found.values())

    def load_sparse() -> np.ndarray:
        from scipy.sparse import load_npz

        file.seek(0)
        matrix = load_npz(file)
        if hasattr(matrix, "check_format"):
            matrix.check_format()  # scipy would follow a wrong index out of the matrix
        return matrix.toarray()

    return [Variable(name, tuple(map(int, found["shape.npy"].load()[:3])), load_sparse)]


def _in_mat(file: BinaryIO, name: str) -> list[Variable]:
    from scipy.io.matlab import matfile_version, varmats_from_mat, whosmat

    parts = [io.BytesIO(contents := file.read())]
    if matfile_version(parts[0])[0] == 1:  # MATLAB's formats 5 to 7
        check_unpacked_size(_unpacked_size(contents), name)
        parts = [part for title, part in varmats_from_mat(parts[0]) if title]
    found: list[Variable] = []
    for part in parts:
        with suppress(TypeError):  # an object, such as a MATLAB table, has no shape
            found += [
                Variable(variable, shape, partial(_load_from_mat, part.getvalue(), variable))
                for variable, shape, kind in whosmat(part)
                if kind not in _MAT_CONTAINERS
            ]
    return found


def _unpacked_size(contents: bytes) -> int:
    """Add up the sizes that a .mat file's compressed variables state. A cell's shape hides it."""
    tag = struct.Struct("<II" if contents[126:128] == b"IM" else ">II")
    at, total = _MAT_HEADER_BYTES, 0
    while at < len(contents):
        kind, size = tag.unpack_from(contents, at)
        at += tag.size
        if kind == _MAT_COMPRESSED:
            start = zlib.decompressobj().decompress(contents[at : at + 1024], tag.size)
            total += tag.unpack(start)[1]
        at += size
    return total


def _load_from_mat(contents: bytes, variable: str) -> np.ndarray:
    """Load it in a process of its own, because scipy's reader crashes on some damaged files."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("mat_to_npy.py")), variable]
    npy = subprocess.run(command, input=contents, capture_output=True, check=True).stdout
    if not npy:
        raise InputError(
            f"{shortened(variable)} is a cell array with more than a word or a number in a cell. "
            "Save the points as a matrix X, and their classes as y."
        )
    return np.load(io.BytesIO(npy), allow_pickle=False)
