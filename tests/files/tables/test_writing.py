import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_gui.files.tables import (
    DataOptions,
    extract_points,
    guess_columns,
    read_table,
    write_points,
)
from perceptron_gui.learning.data.dataset import Dataset

AWKWARD = ["<b>x</b>", "=1+1", "NA", "<=50K", "R&D", "-1", "+1", "1", "1.0", "id", "label", "#"]
AWKWARD += ["Yes", "yes", " a ", "a,b", "a;b", '"', "'=", "é", "0", "?", "a\n#b", "True", "1,5"]
NAMES = st.sampled_from(AWKWARD) | st.text(st.characters(exclude_categories=["C"]), min_size=1)
VALUES = st.floats(-1e100, 1e100) | st.integers(-2, 3).map(float)


@st.composite
def datasets(draw):
    names = draw(st.lists(NAMES, min_size=2, max_size=4, unique=True))
    row = st.lists(VALUES, min_size=len(names) - 1, max_size=len(names) - 1)
    points = draw(st.lists(row, min_size=1, max_size=30))
    labels = [draw(st.sampled_from([-1, 1])) for _ in points]
    classes = draw(st.lists(NAMES, min_size=2, max_size=2, unique=True))
    return Dataset(points, labels, tuple(names[1:]), tuple(classes), names[0])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "points.csv"


def assert_comes_back(dataset, path):
    write_points(dataset, path)
    table = read_table(path)
    guessed = guess_columns(table)
    taken = extract_points(table, guessed.choice)
    assert (guessed.doubt, taken.left_out) == (None, "")
    assert taken.dataset.points.tobytes() == dataset.points.tobytes()
    assert taken.dataset.labels.tolist() == dataset.labels.tolist()
    for field in "feature_names", "class_names", "label_name":
        assert getattr(taken.dataset, field) == getattr(dataset, field)


@given(datasets())
def test_points_come_back_to_the_bit(path, dataset):
    assert_comes_back(dataset, path)


@pytest.mark.parametrize("classes", [("-1", "+1"), ("0", "1"), ("b", "a"), ("1", "1.0")])
@pytest.mark.parametrize("names", [(), ("n", "v"), ("target", "id")])
@pytest.mark.parametrize("positives", [0, 1, 750, 1500])
def test_a_long_sorted_grid_comes_back(path, classes, names, positives):
    count = np.arange(1, 1501)
    labels = np.where(count > 1500 - positives, 1, -1)
    assert_comes_back(Dataset(np.c_[count, count % 3], labels, names, classes), path)


def test_drawn_points_make_a_plain_file(path):
    write_points(Dataset([[1, 0.1], [-2, 3]], [1, -1]), path)
    assert path.read_bytes() == "\ufeffx₁,x₂,label\n1.0,0.1,+1\n-2.0,3.0,-1\n".encode()
    assert pd.read_csv(path).to_dict("list") == {"x₁": [1, -2], "x₂": [0.1, 3], "label": [1, -1]}


def test_the_heading_says_which_class_is_which_and_options_still_apply(path):
    write_points(Dataset([[1], [2]], [1, -1], ("=1+1",), ("b", "a"), "kind"), path)
    assert list(pd.read_csv(path)) == ["'=1+1", 'kind (-1: "b", +1: "a")']
    choice = guess_columns(read_table(path), DataOptions(label="kind", positive="b")).choice
    assert (choice.negative, choice.positive) == ("a", "b")


def test_a_class_added_to_an_export_is_noticed(path):
    write_points(Dataset([[1], [2]], [1, -1], ("u",), ("b", "a")), path)
    path.write_text(path.read_text() + "3,c\n")
    assert "3 classes" in guess_columns(read_table(path)).doubt.cause


def test_no_points_give_just_the_header(path):
    write_points(Dataset(), path)
    assert path.read_text("utf-8-sig") == "x₁,x₂,label\n"


def test_a_cancelled_write_leaves_no_file(path):
    def cancel(share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_points(Dataset([[1, 2]], [1]), path, cancel)
    assert not list(path.parent.iterdir())
