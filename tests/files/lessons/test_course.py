"""The built-in course: its chapters, and the truth of its captions."""

import re
from dataclasses import replace

import numpy as np
import pytest

from perceptron_gui.files.lessons.folders import (
    COURSE,
    Chapter,
    chapters_of,
    lessons_in,
    read_chapters,
)
from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.files.lessons.lesson_file import read_lesson, write_lesson
from perceptron_gui.learning.analysis.confusion import confusion_of
from perceptron_gui.learning.analysis.convergence import bound_of, convergence_proof
from perceptron_gui.learning.analysis.labellings import count_labellings
from perceptron_gui.learning.analysis.verdict import analyse, margin_of
from perceptron_gui.learning.geometry.target import disagreement
from perceptron_gui.learning.runs.run import Run

LESSONS = {path.stem[3:].replace("-", "_"): read_lesson(path) for path in lessons_in(COURSE)}


def run_of(name, dataset=None, **changes):
    lesson = LESSONS[name]
    settings = replace(lesson.settings, **changes)
    return Run(Lesson(dataset or lesson.dataset, settings).problem()).finish()


def wrong(run):
    return run.last_frame().misclassified


def frames(run, unit):
    return [run.frame(run.position_of(unit, count)) for count in range(run.length(unit) + 1)]


def weights(run):
    return np.array([frame.working.weights for frame in frames(run, "update")])


def rows(run):
    return sorted(np.column_stack([run.problem.points, run.problem.train.labels]).tolist())


def widest_margin(run):
    return analyse(run.problem).verdict.margin


def separable(run, labels=None):
    dataset = run.problem.dataset
    if labels is not None:
        dataset = replace(dataset, labels=labels, class_names=("-1", "+1"))
    return analyse(Lesson(dataset).problem()).separable


class Claims:
    """For each lesson: checks what it says, and returns its numbers in the caption's words."""

    def a_score(self, run):
        assert run.updates == 0
        return ["score of ({:g}, {:g})".format(*run.frame(1).visit.x)]

    def one_update(self, run):
        visit = run.frame(1).visit
        assert (visit.x.tolist(), visit.score, visit.label) == ([1, 2], -1, 1)
        assert np.diff(weights(run), axis=0).tolist() == [[1, 2, 1]]
        assert run.frame(1).misclassified == 0
        return ["(1, 2) scores −1, but its label $y$ is +1"]

    def convergence(self, run):
        counts = [frame.misclassified for frame in frames(run, "update")]
        assert (run.stopped, np.diff(counts).max() > 0) == ("converged", True)
        return [f"after {run.updates} updates epoch {run.epochs} finds no mistake"]

    def order_matters(self, run):
        first = run_of("convergence")
        assert (run.stopped, rows(run)) == ("converged", rows(first))
        assert np.cross(weights(run)[-1], weights(first)[-1]).any()
        return [f"{run.updates} updates instead of {first.updates}"]

    def the_rate_does_not(self, run):
        assert 100 * weights(run) == pytest.approx(weights(run_of("convergence")))
        assert 500 * weights(run) == pytest.approx(weights(run_of("the_rate_does_not", rate=5)))
        rate = run.problem.rate
        return [f"rate of {rate}", "100 times smaller", f"same {run.updates} updates", "rate of 5"]

    def room_to_spare(self, run):
        assert (run.stopped, weights(run)[:, -1].any()) == ("converged", False)
        return [f"margin of {widest_margin(run):.2f}", f"after {run.updates} updates"]

    def floor_and_ceiling(self, run):
        proof, k = convergence_proof(run.problem, bound_of(run.problem)), np.arange(run.updates + 1)
        assert (proof.projection(weights(run)) >= k * proof.bound.gamma - 1e-9).all()
        assert (proof.norm(weights(run)) <= np.sqrt(k) * proof.bound.radius + 1e-9).all()
        return []

    def the_curves_cross(self, run):
        assert rows(run) == [[0, 0, -1], [0, 1, -1], [1, 0, -1], [1, 1, 1]]
        allowed = int(bound_of(run.problem).updates)
        return [f"allows {allowed} updates", f"takes {run.updates}.", "drag (1, 1)"]

    def narrow_margin(self, run):
        wide = run_of("convergence")
        assert run.stopped == "converged"
        return [
            f"from {widest_margin(wide):.1f} to {widest_margin(run):.2f}",
            f"{run.updates} updates instead of {wide.updates}",
        ]

    def true_error(self, run):
        target, learned = LESSONS["true_error"].target, run.last_classifier().weights
        assert wrong(run) == 0
        error = disagreement(target, learned).true_error
        return [f"these {run.rows} points", f"on {error:.1%} of the square"]

    def xor_cycles(self, run):
        assert not any(frame.working.weights.any() for frame in frames(run, "epoch"))
        (updates,) = set(run.history.updates)
        return [f"makes {updates} updates", f"stop after {run.epochs} epochs"]

    def hulls(self, run):
        assert not separable(run)
        return []

    def labellings(self, run):
        found = count_labellings(run.problem)
        impossible = found.labels[~found.separable].tolist()
        xor = LESSONS["xor_cycles"].dataset
        assert np.array_equal(run.problem.points, xor.points)
        assert sorted(impossible) == [xor.labels.tolist(), (-xor.labels).tolist()]
        return [f"in {len(found.labels)} ways", f"make {found.count}.", f"The {len(impossible)} "]

    def pocket_and_averaging(self, run):
        working = run.last_frame().working_misclassified
        averaged = run_of("pocket_and_averaging", rule="averaged")
        assert not separable(run)
        return [
            f"after {run.epochs} epochs it gets {working} points wrong",
            f"which gets {wrong(run)} wrong",
            f"also gets {wrong(averaged)} wrong",
        ]

    def added_features(self, run):
        assert (run.stopped, separable(run)) == ("converged", False)
        return [f"in {run.epochs} epochs"]

    def a_margin(self, run):
        plain = run_of("a_margin", margin=0)
        return [
            f"after {plain.updates} updates, only {margin_of(plain.last_frame()):.2f} from",
            f"between −1 and {run.problem.settings.margin:g}",
            f"takes {run.updates} updates, and ends {margin_of(run.last_frame()):.2f} from",
        ]

    def adaline(self, run):
        dataset, end = run.problem.dataset, run.last_frame()
        residuals = dataset.labels - end.reported.scores(dataset.points)
        assert end.loss == pytest.approx(sum(residuals**2) / 2)
        assert (np.diff([frame.loss for frame in frames(run, "epoch")]) < 0).all()
        near = replace(dataset, points=dataset.points[:-1], labels=dataset.labels[:-1])
        assert wrong(run_of("adaline", near)) == wrong(run_of("adaline", learner="perceptron")) == 0
        return [f"into {wrong(run)} mistakes"]

    def logistic(self, run):
        assert (np.diff([frame.loss for frame in frames(run, "epoch")]) < 0).all()
        assert not separable(run)
        return []

    def dual_form(self, run):
        alphas = run.last_classifier().alphas
        return [f"After {run.updates} updates", "counts are {:g}, {:g} and {:g}".format(*alphas)]

    def kernel(self, run):
        assert (run.stopped, separable(run)) == ("converged", False)
        return [f"{run.updates} bumps"]

    def highest_score(self, run):
        assert wrong(run) == 0
        return [f"{run.updates} updates get every point right"]

    def one_against_the_rest(self, run):
        dataset = run.problem.dataset
        alone = [np.where(dataset.labels == label, 1, -1) for label in dataset.class_labels]
        assert [separable(run, labels) for labels in alone] == [True, False, True]
        assert wrong(run) > wrong(run_of("one_against_the_rest", multiclass="argmax")) == 0
        return []

    def confusion(self, run):
        counts = confusion_of(run.last_frame()).train
        assert counts[0, 0] == counts[0].sum()
        return [
            f"{run.rows} irises",
            f"After {run.epochs} epochs",
            f"get {wrong(run)} wrong",
            f"those {wrong(run)} ",
        ]

    def pictures(self, run):
        assert wrong(run) == 0
        return [
            f"{run.problem.feature_count} features",
            f"{run.updates} updates sort these {run.rows} ",
        ]

    def digits(self, run):
        train, test = len(run.problem.train), len(run.problem.test)
        missed = run.last_frame().test_misclassified
        assert wrong(run) == 0
        return [
            f"After {run.updates} updates all {train} training",
            f"{test - missed} of {test} test",
            f"the {missed} that are misclassified",
        ]


@pytest.mark.parametrize("name", LESSONS)
def test_a_caption_is_true_and_states_no_number_unchecked(name):
    rest = LESSONS[name].caption
    for claim in getattr(Claims(), name)(run_of(name)):
        assert claim in rest
        rest = rest.replace(claim, "")
    # Formulas, and the 0 and ±1 of definitions, are no results.
    assert set(re.findall(r"\d+(?:\.\d+)?", re.sub(r"\$.*?\$", "", rest))) <= {"0", "1"}


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_takes_few_steps_and_ends_with_something_to_try(name):
    lesson = LESSONS[name]
    assert run_of(name).length(lesson.view.unit) <= 20
    assert "Try it: " in lesson.caption


def test_the_course_has_five_short_chapters():
    chapters = read_chapters(lessons_in(COURSE))
    assert [chapter.title for chapter in chapters] == [
        "The perceptron",
        "Why it converges",
        "When it can’t",
        "The family",
        "Many classes",
    ]
    assert all(3 <= len(chapter.places) <= 5 for chapter in chapters)


def test_a_chapter_lasts_until_a_lesson_names_another():
    assert chapters_of(["", "A", "", " A\n", "B", "A"]) == [
        Chapter("", range(1)),
        Chapter("A", range(1, 4)),
        Chapter("B", range(4, 5)),
        Chapter("A", range(5, 6)),
    ]


def test_damaged_lessons_stay_in_the_chapter_before_them(tmp_path):
    write_lesson(Lesson(chapter="Größe"), tmp_path / "0.json")
    for number, text in enumerate(("{", "[]", '{"chapter": 2}'), 1):
        (tmp_path / f"{number}.json").write_text(text)
    assert read_chapters(lessons_in(tmp_path)) == [Chapter("Größe", range(4))]
