"""What the built-in course says in its captions, notes and tasks, against the real runs."""

import re
from dataclasses import replace

import numpy as np
import pytest

from perceptron_gui.files.lessons.folders import COURSE, lessons_in
from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.files.lessons.lesson_file import read_lesson
from perceptron_gui.learning.analysis.confusion import confusion_of
from perceptron_gui.learning.analysis.convergence import bound_of, convergence_proof
from perceptron_gui.learning.analysis.labellings import count_labellings
from perceptron_gui.learning.analysis.soft_margin import soft_margin
from perceptron_gui.learning.analysis.verdict import analyse, margin_of
from perceptron_gui.learning.data.edits import Remove
from perceptron_gui.learning.experiments import shuffle_runs
from perceptron_gui.learning.geometry.lines import slope_length
from perceptron_gui.learning.geometry.target import disagreement
from perceptron_gui.learning.runs.run import Run

LESSONS = {path.stem[3:].replace("-", "_"): read_lesson(path) for path in lessons_in(COURSE)}
XOR = [[0, 0, -1], [0, 1, 1], [1, 0, 1], [1, 1, -1]]


def run_of(name, dataset=None, **changes):
    lesson = LESSONS[name]
    settings = replace(lesson.settings, **changes)
    return Run(Lesson(dataset or lesson.dataset, settings).problem()).finish()


def pinned(name):
    lesson = LESSONS[name]
    return [Run(Lesson(lesson.dataset, pin.settings).problem()).finish() for pin in lesson.pins]


def dragged(name, point, to):
    """The lesson's run with one point moved."""
    dataset = LESSONS[name].dataset
    points = dataset.points.copy()
    points[points.tolist().index(point)] = to
    return run_of(name, replace(dataset, points=points))


def wrong(run):
    return run.last_frame().misclassified


def frames(run, unit):
    return [run.frame(run.position_of(unit, count)) for count in range(run.length(unit) + 1)]


def counts(run, unit):
    return [frame.misclassified for frame in frames(run, unit)]


def losses(run):
    return np.array([frame.loss for frame in frames(run, "epoch")])


def weights(run):
    return np.array([frame.working.weights for frame in frames(run, "update")])


def rows(run):
    return sorted(np.column_stack([run.problem.points, run.problem.train.labels]).tolist())


def hidden_outputs(run):
    return run.last_classifier().hidden_outputs(run.problem.points)


def widest_margin(run):
    return analyse(run.problem).verdict.margin


def separable(run, labels=None):
    dataset = run.problem.dataset
    if labels is not None:
        dataset = replace(dataset, labels=labels, class_names=("-1", "+1"))
    return analyse(Lesson(dataset).problem()).separable


def pair(values):
    return "({:g}, {:g})".format(*values).replace("-", "−")


class Claims:
    """For each lesson with points: checks what it says, and returns its numbers in its words."""

    def a_line(self, run):
        assert (run.updates, wrong(run)) == (0, 0)
        return []

    def a_score(self, run):
        first, second = (run.frame(position).visit for position in (1, 2))
        assert (run.updates, weights(run)[0, 2]) == (0, -1)
        return [
            f"$w$ = {pair(weights(run)[0])}, and its bias is $b$ = −1",
            f"{pair(first.x)} scores {first.score:g}",
            f"all {run.rows} points",
            f"score of {pair(second.x)}",
        ]

    def one_update(self, run):
        visit, (before, after) = run.frame(1).visit, weights(run)
        assert (visit.score, visit.label, run.frame(1).misclassified) == (-1, 1, 0)
        return [
            f"{pair(visit.x)} has the label +1, but it scores −1",
            f"from {pair(before)} to {pair(after)}",
            f"bias from {before[2]:g} to {after[2]:g}",
            f"all {run.frame(0).misclassified} mistakes",
            f"score of {pair(visit.x)}",
        ]

    def convergence(self, run):
        before, after = counts(run, "update")[2:4]
        assert (run.stopped, after > before) == ("converged", True)
        return [
            f"Update 3 takes the count of misclassified points from {before} to {after}",
            f"After {run.updates} updates, epoch {run.epochs} finds no mistake",
        ]

    def order(self, run):
        (first,) = pinned("order")
        assert np.array_equal(weights(first), weights(run_of("convergence")))
        assert (wrong(run), wrong(first)) == (0, 0)
        angles = [np.arctan2(*weights(each)[-1, :2]) for each in (run, first)]
        assert abs(angles[0] - angles[1]) > np.radians(10)  # enough to see
        return [f"{run.updates} updates instead of {first.updates}"]

    def many_lines(self, run):
        runs = shuffle_runs(run.problem, 100)
        return [
            f"All {runs.converged} runs converge",
            f"{runs.updates.min()} to {runs.updates.max()} updates",
        ]

    def learning_rate(self, run):
        (usual,) = pinned("learning_rate")
        rate = run.problem.rate
        assert usual.problem.rate == 1
        assert 100 * weights(run) == pytest.approx(weights(usual))
        assert weights(run_of("learning_rate", rate=5)) == pytest.approx(5 * weights(usual))
        return [f"Will {rate}", f"of {rate}", "100 times", f"same {run.updates} updates", "to 5"]

    def margin(self, run):
        near, far = dragged("margin", [-2, 2.5], [-2, 2]), dragged("margin", [1, 3], [2, 3])
        assert widest_margin(near) < widest_margin(run) == pytest.approx(widest_margin(far))
        assert run.problem.settings.no_bias
        return [f"= {widest_margin(run):.2f}"]

    def weight_space(self, run):
        assert run.stopped == "converged"
        assert not analyse(dragged("weight_space", [0, 2], [-1, 0]).problem).separable
        return [f"after {run.updates} updates"]

    def must_stop(self, run):
        proof, k = convergence_proof(run.problem, bound_of(run.problem)), np.arange(run.updates + 1)
        assert (proof.projection(weights(run)) >= k * proof.bound.gamma - 1e-9).all()
        assert (proof.norm(weights(run)) <= np.sqrt(k) * proof.bound.radius + 1e-9).all()
        closer = dragged("must_stop", [-2, 2.5], [-2.1, 2.2])
        assert bound_of(closer.problem).updates > proof.bound.updates
        return [f"allows {int(proof.bound.updates)} updates", f"takes {run.updates}.", "(−2, 2.5)"]

    def narrow_margin(self, run):
        wide, dataset = run_of("convergence"), run.problem.dataset
        support = analyse(run.problem).verdict.support
        (square,) = dataset.points[support[dataset.labels[support] < 0]].tolist()
        assert run.stopped == "converged"
        assert dragged("narrow_margin", square, np.add(square, [0.5, -1])).updates < run.updates
        return [
            f"needed {wide.updates} updates",
            f"from {widest_margin(wide):.1f} to {widest_margin(run):.2f}",
            f"needs {run.updates} updates",
        ]

    def true_error(self, run):
        target, learned = LESSONS["true_error"].target, run.last_classifier().weights
        assert wrong(run) == 0
        error = disagreement(target, learned).true_error
        return [f"all {run.rows} points", f"on {error:.1%} of the square"]

    def xor(self, run):
        assert rows(run) == XOR
        assert not any(frame.working.weights.any() for frame in frames(run, "epoch"))
        (updates,) = set(run.history.updates)
        return [f"makes {updates} updates", f"after {run.epochs} epochs"]

    def hulls(self, run):
        assert not separable(run)
        assert separable(dragged("hulls", [1.5, 0], [-2, 1]))
        return []

    def labellings(self, run):
        found = count_labellings(run.problem)
        impossible = found.labels[~found.separable].tolist()
        xor = LESSONS["xor"].dataset
        assert np.array_equal(run.problem.points, xor.points)
        assert sorted(impossible) == [xor.labels.tolist(), (-xor.labels).tolist()]
        return [f"in {len(found.labels)} ways", f"make {found.count}.", f"The {len(impossible)} "]

    def overlap(self, run):
        assert not separable(run)
        assert min(counts(run, "update")) < wrong(run)
        first = counts(run, "epoch")[1]
        return [f"first epoch, {first} points", f"After {run.epochs} epochs, {wrong(run)} are"]

    def pocket(self, run):
        last, average = pinned("pocket")
        assert np.array_equal(weights(last), weights(run))
        assert np.array_equal(weights(average), weights(run))
        return [
            f"last line gets {wrong(last)} points wrong",
            f"pocket’s line gets {wrong(run)} wrong",
            f"average also gets {wrong(average)} wrong",
        ]

    def added_feature(self, run):
        assert (run.stopped, separable(run)) == ("converged", False)
        return [f"in {run.epochs} epochs"]

    def from_above(self, run):
        assert np.array_equal(weights(run), weights(run_of("added_feature")))
        return []

    def ask_for_a_margin(self, run):
        (plain,) = pinned("ask_for_a_margin")
        assert (run.problem.settings.margin, run.stopped) == (1, "converged")
        assert run_of("ask_for_a_margin", margin=5).updates > run.updates
        return [
            f"just {plain.updates} update, only {margin_of(plain.last_frame()):.2f} from",
            f"takes {run.updates} updates, and ends {margin_of(run.last_frame()):.2f} from",
            "margin to 5",
        ]

    def soft_margin(self, run):
        shown = soft_margin(run.problem, LESSONS["soft_margin"].view.soft_margin_c)
        softer = soft_margin(run.problem, 0.01)
        assert not separable(run)
        assert slope_length(softer.weights) < slope_length(shown.weights)
        assert len(softer.support) > len(shown.support)
        return [f"here {len(shown.support)} of {run.rows}", "to 0.01"]

    def adaline(self, run):
        dataset, loss = run.problem.dataset, losses(run)
        residuals = dataset.labels - run.last_classifier().scores(dataset.points)
        assert loss[-1] == pytest.approx(sum(residuals**2) / 2)
        assert (np.diff(np.linalg.norm(np.diff(weights(run), axis=0), axis=1)) < 0).all()
        assert losses(run_of("adaline", rate=0.07))[-1] > loss[0]
        return [f"In {run.epochs} epochs", f"from {loss[0]:.1f} to {loss[-1]:.1f}", "to 0.07"]

    def far_point(self, run):
        dataset, (perceptron,) = run.problem.dataset, pinned("far_point")
        far = dataset.points[:, 0].argmax()
        without = run_of("far_point", Remove(np.array([far])).apply(dataset))
        assert rows(without) == rows(run_of("adaline"))
        assert (run.last_frame().wrong[far], wrong(without), wrong(perceptron)) == (False, 0, 0)
        return [f"into {wrong(run)} mistakes"]

    def logistic(self, run):
        (adaline,) = pinned("logistic")
        assert (wrong(run), (np.diff(losses(run)) < 0).all()) == (0, True)
        assert (np.diff([slope_length(line) for line in weights(run)]) > 0).all()
        assert run.last_classifier().scores(run.problem.points).max() > np.log(0.999 / 0.001)
        return [f"Adaline’s makes {wrong(adaline)}"]

    def losses(self, run):
        assert wrong(run) > 0
        return []

    def dual_form(self, run):
        assert np.array_equal(weights(run), weights(run_of("dual_form", kernel="none")))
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
        table = confusion_of(run.last_frame()).train
        assert table[1, 2] == wrong(run)
        return [f"{run.rows} irises", f"After {run.epochs} epochs", f"get {wrong(run)} wrong"]

    def pictures(self, run):
        assert wrong(run) == 0
        features = run.problem.feature_count
        return [f"{features} features", f"{run.updates} updates sort all {run.rows} "]

    def digits(self, run):
        train, test = len(run.problem.train), len(run.problem.test)
        right = test - run.last_frame().test_misclassified
        assert wrong(run) == 0
        return [f"After {run.updates} updates all {train} training", f"{right} of the {test} test"]

    def two_lines(self, run):
        assert (rows(run), run.updates) == (XOR, 0)
        assert hidden_outputs(run).tolist() == [[0, 0], [1, 0], [1, 0], [1, 1]]
        return ["both get (1, 0)", "squares get (0, 0) and (1, 1)"]

    def hidden_space(self, run):
        assert np.array_equal(hidden_outputs(run), hidden_outputs(run_of("two_lines")))
        assert run.stopped == "converged"
        return [f"in {run.updates} updates"]

    def smooth(self, run):
        lines, steps = (LESSONS[name].settings.init[:6] for name in ("smooth", "two_lines"))
        assert np.array_equal(lines, np.multiply(steps, 2))
        assert (run.problem.settings.activation, run.updates) == ("tanh", 0)
        return [f"all {run.rows} points"]

    def one_step(self, run):
        visit = run.frame(1).visit
        before, after = 1 / (1 + np.exp([-visit.score, -run.frame(1).score_of(0)]))
        steps = [abs(change.step) for change in visit.changes]  # W₁, c₁, W₂, c₂, v, b
        assert np.concatenate(steps[4:]).min() > np.concatenate(steps[:4]).max()
        assert (visit.x[1], steps[0][1], steps[2][1]) == (0, 0, 0)
        return [
            f"It is {before:.3f}, which gives $g$ = {visit.g:.3f}",
            "{:.4f} and {:.4f}".format(*visit.deltas).replace("-", "−"),
            f"same point gives {after:.3f}",
        ]

    def rings(self, run):
        assert (run.stopped, run.problem.model.hidden_count) == ("converged", 4)
        assert rows(run) == rows(run_of("added_feature"))
        assert wrong(run_of("rings", hidden=2)) > 0
        return [f"in {run.epochs} epochs", "units to 2"]

    def stuck(self, run):
        (other,) = pinned("stuck")
        assert replace(other.problem.settings, seed=0) == replace(run.problem.settings, seed=0)
        assert (rows(run), wrong(run), wrong(run_of("stuck", epochs=1000))) == (XOR, 1, 1)
        assert wrong(other) == wrong(run_of("stuck", hidden=4)) == 0
        return [f"after {run.epochs} epochs, and after 1000", "units to 4"]


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_is_true_and_states_no_number_unchecked(name):
    lesson = LESSONS[name]
    rest = " ".join([lesson.caption, lesson.notes, lesson.task])
    for claim in getattr(Claims(), name)(run_of(name)) if len(lesson.dataset) else []:
        assert claim in rest
        # Keep its dollar signs, so that the formulas around it stay whole.
        rest = rest.replace(claim, re.sub(r"\d", "", claim))
    # Formulas, and the 0 and ±1 of definitions, are no results.
    words = re.sub(r"(\$\$?).*?\1", "", rest)
    assert set(re.findall(r"\d+(?:\.\d+)?", words)) <= {"0", "1"}
