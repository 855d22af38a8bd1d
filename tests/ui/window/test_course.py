"""A course's chapters in the window, and what its captions ask the reader to try."""

from dataclasses import replace

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QMenu

from perceptron_gui.files.lessons.folders import COURSE, example
from perceptron_gui.files.lessons.lesson_file import read_lesson, write_lesson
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
    assert len(menu.actions()) == 5
    menu.actions()[1].trigger()
    ui.settle()
    assert (ui.document.lesson.title, place(ui)) == (
        "Room to spare",
        ("Why it converges", "1 of 5"),
    )
    ui.press("Back")
    assert place(ui) == ("The perceptron", "5 of 5")


def test_the_chooser_opens_a_chapter_afresh_but_keeps_edits(ui):
    ui.do("course")
    ui.keys("End")
    first, *_, last = ui.window.course.chapters
    ui.choose("Chapter", last)
    assert place(ui) == ("Many classes", "1 of 5")
    ui.choose("Chapter", first)
    assert (place(ui), ui.frame.position) == (("The perceptron", "1 of 5"), 0)
    ui.click(0, 3)
    for chapters in ([last, first], [first]):
        for chapter in chapters:
            ui.choose("Chapter", chapter)
        assert (len(ui.points), ui.document.unsaved) == (7, True)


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
    ui.do("editor")
    QTest.keyClicks(ui.control("Chapter", ui.dialog), "Last")
    ui.dialog.accept()
    assert ui.document.unsaved
    ui.do("save")
    assert read_lesson(tmp_path / "2.json").chapter == "Last"


@pytest.mark.parametrize(
    ("lesson", "asked", "keys", "shown"),
    [
        ("01-a-score", "score of (1, 2), then step", ["Right"], "2·1 + 1·2 − 1 = 3"),
        ("02-one-update", "(1, 2) scores −1", ["Right"], "1·1 − 1·2 + 0 = −1"),
        ("11-xor-cycles", "L to look for a line of your own", ["End", "Home", "L"], "your line"),
        ("14-pocket-and-averaging", "press R until", ["R", "R", "R", "End"], "averaged"),
        (
            "21-highest-score",
            "press the A key, step",
            ["A", "Right"],
            "what happens to the weights",
        ),
    ],
)
def test_doing_what_a_caption_asks_shows_what_it_speaks_of(new_window, lesson, asked, keys, shown):
    ui = new_window(COURSE / f"{lesson}.json")
    assert asked in ui.document.lesson.caption
    ui.document.change("no caption", caption="")
    ui.keys(*keys)
    assert shown in " ".join(ui.words().split())
