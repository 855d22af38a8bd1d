"""A class's table of answers, marked on the command line."""

import csv
import datetime
import io
import os
import shlex
import subprocess
import sys

import openpyxl
import pytest

from perceptron_gui.cli import main
from tests.support import WORKED

HEADING = ["name", "exercise", "w1", "w2", "b"]
RESULTS = "correct,first_wrong,separates,explained_by,note"


def table(text):
    text = text.removeprefix("\ufeff")
    separator = ";" if ";" in text.partition("\n")[0] else ","
    return list(csv.DictReader(io.StringIO(text), delimiter=separator))


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


@pytest.fixture
def mark(tmp_path, capsysbinary, monkeypatch):
    """Marks bytes or a workbook against Li Hang's example, whose answer is 1, 1, −3."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "01.csv").write_bytes((WORKED / "li-hang.csv").read_bytes())

    def mark(answers, options="", status=0):
        if isinstance(answers, bytes):
            (path := tmp_path / "class.csv").write_bytes(answers)
        else:
            answers.save(path := tmp_path / "class.xlsx")
        assert main(["mark", ".", "--answers", path.name, *shlex.split(options)]) == status
        out, err = capsysbinary.readouterr()
        return out, err.decode()

    return mark


@pytest.fixture
def marked(mark):
    """The marked table's text, or the refusal."""

    def marked(answers, options="", status=0):
        out, err = mark(answers.encode() if isinstance(answers, str) else answers, options, status)
        return err if status else out.decode()

    return marked


def test_a_class_keeps_its_other_columns_and_a_bad_row_gets_a_note(marked):
    text = (
        "Week 2\nID;Name;Exercise;w1;w2;b\n007;=1+1;1;1,0;1,0;-3\n"
        "008;Zoë;01;2;2;−6\n\n009;;2;1;1;1\n010;;1;1;;1\n"
    )
    rows = table(marked(text))
    assert [
        (row["ID"], row["Name"], row["correct"], row["explained_by"], row["note"]) for row in rows
    ] == [
        ("007", "'=1+1", "true", "", ""),
        ("008", "Zoë", "false", "double-step", ""),
        ("009", "", "", "", "there is no exercise “2”"),
        ("010", "", "", "", "w2 is missing"),
    ]
    assert "would be lost" in marked(text, "-o class.csv", status=2)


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
def test_a_marked_table_opens_in_the_spreadsheet_that_saved_it(marked, tmp_path, given, back):
    text = "exercise|w1|w2|b\n1|1|1|-3".replace("|", given)
    printed = marked(text)
    marked(text, "-o marks.csv")
    assert printed == (tmp_path / "marks.csv").read_text(encoding="ascii")
    assert printed.splitlines()[1].startswith("1|1|1|-3|true|".replace("|", back))


@pytest.mark.parametrize("text", ["exercise,w1,w2,b\n1,2,2,", "exercise,w1,w2\n1,2,2"])
def test_without_a_bias_its_cell_or_its_column_may_be_left_out(marked, text):
    [row] = table(marked(text, "--no-bias --epochs 1"))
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
        ("exercise,w1,w2,b\n1,0,5,1,1", "", "Row 2 of class.csv has more cells"),
        ("exercise,w1,w2\n1,1,1", "", "columns exercise, w1, w2, b"),
        ("exercise,w1,w2,b\n1,1,1,1", "--sheet A", "not a workbook"),
        ("exercise,w1,w2,b\n1,1,1,1", "--label b", "no data options"),
        ("exercise,w1,w2,b\n1,1,1,1", "--encoding klingon", "no encoding"),
    ],
)
def test_a_class_that_would_come_back_wrong_is_refused(marked, text, options, cause):
    assert cause in marked(text, options, status=2)


NAMES = [
    ("Łódź", "cp1250"),
    ("Šťastný", "cp1250"),  # with a byte that cp1252 lacks
    ("Москва", "cp1251"),
    ("北京", "gbk"),
    ("表 太郎", "cp932"),  # with the byte of a backslash
    ("Zoë", "mac-roman"),
]


@pytest.mark.parametrize(("name", "encoding"), NAMES)
@pytest.mark.parametrize("named", [False, True])
def test_a_name_in_a_code_page_is_kept(mark, tmp_path, name, encoding, named):
    answers = f"name,exercise,w1,w2,b\n{name},1,1,1,-3\n{name},2,1,1,-3\n".encode(encoding)
    options = f"--encoding {encoding}" if named else ""
    printed, said = mark(answers, options)
    rows = table(printed.decode("utf-8" if named else encoding))
    assert [(row["name"], row["correct"], row["note"]) for row in rows] == [
        (name, "true", ""),
        (name, "", "there is no exercise “2”" if named else 'there is no exercise "2"'),
    ]
    assert ("not Unicode" in said) == (not named)
    mark(answers, f"{options} -o marks.csv")
    assert (tmp_path / "marks.csv").read_bytes() == printed


def test_a_narrow_standard_output_gets_the_same_table(mark, tmp_path):
    expected, _ = mark('name,exercise,w1,w2,b\n“北京”,"1,2",x,1,1\n'.encode())
    command = [sys.executable, "-m", "perceptron_gui", "mark", tmp_path]
    printed = subprocess.check_output(
        [*command, "--answers", tmp_path / "class.csv"],
        cwd=WORKED.parents[1],
        env={**os.environ, "PYTHONIOENCODING": "cp1252"},
    )
    [row] = table(printed.decode())
    assert (printed, row["name"], row["note"]) == (expected, "“北京”", "there is no exercise “1,2”")


@pytest.mark.parametrize("name", ["Al", "Zoë"])
def test_excel_does_not_take_a_table_that_begins_with_id_for_sylk(mark, name):
    printed, _ = mark(f"ID,name,exercise,w1,w2,b\n7,{name},1,1,1,-3".encode("cp1252"))
    assert printed.startswith(b'"ID",')


def test_a_guarded_number_is_read_and_comes_back_as_it_was(marked):
    row = "'=A1,1,1,'+1,'-3"
    assert marked(f"name,exercise,w1,w2,b\n{row}").splitlines()[1].startswith(f"{row},true,")


def test_the_sheet_with_the_heading_is_taken_and_named(mark):
    roster = [["id", "name"], [1, "Al"], [2, "Bo"], [3, "Cy"]]
    answers = [HEADING, ["Al", 1, 1, 1, -3]]
    book = workbook(Roster=roster, Form=[HEADING], Old=answers, Answers=answers)
    book["Old"].sheet_state = "hidden"
    printed, said = mark(book)
    assert [row["correct"] for row in table(printed.decode())] == ["true"]
    assert "Sheet “Answers”: 1 of 1" in said


def test_of_two_sheets_of_answers_one_must_be_named(marked):
    book = workbook(
        Roster=[["Al"]], Mon=[HEADING, ["Al", 1, 1, 1, -3]], Tue=[HEADING, ["Bo", 1, 1, 1, 3]]
    )
    assert "sheet: Mon, Tue. Choose one with --sheet NAME." in marked(book, status=2)
    [row] = table(marked(book, "--sheet tue"))
    assert (row["name"], row["correct"]) == ("Bo", "false")
    assert "It has Roster, Mon, Tue." in marked(book, "--sheet Wed", status=2)
    assert "“Roster” needs a heading" in marked(book, "--sheet Roster", status=2)


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (7, "000", "007"),
        (12345, "000", "12345"),
        (1234, '"S"00\\-0000', "S00-1234"),
        (20240012345000000, "General", "20240012345000000"),
        (202400123450001000000, "0", "202400123450001000000"),
        (0.125, "0", "0.125"),
        (datetime.date(2025, 3, 1), "yyyy-mm-dd", "2025-03-01"),
        ("two\nlines,  wide", "@", "two\nlines,  wide"),
    ],
)
def test_a_workbooks_cell_comes_back_whole(marked, value, number_format, shown):
    book = workbook(Answers=[HEADING, [value, 1, 1, 1, -3]])
    book.active["A2"].number_format = number_format
    [row] = table(marked(book))
    assert (row["name"], row["correct"]) == (shown, "true")


@pytest.mark.parametrize(
    "row", ["Bo,1,0,5,1,-3,", "Bo,1,0,5,1,-3", "Bo,1,1,1,-3,5,", "Bo,1,1,1,1,-3,"]
)
@pytest.mark.parametrize("others", ["", "Al,1,1,1,-3,\n"])
def test_a_row_whose_cells_have_shifted_gets_a_note(marked, row, others):
    *rest, shifted = table(marked(f"name,exercise,w1,w2,b,comment\n{others}{row}"))
    assert (shifted["correct"], "0,5 needs quotes" in shifted["note"]) == ("", True)
    assert [row["correct"] for row in rest] == ["true"] * len(rest)


@pytest.mark.parametrize(
    "text",
    [
        "exercise,w1,w2,b,updates\n1,1,1,-3,7\n1,0,5,1,7",
        "exercise,w1,w2,b,updates\n1,1,1,-3,7,\n1,0,5,1,7,",
        "exercise,w1,w2,b,days late\n1,1,1,-3,2\n1,0,5,1,",
        "exercise,w1,w2,b\n1,1,1,-3\n1,0,5,1,",
    ],
)
def test_a_column_of_numbers_or_a_spare_comma_is_no_shift(marked, text):
    assert [row["correct"] for row in table(marked(text))] == ["true", "false"]


@pytest.mark.parametrize("own", ["comment", "note", "correct"])
def test_marking_again_replaces_the_old_results(marked, own):
    text = f"exercise,w1,w2,b,{own}\n1,1,1,oops,mine\n"
    corrected = marked(text).replace("oops", "-3", 1)
    assert marked(corrected) == marked(text.replace("oops", "-3"))
    assert marked(corrected.replace("\n", ",,\n")) == marked(corrected)


def test_results_that_do_not_end_the_table_are_the_teachers_own(marked):
    text = f"exercise,w1,w2,b,{RESULTS},grade\n1,1,1,-3,half,1,true,tie,see me,B"
    once = marked(text)
    assert once.splitlines()[1] == text.splitlines()[1] + ",true,,true,,"
    assert (table(once)[0]["marking correct"], marked(once)) == ("true", once)
