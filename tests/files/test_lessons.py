import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_gui.files.examples import TOUR, lessons_in
from perceptron_gui.files.lesson import Lesson, View
from perceptron_gui.files.lesson_file import read_lesson, write_lesson
from perceptron_gui.learning.analysis import analyse
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.training.run import Run
from tests.support import any_settings, data, end_weights, trained

VERSION_1 = Path(__file__).parent / "version-1.json"
values = st.floats(-1e100, 1e100)
texts = st.text(st.characters(exclude_categories=["Cs"]), max_size=8)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("lessons") / "lesson.json"


@given(
    st.lists(st.tuples(values, values, st.sampled_from([-1, 1])), min_size=1),
    st.tuples(*[texts] * 5),
    any_settings("rule", "scale", "tie", rate=st.floats(1e-300, 1e300)),
    st.builds(View, query=st.tuples(values, values), speed=st.none() | st.floats(0.5, 99)),
)
def test_a_lesson_loses_no_bit(path, rows, names, settings, view):
    dataset = data(*rows, feature_names=names[:2], class_names=names[2:4])
    lesson = Lesson(dataset, settings, None, 7, view, caption=names[4])
    write_lesson(lesson, path)
    read = read_lesson(path)
    assert replace(read, dataset=dataset) == lesson
    assert read.dataset.points.tobytes() == dataset.points.tobytes()
    assert read.dataset.labels.tolist() == dataset.labels.tolist()
    assert read.dataset.feature_names + read.dataset.class_names == names[:4]


@pytest.mark.parametrize("rows", [0, 200_000])
def test_empty_and_large_lessons(path, rows):
    random = np.random.RandomState(0)
    dataset = Dataset(random.randn(rows, 2), random.choice([-1, 1], rows))
    write_lesson(Lesson(dataset), path)
    read = read_lesson(path).dataset
    assert np.array_equal(read.points, dataset.points)
    assert np.array_equal(read.labels, dataset.labels)


def test_a_version_1_file_opens_whole(path):
    lesson = read_lesson(VERSION_1)
    assert (lesson.position, lesson.view.unit, lesson.view.front) == (3, "update", "table")
    assert lesson.dataset.feature_names == ("<b>x</b>", "=1+1")
    assert lesson.problem().train_rows.tolist() == [0, 1, 3, 4]
    assert Run(lesson.problem()).frame(0).working.weights.tolist() == [0.25, -0.125, 0.5]
    write_lesson(lesson, path)
    assert json.loads(path.read_bytes()) == json.loads(VERSION_1.read_bytes())


def places(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from places(value[key], (*path, key))


@pytest.mark.parametrize(
    "junk", [None, -1, 10**400, 0.5, float("inf"), "\ud800", [], [[]], [1, 2], {}, {"a": 1}, True]
)
def test_a_damaged_field_only_raises_our_own_error(path, junk):
    refused = 0
    for *parents, key in places(json.loads(VERSION_1.read_bytes())):
        fields = inner = json.loads(VERSION_1.read_bytes())
        for parent in parents:
            inner = inner[parent]
        inner[key] = junk
        path.write_text(json.dumps(fields))
        try:
            Run(read_lesson(path).problem()).frame(0)
        except InputError:
            refused += 1
    assert refused > 10


@given(st.integers(0, 700), st.binary(max_size=4))
def test_damaged_bytes_only_raise_our_own_error(path, cut, junk):
    path.write_bytes(VERSION_1.read_bytes()[:cut] + junk)
    with pytest.raises(InputError, match=r"lesson\.json"):
        read_lesson(path)


def test_a_newer_version_is_named_as_the_cause(path):
    path.write_text('{"format": "perceptron-gui lesson", "version": 2}')
    with pytest.raises(InputError, match="newer version"):
        read_lesson(path)


def test_lessons_are_listed_in_natural_order(tmp_path):
    for name in ("10 b.json", "2 a.json", "notes.txt"):
        (tmp_path / name).touch()
    assert [path.name for path in lessons_in(tmp_path)] == ["2 a.json", "10 b.json"]


def test_every_caption_of_the_tour_is_true():
    lessons = [read_lesson(path) for path in lessons_in(TOUR)]
    runs = [Run(lesson.problem()).finish() for lesson in lessons]
    one, converging, reordered, slow_rate, narrow, xor, pocket, lift = runs

    def claims(run, *parts):
        return all(part in lessons[runs.index(run)].caption for part in parts)

    def lines(run):
        return np.array([run.frame(k).working.weights for k in range(run.length("sample"))])

    def rows(run):
        return sorted(np.column_stack([run.problem.points, run.problem.train.labels]).tolist())

    visit = one.frame(1).visit
    assert (visit.x.tolist(), visit.label, visit.score) == ([1, 2], 1, -1)
    assert one.frame(1).misclassified == 0
    assert claims(one, "(1, 2) is +1 but scores −1")
    assert converging.stopped == reordered.stopped == narrow.stopped == lift.stopped == "converged"
    assert claims(converging, f"{converging.updates} updates", f"epoch {converging.epochs} ")
    assert rows(reordered) == rows(converging)
    assert np.cross(end_weights(reordered), end_weights(converging)).any()
    assert claims(reordered, f"{reordered.updates} updates instead of {converging.updates}")
    assert lines(slow_rate) == pytest.approx(0.01 * lines(converging))
    assert claims(slow_rate, "rate of 0.01", f"same {slow_rate.updates} updates")
    assert analyse(narrow.problem).verdict.margin < 0.05
    assert claims(narrow, "under 0.05", f"{narrow.updates} updates")
    assert (xor.cycle(), set(xor.history.updates)) == ((0, 1), {4})
    assert claims(xor, "4 updates")
    classic, averaged = (
        trained(pocket.problem.dataset, rule=rule, epochs=pocket.epochs).last_frame().misclassified
        for rule in ("classic", "averaged")
    )
    best = pocket.last_frame().misclassified
    assert claims(pocket, f"{classic} mistakes", f"seen, with {best};", f"ends with {averaged}.")
    assert not analyse(trained(lift.problem.dataset).problem).separable
    assert claims(lift, f"{lift.epochs} epochs")
