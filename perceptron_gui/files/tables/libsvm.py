"""Reads libsvm's format, in which a line such as `+1 1:0.5 7:2` is a label and its features."""

import io
import re
from dataclasses import replace
from typing import Any

import numpy as np

from perceptron_gui.files.tables.arrays import labelled_table
from perceptron_gui.files.tables.parsing import to_column
from perceptron_gui.files.tables.table import Table
from perceptron_gui.files.tables.text import TextFile
from perceptron_gui.learning.data.limits import MAX_COLUMNS, check_size
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, ignore_progress

_ROW = re.compile(r"[^\s:;]+(\s+\w+:[^\s,;:]+)+")


def is_libsvm(head: str) -> bool:
    """Say whether most lines are in this format. A point at the origin has only its label."""
    lines = map(_without_comment, head.split("\n", 200)[:200])
    fits = [bool(_ROW.fullmatch(line)) for line in lines if re.search(r"\s", line)]
    return sum(fits) > len(fits) / 2


def libsvm_table(text: TextFile, progress: Progress) -> Table:
    """Read the features that are left out as 0. They count from 1, unless one has the index 0."""
    blocks, labels, lines = [], [], []
    first, width, has_zero = 1, 0, False
    for part in text.read_lines():
        stripped = map(_without_comment, part.split("\n"))
        rows = {number: line for number, line in enumerate(stripped, first) if line}
        first += part.count("\n")
        blocks.append(block := _parse(rows))
        labels += [line.split(None, 1)[0] for line in rows.values()]  # +1 keeps its spelling
        lines += list(rows)
        width, has_zero = max(width, block.shape[1]), has_zero or 0 in block.indices
        check_size(len(lines), width + has_zero)
        progress(text.share_read)

    points, top = np.zeros((len(lines), width), order="F"), 0
    for block in blocks:
        points[top : top + block.shape[0], : block.shape[1]] = block.toarray()
        top += block.shape[0]
    features = [to_column(cells, ".", False, ignore_progress) for cells in points.T[not has_zero :]]
    label = to_column(np.array(labels, object), ".", False, lambda _: progress(1))
    return replace(labelled_table(features, label, "label"), lines=np.array(lines))


def _without_comment(line: str) -> str:
    return line.partition("#")[0].strip()


def _parse(rows: dict[int, str]) -> Any:
    """Return a sparse matrix of these lines, by their numbers. Halving them finds a faulty one."""
    from sklearn.datasets import load_svmlight_file

    try:
        return load_svmlight_file(io.BytesIO("\n".join(rows.values()).encode()), zero_based=True)[0]
    except OverflowError:
        check_size(1, MAX_COLUMNS + 1)
        raise
    except ValueError as error:
        if len(rows) > 1:
            items = list(rows.items())
            _parse(dict(items[: len(items) // 2]))
            _parse(dict(items[len(items) // 2 :]))
        raise InputError(
            f"Line {min(rows)} is not in libsvm's format. It needs one number as its label, and "
            "then index:value for each feature, with rising indices."
        ) from error
