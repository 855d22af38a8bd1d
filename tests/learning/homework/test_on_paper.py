"""Under every option that has a run on paper, the key, practice and marking follow that run."""

import csv
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from hypothesis import assume, given
from hypothesis import strategies as st

from perceptron_gui.files.homework.marking import mark_answers
from perceptron_gui.files.homework.sets import write_exercises
from perceptron_gui.files.sources import Source, open_source
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.homework.exercises import ExerciseRequest, make_exercises
from perceptron_gui.learning.homework.grading import Grader
from perceptron_gui.learning.homework.practice import Practice
from perceptron_gui.learning.settings import SPECS, Settings
from perceptron_gui.wording.homework.answers import AnswerForm
from perceptron_gui.wording.notation import BIASES
from tests.learning.on_paper import sign_is_wrong, written


def by_hand(dataset, options):
    """Whether each visit finds a mistake, the weights after each update, and the answer."""
    rows = [np.array([*map(written, x), int(not options.no_bias)]) for x in dataset.points]
    labels = dataset.labels.tolist()
    moves = np.array([1, 1, int(not options.fixed_bias)]) * (2 if options.update == "error" else 1)
    size = len(rows) if options.batch == "all" else options.batch
    start = (0, 0, 0) if options.init is None else options.init
    if start == "random":
        start = np.random.RandomState([options.seed, 0, 1]).normal(0, 0.1, 3).round(3)
        start[-1] *= not options.no_bias
    w = first = np.array([*map(written, start)])
    judged, path, after_groups, checked = [], [], [], []
    for epoch in range(1, options.epochs + 1):
        rate = written(options.rate or 1) / (epoch if options.schedule == "decay" else 1)
        order, before = list(range(len(rows))), len(path)
        if options.order in ("shuffled", "random-mistake"):
            order = np.random.RandomState([options.seed, epoch]).permutation(len(rows)).tolist()
        for group in (order[at : at + size] for at in range(0, len(rows), size)):
            steps = []
            for x, y in ((rows[row], labels[row]) for row in group):
                is_near = options.margin and y * (w @ x) <= written(options.margin)
                judged.append(bool(sign_is_wrong(w @ x, y, options.tie) or is_near))
                steps += [rate * y * x * moves] * judged[-1]
            if steps:
                w = w + sum(steps)
                path.append(w)
                checked += [w] * (len(path) % options.check_every == 0)
            after_groups.append(w)
            if steps and options.order.endswith("mistake"):
                break
        checked += [w] * (len(path) == before)
        if len(path) - before <= options.tolerate and not options.all_epochs:
            break

    def mistakes(w):
        return sum(sign_is_wrong(w @ x, y, options.tie) for x, y in zip(rows, labels, strict=True))

    def squared_error(w):
        return sum((w @ x - y) ** 2 for x, y in zip(rows, labels, strict=True))

    answers = {
        "classic": w,
        "averaged": sum(after_groups) / len(after_groups),
        "pocket": min([first, *checked], key=mistakes),
        "lowest-error": min(checked, key=squared_error, default=first),
    }
    return judged, path, answers[options.rule]


def typed(weights, notation):
    w1, w2, b = weights
    numbers = {"b": (w1, w2, b), "w0": (b, w1, w2), "threshold": (w1, w2, -b)}[notation]
    return ", ".join(map(str, numbers))


@st.composite
def options_on_paper(draw):
    def one_of(*values):
        return draw(st.sampled_from(values))

    chosen = {name: one_of(*SPECS[name].choices) for name in ("rule", "update", "tie", "order")}
    bias = one_of({}, {}, {"no_bias": True}, {"fixed_bias": True})
    return Settings(
        **chosen,
        **bias,
        rate=one_of(None, 0.1, 0.3, 0.25, 2),
        schedule=one_of("constant", "decay"),
        init=one_of("zero", "zero", "random", (0.1, -0.2, 0 if "no_bias" in bias else 0.3)),
        margin=one_of(0, 0, 0.3),
        batch=1 if chosen["order"].endswith("mistake") else one_of(1, 1, 2, "all"),
        check_every=one_of(1, 1, 2),
        seed=draw(st.integers(0, 1000)),
        **one_of({}, {}, {"tolerate": 1}, {"epochs": 14, "all_epochs": True}),
    )


@given(options_on_paper(), st.sampled_from(list(BIASES)))
def test_the_key_practice_and_marking_follow_the_run_on_paper(options, notation):
    try:
        runs = make_exercises(ExerciseRequest(4, 5, 1, 12, options.seed), options)
    except InputError:
        assume(False)
    with TemporaryDirectory() as name:
        folder = Path(name)
        write_exercises(runs, notation, folder)
        key = list(csv.DictReader((folder / "key.csv").read_text().splitlines()))
        lessons = [open_source(Source(folder / f"{row['exercise']}.csv")).lesson for row in key]
        marked = mark_answers(folder, folder / "key.csv", {})
    assert [row[marked.rows[0].index("correct")] for row in marked.rows[1:]] == ["true"] * 4
    for row, lesson in zip(key, lessons, strict=True):
        judged, path, answer = by_hand(lesson.dataset, options)
        assert [float(row[name]) for name in ("w1", "w2", "b")] == [*map(float, answer)]
        assert int(row["updates"]) == len(path)

        form, grader = (
            AnswerForm(lesson.problem(), BIASES[lesson.view.bias]),
            Grader(lesson.problem()),
        )
        assert grader.grade([form.read(typed(answer, notation))]).correct
        assert grader.grade([form.read(form.as_typed(grader.expected))]).correct
        off = answer + np.array([Fraction(1, 20), 0, 0])
        assert not grader.grade([form.read(typed(off, notation))]).correct
        if len(path) > 1:
            assert grader.grade([form.read(typed(w, notation)) for w in path]).correct
        if options.batch == 1:
            practice, updates = Practice(lesson.dataset, lesson.settings), iter(path)
            while practice.asking != "nothing":
                mistake = judged[practice.frame.position]
                assert practice.judge(mistake)
                assert not mistake or practice.update(form.read(typed(next(updates), notation)))
            assert next(updates, None) is None
