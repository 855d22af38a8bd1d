"""Making a course in the editor of slides."""

import os
from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, QModelIndex, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QMessageBox

from perceptron_gui.files.lessons.folders import COURSE, example, lessons_in
from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.files.lessons.lesson_file import FORMAT, read_lesson, write_lesson
from perceptron_gui.files.lessons.slides import SlideFolder
from perceptron_gui.files.sources import Source
from perceptron_gui.learning.errors import InputError


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty folder, which is the answer to any question for one."""
    path = tmp_path / "week 1"
    path.mkdir()
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(path))
    return path


@pytest.fixture
def editing(ui, folder):
    """The editor on the first of the slides a, b and c."""
    for title, chapter in zip("abc", ("One", "", ""), strict=True):
        write_lesson(
            replace(example("and"), title=title, chapter=chapter), folder / f"{title}.json"
        )
    ui.window.open(Source(folder))
    ui.settle()
    ui.do("editor")
    return ui


def saved(folder, field="title"):
    return [getattr(read_lesson(path), field) for path in lessons_in(folder)]


def write(ui, name, text):
    field = ui.control(name)
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    ui.settle()


def choose_slide(ui, place):
    strip = ui.control("Slides")
    middle = strip.visualItemRect(strip.item(place)).center()
    QTest.mouseClick(strip.viewport(), Qt.MouseButton.LeftButton, pos=middle)
    strip.setFocus()
    ui.settle()


def test_five_slides_take_one_choice_of_folder_and_no_saving(new_window, folder):
    ui = new_window("--example", "and")
    ui.do("editor")
    write(ui, "Title", "One")
    ui.press("Start a course…")
    for title in ("Two", "Three", "Four?"):
        ui.press("Add a slide")
        QTest.keyClicks(ui.window.focusWidget(), title)
    ui.click(1, 2)
    ui.press("Duplicate")
    for name in ("Title", "Caption", "Notes", "Task", "Credit", "Chapter"):
        write(ui, name, f"My {name}")
    assert "My Caption" in ui.words()
    ui.keys("Ctrl+Q")
    assert not ui.window.isVisible()
    assert sorted(os.listdir(folder)) == [
        *("01-one.json", "02-two.json", "03-three.json", "04-four.json", "05-my-title.json")
    ]
    assert [len(points) for points in saved(folder, "dataset")] == [4, 0, 0, 1, 1]
    for name in ("Caption", "Notes", "Task", "Credit", "Chapter"):
        assert saved(folder, name.lower())[-1] == f"My {name}"


def test_a_slide_and_its_thumbnail_follow_each_change_by_themselves(editing, folder):
    strip = editing.control("Slides")
    before = [strip.thumbnails.of(slide) for slide in strip.slides]
    assert not any(picture.isNull() for picture in before)
    editing.click(0.5, 0.5)
    editing.wait(lambda: not editing.document.unsaved)
    editing.settle()
    assert len(saved(folder, "dataset")[0]) == 5
    same = [
        strip.thumbnails.of(slide) == old for slide, old in zip(strip.slides, before, strict=True)
    ]
    assert same == [False, True, True]


def test_looking_and_playing_change_no_file_until_a_step_is_chosen(editing, folder):
    before = {path: path.stat().st_mtime_ns for path in folder.iterdir()}
    editing.keys("Esc", "End", "N", "N", "P", "F5", "Esc")
    assert {path: path.stat().st_mtime_ns for path in folder.iterdir()} == before
    editing.canvas.setFocus()
    editing.keys("End")
    editing.press("Open the slide at this step")
    editing.press("Done")
    assert saved(folder, "position") == [0, editing.frame.position, 0]
    assert (editing.frame.stopped, editing.window.course.number) == ("converged", 2)


def test_asking_the_room_is_saved_only_in_the_slide_where_it_was_switched_on(editing, folder):
    editing.keys("Esc", "A", "N", "N")
    editing.press("Done")
    assert ["ask" in view.shown for view in saved(folder, "view")] == [True, False, False]


def test_slides_move_by_keys_and_by_a_drop_and_the_chapter_stays(editing, folder):
    choose_slide(editing, 0)
    editing.keys("Ctrl+Up", "Ctrl+Down")
    assert (saved(folder), editing.control("Chapter").text()) == (list("bac"), "")
    editing.control("Slides").model().moveRow(QModelIndex(), 1, QModelIndex(), 3)
    editing.press("Done")
    assert (saved(folder), saved(folder, "chapter")) == (list("bca"), ["One", "", ""])
    assert editing.window.course.number == 3


def test_the_strip_is_worked_by_keys_alone(editing, folder):
    editing.control("Slides").setFocus()
    editing.keys("Down", "Down", "Up", "Ctrl+D", "Ctrl+N")
    assert (saved(folder), editing.window.editor.place) == (["a", "b", "b", "", "c"], 3)


def test_deleting_is_undone_by_the_key_and_by_the_link(editing, folder):
    write(editing, "Caption", "Just typed")
    choose_slide(editing, 0)
    editing.keys("Del", "Del", "Del")
    assert (saved(folder), saved(folder, "chapter")) == (["c"], ["One"])
    editing.keys("Ctrl+Z")
    editing.press("Undo delete")
    assert (saved(folder), saved(folder, "chapter")) == (list("abc"), ["One", "", ""])
    assert editing.control("Caption").toPlainText() == "Just typed"


def test_what_is_opened_fills_an_empty_slide_or_becomes_the_next(editing, folder, tmp_path):
    editing.press("Add a slide")
    write(editing, "Title", "Mine")
    (tmp_path / "data.csv").write_text("x,y,class\n1,2,no\n3,4,yes\n")
    editing.open(tmp_path / "data.csv")
    editing.window.open(Source(example="xor"))
    editing.settle()
    assert saved(folder) == ["a", "Mine", example("xor").title, "b", "c"]
    assert [len(points) for points in saved(folder, "dataset")] == [4, 2, 4, 4, 4]
    editing.open(lessons_in(folder)[0])
    editing.do("clear")
    editing.press("Done")
    assert (saved(folder)[0], len(saved(folder, "dataset")[0]), len(saved(folder))) == ("a", 0, 5)


def test_what_is_drawn_for_the_hall_changes_no_slide(editing, folder):
    editing.keys("F5")
    editing.click(0.5, 0.5)
    editing.keys("N", "Esc")
    assert (editing.window.editor.place, editing.control("Title").text()) == (1, "b")
    editing.press("Done")
    assert [len(points) for points in saved(folder, "dataset")] == [4, 4, 4]


def test_a_copy_of_the_course_opens_at_the_same_slide(ui, folder):
    ui.keys("N", "N")
    ui.do("editor")
    ui.press("Copy the course…")
    assert (saved(folder), saved(folder, "chapter")) == (saved(COURSE), saved(COURSE, "chapter"))
    assert ui.document.path == lessons_in(folder)[1]
    ui.do("course")
    ui.do("editor")
    ui.press("Copy the course…")
    assert "has lessons already" in ui.dialog.text()


def test_a_lesson_from_a_newer_release_is_shown_and_left_alone(ui, folder):
    text = f'{{"format": "{FORMAT}", "version": 99}}'
    (folder / "1.json").write_text(text)
    ui.do("editor")
    ui.press("Open a folder…")
    assert "newer version" in " ".join(ui.words().split())
    assert not ui.control("Title").isEnabled()
    ui.press("Add a slide")
    assert [path.read_text("utf-8") == text for path in lessons_in(folder)] == [True, False]


def test_a_slide_that_changed_on_disk_is_kept_beside_ones_own(editing, folder):
    write_lesson(Lesson(title="theirs"), folder / "a.json")
    write(editing, "Title", "mine")
    editing.press("Done")
    assert saved(folder) == ["theirs", "mine", "b", "c"]


def test_a_slide_that_cant_be_saved_says_so_and_is_not_left_without_a_question(editing, folder):
    (folder / "a.json").chmod(0o444)
    write(editing, "Title", "mine")
    editing.wait(lambda: editing.window.editor.failure)
    labels = editing.window.findChildren(QLabel)
    assert any("read-only" in label.text() and label.isVisible() for label in labels)
    with pytest.raises(InputError, match="read-only"):
        editing.window.editor.add()
    choose_slide(editing, 1)
    editing.answer("Cancel")
    assert (editing.control("Slides").currentRow(), editing.document.lesson.title) == (0, "mine")
    (folder / "a.json").chmod(0o644)
    editing.press("Done")
    assert saved(folder) == ["mine", "b", "c"]


@pytest.mark.parametrize("name", ["Title", "Caption", "Notes", "Task"])
def test_text_with_no_points_and_no_file_is_not_lost(ui, name):
    ui.do("editor")
    write(ui, name, "Why lines?")
    ui.keys("Ctrl+Q")
    ui.answer("Cancel")
    assert getattr(ui.document.lesson, name.lower()) == "Why lines?"


def test_a_slide_whose_folder_has_gone_is_saved_elsewhere(editing, folder, tmp_path):
    folder.rename(tmp_path / "gone")
    write(editing, "Title", "mine")
    editing.window.editor.follow_disk()
    assert editing.control("Slides").count() == 3
    editing.will_save_to(tmp_path / "rescued.json")
    editing.keys("Ctrl+Q")
    editing.dialog.button(QMessageBox.StandardButton.Save).click()
    editing.wait(lambda: not editing.window.isVisible())
    assert read_lesson(tmp_path / "rescued.json").title == "mine"


def test_the_editor_follows_another_window_when_it_is_returned_to(editing, folder):
    choose_slide(editing, 2)
    other = SlideFolder(folder)
    other.delete(other.slides[1])
    other.insert(2, Lesson(title="new"))
    QApplication.sendEvent(editing.window, QEvent(QEvent.Type.ActivationChange))
    assert [each.lesson.title for each in editing.control("Slides").slides] == ["a", "c", "new"]
    write(editing, "Title", "mine")
    editing.press("Done")
    assert saved(folder) == ["a", "mine", "new"]


def test_a_tables_name_is_not_taken_for_a_title(editing, folder, tmp_path):
    (tmp_path / "data.csv").write_text("x,y,class\n1,2,no\n3,4,yes\n")
    editing.open(tmp_path / "data.csv")
    assert saved(folder) == ["a", "", "b", "c"]


def test_a_new_slide_is_typed_from_its_title(editing):
    write(editing, "Caption", "Words")
    editing.keys("Ctrl+N")
    assert editing.window.focusWidget() is editing.control("Title")


def test_a_long_task_is_whole_and_leaves_the_plot_its_room(editing):
    heights = []
    for times in (200, 400):
        task = "Drag a point. " * times + "End."
        editing.document.change("task", task=task)
        editing.settle()
        assert editing.control("Try it").accessibleDescription() == task
        heights.append(editing.canvas.height())
    assert heights[0] == heights[1] > 200


def test_the_timeline_is_blank_during_a_question(new_window):
    ui = new_window("--example", "clouds")
    timeline = ui.control("Timeline")
    ui.keys("A", "Right", "Right", "Right")
    assert (timeline.value(), timeline.isEnabled()) == (0, False)
    ui.keys("Right")
    assert timeline.value() == 2


@pytest.mark.parametrize("by_presenting", [False, True])
def test_a_stray_edit_can_be_undone_after_leaving_the_slide(editing, folder, by_presenting):
    ui = editing
    ui.do("clear")
    if by_presenting:
        ui.keys("F5", "Esc")
    else:
        choose_slide(ui, 1)
        assert not ui.document.undo.canUndo()
        choose_slide(ui, 0)
    assert len(saved(folder, "dataset")[0]) == 0
    ui.do("undo")
    choose_slide(ui, 1)
    assert len(saved(folder, "dataset")[0]) == 4
