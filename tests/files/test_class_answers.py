"""A class's table of answers, marked on the command line."""

# ruff: noqa: F401, F811

import pytest

from tests.support import WORKED
from tests.test_homework import run, table


def test_a_class_keeps_its_other_columns_and_a_bad_row_gets_a_note(run, tmp_path):
    (tmp_path / "01.csv").write_bytes((WORKED / "li-hang.csv").read_bytes())
    answers = tmp_path / "class.txt"
    answers.write_text(
        "Week 2\nID;Name;Exercise;w1;w2;b\n007;=1+1;1;1,0;1,0;-3\n"
        "008;Zoë;01;2;2;−6\n\n009;;2;1;1;1\n010;;1;1;;1\n",
        encoding="utf-8",
    )
    run("mark @0 --answers @1 -o @2", tmp_path, answers, tmp_path / "marks.csv")
    rows = table((tmp_path / "marks.csv").read_text(encoding="utf-8"))
    assert [
        (row["ID"], row["Name"], row["correct"], row["explained_by"], row["note"]) for row in rows
    ] == [
        ("007", "'=1+1", "true", "", ""),
        ("008", "Zoë", "false", "double-step", ""),
        ("009", "", "", "", "there is no exercise “2”"),
        ("010", "", "", "", "w2 is missing"),
    ]
    assert "would be lost" in run("mark @0 --answers @1 -o @1", tmp_path, answers, status=2)


@pytest.fixture
def marked(run, tmp_path):
    """Marks a table's text against Li Hang's example, as exercise 1."""
    (tmp_path / "01.csv").write_bytes((WORKED / "li-hang.csv").read_bytes())

    def marked(text, options="", status=0):
        (tmp_path / "class.csv").write_text(text, encoding="utf-8")
        return run(
            f"mark @0 --answers @1 {options}", tmp_path, tmp_path / "class.csv", status=status
        )

    return marked


def test_each_student_of_a_class_may_type_in_their_own_way(marked):
    right = ["1;1,72;1,72;-1,28", "01;1.722;1.722;– 1.278", "Exercise 01;31/18;1,722;-23/18"]
    unread = ["1e300;1;1;1", ";1;1;1", "1;1e200;1;1", "1;1 2;1;1", "1;1;1;(3)"]
    rows = table(marked("\n".join(["Exercise;w₁;w₂;b", *right, *unread]), "--rule averaged"))
    assert [row["correct"] for row in rows[:3]] == ["true"] * 3
    assert [row["note"] for row in rows[3:]] == [
        "there is no exercise “1e300”",
        "the exercise is missing",
        "w1: A weight must be within ±1e100, not “1e200”.",
        "w1 is not one number",
        "b is in brackets, which may be a spreadsheet’s minus sign",
    ]


@pytest.mark.parametrize(("given", "back"), [(",", ","), (";", ";"), ("\t", ",")])
def test_a_marked_table_opens_in_the_spreadsheet_that_saved_it(run, marked, tmp_path, given, back):
    text = "exercise|w1|w2|b\n1|1|1|-3".replace("|", given)
    printed = marked(text)
    run("mark @0 --answers @1 -o @2", tmp_path, tmp_path / "class.csv", tmp_path / "marks.csv")
    assert printed == (tmp_path / "marks.csv").read_text(encoding="ascii")
    assert printed.splitlines()[1].startswith("1|1|1|-3|true|".replace("|", back))


def test_without_a_bias_its_cell_may_be_empty(marked):
    [row] = table(marked("exercise,w1,w2,b\n1,2,2,", "--no-bias --epochs 1"))
    assert row["correct"] == "true"


def test_a_table_keeps_its_own_column_correct_and_can_be_marked_again(marked):
    [row] = table(marked("exercise,w1,w2,b,correct\n1,1,1,-3,mine"))
    assert (row["correct"], row["marking correct"]) == ("mine", "true")
    once = marked("name,exercise,w1,w2,b\n=A1,1,1,1,-3")
    [row] = table(marked(once, "--rate 2"))
    assert (row["name"], row["correct"]) == ("'=A1", "false")


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ('name,exercise,w1,w2,b\n"Al,1,1,1,1\nBo,1,1,1,1', "", "Row 2 of class.csv is damaged"),
        ("exercise,w1,w2,b,B\n1,1,1,1,2", "", "more than one column b"),
        ("exercise,w1,w2,b\n1,1,1,1", "-o marks.xlsx", "ends in .csv"),
    ],
)
def test_a_class_that_would_come_back_wrong_is_refused(marked, text, options, cause):
    assert cause in marked(text, options, status=2)
