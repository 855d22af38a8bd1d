"""The slips are made here by a perceptron of the test's own."""

from fractions import Fraction

import pytest

from perceptron_gui.learning.homework.exercises import ExerciseRequest, make_exercises
from perceptron_gui.learning.homework.grading import SLIPS, Grader
from perceptron_gui.learning.settings import Settings
from tests.learning.on_paper import sign_is_wrong


def by_hand(dataset, slip=None, rate="0.1"):
    """The weights after each update, by a student who makes one slip throughout."""
    number = float if slip == "float" else Fraction
    rows = [
        ([*map(number, x), 1], y)
        for x, y in zip(dataset.points.tolist(), dataset.labels.tolist(), strict=True)
    ]
    w, path = [0, 0, 0], []
    for _ in range(1000):
        before = len(path)
        for x, y in rows:
            z = w[0] * x[0] + w[1] * x[1] + w[2]
            if sign_is_wrong(z, y, "negative" if slip == "tie" else "mistake"):
                gain = number(rate) * y * {"sign": -1, "double-step": 2}.get(slip, 1)
                w = [
                    w[0] + gain * x[0],
                    w[1] + gain * x[1],
                    w[2] + gain * (slip != "bias-not-updated"),
                ]
                path.append([float(each) for each in w])
                if slip == "first-mistake":
                    break
        if len(path) == before:
            break
    if slip == "bias-first":
        return [[b, w1, w2] for w1, w2, b in path]
    if slip == "bias-last":  # where it should lead, so w1 is taken for it
        return [[w2, b, w1] for w1, w2, b in path]
    return path[:-1] if slip == "stopped-early" else path


@pytest.fixture(scope="module")
def exercises():
    runs = make_exercises(
        ExerciseRequest(count=40, least_updates=4, most_updates=9), Settings(rate=0.1)
    )
    return [(each.problem.dataset, Grader(each.problem)) for each in runs]


@pytest.mark.parametrize("slip", SLIPS)
def test_each_slip_is_named(exercises, slip):
    named = 0
    for dataset, grader in exercises:
        right, slipped = by_hand(dataset), by_hand(dataset, slip)
        for answers, key in ((slipped[-1:], right[-1:]), (slipped[:12], right)):
            mark = grader.grade(answers, bias_leads=slip == "bias-last")
            rounded = [[round(weight, 9) for weight in answer] for answer in answers]
            assert mark.correct == (rounded == key)
            assert (slip in mark.explained_by) == (not mark.correct)
            named += not mark.correct
        if named > 8:
            break
    assert named
