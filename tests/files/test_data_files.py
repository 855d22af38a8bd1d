"""Data in several files gives the run of the same data in one CSV file."""

import json
from pathlib import Path

import numpy as np
import pytest
from openpyxl import Workbook

from perceptron_gui.cli import main
from perceptron_gui.files import data_files, joined_files
from perceptron_gui.files.file_roles import guess_roles
from perceptron_gui.files.sources import Source, open_source
from perceptron_gui.files.tables import DataOptions
from perceptron_gui.learning.data import limits

POINTS = ["0.5,2", "3,4.5", "1,1.5", "4,3", "0.25,1", "5,6.5"]
KINDS = ["cat", "dog", "cat", "dog", "dog", "cat"]
BITS = ["0", "1", "0", "1", "1", "0"]
ROWS = [f"{point},{kind}" for point, kind in zip(POINTS, KINDS, strict=True)]
RUN = "rows", "class_counts", "weights", "bias", "updates_per_epoch"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, lines):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


@pytest.fixture
def train(capsys):
    def train(arguments):
        assert main(["train", *arguments.split(), "--epochs", "9", "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return train


@pytest.fixture
def assert_runs_as(train):
    def check(arguments, rows, options=""):
        write("whole.csv", rows)
        got, expected = train(f"{arguments} {options}"), train(f"whole.csv {options}")
        assert [got[key] for key in RUN] == [expected[key] for key in RUN]
        return got

    return check


@pytest.fixture
def refusal(capsys):
    def refusal(arguments, command="train"):
        assert main([command, *arguments.split()]) == 2
        return capsys.readouterr().err

    return refusal


ONE_HOT = ["1,0" if kind == "cat" else "0,1" for kind in KINDS]
LABEL_FILES = {
    "words": KINDS,
    "words with a heading": ["pet", *KINDS],
    "words with spaces": [f"big {kind}" for kind in KINDS],
    "numbers": BITS,
    "numbers with a heading": ["y", *BITS],
    "numpy's numbers": [f"{int(bit):.18e}" for bit in BITS],
    "a comment first": ["# the pets", *KINDS],
    "a row": [",".join(KINDS)],
    "a row with a heading": [",".join(["label", *BITS])],
    "a row with spaces": [" ".join(BITS)],
    "a list from code": [f"y = {KINDS}"],
    "one-hot": ONE_HOT,
    "one-hot with headings": ["cat,dog", *ONE_HOT],
    "an id beside the class": [f"{row},{kind}" for row, kind in enumerate(KINDS, 11)],
    "pandas' index": [",0", *(f"{row},{bit}" for row, bit in enumerate(BITS))],
}


@pytest.mark.parametrize("header", [[], ["a,b"]])
@pytest.mark.parametrize("labels", LABEL_FILES.values(), ids=LABEL_FILES)
def test_labels_from_a_second_file(assert_runs_as, labels, header):
    write("X.csv", header + POINTS)
    write("y.csv", labels)
    assert_runs_as("X.csv --labels y.csv", ROWS)


@pytest.mark.parametrize(
    "points",
    [
        ["1,2", "1.5,3", "2.5,4"],
        ["0,1,2", "3,4,5", "6,7,8"],
        ["0,0", "0,1", "1,0", "1,1"],
        ["1,0,1,0,1", "0.5,2,3,4,5", "2,2,1,0,7"],
        ["1.5", "2.5", "-1"],
    ],
)
def test_a_short_file_of_numbers_keeps_every_row_and_column(assert_runs_as, points):
    write("X.csv", points)
    write("y.csv", KINDS[: len(points)])
    rows = [f"{point},{kind}" for point, kind in zip(points, KINDS, strict=False)]
    header = ",".join([*"abcde"[: points[0].count(",") + 1], "class"])
    assert_runs_as("X.csv --labels y.csv", [header, *rows])


def test_the_numbered_headers_of_pandas_are_no_point(assert_runs_as):
    points = [f"{row}.5,{row % 4}.25" for row in range(6)]
    write("X.csv", ["0,1", *points])
    write("y.csv", ["0", *BITS])
    assert_runs_as("X.csv --labels y.csv", map(",".join, zip(points, BITS, strict=True)))


@pytest.mark.parametrize("row", [0, 2])
@pytest.mark.parametrize(
    ("no_point", "no_label"),
    [(",", None), ("", None), ("?,3", None), (None, ""), (None, '""'), (None, "?"), (",", "")],
)
def test_a_skipped_row_shifts_no_label(assert_runs_as, row, no_point, no_label):
    points, kinds = list(POINTS), list(KINDS)
    points[row] = points[row] if no_point is None else no_point
    kinds[row] = kinds[row] if no_label is None else no_label
    write("X.csv", ["a,b", *points])
    write("y.csv", ["class", *kinds])
    assert_runs_as("X.csv --labels y.csv", ROWS[:row] + ROWS[row + 1 :])


@pytest.mark.parametrize(("no_point", "no_label"), [(1, 3), (0, 3), (3, 0), (5, 2), (5, 0), (2, 5)])
def test_rows_skipped_in_different_places_are_not_guessed_at(refusal, no_point, no_label):
    write("X.csv", ["a,b", *POINTS[:no_point], ",", *POINTS[no_point + 1 :]])
    write("y.csv", ["class", *KINDS[:no_label], "", *KINDS[no_label + 1 :]])
    assert "which label goes with which point" in refusal("X.csv --labels y.csv")


def test_a_comment_among_the_points_takes_no_label(assert_runs_as):
    write("X.csv", [*POINTS[:3], "# the second day", *POINTS[3:]])
    write("y.csv", KINDS)
    assert_runs_as("X.csv --labels y.csv", ROWS)


@pytest.mark.parametrize("headed", [True, False])
def test_labels_follow_their_ids(assert_runs_as, headed):
    write("X.csv", ["nr,a,b"] * headed + [f"{7 * row},{each}" for row, each in enumerate(POINTS)])
    labels = [f"{7 * row},{kind}" for row, kind in enumerate(KINDS)]
    write("y.csv", ["nr,kind"] * headed + labels[:0:-1])
    assert assert_runs_as("X.csv --labels y.csv", ROWS[1:])["skipped_rows"] == 1


@pytest.mark.parametrize("labels", [KINDS, list(map(int, BITS)), np.eye(2)[[0, 1, 0, 1, 1, 0]]])
def test_labels_from_an_array(assert_runs_as, labels):
    np.save("X.npy", np.loadtxt(POINTS, delimiter=","))
    np.save("y.npy", labels)
    assert_runs_as("X.npy --labels y.npy", ROWS)


@pytest.mark.parametrize(
    "rows", [[[each] for each in ["pet", *KINDS]], [KINDS], [list(map(int, BITS))]]
)
def test_labels_from_a_workbook(assert_runs_as, rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save("y.xlsx")
    write("X.csv", POINTS)
    assert_runs_as("X.csv --labels y.xlsx", ROWS)


def test_points_in_columns_take_a_row_of_labels(assert_runs_as):
    write("X.csv", map(",".join, zip(*(point.split(",") for point in POINTS), strict=True)))
    write("y.csv", [",".join(BITS)])
    assert_runs_as("X.csv --labels y.csv --transpose", ROWS)


CLASSES = {"cats": ["1,2", "1.5,3", "2.5,4"], "dogs": ["4,1"], "owls": ["0,9", "1,8"]}


@pytest.mark.parametrize("pattern", ["{}.csv", "{}/data.csv"])
@pytest.mark.parametrize(
    ("names", "options"),
    [
        ("dogs cats", ""),
        ("cats dogs", "--positive cats"),
        ("owls cats dogs", "--multiclass argmax"),
        ("owls cats dogs", "--positive owls --negative dogs"),
    ],
)
def test_a_file_for_each_class(assert_runs_as, train, pattern, names, options):
    for name in names.split():
        write(pattern.format(name), CLASSES[name])
    rows = [f"{point},{name}" for name in names.split() for point in CLASSES[name]]
    got = assert_runs_as(" ".join(map(pattern.format, names.split())), ["a,b,c", *rows], options)
    assert got["classes"] == train(f"whole.csv {options}")["classes"]


def test_a_last_feature_with_few_values_is_no_label(train):
    write("cats.csv", [f"{row / 7},0.{row % 4 + 1}" for row in range(30)])
    write("dogs.csv", [f"{row / 7},1.{row % 4 + 1}" for row in range(30)])
    assert train("cats.csv dogs.csv")["class_counts"] == {"-1": 30, "+1": 30}


def test_each_file_s_own_row_numbers_are_no_feature(train):
    for name in ("cats", "dogs"):
        write(f"{name}.csv", [",a,b", *(f"{row},{each}" for row, each in enumerate(POINTS))])
    assert train("cats.csv dogs.csv")["features"] == ["a", "b"]


@pytest.mark.parametrize("labels", [KINDS, BITS])
def test_files_with_labels_of_their_own_are_not_taken_as_classes(refusal, train, labels):
    for name in ("a.csv", "b.csv"):
        write(name, map(",".join, zip(POINTS, labels, strict=True)))
    assert "To test on b.csv, give it with --test" in refusal("a.csv b.csv")
    assert train("a.csv b.csv --features 1-2")["classes"] == {"-1": "a", "+1": "b"}


TESTS = ["1,2,cat", "4,4,dog", "?,1,cat", "6,6,cat"]
WAYS_TO_TEST = {
    "train.csv --test test.csv": {"test.csv": ["a,b,kind", *TESTS]},
    "train.csv --test bare.csv": {"bare.csv": TESTS},
    "train.csv --test turned.csv": {
        "turned.csv": ["Kind,b,a", *(",".join(row.split(",")[::-1]) for row in TESTS)]
    },
    "X.csv --labels y.csv --test test.csv": {"test.csv": ["a,b,kind", *TESTS]},
    "X.csv --labels y.csv --test Xt.csv --test-labels yt.csv": {},
    "train.csv --test Xt.csv --test-labels yt.csv": {},
}


@pytest.mark.parametrize("arguments", WAYS_TO_TEST)
def test_test_points_from_a_file(assert_runs_as, arguments):
    files = {
        "train.csv": ["a,b,kind", *ROWS],
        "X.csv": ["a,b", *POINTS],
        "y.csv": KINDS,
        "Xt.csv": ["a,b", *(row[:3] for row in TESTS)],
        "yt.csv": [row[4:] for row in TESTS],
    }
    for name, lines in (files | WAYS_TO_TEST[arguments]).items():
        write(name, lines)
    got = assert_runs_as(arguments, ROWS)
    scores = np.array([[1, 2], [4, 4], [6, 6]]) @ got["weights"] + got["bias"]
    wrong = np.count_nonzero(scores * [-1, 1, -1] <= 0)
    assert (got["test"]["rows"], got["test"]["misclassified"]) == (3, wrong)


@pytest.mark.parametrize("test_file", ["all.npz", "test.npz"])
def test_test_points_in_arrays_of_other_names(train, test_file):
    points, labels = np.array([[3, 3], [4, 3], [1, 1]]), np.array([1, 1, -1])
    np.savez("all.npz", X_train=points, y_train=labels, X_test=[[5, 5], [0, 0]], y_test=[1, 1])
    np.savez("test.npz", X_test=[[5, 5], [0, 0]], y_test=[1, 1])
    got = train(f"all.npz --test {test_file}")
    assert (got["weights"], got["bias"]) == ([1, 1], -3)
    assert got["test"] == {"rows": 2, "misclassified": 1, "accuracy": 0.5}


def dataset_of(train, test):
    write("train.txt", train)
    write("test.txt", test)
    files = data_files.DataFiles((Path("train.txt"),), test=(Path("test.txt"),))
    return open_source(Source.of_files(files)).lesson.dataset


def test_words_become_the_same_columns_in_both_files():
    rows = ["sky,wind,play", "sun,weak,yes", "rain,strong,no", "fog,weak,yes", "sun,strong,no"]
    dataset = dataset_of(rows, ["wind,sky,play", "Weak,sun,yes", "strong,rain,no"])
    assert dataset.test_rows.tolist() == [False] * 4 + [True] * 2
    assert dataset.points[4:].tolist() == [[0, 0, 1, 1], [0, 1, 0, 0]]
    assert dataset.points[:2].tolist() == dataset.points[4:].tolist()


def test_the_first_of_a_few_test_rows_of_words_is_no_header():
    rows = ["sun,weak,yes", "rain,strong,no", "fog,weak,yes", "sun,strong,no", "fog,strong,no"]
    write("train.txt", rows)
    write("test.txt", rows[:2])
    files = data_files.DataFiles((Path("train.txt"),), test=(Path("test.txt"),))
    assert len(joined_files.read_files(files, DataOptions(label="3"), lambda _: None).table) == 7


def test_libsvm_files_line_up_where_one_lacks_features():
    dataset = dataset_of(["+1 0:1 2:3", "-1 1:2 3:4"], ["-1 1:5", "+1 2:6"])
    assert dataset.points.tolist() == [[1, 0, 3, 0], [0, 2, 0, 4], [0, 5, 0, 0], [0, 0, 6, 0]]
    assert dataset.labels.tolist() == [1, -1, -1, 1]


def test_each_class_may_have_a_test_file(assert_runs_as):
    for name in ("cats", "dogs"):
        write(f"{name}.csv", CLASSES[name])
        write(f"test_{name}.csv", CLASSES[name])
    rows = [f"{point},{name}" for name in ("cats", "dogs") for point in CLASSES[name]]
    arguments = "cats.csv dogs.csv --test test_dogs.csv --test test_cats.csv"
    got = assert_runs_as(arguments, ["a,b,c", *rows])
    assert got["test"] == {"rows": 4, "misclassified": 0, "accuracy": 1}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("X.csv --labels short.csv", "X.csv has 6 points, but short.csv has 5 labels"),
        ("X.csv --labels X.csv", "X.csv is given twice"),
        ("all.csv --test all.csv", "all.csv is given twice"),
        ("X.csv --labels pandas.csv", "the 0 that pandas writes"),
        ("X.csv --labels none.csv", "none.csv"),
        ("X.csv short.csv", "X.csv has 2 columns, but short.csv has 1 column"),
        ("X.csv all.csv --labels short.csv", "one file of points, not 2"),
        ("all.csv other.csv --label kind", "--test"),
        ("all.csv --test other.csv", "all.csv has b, which other.csv lacks; other.csv has c"),
        ("all.csv --test X.csv", "--test-labels"),
        ("all.csv --test numbered.csv", "have 0, 1, from line 1 of numbered.csv"),
        ("all.csv --test stray.csv", 'On line 3 of stray.csv, column b holds "4x"'),
        ("all.csv --test same.csv --test-share 0.5", "no test share"),
        ("all.csv --test-labels short.csv", "--test"),
        ("all.csv --test lesson.json", "lesson.json is a lesson"),
        ("--example and --test all.csv", "go with a data file"),
    ],
)
def test_a_refusal_names_the_files_and_the_cause(refusal, arguments, message):
    write("X.csv", POINTS)
    write("short.csv", BITS[:5])
    write("pandas.csv", ["0", *BITS])
    write("all.csv", ["a,b,kind", *ROWS])
    write("same.csv", ROWS)
    write("other.csv", ["a,c,kind", *ROWS])
    write("numbered.csv", map(",".join, zip(POINTS, BITS, strict=True)))
    write("stray.csv", ["a,b,kind", "1,2,cat", "3,4x,dog", "5,6,cat"])
    assert message in refusal(arguments)


def test_the_limits_hold_for_the_sum(refusal, monkeypatch):
    write("cats.csv", POINTS)
    write("dogs.csv", POINTS)
    monkeypatch.setattr(limits, "MAX_ROWS", 10)
    assert "more than 10 rows" in refusal("cats.csv dogs.csv")
    monkeypatch.setattr(joined_files, "MAX_FILE_BYTES", Path("cats.csv").stat().st_size + 1)
    assert "together larger" in refusal("cats.csv dogs.csv")


@pytest.mark.parametrize("output", ["X.csv", "y.csv", "data-test.csv", "data.csv"])
def test_an_export_overwrites_none_of_the_files(refusal, output):
    files = {"X.csv": POINTS, "y.csv": KINDS, "data-test.csv": TESTS}
    for name, lines in files.items():
        write(name, lines)
    assert refusal(f"X.csv --labels y.csv --test data-test.csv -o {output}", "export")
    assert {name: Path(name).read_text().split() for name in files} == files


@pytest.mark.parametrize(
    ("files", "roles"),
    [
        ({"cats.csv": POINTS, "dogs.csv": POINTS}, "train train"),
        ({"test/cats.csv": POINTS, "test/dogs.csv": POINTS}, "train train"),
        ({"label_0.csv": POINTS, "label_1.csv": POINTS}, "train train"),
        ({"kinds.csv": KINDS, "sizes.csv": POINTS}, "labels train"),
        ({"a.csv": ROWS[:4], "b.csv": ROWS}, "test train"),
        ({"iris_test.txt": ROWS, "iris_train.txt": ROWS}, "test train"),
        (
            {"testX.csv": [], "testY.csv": [], "trainX.csv": [], "trainY.csv": []},
            "test test_labels train labels",
        ),
    ],
)
def test_the_first_guess_of_roles(files, roles):
    for name, lines in files.items():
        write(name, lines)
    assert list(guess_roles(list(map(Path, files))).values()) == roles.split()
