import errno
import os
import shutil
import subprocess
import sys
import threading

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from perceptron_gui.files.lessons.folders import example, example_paths
from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.files.lessons.lesson_file import read_lesson, write_lesson
from perceptron_gui.files.sources import Source
from perceptron_gui.learning.errors import InputError
from perceptron_gui.ui.window.file_controller import recent_sources
from perceptron_gui.ui.window.status_bars import TaskProgress
from tests.support import WORKED, state


def test_a_lesson_reopens_exactly_as_it_was(new_window, tmp_path):
    ui = new_window("--example", "noisy", "--test-share", 0.2, "--scale", "zscore")
    ui.keys("Right")
    ui.click(-6, 2)
    ui.keys("2", "Right", "Right", "H")
    ui.do("neuron")
    ui.do("table")
    ui.will_save_to(tmp_path / "week 1")
    ui.keys("Ctrl+S")
    again = new_window(tmp_path / "week 1.json")
    assert (state(again.frame), again.document.view) == (state(ui.frame), ui.document.view)
    assert again.control("Points")
    assert recent_sources() == [Source(tmp_path / "week 1.json")]
    ui.will_save_to(tmp_path / "not asked.json")
    again.keys("Right", "Ctrl+S")
    assert read_lesson(tmp_path / "week 1.json").position == again.frame.position


def test_saving_leaves_an_imported_file_alone(new_window, tmp_path):
    source = tmp_path / "data.csv"
    source.write_text("id,a,b,class\n1,0.5,2,no\n2,3,4.5,yes\n3,1,,no\n")
    before, ui = source.read_bytes(), new_window(source)
    assert any("1 incomplete row" in label.text() for label in ui.window.findChildren(QLabel))
    ui.click(2, 3)
    ui.will_save_to(tmp_path / "data.json")
    ui.keys("Ctrl+S")
    ui.will_save_to(tmp_path / "out.csv")
    ui.do("save-points")
    assert source.read_bytes() == before
    assert new_window(tmp_path / "out.csv").points == ui.points


def test_unsaved_changes_are_asked_about(ui, tmp_path):
    ui.click(1, 1)
    ui.keys("Ctrl+N")
    ui.answer("Cancel")
    ui.keys("Ctrl+Q")
    ui.answer("Cancel")
    assert (ui.points, ui.window.isVisible()) == ([[1, 1, 1]], True)
    ui.will_save_to(tmp_path / "kept.json")
    ui.keys("Ctrl+N")
    ui.answer("Save")
    assert (ui.points, len(read_lesson(tmp_path / "kept.json").dataset)) == ([], 1)


def test_a_full_disk_keeps_the_old_file_and_the_work(ui, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    ui.click(1, 1)
    ui.will_save_to(tmp_path / "a.json")
    ui.keys("Ctrl+S")
    ui.click(2, 2)
    monkeypatch.setattr(os, "fsync", full)
    ui.keys("Ctrl+N")
    ui.dialog.button(ui.dialog.StandardButton.Save).click()
    ui.settle()
    assert "no space left" in ui.dialog.text()
    assert (len(ui.points), len(read_lesson(tmp_path / "a.json").dataset)) == (2, 1)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"", "empty"),
        ("a.csv", b"x,y,label\n1,inf,0\n2,3,1\n", "Line 2"),
        ("a.png", bytes(range(256)) * 9, "a.png"),
        ("a.json", b'{"format": ', "line 1"),
    ],
)
def test_a_failed_load_leaves_the_work_as_it_was(ui, tmp_path, name, content, cause):
    ui.click(1, 1)
    (tmp_path / name).write_bytes(content)
    ui.open(tmp_path / name)
    assert cause in ui.dialog.text()
    assert ui.points == [[1, 1, 1]]


def test_cancel_stops_a_task_and_drops_its_result(ui):
    results = []

    def endless(progress):
        while True:
            progress(0.5)
            threading.Event().wait(0.001)

    ui.workspace.start_task("load", "Reading", endless, results.append)
    bar = ui.canvas.findChild(TaskProgress)
    ui.wait(bar.isVisible)
    ui.press("Cancel")
    assert (results, bar.isVisible()) == ([], False)


def test_an_unclear_file_opens_a_dialog_that_also_changes_the_columns_later(ui, tmp_path):
    (tmp_path / "a.csv").write_text("a,b,c,kind\n1.5,2,3,x\n4,5.5,6,y\n7,8,9.5,z\n2,2,2,z\n")
    ui.open(tmp_path / "a.csv")
    assert (ui.points, "4 rows" in ui.dialog.outcome.text()) == ([], True)
    ui.choose("Classes", "two")
    ui.choose("Class +1", "z")
    ui.choose("Class −1", "y")
    ui.dialog.ok.click()
    ui.activate()
    assert ui.points == [[4, 5.5, 6, -1], [7, 8, 9.5, 1], [2, 2, 2, 1]]
    ui.do("columns")
    ui.dialog.features.item(0).setCheckState(Qt.CheckState.Unchecked)
    ui.settle()
    ui.dialog.ok.click()
    assert ui.document.dataset.feature_names == ("b", "c")


def test_pasting_and_dropping(ui):
    ui.side.show_sheet(True)
    ui.type("Learning rate η", "0.25")
    QGuiApplication.clipboard().setText("a\tb\tclass\n1,5\t2\tno\n3\t4,5\tyes\n")
    ui.keys("Ctrl+V")
    assert ui.points == [[1.5, 2, -1], [3, 4.5, 1]]
    assert (ui.document.settings.rate, ui.document.unsaved) == (0.25, True)
    QGuiApplication.clipboard().clear()
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(WORKED / "xor.csv"))])
    nothing = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    ui.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, mime, *nothing))
    ui.settle()
    ui.answer("Discard")
    assert len(ui.points) == 4


KILLED = """
import os, sys
from pathlib import Path
from perceptron_gui.files.lessons.folders import example
from perceptron_gui.files.sources import OpenedLesson
from perceptron_gui.learning.data.edits import flip
from perceptron_gui.ui import app
from perceptron_gui.ui.state import recovery
recovery.folder = lambda: Path(sys.argv[1])
window = app.open_window(OpenedLesson(example("and")))
document = window.workspace.document
document.edit("flip", flip(document.dataset, [0]))
window.workspace.jobs.ended.connect(lambda channel: channel == "recovery" and os._exit(9))
app.application().exec()
"""


def test_work_comes_back_after_a_kill_to_one_window_only(new_window, tmp_path):
    assert subprocess.run([sys.executable, "-c", KILLED, tmp_path / "unsaved"]).returncode == 9
    first, second = new_window(), new_window()
    assert second.window.files.recovery.offered is None
    first.press("Restore")
    assert (first.points[0], first.document.unsaved) == ([0, 0, 1], True)
    assert new_window().window.files.recovery.offered is None
    first.will_save_to(tmp_path / "a.json")
    first.do("save")
    assert list((tmp_path / "unsaved").iterdir()) == []


def test_an_unexpected_error_shows_a_dialog_and_the_app_lives_on(ui):
    ui.click(1, 1)
    ui.workspace.jobs.start("test", lambda _: 1 / 0, print)
    ui.settle()
    assert isinstance(ui.crashes.pop(), ZeroDivisionError)
    assert "your work is still here" in ui.dialog.text()
    ui.dialog.reject()
    ui.click(2, 2)
    assert len(ui.points) == 2


def test_closing_a_presentation_sets_work_aside_or_else_asks(new_window, tmp_path):
    (tmp_path / "unsaved").write_text("not a folder")
    ui = new_window("--present")
    ui.click(1, 1)
    ui.keys("Ctrl+Q")
    ui.answer("Cancel")
    (tmp_path / "unsaved").unlink()
    ui.keys("Ctrl+Q")
    assert not ui.window.isVisible()
    later = new_window()
    later.press("Restore")
    assert later.points == [[1, 1, 1]]


@pytest.fixture
def folder(tmp_path):
    """A course of four lessons, `1.json` to `4.json`, each with three points."""
    (tmp_path / "course").mkdir()
    for number in range(1, 5):
        lesson = Lesson(example("li-hang").dataset, title=f"Lesson {number}")
        write_lesson(lesson, tmp_path / "course" / f"{number}.json")
    return tmp_path / "course"


def test_a_course_of_your_own_keeps_each_lesson_with_its_file(ui, folder, tmp_path):
    ui.window.open(Source(folder))
    ui.settle()
    ui.click(0, 3)
    ui.keys("N")
    ui.answer("Cancel")
    ui.will_save_to(tmp_path / "variant.json")
    ui.do("save-as")
    ui.keys("N")
    assert ui.document.path == folder / "2.json"
    ui.keys("P")
    assert (ui.document.path, len(ui.points)) == (tmp_path / "variant.json", 4)


def test_work_that_a_course_brings_back_is_no_longer_offered(new_window):
    ui = new_window("--present")
    ui.keys("N")
    ui.click(0, 3)
    ui.keys("N", "Esc")
    assert ui.window.files.recovery.offered
    ui.keys("P")
    assert (len(ui.points), ui.window.files.recovery.offered) == (7, None)


def test_saving_in_mid_stroke_leaves_undo_whole(new_window, tmp_path):
    ui = new_window("--example", "clouds")
    before = ui.points
    ui.will_save_to(tmp_path / "a.json")
    ui.keys("E")
    ui.drag(*(point[:2] for point in before[:3]), during=lambda: ui.keys("Ctrl+S"))
    assert len(ui.points) < len(before)
    ui.keys(*3 * ["Ctrl+Z"])
    assert ui.points == before


def test_a_course_passes_over_damaged_lessons_even_the_first(ui, folder):
    for name in ("1.json", "3.json"):
        (folder / name).write_text("{")
    ui.window.open(Source(folder))
    ui.settle()
    for title in ("Lesson 2", "Lesson 4"):
        assert "is damaged" in ui.dialog.text()
        ui.dialog.reject()
        ui.activate()
        ui.keys("N")
        assert ui.document.lesson.title == title
        ui.keys("N")


@pytest.fixture
def two_windows(new_window, tmp_path):
    """The first has saved the lesson since the second opened it. Each has added a point."""
    path = shutil.copy(example_paths()["li-hang"], tmp_path / "a.json")
    first, second = new_window(path), new_window(path)
    second.click(0, 3)
    first.activate()
    first.click(3, 0)
    first.keys("Ctrl+S")
    second.activate()
    return first, second


def saved_points(path):
    dataset = read_lesson(path).dataset
    return np.column_stack([dataset.points, dataset.labels]).tolist()


def test_a_lesson_that_changed_on_disk_can_be_kept_beside_ones_own(two_windows, tmp_path):
    first, second = two_windows
    second.keys("Ctrl+S")
    assert "a.json has changed on disk" in second.dialog.text()
    second.answer("Cancel")
    assert second.document.unsaved
    second.keys("Ctrl+N")
    second.dialog.button(second.dialog.StandardButton.Save).click()
    second.settle()
    mine = second.points
    second.will_save_to(tmp_path / "mine.json")
    second.answer("Save")
    assert saved_points(tmp_path / "a.json") == first.points != mine
    assert (saved_points(tmp_path / "mine.json"), second.points) == (mine, [])


def test_a_lesson_that_changed_on_disk_is_replaced_only_when_asked(two_windows, tmp_path):
    first, second = two_windows
    second.keys("Ctrl+S")
    second.answer("Yes")
    assert saved_points(tmp_path / "a.json") == second.points
    first.activate()
    first.keys("Ctrl+S")
    assert "changed on disk" in first.dialog.text()


def test_ones_own_saves_and_a_touched_or_missing_file_raise_no_question(new_window, tmp_path):
    path = shutil.copy(example_paths()["li-hang"], tmp_path / "a.json")
    ui = new_window(path)
    for place, disturb in enumerate((lambda: os.utime(path, (1, 1)), path.unlink, lambda: None)):
        disturb()
        ui.click(place, 3)
        ui.keys("Ctrl+S", "Ctrl+S", settle=False)
        ui.settle()
        assert (ui.dialog, saved_points(path)) == (None, ui.points)


def test_a_course_notices_a_change_to_a_lesson_that_it_comes_back_to(ui, folder):
    ui.window.open(Source(folder))
    ui.settle()
    ui.keys("N", "P", "Ctrl+S")
    assert ui.dialog is None
    ui.keys("N")
    shutil.copy(folder / "2.json", folder / "1.json")
    ui.keys("P", "Ctrl+S")
    assert "changed on disk" in ui.dialog.text()


def test_no_save_replaces_the_opened_table(new_window, tmp_path):
    source = tmp_path / "data.csv"
    source.write_text("id,a,b,class\n1,0.5,2,no\n2,3,4.5,yes\n3,1,,no\n")
    os.link(source, tmp_path / "link.json")
    before, ui = source.read_bytes(), new_window(source)
    files = ui.window.files
    ui.will_save_to(tmp_path / "lesson.json")
    ui.keys("Ctrl+S")
    for save, name in (
        (files.save_points, "data.csv"),
        (files.save_points, "missing/../data.csv"),
        (files.save_as, "link.json"),
    ):
        ui.will_save_to(tmp_path / name)
        with pytest.raises(InputError, match="is the source"):
            save()
    ui.settle()
    assert source.read_bytes() == before


def test_a_lesson_opened_with_fewer_columns_is_not_saved_over_the_whole(new_window, tmp_path):
    path = shutil.copy(example_paths()["clouds"], tmp_path / "a.json")
    ui = new_window(path, "--features", "1")
    ui.will_save_to(path)
    with pytest.raises(InputError, match="is the source"):
        ui.window.files.save()


@pytest.mark.parametrize("name", ["Title", "Caption", "Notes", "Task", "Credit"])
def test_any_text_written_on_an_example_is_unsaved_work(new_window, name):
    ui = new_window("--example", "and")
    ui.do("editor")
    ui.press("Done")
    assert not ui.document.undo.canUndo()
    ui.do("editor")
    QTest.keyClicks(ui.control(name), "Mine")
    ui.press("Done")
    ui.keys("Ctrl+Q")
    assert "Save your changes" in ui.dialog.text()


def test_the_recovery_copy_is_tried_again_once_the_disk_has_room(ui, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    remarks, recovery = [], ui.window.files.recovery
    ui.workspace.message.connect(remarks.append)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        ui.click(1, 1)
        for _ in range(2):
            recovery.keep()
            ui.settle()
    assert ["no space left" in remark for remark in remarks] == [True]
    recovery.keep()
    ui.settle()
    assert [saved_points(path) for path in tmp_path.glob("unsaved/*.json")] == [[[1, 1, 1]]]


def test_running_out_of_memory_is_named_as_the_cause(ui):
    ui.workspace.jobs.start("test", lambda _: np.empty(2**59), print)
    ui.settle()
    assert isinstance(ui.crashes.pop(), MemoryError)
    assert "not enough memory" in ui.dialog.text()
    assert not ui.dialog.detailedText()
