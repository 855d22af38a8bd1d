"""A set's handout and roster."""

import csv

import pytest
from openpyxl import Workbook

from perceptron_gui.cli import main
from perceptron_gui.files.homework.roster import read_roster
from perceptron_gui.files.lessons.lesson import PRACTICE
from perceptron_gui.files.lessons.lesson_file import read_lesson
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.settings import Settings
from tests.cli.test_homework import contents, pages

pytestmark = pytest.mark.usefixtures("qapp")


def make(folder, *options):
    return main(["exercises", "-o", str(folder), *map(str, options)])


def names_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def assigned(roster, folder):
    roster.write_assigned([f"{n + 1:02}" for n in range(len(roster))], folder)
    return (folder / "assigned.csv").read_text(encoding="utf-8-sig")


@pytest.fixture
def roster(tmp_path):
    path = tmp_path / "class.csv"
    path.write_text("id,name\n007,Ada\n008,Alan\n")
    return path


def test_the_handout_has_each_question_and_no_answer_or_name(roster, tmp_path):
    folder = tmp_path / "week 2"
    make(folder, "--roster", roster, "--seed=5", "--tie=positive", "--notation=w0")
    handout = folder / "handout"
    assert names_in(handout) == {"01.pdf", "02.pdf", "practice.json"}
    assert pages(handout / "01.pdf") + pages(handout / "02.pdf") == pages(folder / "questions.pdf")
    assert "Ada" not in pages(handout / "01.pdf")[0]
    assert (folder / "assigned.csv").read_text() == "id,name,exercise\n007,Ada,01\n008,Alan,02\n"
    assert "Perceptron week 2" in (folder / "moodle.xml").read_text(encoding="utf-8")
    lesson = read_lesson(handout / "practice.json")
    assert lesson.settings == Settings(tie="positive")  # its seed would make the key again
    assert (lesson.view.bias, PRACTICE in lesson.view.shown) == ("w0", True)


def test_a_set_with_batches_says_that_its_lesson_is_not_for_practice(tmp_path, capsys):
    make(tmp_path, "--count=1", "--batch=2")
    lesson = read_lesson(tmp_path / "handout" / "practice.json")
    assert (lesson.settings.batch, PRACTICE in lesson.view.shown) == (2, False)
    assert "no batches" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "encoding", "expected"),
    [
        (
            '"First name","Last name","ID number"\r\nZoë,"O\'Neil, Jr",007\r\n,,\r\n\r\n',
            "utf-8-sig",
            'First name,Last name,ID number,exercise\nZoë,"O\'Neil, Jr",007,01\n',
        ),
        (
            'Student,ID,Section,Quiz\n,,,Manual Posting\n    Points Possible,,,10\n"A, B",12,x,\n',
            "utf-8",
            'Student,ID,Section,Quiz,exercise\n"A, B",12,x,,01\n',
        ),
        ("Nr;Name;;\n01;Müller, J;;\n", "cp1252", "Nr;Name;exercise\n01;Müller, J;01\n"),
        ("id\tname\n1\t王芳\n", "utf-16", "id,name,exercise\n1,王芳,01\n"),
        ("Week 2\n\nNr,Nom\n1,A\n2,B\n", "ascii", "Nr,Nom,exercise\n1,A,01\n2,B,02\n"),
        ("name\nLovelace, Ada\n", "ascii", 'name,exercise\n"Lovelace, Ada",01\n'),
        ("Nom\n=1+1\n'=2\n", "ascii", "Nom,exercise\n'=1+1,01\n'=2,02\n"),
        ("a@b.org\nc@d.org\n", "ascii", "student,exercise\na@b.org,01\nc@d.org,02\n"),
        ("Exercise,id\n09,1\n", "ascii", "earlier exercise,id,exercise\n09,1,01\n"),
    ],
)
def test_a_roster_comes_back_whole(tmp_path, text, encoding, expected):
    path = tmp_path / "class.csv"
    path.write_bytes(text.encode(encoding))
    assert assigned(read_roster(path), tmp_path) == expected


def test_a_workbook_keeps_its_zeros_and_asks_for_its_sheet(tmp_path, capsys):
    book, path = Workbook(), tmp_path / "class.xlsx"
    for sheet in (book.active, book.create_sheet("Group B")):
        sheet.append(["id", "name"])
        sheet.append([7, sheet.title])
        sheet["A2"].number_format = "0000"
    book.save(path)
    assert make(tmp_path, "--roster", path) == 2
    assert "--sheet NAME: Sheet, Group B" in capsys.readouterr().err
    make(tmp_path, "--roster", path, "--sheet", "Group B")
    with (tmp_path / "assigned.csv").open() as file:
        assert list(csv.reader(file))[1] == ["0007", "Group B", "01"]


@pytest.mark.parametrize(("rows", "cause"), [(0, "no students"), (1001, "1,001 students")])
def test_a_roster_of_the_wrong_length_is_refused(roster, rows, cause):
    roster.write_text("id,name\n" + "1,Ada\n" * rows)
    with pytest.raises(InputError, match=cause):
        read_roster(roster)


def test_a_count_must_agree_with_the_roster(roster, tmp_path, capsys):
    assert make(tmp_path / "set", "--roster", roster, "--count=30") == 2
    assert "has 2 students" in capsys.readouterr().err
    assert make(tmp_path / "set", "--roster", roster, "--count=2") == 0


@pytest.mark.parametrize("name", ["assigned.csv", "01.csv", "key.csv"])
def test_a_roster_in_the_folder_is_never_replaced(roster, tmp_path, capsys, name):
    path = roster.rename(tmp_path / name)
    before = contents(tmp_path)
    assert make(tmp_path, "--roster", path, "--overwrite") == 2
    assert ("own roster" in capsys.readouterr().err, contents(tmp_path)) == (True, before)


def test_overwriting_removes_the_old_handout_and_assignment_alone(roster, tmp_path):
    make(tmp_path, "--roster", roster)
    for name in ("notes.pdf", "2027.pdf"):
        (tmp_path / "handout" / name).write_text("mine")
    before = names_in(tmp_path)
    make(tmp_path, "--count=1", "--overwrite")
    assert before - names_in(tmp_path) == {"02.csv", "handout/02.pdf", "assigned.csv"}


@pytest.mark.parametrize("name", ["handout/01.pdf", "moodle.xml", "assigned.csv", "handout"])
def test_a_file_with_a_new_sets_name_is_not_replaced_unasked(roster, tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    assert (make(tmp_path, "--roster", roster), (tmp_path / name).read_text()) == (2, "mine")


def test_a_users_own_assigned_file_stays(tmp_path):
    (tmp_path / "assigned.csv").write_text("name,room\nAda,4\n")
    assert (make(tmp_path, "--count=1"), make(tmp_path, "--count=1", "--overwrite")) == (0, 0)
    assert (tmp_path / "assigned.csv").exists()
