"""The worked solution of an exercise."""

import pytest

from perceptron_gui.files.lessons.folders import example
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.wording.homework.solutions import worked_table
from perceptron_gui.wording.notation import BIASES


@pytest.mark.parametrize(
    ("bias", "last"),
    [
        ("b", "1·1 + 1·1 − 3 = −1"),
        ("threshold", "1·1 + 1·1 − 3 = −1"),
        ("w0", "−3 + 1·1 + 1·1 = −1"),
    ],
)
def test_a_negative_term_of_a_score_is_subtracted(bias, last):
    heading, *rows = worked_table(Run(example("li-hang").problem()).finish(), BIASES[bias])
    assert rows[-1][heading.index("z")] == last
