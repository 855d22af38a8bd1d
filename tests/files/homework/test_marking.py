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
from tests.files.workbooks import save_ods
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
    assert "“Roster” has no heading" in marked(book, "--sheet Roster", status=2)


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
    assert once.splitlines()[1].startswith(text.splitlines()[1] + ",true,,true,,,1,")
    assert (table(once)[0]["marking correct"], marked(once)) == ("true", once)


def test_a_table_of_an_earlier_release_gains_the_new_columns(marked):
    text = "exercise,w1,w2,b\n1,1,1,-3"
    earlier = f"exercise,w1,w2,b,{RESULTS}\n1,1,1,-3,false,1,false,,"
    assert marked(earlier) == marked(text)
    assert marked(text).startswith(f"exercise,w1,w2,b,{RESULTS},score,expected,feedback\n")


@pytest.mark.parametrize(
    "text",
    [
        "exercise,w1,w2,b,score,expected,feedback\n1,1,1,-3,9,8,mine",
        f"exercise,w1,w2,b,{RESULTS},score,expected,feedback\n1,1,1,-3,true,,true,,,9,8,mine",
    ],
)
def test_a_tables_own_score_and_feedback_are_kept(marked, text):
    [row] = table(once := marked(text))
    assert (row["score"], row["feedback"], row["marking score"]) == ("9", "mine", "1")
    assert marked(once) == once


@pytest.mark.parametrize(("option", "partial"), [("", "0.5"), ("--partial-credit 0", "0")])
def test_scores_and_feedback(mark, option, partial):
    answers = ["1,1,-3", "2,2,-6", "2,2,-6", "3,3,1", "2,2,-7", "9,0,9", "1,x,1"]
    text = "exercise,w1,w2,b\n" + "".join(f"1,{answer}\n" for answer in answers)
    printed, said = mark(text.encode(), option)
    rows = table(printed.decode())
    assert [row["score"] for row in rows] == ["1", partial, partial, "0", "0", "0", ""]
    assert {row["expected"] for row in rows} == {"w1 = 1, w2 = 1, b = -3"}
    words = ["correct", "twice", "twice", "goes on", "does separate", "try again", "not be read"]
    assert all(word in row["feedback"] for word, row in zip(words, rows, strict=True))
    assert said.splitlines()[:5] == [
        "1 of 7 answers correct. 1 couldn’t be graded: see the column “note”.",
        "The commonest slips:",
        "  2 answers: the step was 2y·x, not y·x (double-step)",
        "  1 answer: the run was stopped before its end (stopped-early)",
        "No usual slip explains 2 wrong answers.",
    ]


@pytest.mark.parametrize("credit", ["1.5", "-1", "nan"])
def test_partial_credit_is_a_share(marked, credit):
    assert "from 0 to 1" in marked("exercise,w1,w2,b", f"--partial-credit={credit}", status=2)


def test_no_answer_becomes_a_date_or_a_formula_and_a_score_is_a_number(marked):
    text = "day;exercise;w1;w2;b\n1/2;1;2/2;1.0;-6/2\n1/2;1;2,0;2,0;-6,0\n1/2;1;=1+1;1-2-3;1"
    rows = table(once := marked(text))
    assert [[row[name] for name in ("day", "w1", "w2", "b", "score")] for row in rows] == [
        ["1/2", "'2/2", "'1.0", "'-6/2", "1"],
        ["1/2", "2,0", "2,0", "-6,0", "0,5"],
        ["1/2", "'=1+1", "'1-2-3", "1", ""],
    ]
    assert marked(once) == once


# Each has a right answer and then a double step.
EXPORTS = {
    "Moodle": (
        "Last name,First name,Grade/1.00,Response 1,Response 2\n"
        'A,Al,1,07.pdf,"part 1: 1; part 2: 1,0; part 3: -3"\n'
        "B,Bo,0,7,Teil 1: 2; Teil 2: 2; Teil 3: -6\nOverall average,,0.5,,\n",
        "'Response 1,Response 2'",
    ),
    "Moodle with the question's text": (
        f"Name,Question 1,Response 1\nAl,Exercise 07. {'Train by hand. ' * 9},1 1 -3\n"
        f"Bo,Exercise 07. {'Train by hand. ' * 9},2 2 -6\n",
        "2-3",
    ),
    "Canvas quiz": (
        'name,id,"101: Which exercise,\nof 30?",1.0,"102: Give w1, w2, b",1.0,n correct,score\n'
        'Al,1,7.0,0.0,"1\\,0,1,-3",0.0,0,0.0\nBo,2,Exercise 7,0.0,"2,2,-6",0.0,0,0.0\n',
        "101,102",
    ),
    "Canvas gradebook": (
        "Student,ID,Sheet (1),First (2),Second (3),Bias (4)\n,,Manual Posting,,,\n"
        '    Points Possible,,7,1,1,1\n"A, Al",1,7.00,1.00,1.00,-3.00\n"B, Bo",2,7,2,2,-6\n',
        "sheet,first,second,bias",
    ),
    "Gradescope": (
        "Name,Status,Question 1.1 Score,Question 1.1 Response,Question 1.2 Score,"
        'Question 1.2 Response\nAl,Graded,0,#7,0,"w = (1, 1), b = -3"\nBo,Graded,0,07,0,2 2 -6\n',
        "'1.1 response, 1.2 response'",
    ),
    "Google Forms": (
        'Timestamp,Your sheet,Your sheet [Score],"Weights, in order","Weights, in order [Score]"\n'
        '2026/01/02,7,-- / 0,"1, 1, -3",-- / 1\n2026/01/02,7,-- / 0,"2, 2, -6",-- / 1\n',
        "'Your sheet,Weights, in order'",
    ),
    "Microsoft Forms, with a title and semicolons": (
        "Week 2, Monday\nID;Which exercise?;Points - Which exercise?;Final w1, w2, b\n"
        "1;7;;1, 1, -3\n2;7;;2, 2, -6\n",
        """'exercise,"w1, w2"'""",
    ),
    "numbers below a title": (
        "Week 2;Monday\nName;Sheet;Weights\nAl;7;1, 1, -3\nBo;7;2, 2, -6\n",
        "2,3",
    ),
    "headings that name the weights": (
        "Sheet,What is θ?,What is w₂?,What is w₁?\n7,3,1,w1 = 1\n7,6,2,2\nTotal,9,3,3\n",
        "1,2,3,4",
    ),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_the_exports_of_quizzes_and_forms(mark, tmp_path, name):
    text, columns = EXPORTS[name]
    (tmp_path / "01.csv").rename(tmp_path / "07.csv")
    printed, said = mark(text.encode(), f"--columns {columns}")
    rows = [row for row in table(printed.decode()) if row["feedback"]]
    assert [row["correct"] + row["explained_by"] for row in rows] == ["true", "falsedouble-step"]
    assert said.startswith("1 of 2 answers correct.\n")
    assert mark(printed, f"--columns {columns}")[0] == printed


@pytest.mark.parametrize(
    ("cell", "correct"),
    [
        ("b = -3, w1 = 1 and w₂ = 1", "true"),
        ("(w1, w2, b) = (1, 1, -3)", "true"),
        ("w = [1, 1, -3]", "true"),
        ("W1: 1; W2: 1,0; θ: 3.", "true"),
        ("w1 = -3, w2 = 1, b = 1", "false"),
        ("w1 = 1, w1 = 1, b = -3", ""),
        ("w1 = 1, w2 = 1", ""),
        ("part 1: 1,1; part 2: ; part 3: -3", ""),
        ("-", ""),
    ],
)
def test_an_answer_in_one_cell(marked, cell, correct):
    [row] = table(marked(f'exercise,answer\n1,"{cell}"'))
    assert (row["correct"], bool(row["note"])) == (correct, not correct)


@pytest.mark.parametrize(
    ("notation", "whole", "bias", "expected"),
    [
        ("w0", "-3 1 1", "-3", "w0 = -3, w1 = 1, w2 = 1"),
        ("threshold", "1 1 3", "3", "w1 = 1, w2 = 1, θ = 3"),
    ],
)
def test_answers_are_in_the_sheets_notation(marked, tmp_path, notation, whole, bias, expected):
    (tmp_path / "conventions.json").write_text(f'{{"notation": "{notation}"}}')
    text = f'Q1,Q2,Q3,Q4,Q5,Q6\n1,1,1,{bias},{whole},"{expected}"'
    for columns in ("1-4", "1,5", "1,6"):
        [row] = table(marked(text, f"--columns {columns}"))
        assert (row["score"], row["expected"]) == ("1", expected)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "no heading with the columns exercise, w1, w2, b"),
        ("--columns 2,9", "no column “9”"),
        ("--columns sheet,mit", "no column “mit”"),
        ("--columns sheet,response", "more than one column “response”"),
        ("--columns 2,3,4", "2 or 4 columns"),
        ("--columns 2,3,3,4", "Column 3 of class.csv is chosen twice"),
        ("--columns ''", "not 0"),
    ],
)
def test_a_refusal_lists_the_columns(marked, options, cause):
    said = marked('Submitted,Sheet,"Response\nA",Response B\nMay,1,1,1', options, status=2)
    assert cause in said
    assert "   2  Sheet\n   3  Response A\n   4  Response B\n" in said


def test_a_class_is_not_failed_for_columns_that_were_listed_with_w0_first(marked, tmp_path):
    (tmp_path / "conventions.json").write_text('{"notation": "w0"}')
    text = "Q1,Q2,Q3,Q4\n1,-3,1,1\n1,-3,1,1\n1,1,1,-3"
    assert "Column 2 of class.csv seems to hold w₀" in marked(text, "--columns 1-4", status=2)
    rows = table(marked(text, "--columns 1,3,4,2"))
    assert [row["correct"] + row["explained_by"] for row in rows] == [
        "true",
        "true",
        "falsebias-last",
    ]


def test_answers_may_be_on_a_sheet_of_an_ods_workbook(mark, capsysbinary):
    save_ods("class.ods", Mon=[["Q1", "Q2"], [1, "9 9 9"]], Tue=[["Q1", "Q2"], [1, "1 1 -3"]])
    assert main(shlex.split("mark . --answers class.ods --columns 1,2 --sheet Tue")) == 0
    assert [row["score"] for row in table(capsysbinary.readouterr().out.decode())] == ["1"]


def test_a_first_student_is_not_taken_for_the_heading(marked):
    assert "row of headings" in marked("Al,1,1,1,-3\nBo,1,1,1,-3", "--columns 2-5", status=2)


def test_a_row_that_answers_someone_elses_exercise_gets_a_note(mark, tmp_path):
    (tmp_path / "assigned.csv").write_text("ID,exercise\n007,01\n8,02\ntwin,03\ntwin,01\n")
    text = "exercise,w1,w2,b,id\n" + "".join(f"1,1,1,-3,{id}\n" for id in (7, 8, "Twin", 9))
    printed, said = mark(text.encode())
    assert [(row["score"], row["note"]) for row in table(printed.decode())] == [
        ("1", ""),
        ("1", "answers exercise 01, but was given 02"),
        ("1", ""),
        ("1", "this student is not in assigned.csv"),
    ]
    assert "In 2 rows, the student was not given that exercise" in said
    assert "the table has no column “ID”" in mark(text.replace("id", "name").encode())[1]


def test_one_exercise_may_be_on_a_sheet(tmp_path, capsys):
    heading, points = ["x1", "x2", "label"], [[3, 3, 1], [4, 3, 1], [1, 1, -1]]
    book = workbook(Other=[heading, *points[::-1], [0, 9, -1]], Mine=[heading, *points])
    book.save(path := tmp_path / "points.xlsx")
    assert main(["mark", str(path), "--sheet", "Mine", "--answer", "1,1,-3"]) == 0
    assert capsys.readouterr().out == "Correct.\n"


def test_an_answer_may_be_written_as_the_books_do(marked):
    answers = ["weights = [1, 1]; bias = -3", "w = (1, 1)^T, b = -3", "w = (1,1)ᵀ, b = −3"]
    text = "exercise,answer\n" + "".join(f'1,"{answer}"\n' for answer in answers)
    assert [row["score"] for row in table(marked(text, "--columns 1,2"))] == ["1"] * 3


def test_the_feedback_says_when_it_is_the_exercise_that_is_unknown(marked):
    for row in table(marked("exercise,w1,w2,b\n300,1,2,3\n,1,2,3\n")):
        assert "number of your exercise" in row["feedback"]


def test_a_folder_without_exercises_is_refused(marked, tmp_path):
    (tmp_path / "01.csv").rename(tmp_path / "01.pdf")
    assert "holds no exercises" in marked("exercise,w1,w2,b\n1,1,1,-3\n", status=2)
