"""The keys that the built-in course's tasks name do what the tasks need."""

import pytest

from perceptron_gui.files.lessons.folders import COURSE


@pytest.mark.parametrize(
    ("name", "asked", "keys", "shown"),
    [
        ("a-score", "score of (3, 1). Then step", ["Right"], "2·3 + 1·1 − 1 = 6"),
        ("one-update", "Step once", ["Right"], "1·1 − 1·2 + 0 = −1"),
        ("narrow-margin", "Press M", ["M"], "widest margin"),
        ("xor", "Press L", ["L"], "your line"),
        ("highest-score", "Press the A key, and step", ["A", "Right"], "What happens to the"),
        ("one-step", "Step once", ["Right"], "−0.008725"),
    ],
)
def test_doing_a_task_shows_what_it_speaks_of(new_window, name, asked, keys, shown):
    (path,) = COURSE.glob(f"??-{name}.json")
    ui = new_window(path)
    assert asked in ui.document.lesson.task
    assert shown not in " ".join(ui.words().split())
    ui.keys(*keys)
    assert shown in " ".join(ui.words().split())


@pytest.mark.parametrize(("name", "shown"), [("a-line", "score 1.5"), ("logistic", "Probability")])
def test_q_and_a_click_test_a_point(new_window, name, shown):
    (path,) = COURSE.glob(f"??-{name}.json")
    ui = new_window(path)
    assert "Press Q" in ui.document.lesson.task
    ui.keys("Q")
    ui.click(1, 0.5)
    assert shown in ui.words()
