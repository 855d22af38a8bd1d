"""A naive perceptron to test against, and shorthands shared by the tests."""

import json
import shlex
from fractions import Fraction
from pathlib import Path

import numpy as np
from hypothesis import strategies as st

from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import SPECS, Settings
from perceptron_gui.learning.training.problem import Problem

WORKED = Path(__file__).parent / "worked"
CASES = json.loads((WORKED / "cases.json").read_text(encoding="utf-8"))
LEARNER_CASES = json.loads((WORKED / "learners.json").read_text(encoding="utf-8"))
LEARNER_CASES += json.loads((WORKED / "network.json").read_text(encoding="utf-8"))


def case_arguments(case, request):
    folder, name = case["file"].split("/")
    path = (WORKED if folder == "worked" else request.getfixturevalue("public_files")) / name
    return [str(path), *shlex.split(case["options"])]


def data(*rows, **names):
    """Each row is its features and then its label."""
    table = np.array(rows, float)
    return Dataset(table[:, :-1], table[:, -1].astype(np.int8), **names)


def trained(dataset, **settings):
    return Run(Problem(dataset, Settings(**settings))).finish()


def end_weights(run):
    return run.last_frame().reported.weights.tolist()


def state(frame):
    """Everything that a frame shows, comparable with ==."""
    visit = frame.visit
    return (
        (frame.position, frame.epoch, frame.updates, frame.epoch_updates, frame.stopped),
        [model.weights.tolist() for model in (frame.working, frame.reported, frame.trail)],
        (frame.wrong.tolist(), frame.misclassified, frame.test_misclassified),
        visit and (visit.row, visit.score, visit.mistake, visit.before.weights.tolist()),
    )


def on_paper(dataset, settings):
    """The run in fractions: per epoch, the updates, the mistakes and the reported weights."""
    rows = [[Fraction(str(value)) for value in point] for point in dataset.points.tolist()]
    for x in rows:
        if settings.lift != "none":
            a, b = x
            extras = {"product": [a * b], "radius": [a * a + b * b]}
            x += extras.get(settings.lift, [a * a, a * b, b * b])
        x.append(Fraction(not settings.no_bias))
    pairs = list(zip(rows, dataset.labels.tolist(), strict=True))

    def score(w, x):
        return sum(a * b for a, b in zip(w, x, strict=True))

    def wrong(w, x, y):
        z = score(w, x)
        return y * z < 0 or (z == 0 and settings.tie != ("positive" if y > 0 else "negative"))

    def mistakes(w):
        return sum(wrong(w, x, y) for x, y in pairs)

    def error(w):
        return sum((score(w, x) - y) ** 2 for x, y in pairs)

    start = [0] * len(rows[0]) if settings.init is None else settings.init
    w = [Fraction(str(value)) for value in start]
    step = Fraction(str(settings.rate or 1)) * (2 if settings.update == "error" else 1)
    cost = mistakes if settings.rule == "pocket" else error
    kept, lowest = w, cost(w) if settings.rule == "pocket" else float("inf")
    visited, total, epochs = [], 0, []
    for epoch in range(1, settings.epochs + 1):
        order = range(len(pairs))
        if settings.shuffles:
            order = np.random.RandomState([settings.seed, epoch]).permutation(len(pairs))
        before, candidates = total, []
        gain = step / (epoch if settings.schedule == "decay" else 1)
        for x, y in (pairs[row] for row in order):
            if wrong(w, x, y):
                w = [a + gain * y * b for a, b in zip(w, x, strict=True)]
                total += 1
                candidates += [w] * (total % settings.check_every == 0)
            visited.append(w)
            if settings.searches and total > before:
                break
        for candidate in candidates if total > before else [w]:
            if cost(candidate) < lowest:
                kept, lowest = candidate, cost(candidate)
        mean = [sum(column) / len(visited) for column in zip(*visited, strict=True)]
        reported = {"classic": w, "averaged": mean}.get(settings.rule, kept)
        epochs.append((total - before, mistakes(reported), [float(a) for a in reported]))
        if total - before <= settings.tolerate and not settings.all_epochs:
            break
    return epochs


def assert_as_on_paper(dataset, settings):
    run = Run(Problem(dataset, settings)).finish()
    assert run.problem.numbers.exact
    ends = [run.frame(run.position_of("epoch", epoch + 1)) for epoch in range(run.epochs)]
    got = [(end.epoch_updates, end.misclassified, end.reported.weights.tolist()) for end in ends]
    assert got == on_paper(dataset, settings)
    assert run.history.updates.tolist() == [epoch[0] for epoch in got]
    assert run.history.misclassified.tolist() == [epoch[1] for epoch in got]


@st.composite
def datasets(draw, width=None, least=1):
    width = width or draw(st.integers(1, 4))
    divisor = draw(st.sampled_from([1, 10]))
    value = st.integers(-12, 12).map(lambda whole: whole / divisor)
    row = st.tuples(*[value] * width, st.sampled_from([-1, 1]))
    return data(*draw(st.lists(row, min_size=least, max_size=9)))


def any_settings(*names, **fixed):
    """Settings that vary in the named choices and in a few numbers."""
    return st.builds(
        Settings,
        **{
            "rate": st.sampled_from([1, 0.1, 0.25, 3]),
            "epochs": st.integers(1, 24),
            "seed": st.integers(0, 5),
            "schedule": st.sampled_from(["constant", "constant", "decay"]),
            "no_bias": st.booleans(),
            "all_epochs": st.booleans(),
            "tolerate": st.sampled_from([0, 0, 1]),
            "check_every": st.sampled_from([1, 1, 3]),
            **{name: st.sampled_from(list(SPECS[name].choices)) for name in names},
            **fixed,
        },
    )
