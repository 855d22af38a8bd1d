"""Writes points as an ordinary CSV file that reads back exactly."""

import re
from pathlib import Path

import numpy as np

from perceptron_gui.files.disk import replacing
from perceptron_gui.files.spreadsheet import as_text, encoding_for
from perceptron_gui.files.tables.guessing import guess_columns
from perceptron_gui.files.tables.names import declaring_heading
from perceptron_gui.files.tables.options import DataOptions
from perceptron_gui.files.tables.points import extract_points
from perceptron_gui.files.tables.reading import parse_table
from perceptron_gui.files.tables.table import HEAD_ROWS
from perceptron_gui.learning.data.dataset import Dataset, Floats, Labels, class_indices
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, chunks, ignore_progress

_CHUNK_CELLS = 10_000


def write_points(dataset: Dataset, path: Path, progress: Progress = ignore_progress) -> None:
    """Write the features and then the label. Its heading names the classes where that is needed."""
    header = _header(dataset, dataset.label_name)
    if len(dataset) and not _reads_back(dataset, header):
        header = _header(dataset, declaring_heading(dataset.label_name, dataset.class_names))
    encoding = encoding_for(header + "".join(dataset.class_names))
    with replacing(path) as file:
        file.write(header.encode(encoding, "replace"))
        for rows in chunks(len(dataset), max(1, _CHUNK_CELLS // dataset.feature_count), progress):
            lines = _lines(dataset.points[rows], dataset.labels[rows], dataset.class_names)
            file.write(lines.encode(errors="replace"))


def _cell(name: str) -> str:
    """Make a cell of a name, in quotes if a separator, a comment or padding might be seen in it."""
    text = as_text(name)
    plain = text == text.strip() and not re.search(r'[",;|#%/`\t\r\n]', text)
    return text if text and plain else '"' + text.replace('"', '""') + '"'


def _header(dataset: Dataset, label_heading: str) -> str:
    return ",".join(map(_cell, (*dataset.feature_names, label_heading))) + "\n"


def _lines(points: Floats, labels: Labels, class_names: tuple[str, ...]) -> str:
    cells = np.empty((len(points), points.shape[1] + 1), object)
    cells[:, :-1] = points
    cells[:, -1] = np.array([_cell(name) for name in class_names], object)[class_indices(labels)]
    return ("%r," * points.shape[1] + "%s\n") * len(points) % tuple(cells.ravel())


def _reads_back(dataset: Dataset, header: str) -> bool:
    """Say whether it would open as this dataset, judged on its first rows and each class."""
    head = np.arange(min(len(dataset), HEAD_ROWS))
    rows = np.union1d(head, [np.argmax(dataset.labels == label) for label in dataset.class_labels])
    labels = dataset.labels[rows]
    try:
        table = parse_table(header + _lines(dataset.points[rows], labels, dataset.class_names))
        guessed = guess_columns(table, DataOptions(all_classes=True))
        read = extract_points(table, guessed.choice).dataset
    except InputError:
        return False
    return (
        guessed.doubt is None
        and (read.feature_names, read.label_name) == (dataset.feature_names, dataset.label_name)
        and read.class_names == dataset.class_names
        and np.array_equal(read.labels, labels)
    )
