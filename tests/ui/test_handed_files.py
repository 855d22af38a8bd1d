"""Files that the system hands over, sent as Qt's own FileOpen events."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QFileOpenEvent

from perceptron_gui.files.lessons.folders import example
from perceptron_gui.files.lessons.lesson_file import write_lesson
from perceptron_gui.ui.dialogs.file_roles import FileRolesDialog
from perceptron_gui.ui.handed_files import open_handed_files


@pytest.fixture
def hand_over(qapp, ui):
    def hand_over(*files):
        for file in files:
            qapp.sendEvent(qapp, QFileOpenEvent(file if isinstance(file, QUrl) else str(file)))
        open_handed_files(ui.window)
        ui.settle()

    return hand_over


@pytest.fixture
def table(tmp_path):
    (tmp_path / "José 1.csv").write_text("a,b,label\n0.1,0,1\n1.1,1,-1\n")
    return tmp_path / "José 1.csv"


@pytest.fixture
def lesson(tmp_path):
    write_lesson(example("xor"), tmp_path / "xor.json")
    return tmp_path / "xor.json"


@pytest.mark.parametrize(("kind", "count"), [("table", 2), ("lesson", 4)])
def test_a_file_opens_once_and_keeps_its_edits(ui, hand_over, request, kind, count):
    path, before = request.getfixturevalue(kind), ui.document.open_count
    hand_over(path, path)
    ui.click(0.5, 0.5)
    hand_over(path)
    assert (len(ui.points), ui.document.open_count, ui.dialog) == (count + 1, before + 1, None)


def test_unsaved_work_is_asked_about_and_the_next_file_waits(ui, hand_over, table, lesson):
    ui.click(1, 1)
    hand_over(table)
    question = ui.dialog
    hand_over(lesson)
    assert ui.window.findChildren(type(question)) == [question]
    ui.answer("Cancel")
    assert ui.points == [[1, 1, 1]]
    hand_over()
    ui.answer("Discard")
    assert ui.document.path == lesson


def test_several_data_files_go_together(ui, hand_over, table):
    other = table.with_name("test.csv")
    other.write_text(table.read_text())
    hand_over(table, other)
    assert isinstance(ui.dialog, FileRolesDialog)


def test_a_missing_file_is_named_and_a_web_address_is_passed_over(ui, hand_over, tmp_path):
    hand_over(QUrl("https://example.invalid/points.csv"))
    assert ui.dialog is None
    hand_over(tmp_path / "gone.csv")
    assert "gone.csv" in ui.dialog.text()


AS_ON_A_MAC = """
import sys
from pathlib import Path
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtGui import QFileOpenEvent
from perceptron_gui.cli import main
from perceptron_gui.ui.application import application
from perceptron_gui.ui.state import recovery
from perceptron_gui.ui.window.main_window import MainWindow

recovery.folder = lambda: Path("unsaved").absolute()
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(Path.cwd()))
app, later = application(), [sys.argv[1]]
for name in (*sys.argv, "xor.json"):
    app.sendEvent(app, QFileOpenEvent(str(Path(name).absolute())))

def opened(lesson):
    print(len(lesson.lesson.dataset))
    app.postEvent(app, QFileOpenEvent(later.pop())) if later else app.exit()

def watch():
    (window,) = (each for each in app.topLevelWidgets() if isinstance(each, MainWindow))
    print(len(window.workspace.document.dataset))
    window.files.adopted.connect(opened)
    window.report = lambda error: (print(error), app.exit())

QTimer.singleShot(0, watch)
sys.exit(main(sys.argv[1:]))
"""


def test_the_app_opens_files_from_the_start_on_but_not_its_command_line_again(
    tmp_path, table, lesson, monkeypatch
):
    (tmp_path / "start.py").write_text(AS_ON_A_MAC)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)
    command = [sys.executable, "start.py", table.name]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (result.returncode, result.stdout.split()) == (0, ["2", "4", "2"]), result.stderr
