"""Label, features and classes. In the samples, ` / ` ends a line."""

import itertools
import subprocess
import sys

import pytest

from perceptron_gui.files.tables import (
    ColumnChoice,
    DataOptions,
    extract_points,
    find_columns,
    guess_columns,
    parse_table,
)
from perceptron_gui.files.tables.names import order_classes
from perceptron_gui.learning.errors import InputError

THREE = "x,kind / 1.5,a / 2.5,b / 3.5,c / 4.5,a"


def table_of(text):
    return parse_table(text.replace(" / ", "\n"))


def opened(text, **options):
    table = table_of(text)
    guessed = guess_columns(table, DataOptions(**options))
    assert guessed.doubt is None
    return extract_points(table, guessed.choice)


def rows_of(header, row, count=30):
    return " / ".join([header, *map(row, range(count))])


@pytest.mark.parametrize(
    "pair", ["-1/1", "0/1", "2/4", "99/100", "-1/+1", "-/+", "False/True", "EU/NA", "Mild/None"]
)
@pytest.mark.parametrize("repeats", [1, 300])
def test_label_values_keep_their_names_and_their_order(pair, repeats):
    low, high = pair.split("/")
    dataset = opened(f"1,0,{high} / -1,0,{low} / " * repeats).dataset
    assert dataset.class_names == (low, high)
    assert dataset.labels.tolist() == dataset.points[:, 0].tolist() == [1, -1] * repeats


@pytest.mark.parametrize(
    ("labels", "names"),
    [
        (["Yes", "yes ", "NO", "no"], ("NO", "Yes")),
        (["1", "+1.0", "0.000000000000000000e+00", "0"], ("0", "1")),
        (["thé", "the\u0301", "a", " A"], ("a", "thé")),
    ],
)
def test_spelling_does_not_split_a_class(labels, names):
    dataset = opened(" / ".join(f"{n}.5,{label}" for n, label in enumerate(labels))).dataset
    assert (dataset.class_names, dataset.labels.tolist()) == (names, [1, 1, -1, -1])


@pytest.mark.parametrize("header", ["x1,x2,x3,label / ", "a,b,c,y / ", "p,q,r,s / ", ""])
@pytest.mark.parametrize("rule", [all, any, lambda bits: bits[0], lambda bits: not bits[2]])
def test_a_truth_table_opens_at_once(header, rule):
    rows = [[*bits, int(rule(bits))] for bits in itertools.product([0, 1], repeat=3)]
    dataset = opened(header + " / ".join(",".join(map(str, row)) for row in rows)).dataset
    assert dataset.points.tolist() == [row[:3] for row in rows]
    assert dataset.labels.tolist() == [2 * row[3] - 1 for row in rows]


@pytest.mark.parametrize(
    ("name", "names", "sign"),
    [("+1", ("-1", "+1"), 1), ("-1", ("-1", "+1"), -1), ("cat", ("not cat", "cat"), 1)],
)
def test_one_class_is_enough(name, names, sign):
    dataset = opened(f"u,v,label / 1,2,{name} / 3,4,{name}").dataset
    assert (dataset.class_names, dataset.labels.tolist()) == (names, [sign, sign])


@pytest.mark.parametrize(
    ("text", "label", "features"),
    [
        ("area,rooms,age,sold / 2104,3,12,1 / 1600,3,40,0 / 2400,4,7,1", 3, (0, 1, 2)),
        ("label,a,b / 0,1.5,1 / 1,2.5,0 / 1,3.5,0", 0, (1, 2)),
        ("a,1,2 / b,3,4", 0, (1, 2)),
        ("x,y,c / 1,0,5 / 2,1,7 / 3,1,5", 2, (0, 1)),
        ("PassengerId,Survived,Sex,Age / 1,0,m,22 / 2,1,f,38 / 3,1,f,26", 1, (3,)),
        ("name,u,v,kind / p,1,2,0 / q,3,4,1", 3, (1, 2)),
        ("#,u,kind / 1,1.5,a / 2,0.5,b / 3,2.5,a", 2, (1,)),
        ("u,target,species / 1.5,0,a / 0.5,1,b / 2.5,0,a", 2, (0,)),
        ("date,u,kind / 45352,1.5,a / 45353,0.5,b", 2, (1,)),
        ("index,u,kind / 1.52,1,a / 1.33,4,b", 2, (0, 1)),
        ("hours,passed / 1,0 / 2,0 / 3,0 / 4,1 / 5,1 / 6,1", 1, (0,)),
        (rows_of("hours,passed", lambda n: f"{n + 1},{int(n > 9)}"), 1, (0,)),
        (rows_of("u,kind,notes", lambda n: f"{n / 7},{n % 2},{'' if n else 'odd'}"), 1, (0,)),
        (rows_of("u,kind,split", lambda n: f"{n / 7},{n % 2},{['train', 'test'][n > 9]}"), 1, (0,)),
        (rows_of("u,kind,id", lambda n: f"{n / 7},{n % 2},{n}"), 1, (0,)),
        (rows_of("x1,x2,label", lambda n: f"{n + 1},{n * n},{n % 2}"), 2, (0, 1)),
        (rows_of("hours,sleep,label", lambda n: f"{n + 1},{n % 7},{n % 2}", 20), 2, (0, 1)),
        (rows_of("Nummer,u,v,kind", lambda n: f"{n + 1},{n * n},{n / 7},{n % 2}", 20), 3, (1, 2)),
        (rows_of("Nummer,u,v,kind", lambda n: f"{n + 1},{n * n},{n / 7},{n % 2}", 4), 3, (0, 1, 2)),
        (rows_of("", lambda n: f"{n},{n / 7},{n * n},{n % 2}", 8), 3, (1, 2)),
        (rows_of("", lambda n: f"{50_001 + 977 * n},{20 + n},{n % 2}"), 2, (0, 1)),
        (rows_of("u,v,kind", lambda n: f"{n / 7},{'' if n else 2.5},{n % 2}"), 2, (0,)),
    ],
)
def test_a_clear_table_raises_no_doubt(text, label, features):
    guessed = guess_columns(table_of(text))
    assert (guessed.choice.label, guessed.choice.features, guessed.doubt) == (
        (label,),
        features,
        None,
    )


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (THREE, "3 classes: a, b, c. Train on them all with --multiclass"),
        ("sex,age,smokes / m,30,0 / f,40,1 / f,50,0", "smokes (column 3), sex (column 1). Name"),
        ("x,y,c / 1,2,a / 1.2.3,4,b / 5,6,a", 'Line 3, column 1 (x) holds "1.2.3"'),
        (rows_of("u,kind,source", lambda n: f"{n / 7},{n % 2},lab"), "kind (column 2), source"),
        (rows_of("", lambda n: f"{n % 2},{n / 7},{n % 3}"), "--label"),
    ],
)
def test_a_doubt_names_the_cause_and_its_guess_can_be_taken(text, doubt):
    table = table_of(text)
    guessed = guess_columns(table)
    assert doubt in str(guessed.doubt)
    assert len(extract_points(table, guessed.choice).dataset) == len(table)


def test_one_class_against_the_rest_or_against_another():
    rest = opened(THREE, positive="B").dataset
    assert (rest.class_names, rest.labels.tolist()) == (("not b", "b"), [-1, 1, -1, -1])
    pair = opened(THREE, positive="a", negative="c")
    assert (pair.dataset.labels.tolist(), pair.skipped_rows) == ([1, -1, 1], 0)
    assert pair.left_out == "Left out: 1 row of other classes."


@pytest.mark.parametrize("option", [{"positive": "a"}, {"negative": "b"}])
def test_either_option_swaps_two_classes(option):
    assert opened("1,2,a / 3,4,b", **option).dataset.class_names == ("b", "a")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"positive": "z"}, 'no class "z". Its classes are a, b, c'),
        ({"positive": "a", "negative": "A"}, "both name"),
        ({"label": "3"}, "from 1 to 2"),
        ({"label": "1-2"}, "one column"),
        ({"label": "kind", "features": "1-2"}, "both the label and a feature"),
    ],
)
def test_a_wrong_option_is_explained(options, message):
    with pytest.raises(InputError, match=message):
        guess_columns(table_of(THREE), DataOptions(**options))


def test_measurements_make_no_label():
    table = table_of(rows_of("u,v", lambda n: f"{n / 7},{n / 9}", 300))
    with pytest.raises(InputError, match="No column looks like a label"):
        guess_columns(table)
    with pytest.raises(InputError, match="more than 200 different values"):
        table.classes_in(0)


def test_the_summary_says_all_that_was_left_out():
    taken = opened("Title / id,who,u,kind / 1,p,1.5,a / 2,q,?,b / 3,r,2.5, / # end / 4,s,3.5,b")
    assert taken.skipped_rows == 2
    assert taken.summary == (
        "2 rows; classes from kind (−1: a, +1: b); 1 feature: u. Left out: id (an id); who (text); "
        "2 incomplete rows, from line 4; 1 line above the data, from line 1; 1 comment."
    )
    assert opened("1,2,a / 3,4,b").left_out == ""


def test_the_summary_does_not_explain_classes_that_are_their_own_signs():
    assert "(−1 and +1)" in opened("u,y / 1.5,-1 / 2.5,1").summary
    assert "(−1: 0, +1: 1)" in opened("u,y / 1.5,0 / 2.5,1").summary


def test_an_id_is_trained_on_when_asked_for():
    assert opened("id,u,kind / 1,5,a / 2,6,b", features="id").dataset.feature_names == ("id",)


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        (ColumnChoice((1,), (), "a", None), "at least one feature"),
        (ColumnChoice((1,), (0,), "a", "a"), "two different classes"),
    ],
)
def test_a_wrong_choice_is_explained(choice, message):
    with pytest.raises(InputError, match=message):
        extract_points(table_of(THREE), choice)


@pytest.mark.parametrize(
    ("spec", "columns"),
    [("2-4", (1, 2, 3)), ("4, 1", (3, 0)), ("x1,SEPAL-LEN", (0, 1)), ("a,b", (2,)), ("2020", (3,))],
)
def test_columns_by_name_number_and_range(spec, columns):
    assert find_columns(spec, ["x₁", "sepal-len", "a,b", "2020"]) == columns


@pytest.mark.parametrize("spec", ["", "0", "3", "2-1", "1-999999999", "c", "a,"])
def test_an_unknown_column_lists_the_known_ones(spec):
    with pytest.raises(InputError, match="The columns are a, b"):
        find_columns(spec, ["a", "b"])


@pytest.mark.parametrize("names", [["-", "+"], ["9", "10"], ["-1", "+1"], ["apple", "Bean"]])
def test_class_order(names):
    assert order_classes(names[::-1]) == order_classes(names) == names


def test_importing_loads_no_heavy_library():
    code = "import sys; from perceptron_gui.files.tables import *; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pandas", "openpyxl", "charset_normalizer"} & set(loaded)
