"""Practice without a window. The student here works with fractions of the test's own."""

from fractions import Fraction

import numpy as np
import pytest

from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.homework.practice import Practice, new_practice
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.homework.answers import AnswerForm
from perceptron_gui.wording.homework.practice import Coach
from perceptron_gui.wording.notation import BIASES
from tests.learning.on_paper import sign_is_wrong

POINTS = Dataset(np.array([[2.0, 3], [-1, 4], [1, -2]]), np.array([1, -1, 1], np.int8))


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"tie": "positive"},
        {"tie": "negative", "update": "error"},
        {"no_bias": True},
        {"fixed_bias": True, "init": (0, 0, 1)},
        {"rate": 0.1, "init": (0.2, -0.1, 0.3), "arithmetic": "float"},
        {"order": "shuffled", "seed": 3},
        {"order": "first-mistake"},
        {"order": "random-mistake", "rule": "averaged"},
        {"margin": 2, "all_epochs": True},
    ],
    ids=str,
)
@pytest.mark.parametrize("seed", range(3))
def test_a_student_who_follows_the_conventions_is_right_and_no_other(changes, seed):
    settings = Settings(**changes)
    practice = new_practice(settings, seed)
    dataset = practice.problem.dataset
    w = [Fraction(str(each)) for each in changes.get("init", (0, 0, 0))]
    gain = Fraction(str(settings.rate or 1)) * (2 if settings.update == "error" else 1)
    constant = 0 if settings.no_bias or settings.fixed_bias else 1
    slips = 0
    while practice.asking != "nothing":
        row, position = practice.visit.row, practice.frame.position
        (x1, x2), y = map(int, dataset.points[row]), int(dataset.labels[row])
        z = w[0] * x1 + w[1] * x2 + w[2]
        update = sign_is_wrong(z, y, settings.tie) or 0 < y * z <= settings.margin
        assert not practice.judge(not update)
        assert Coach(practice, BIASES["b"]).hint(practice.slip)
        assert practice.frame.position == position
        assert practice.judge(update)
        if update:
            w = [old + gain * y * x for old, x in zip(w, (x1, x2, constant), strict=True)]
            assert not practice.update([w[0], w[1] + Fraction(1, 10_000), w[2]])
            assert practice.frame.position == position
            assert practice.update(w)
        slips += 2 if update else 1
    assert (practice.frame.stopped, practice.slips) == ("converged", slips)


def test_thirds_may_be_rounded_but_not_roughly():
    practice = Practice(POINTS, Settings(rate=1 / 3))
    practice.judge(True)
    assert not practice.update([0.7, 1, 0.3])
    assert practice.update([0.667, 1, 0.333])


def test_a_score_that_is_0_only_on_paper_is_no_slip():
    dataset = Dataset(np.array([[1.0, 1], [-1, -1]]), np.array([1, -1], np.int8))
    practice = Practice(dataset, Settings(init=(0.1, 0.2, -0.3), schedule="random"))
    assert not practice.judge(True)  # 0.1 + 0.2 − 0.3 is above 0 in floats
    assert "floating point" in Coach(practice, BIASES["b"]).hint(practice.slip)
    assert (practice.slips, practice.judge(False)) == (0, True)


@pytest.mark.parametrize(
    ("bias", "typed", "order"),
    [("b", "3 1 2", "w₁, w₂, b"), ("w0", "2 3 1", "w₀, w₁, w₂"), ("w0", "3 1 2", "w₀, w₁, w₂")],
)
def test_weights_in_another_order_are_told_the_right_one(bias, typed, order):
    practice = Practice(POINTS, Settings())
    coach = Coach(practice, BIASES[bias])
    practice.judge(True)  # the new weights are (2, 3), and the bias is 1
    assert not practice.update(coach.form.read(typed))
    assert coach.hint(practice.slip) == f"The numbers are in another order. It should be {order}."


def test_a_run_that_stops_at_its_limit_says_so():
    practice = Practice(POINTS, Settings(epochs=1))
    while practice.asking != "nothing":
        practice.judge(practice.visit.updated)
        if practice.asking == "weights":
            practice.update(practice.upcoming.working.trained)
    ending = Coach(practice, BIASES["b"]).question()
    assert ending == "Stopped at the epoch limit: 3 steps, 2 updates, no slips."


def form(bias="b", **settings):
    return AnswerForm(Problem(POINTS, Settings(**settings)), BIASES[bias])


@pytest.mark.parametrize(
    "typed",
    [
        "0.5, -1.5, 2",
        "0.5,-1.5,2",
        " .5  −1.5  +2 ",
        "0,5 -1,5 2",
        "0,5; –1,5; 2",
        "0,5, -1,5, 2",
        "1/2, - 3 / 2, 2.",
        "(0.5, -1.5), 2",
        "[5e-1 -1.5 2]",
        ",5; -1,5; 2",
        ",5 -1,5 2",
        "(,5; -1,5); 2",
        "0.5 ,-1.5 ,2",
        "'0.5, -1.5, 2",
        "０．５，－１。５，２",
    ],
)
def test_numbers_are_read_as_people_type_them(typed):
    assert form().read(typed) == [0.5, -1.5, 2]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", r"needs 3 numbers \(w₁, w₂, b\), but this one has 0"),
        ("1 2", "needs 3 numbers"),
        ("0,5,1,5,2", "needs 3 numbers"),
        ("1 2 x", "“x” is not a number"),
        ("1 2 1/0", "“1/0” is not a number"),
        ("1 2 nan", "within ±1e100"),
        ("1,000 2 3", "could be 1.000 or 1000"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        form().read(typed)


@pytest.mark.parametrize(
    "typed", ["1.5,-0.5,0", "1.5, -0.5,0", "1.5 -0.5,0.0", "3/2,-1/2,0", "1,5; -0,5", "1,5, -0,5"]
)
def test_a_bias_of_0_may_be_written_out_where_there_is_none(typed):
    assert form(no_bias=True).read(typed) == [1.5, -0.5, 0]


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [
        ("1; ,5; -,25", [1, 0.5, -0.25]),
        ("1 2 ,5", [1, 2, 0.5]),
        ("1,5 ,5 ,5", [1.5, 0.5, 0.5]),
        ("1 ,2 ,5", [1, 2, 5]),
        ("(1, 2) ,5", [1, 2, 5]),
    ],
)
def test_a_comma_with_no_digit_before_it(typed, numbers):
    assert form().read(typed) == numbers


def test_the_bias_is_typed_as_it_is_written():
    assert form("w0").read("3 1 2") == form("threshold").read("1 2 -3") == [1, 2, 3]
    assert form(no_bias=True).read("1,2") == form(no_bias=True).read("1,2,0") == [1, 2, 0]
    assert form(no_bias=True).read("1,5 0") == [1.5, 0, 0]
