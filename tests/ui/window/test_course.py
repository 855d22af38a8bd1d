"""A course's chapters in the window, the clicker's steps, and the notes and the task."""

from dataclasses import replace

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QMenu

from perceptron_gui.files.lessons.folders import COURSE, example, lessons_in, read_chapters
from perceptron_gui.files.lessons.lesson import Lesson, View
from perceptron_gui.files.lessons.lesson_file import write_lesson
from perceptron_gui.files.sources import OpenedLesson
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.ui.window.course import CourseBar
from perceptron_gui.ui.window.menus import CHAPTERS


def place(ui):
    """The chapter that the bar shows, if any, and the place in it."""
    bar = ui.window.findChild(CourseBar)
    chooser = bar.findChild(QComboBox)
    return chooser.currentText() if chooser.isVisible() else None, bar.place.text()


def course_of(folder, *chapters):
    for number, chapter in enumerate(chapters):
        write_lesson(replace(example("and"), chapter=chapter), folder / f"{number}.json")
    return folder


def test_the_menu_starts_the_course_at_a_chapter(ui):
    menu = next(menu for menu in ui.window.findChildren(QMenu) if menu.title() == CHAPTERS)
    for _ in range(2):  # it is filled anew each time
        menu.aboutToShow.emit()
    first, second, *others = read_chapters(lessons_in(COURSE))
    assert len(menu.actions()) == 2 + len(others)
    menu.actions()[1].trigger()
    ui.settle()
    assert place(ui) == (second.title, f"1 of {len(second.places)}")
    ui.press("Back")
    assert place(ui) == (first.title, f"{len(first.places)} of {len(first.places)}")


def test_the_chooser_opens_a_chapter_afresh_but_keeps_edits(ui, tmp_path):
    ui.window.course.begin(course_of(tmp_path, "One", "", "Two"))
    ui.settle()
    ui.keys("F5", "End")
    first, last = ui.window.course.chapters
    ui.window.course.go_to(last)
    ui.settle()
    assert ui.window.course.number == 3
    ui.window.course.go_to(first)
    ui.settle()
    assert (ui.window.course.number, ui.frame.position) == (1, 0)
    ui.click(0.5, 0.5)
    for chapters in ([last, first], [first]):
        for chapter in chapters:
            ui.window.course.go_to(chapter)
            ui.settle()
        assert (len(ui.points), ui.document.unsaved) == (5, True)


def test_a_folder_without_chapters_counts_all_its_lessons(new_window, tmp_path):
    ui = new_window()
    ui.window.course.begin(course_of(tmp_path, "", "", ""))
    ui.settle()
    ui.keys("N")
    assert place(ui) == (None, "2 of 3")


def test_a_folder_of_your_own_has_the_chapters_that_you_name(ui, tmp_path):
    ui.window.course.begin(course_of(tmp_path, "", "<b>R&D", ""))
    ui.settle()
    assert place(ui) == ("Start", "1 of 1")
    ui.keys("N", "N")
    assert place(ui) == ("<b>R&D", "2 of 2")
    ui.choose("Chapter", ui.window.course.chapters[0])
    assert place(ui) == ("Start", "1 of 1")


def test_the_clicker_goes_from_the_saved_position_to_the_end_and_back(new_window, tmp_path):
    points = replace(example("and"), view=View(unit="epoch"))
    end = Run(points.problem()).finish().length("sample")
    text = Lesson(title="Words")
    lessons = text, replace(points, position=end), text, replace(points, position=end - 8), text
    for number, lesson in enumerate(lessons):
        write_lesson(lesson, tmp_path / f"{number}.json")
    ui = new_window("--present")
    ui.window.course.begin(tmp_path)
    ui.settle()
    stops = [(1, 0), (2, end), (3, 0), (4, end - 8), (4, end - 4), (4, end), (5, 0)]
    for key, expected in ("PgDown", stops[1:]), ("PgUp", stops[-2::-1]):
        for stop in expected:
            ui.keys(key)
            assert (ui.window.course.number, ui.frame.position) == stop


def test_a_presentation_has_the_bar_only_while_the_mouse_moves(ui, tmp_path):
    ui.window.course.begin(course_of(tmp_path, "One", ""))
    ui.settle()
    ui.keys("F5")
    bar = ui.window.findChild(CourseBar)
    bar.linger.stop()
    ui.keys("N")
    assert (bar.isVisible(), ui.canvas.size()) == (False, ui.window.size())
    QTest.mouseMove(ui.canvas, QPoint(200, 200))
    QTest.mouseMove(ui.canvas, QPoint(210, 200))
    ui.press("Back")
    assert (place(ui), ui.canvas.size()) == (("One", "1 of 2"), ui.window.size())
    QTest.mouseMove(ui.canvas, QPoint(200, 200))
    bar.linger.start(0)
    ui.wait(bar.isHidden)
    ui.keys("Esc")
    assert bar.isVisible()
    assert bar.geometry().bottom() < ui.canvas.geometry().top()


def test_the_window_shows_notes_and_task_and_the_hall_sees_neither(ui):
    lesson = replace(example("and"), notes="<b>First</b>\nthen $w_1$", task="Press End.")
    ui.window.files.adopt(OpenedLesson(lesson))
    ui.settle()
    notes, task, room = ui.control("Notes"), ui.control("Try it"), ui.canvas.geometry()
    assert "Press End." in ui.words(task)
    assert "$" not in ui.words(notes)
    assert notes.height() >= notes.heightForWidth(notes.width()) > 1.5 * task.height()
    ui.keys("Right", "End")
    assert ui.canvas.geometry() == room
    ui.keys("F5")
    assert not any([notes.isVisible(), task.isVisible(), "Press End" in ui.words()])


def test_a_slide_of_text_in_a_course_takes_points_only_in_the_editor(ui, tmp_path):
    write_lesson(Lesson(title="Words", caption="And no points"), tmp_path / "1.json")
    ui.window.course.begin(tmp_path)
    ui.settle()
    cover = ui.control("Slide of text")
    assert ("And no points" in ui.words(cover), cover.size()) == (True, ui.canvas.size())
    QTest.mouseClick(cover, Qt.MouseButton.LeftButton)
    assert ui.points == []
    ui.do("editor")
    assert not cover.isVisible()


def test_a_slide_of_text_has_its_notes_in_place_of_the_welcome(ui):
    welcome = ui.control("Take the course")
    ui.window.files.adopt(OpenedLesson(Lesson(title="Words", notes="More words")))
    ui.settle()
    assert not any([welcome.isVisible(), ui.side.count.isVisible()])
    assert "More words" in ui.words(ui.control("Notes"))
