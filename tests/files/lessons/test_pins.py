"""Pins in lesson files."""

import json
from dataclasses import replace

import numpy as np
import pytest

from perceptron_gui.files.lessons.lesson import Lesson, Pin
from perceptron_gui.files.lessons.lesson_file import read_lesson, write_lesson
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.models.setup import WarmStart
from perceptron_gui.learning.settings import Settings

LESSON = Lesson(Dataset([[3, 3], [4, 3], [1, 1]], [1, 1, -1]))


def test_pins_come_back_as_they_were_saved(tmp_path):
    plain = Pin("<b>η</b> & 1", Settings()), Pin("RBF", Settings(kernel="rbf", gamma=2), 4)
    continued = Pin("After an edit", Settings(), 2, WarmStart(np.array([1.0, 2.0, -3.0]), 0))
    write_lesson(replace(LESSON, pins=(*plain, continued)), tmp_path / "a.json")
    *first, last = read_lesson(tmp_path / "a.json").pins
    assert tuple(first) == plain
    assert last.warm_start.weights.tolist() == [1, 2, -3]


@pytest.mark.parametrize(
    ("pins", "cause"),
    [
        ([{"name": "a"}] * 4, "“pins” is wrong.*<= 3"),
        ([{"name": "a" * 61}], r"pins\[0\].name"),
        ([{"name": "a", "position": -1}], r"pins\[0\].position"),
        ([{"name": "a", "settings": {"speed": 1}}], r"pins\[0\].*“speed”"),
        ([{"name": "a", "continued": {"weights": [1]}}], r"pins\[0\].*3 numbers"),
        ([{}, {"settings": {"test_share": 0.99}}], r"pins\[1\]"),
    ],
)
def test_a_damaged_pin_is_named(tmp_path, pins, cause):
    path = tmp_path / "a.json"
    write_lesson(LESSON, path)
    path.write_text(json.dumps({**json.loads(path.read_bytes()), "pins": pins}))
    with pytest.raises(InputError, match=cause):
        read_lesson(path)
