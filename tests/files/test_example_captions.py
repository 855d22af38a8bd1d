"""What the captions of the learners' examples claim."""

from dataclasses import replace

import numpy as np
import pytest

from perceptron_gui.files.examples import example
from perceptron_gui.learning.data.edits import Remove
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.classifier import slope_length
from perceptron_gui.learning.training.run import Run


def frames(lesson, unit="epoch", **settings):
    run = Run(replace(lesson, settings=replace(lesson.settings, **settings)).problem()).finish()
    return [run.frame(run.position_of(unit, count)) for count in range(run.length(unit) + 1)]


def is_separable(name):
    return frames(replace(example(name), settings=Settings(epochs=50)))[-1].stopped == "converged"


def test_the_band_narrows_until_it_is_empty():
    lesson = example("margin")
    _, first, *_, last = steps = frames(lesson, "update")
    assert any(not frame.visit.mistake for frame in steps[1:])
    assert slope_length(last.working.weights) > 10 * slope_length(first.working.weights)
    assert (lesson.dataset.labels * last.working.scores(lesson.dataset.points) > 1).all()


def test_adalines_loss_on_iris_falls_if_scaled_and_grows_if_not():
    first, *_, last = frames(example("iris-adaline"))
    assert (first.loss, last.loss) == (50, pytest.approx(2.5, abs=0.05))
    assert frames(example("iris-adaline"), scale="none")[-1].loss > 1e6


def test_one_far_point_on_its_right_side_drags_adaline_into_mistakes():
    lesson = example("far-point")
    last, far = frames(lesson)[-1], lesson.dataset.points[:, 0].argmax()
    assert (last.misclassified, last.wrong[far]) == (3, False)
    assert frames(lesson, epochs=600)[-1].misclassified == 3
    without = replace(lesson, dataset=Remove(np.array([far])).apply(lesson.dataset))
    assert frames(without)[-1].misclassified == 0
    edited = replace(without, continuation=last.problem.continued_from(last.working))
    assert frames(edited)[-1].misclassified == 0
    assert is_separable("far-point")


def test_the_logistic_loss_falls_and_w_grows_in_every_epoch():
    steps = frames(example("logistic"))
    assert (np.diff([frame.loss for frame in steps]) < 0).all()
    assert (np.diff([slope_length(frame.working.weights) for frame in steps]) > 0).all()


def test_the_parabola_and_the_moons_are_solved_where_a_line_fails():
    parabola, moons = (frames(example(name))[-1] for name in ("parabola", "moons"))
    assert (parabola.stopped, moons.stopped) == ("converged", "converged")
    assert np.isreal(np.roots(parabola.working.weights[[1, 0, 2]])).sum() == 2
    assert (np.count_nonzero(moons.working.alphas), len(moons.working.alphas)) == (12, 120)
    assert not is_separable("parabola")
    assert not is_separable("moons")
