import json
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_gui.files.lessons import schema
from perceptron_gui.files.lessons.folders import lessons_in
from perceptron_gui.files.lessons.lesson import Lesson, View
from perceptron_gui.files.lessons.lesson_file import read_lesson, write_lesson
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.experiments import Shuffles
from perceptron_gui.learning.runs.run import Run
from tests.support import any_settings, data, trained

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
    lesson = replace(lesson, notes=names[0], task=names[1])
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
    old = json.loads(VERSION_1.read_bytes())
    view = {
        **old["view"],
        "own_weights": None,
        "soft_margin_c": 1.0,
        "focus": None,
        "small_plot": True,
        "hidden_pair": [0, 1],
        "chart": True,
        "bias": "b",
        "experiment": "shuffles",
        "labelling": 0,
    }
    assert json.loads(path.read_bytes()) == {**old, "version": 3, "view": view}


def test_a_version_2_file_with_a_decaying_rate_opens_as_it_was():
    lesson = read_lesson(VERSION_1.with_name("version-2.json"))
    frame = Run(lesson.problem()).finish().frame(lesson.position)
    assert (lesson.settings.arithmetic, frame.stopped) == ("float", "converged")
    assert frame.reported.weights.tolist() == [0.25000000000000006, -0.15000000000000002, 0.2]


@pytest.mark.parametrize("kernel", ["none", "linear", "poly"])
def test_a_continued_run_with_a_decaying_rate_stays_exact(path, kernel):
    run = trained(
        data((1, 0.5, 1), (1, 0.5, -1), (1, 0.5, 1), (3, 2, -1)),
        schedule="decay",
        kernel=kernel,
        epochs=7,
    )
    working = run.last_frame().working
    start = run.problem.warm_start_from(working)
    write_lesson(Lesson(run.problem.dataset, run.problem.settings, start), path)
    problem = read_lesson(path).problem()
    assert problem.numbers.exact
    assert problem.model.warm_start_from(problem.start).weights.tolist() == start.weights.tolist()
    assert any(10**20 % weight.denominator for weight in start.weights)  # no decimal holds them


def test_a_continued_run_keeps_weights_that_a_float_would_round(path):
    run = trained(data((1e12, 1), (0.000001, -1)))
    start = run.problem.warm_start_from(run.frame(2).working)
    write_lesson(Lesson(run.problem.dataset, warm_start=start), path)
    assert read_lesson(path).problem().start.tolist() == [10**18 - 1, 0]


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


def changed(path, key, value):
    """The version-1 file, with a value put at a key such as "view.speed"."""
    fields = inner = json.loads(VERSION_1.read_bytes())
    *parents, last = key.split(".")
    for parent in parents:
        inner = inner[parent]
    inner[last] = value
    path.write_text(json.dumps(fields))
    return path


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("position", -1, "“position” is wrong: expected int >= 0"),
        ("view.speed", "fast", "“view.speed” is wrong: expected float | null, got str"),
        ("view.unit", "samples", "view.unit"),
        ("view.query", [1, float("nan")], "“view.query[1]” is wrong"),
        ("view.slice", [0, -1], "“view.slice[1]” is wrong"),
        ("rows", [[1, 2, 1], [1, 2]], "“rows[1]” should be 3 numbers"),
        ("rows", [[1, "a", 1]], "“rows[0][1]” is wrong: expected float, got str"),
        ("caption", "\ud800", "“caption” should be text"),
        ("settings.rat", 1, "not “rat”"),
        ("settings.rate", 0, "“rate” must be a finite number above 0"),
        ("continued", {"places": 2}, "“continued” is wrong: object missing required field weights"),
        ("continued.test_rows", [6], "“continued.test_rows” should be rows of the data"),
        ("shuffles", {"weights": [[1]], "updates": [1], "converged": 1}, "lists of 3 numbers"),
        ("sweep", {"margins": [1], "updates": [], "bounds": []}, "three lists of one length"),
        ("version", 4, "newer version"),
    ],
)
def test_a_refusal_names_the_key_and_the_cause(path, key, value, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_lesson(changed(path, key, value))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_version_1_file_written_by_hand_opens(path, encoding):
    text = """{"format": "perceptron-gui lesson", "version": 1.0, "features": ["a", "b"],
        "note": "mine", "continued": false, "view": {"turn": null, "speed": 4, "query": ["1", 2]},
        "rows": [[true, false, "+1"], ["0.5", 2, -1]]}"""
    path.write_text(text, encoding)
    lesson = read_lesson(path)
    assert lesson.dataset.points.tolist() == [[1, 0], [0.5, 2]]
    assert lesson.dataset.labels.tolist() == [1, -1]
    assert (lesson.view, lesson.warm_start) == (View(speed=4, query=(1, 2)), None)


def test_an_older_file_goes_through_each_later_migration(monkeypatch):
    steps = [lambda fields: fields["seen"].append(2), lambda fields: fields["seen"].append(3)]
    monkeypatch.setattr(schema, "MIGRATIONS", steps)
    for version, seen in ((1, [2, 3]), (2, [3]), (3, [])):
        fields = {"seen": []}
        schema.migrate(fields, version)
        assert fields["seen"] == seen


def test_results_that_overflowed_and_numpy_numbers_are_saved_as_plain_json(path):
    shuffles = Shuffles(np.array([[0.1, 2, 3], [np.inf, 0, 1]]), np.array([4, 5]), 1)
    view = View(query=(np.float64(0.5), np.float64(2)))
    write_lesson(Lesson(data((1, 2, 1)), view=view, shuffles=shuffles), path)
    json.loads(path.read_bytes(), parse_constant=pytest.fail)
    read = read_lesson(path)
    assert np.array_equal(read.shuffles.weights, [[0.1, 2, 3], [np.nan, 0, 1]], equal_nan=True)
    assert (read.shuffles.updates.tolist(), read.shuffles.converged, read.view) == ([4, 5], 1, view)


def test_lessons_are_listed_in_natural_order(tmp_path):
    for name in ("10 b.json", "2 a.json", "notes.txt"):
        (tmp_path / name).touch()
    assert [path.name for path in lessons_in(tmp_path)] == ["2 a.json", "10 b.json"]
