"""The deck of slides, the numbered pictures of steps, and a course's handout."""

import re
from dataclasses import replace
from itertools import pairwise

import pytest
from PIL import Image
from pypdf import PdfReader
from PySide6.QtWidgets import QMessageBox

from perceptron_gui.cli import main
from perceptron_gui.files.lessons.folders import example
from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.files.lessons.lesson_file import write_lesson
from perceptron_gui.learning.progress import ignore_progress
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.ui.dialogs.dialog import Button
from perceptron_gui.ui.export import export_file
from perceptron_gui.ui.export.formats import DECK, PICTURES_OF_UPDATES, Export, Request
from perceptron_gui.ui.export.pictures import pdf_pages
from perceptron_gui.ui.export.rendering import scenes_of_slide
from perceptron_gui.ui.figures.drawing.painter import Painter
from perceptron_gui.ui.theme import LIGHT, faded

SMALL = "--size", "320x200"


def viewed(name, position=0, **view):
    lesson = example(name)
    return replace(lesson, position=position, view=replace(lesson.view, **view))


def course_of(tmp_path, *lessons):
    folder = tmp_path / "course"
    folder.mkdir()
    for number, lesson in enumerate(lessons):
        write_lesson(lesson, folder / f"{number}.json")
    return folder


def page_texts(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def pages_of(lesson, tmp_path):
    run = Run(lesson.problem())
    export = Export(tmp_path, DECK, lesson=lesson, run=run, progress=ignore_progress)
    return [(scene.frame.position, bool(scene.question)) for scene in scenes_of_slide(export)]


@pytest.mark.parametrize(
    "lesson",
    [
        viewed("li-hang", unit="update"),
        viewed("li-hang", 4, unit="epoch"),
        viewed("li-hang", 2, unit="update"),
        viewed("li-hang", 11, unit="sample"),
        viewed("li-hang", unit="update", shown=frozenset({"ask"})),
        viewed("li-hang", 12, unit="sample", shown=frozenset({"ask"})),
        viewed("li-hang", 1000),
    ],
)
def test_the_deck_has_what_the_clicker_shows(ui, tmp_path, lesson):
    ui.window.course.begin(course_of(tmp_path, lesson))
    ui.settle()
    ui.keys("F5")
    clicked = [(ui.frame.position, bool(ui.player.question))]
    while not ui.frame.stopped:
        ui.keys("PgDown")
        clicked.append((ui.frame.position, bool(ui.player.question)))
    assert pages_of(lesson, tmp_path) == clicked


def test_a_long_lesson_keeps_its_first_steps_and_its_end(qapp, tmp_path):
    lesson = viewed("cs188", unit="sample")
    positions = [position for position, _ in pages_of(lesson, tmp_path)]
    assert (len(positions), positions[:10]) == (20, list(range(10)))
    assert positions == sorted(set(positions))
    assert positions[-1] == Run(lesson.problem()).finish().length("sample")


def test_the_deck_is_16_by_9_and_hides_the_notes_which_the_handout_shows(export, tmp_path):
    words = Lesson(title="Welcome", caption="Today", notes="Read <b>this</b> at $5.")
    steps = replace(viewed("li-hang", unit="epoch"), notes="Longer words", task="Drag a point")
    folder = course_of(tmp_path, words, steps)
    deck = export("deck.pdf", folder, "--slides")
    box, texts = PdfReader(deck).pages[0].mediabox, page_texts(deck)
    assert (box.width * 9, len(texts)) == (box.height * 16, 1 + 7)
    assert not re.search("Read|Longer words|Drag a point", " ".join(texts))
    first, second = page_texts(export("handout.pdf", folder))
    assert ("Read <b>this</b> at $5." in first, "end of the run" in first) == (True, False)
    assert re.search("Longer words.*At the end of the run.*Drag a point", second)


def test_long_notes_go_on_over_more_pages(export, tmp_path):
    notes = " ".join(f"word{number}" for number in range(1500))
    texts = page_texts(export("a.pdf", course_of(tmp_path, replace(example("and"), notes=notes))))
    assert len(texts) > 2
    assert " ".join(re.findall(r"word\d+", " ".join(texts))) == notes


@pytest.mark.parametrize("options", [["-o", "a.png"], ["-o", "a.pdf", "--steps"]])
def test_slides_are_one_pdf(tmp_path, monkeypatch, capsys, options):
    monkeypatch.chdir(tmp_path)
    assert main(["export", "--example", "and", "--slides", *options]) == 2
    assert "--slides makes one .pdf file" in capsys.readouterr().err


def test_steps_as_pictures_are_the_pages_of_the_pdf(export, tmp_path, capsys):
    (tmp_path / "step-0050.png").write_text("older")
    export("step.png", "--example", "li-hang", "--steps", *SMALL)
    assert "from step-0050.png on, are still in the folder" in capsys.readouterr().err
    pages = len(page_texts(export("a.pdf", "--example", "li-hang", "--steps", *SMALL)))
    paths = sorted(tmp_path.glob("step*"))[:-1]
    assert [path.name for path in paths] == [f"step-{number:04}.png" for number in range(pages)]
    assert len({Image.open(path).tobytes() for path in paths}) == pages == 8


def test_cancelled_pictures_leave_the_older_ones(qapp, tmp_path):
    def cancel_halfway(share):
        if share > 0.5:
            raise KeyboardInterrupt

    lesson = example("li-hang")
    (tmp_path / "a-0000.png").write_text("old")
    request = Request(tmp_path / "a.png", PICTURES_OF_UPDATES, (320, 200))
    with pytest.raises(KeyboardInterrupt):
        export_file(lesson, Run(lesson.problem()).finish(), request, cancel_halfway)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(("answer", "kept"), [(Button.Cancel, True), (Button.Yes, False)])
def test_the_window_asks_before_it_replaces_numbered_pictures(new_window, tmp_path, answer, kept):
    (tmp_path / "a-0001.png").write_text("old")
    ui = new_window("--example", "li-hang")
    ui.keys("Ctrl+E")
    ui.choose("What to export", PICTURES_OF_UPDATES)
    ui.will_save_to(tmp_path / "a.png")
    ui.dialog.accept()
    ui.dialog.findChild(QMessageBox).button(answer).click()
    ui.settle()
    assert ((tmp_path / "a-0001.png").read_bytes() == b"old") == kept


def test_an_arrow_with_no_shaft_leaves_no_empty_path_in_a_pdf(qapp, tmp_path):
    with pdf_pages(tmp_path / "arrow.pdf", (320, 200)) as new_page:
        Painter(new_page(), LIGHT, vector=True).arrow((50, 50), (53, 54), faded(LIGHT.accent, 0.5))
    operators = [
        name for _, name in PdfReader(tmp_path / "arrow.pdf").pages[0].get_contents().operations
    ]
    assert b"m" in operators
    assert all(before in (b"l", b"c") for before, name in pairwise(operators) if name == b"h")
