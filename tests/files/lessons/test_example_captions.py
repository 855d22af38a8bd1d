"""What the captions of the examples claim."""

from dataclasses import replace

import numpy as np
import pytest

from perceptron_gui.files.lessons.folders import example
from perceptron_gui.learning.analysis.verdict import analyse
from perceptron_gui.learning.data.edits import Remove
from perceptron_gui.learning.geometry.lines import slope_length
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import Settings


def frames(lesson, unit="epoch", **settings):
    run = Run(replace(lesson, settings=replace(lesson.settings, **settings)).problem()).finish()
    return [run.frame(run.position_of(unit, count)) for count in range(run.length(unit) + 1)]


def is_separable(name):
    return frames(replace(example(name), settings=Settings(epochs=50)))[-1].stopped == "converged"


@pytest.mark.parametrize(
    ("name", "updates", "weights", "words"),
    [
        ("li-hang", 7, [1, 1, -3], "Seven updates lead to weights (1, 1) and bias −3"),
        ("hagan", 3, [-2, -3, 1], "Three updates reach weights (−2, −3) and bias 1"),
        ("batch", 23, [-30.4, 34.1, 34], "23 updates the weights are (−30.4, 34.1) and the bias"),
        ("li-hang-dual", 7, [1, 1, -3], "with bias −3: the same line as in the ordinary form"),
    ],
)
def test_a_run_ends_on_the_weights_of_its_caption(name, updates, weights, words):
    end = frames(example(name))[-1]
    assert (end.updates, end.reported.weights.tolist()) == (updates, weights)
    assert words in example(name).caption


def test_the_steps_that_captions_point_to():
    assert frames(example("li-hang"), "update")[4].working.weights[:2].tolist() == [0, 0]
    cs188 = frames(example("cs188"))
    assert (cs188[1].updates, cs188[1].working.weights[:2].tolist()) == (2, [1, -1])
    assert (cs188[-1].epoch, cs188[-1].stopped) == (232, "converged")
    assert [frame.epoch_updates > 0 for frame in frames(example("iris"))[5:]] == [True, False]


def test_the_changes_that_captions_suggest():
    assert frames(example("xor"), lift="product")[-1].stopped == "converged"
    lesson = example("through-origin")
    points, labels = (np.roll(a, -1, 0) for a in (lesson.dataset.points, lesson.dataset.labels))
    moved = replace(lesson, dataset=replace(lesson.dataset, points=points, labels=labels))
    assert (frames(lesson)[-1].updates, frames(moved)[-1].updates) == (6, 1)


@pytest.mark.parametrize("name", ["noisy", "iris-4d"])
def test_no_line_splits_the_classes_that_are_said_to_overlap(name):
    assert not analyse(example(name).problem()).separable


def test_six_updates_sort_the_banknotes_and_the_query_is_authentic():
    lesson = example("banknote")
    *_, end = frames(lesson)
    (label,) = end.reported.classes(np.array([lesson.view.query]))
    assert (end.updates, end.misclassified, lesson.dataset.class_name(label)) == (6, 0, "authentic")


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
    edited = replace(without, warm_start=last.problem.warm_start_from(last.working))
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


def test_the_networks_do_what_their_captions_say():
    end = frames(example("xor-hidden"))[-1]
    h = end.reported.hidden_outputs(end.problem.points)
    assert (h.T.tolist(), end.updates, end.misclassified) == ([[0, 1, 1, 1], [0, 0, 0, 1]], 11, 0)
    start = frames(example("xor-relu"))[0]
    assert (start.working.scores(start.problem.points) + 0.5).tolist() == [0, 1, 1, 0]
    rings = frames(example("rings-hidden"))[-1]
    assert (rings.stopped, rings.problem.model.hidden_count) == ("converged", 4)
