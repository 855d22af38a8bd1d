"""A dataset's test points, in lesson files and as CSV."""

import json

import numpy as np
import pytest

from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.files.lessons.lesson_file import read_lesson, write_lesson
from perceptron_gui.files.saved_points import save_points
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.errors import InputError
from tests.support import data

POINTS = data((0, -1), (1, 1), (2, 1), (3, -1), test_rows=np.array([False, True, False, True]))


@pytest.mark.parametrize("count", [5, 40_000], ids=["rows", "packed"])
def test_a_lesson_keeps_them(tmp_path, count):
    test_rows = np.arange(count) % 3 == 1
    dataset = Dataset(np.zeros((count, 2)), np.ones(count), test_rows=test_rows)
    write_lesson(Lesson(dataset), tmp_path / "a.json")
    assert np.array_equal(read_lesson(tmp_path / "a.json").dataset.test_rows, test_rows)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"test_rows": [4]}, "“test_rows” should be rows of the data"),
        ({"test_rows": [-1]}, "test_rows"),
        ({"test_rows": [0, 1, 2, 3]}, "none to train on"),
        ({"settings": {"test_share": 0.5}}, "takes no test share"),
    ],
)
def test_a_damaged_lesson_is_refused(tmp_path, change, cause):
    path = tmp_path / "a.json"
    write_lesson(Lesson(POINTS), path)
    path.write_text(json.dumps(json.loads(path.read_bytes()) | change), encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        read_lesson(path)


def test_as_csv_they_get_a_file_of_their_own(tmp_path):
    note = save_points(POINTS, tmp_path / "a.csv")
    assert note == "The training points are in a.csv, and the test points in a-test.csv."
    for name, rows in {"a.csv": [[0, -1], [2, 1]], "a-test.csv": [[1, 1], [3, -1]]}.items():
        table = np.loadtxt(tmp_path / name, delimiter=",", skiprows=1, encoding="utf-8")
        assert table.tolist() == rows


def test_that_file_replaces_no_other(tmp_path):
    (tmp_path / "a-test.csv").write_bytes(b"mine")
    with pytest.raises(InputError, match="already exists"):
        save_points(POINTS, tmp_path / "a.csv")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"mine"]
