"""A script that reads a .mat file from its input, and writes the named variable as .npy.

It writes nothing for a cell array that is no table.
"""

import io
import sys

import numpy as np


def main(variable: str) -> None:
    from scipy.io import loadmat
    from scipy.sparse import issparse

    array = loadmat(io.BytesIO(sys.stdin.buffer.read()), variable_names=[variable])[variable]
    if issparse(array):
        array = array.tocsc()
        array.check_format()
        array = array.toarray()
    elif array.dtype.hasobject:
        if any(cell.size > 1 or cell.dtype.hasobject for cell in array.flat):
            return
        cells = [str(cell.item()) if cell.size else "" for cell in array.flat]
        array = np.reshape(cells, array.shape)
    npy = io.BytesIO()  # numpy can't write to a pipe
    np.save(npy, array, allow_pickle=False)
    sys.stdout.buffer.write(npy.getbuffer())


if __name__ == "__main__":
    main(sys.argv[1])
