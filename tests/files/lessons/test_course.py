"""Courses and their chapters, and the limits that keep the built-in lessons fit for slides."""

import re
from collections import Counter

import pytest

from perceptron_gui.files.lessons.folders import (
    COURSE,
    Chapter,
    chapters_of,
    example_paths,
    lessons_in,
    read_chapters,
)
from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.files.lessons.lesson_file import read_lesson, write_lesson
from perceptron_gui.learning.runs.run import Run

LESSONS = {path.stem: read_lesson(path) for path in lessons_in(COURSE)}


def word_count(text):
    """A formula counts as one word."""
    return len(re.sub(r"(\$\$?).*?\1", "formula", text).split())


def clicks(lesson):
    """The frames that the clicker goes through, after the one that the lesson opens with."""
    if not len(lesson.dataset):
        return []
    run, unit = Run(lesson.problem()).finish(), lesson.view.unit
    positions = {run.position_of(unit, count) for count in range(run.length(unit) + 2)}
    return [run.frame(position) for position in sorted(positions) if position > lesson.position]


@pytest.mark.parametrize("name", LESSONS)
def test_a_slide_has_few_words_and_few_steps(name):
    lesson = LESSONS[name]
    assert 0 < word_count(lesson.title) <= 6
    assert 0 < word_count(lesson.caption) <= 25
    assert 0 < word_count(lesson.notes) <= 80
    assert word_count(lesson.task) <= 25
    assert bool(lesson.task) == bool(len(lesson.dataset))
    assert len(clicks(lesson)) <= 20


@pytest.mark.parametrize("name", example_paths())
def test_the_caption_of_an_example_fits_a_slide(name):
    assert 0 < word_count(read_lesson(example_paths()[name]).caption) <= 25


def test_no_slide_repeats_the_clicks_of_another():
    runs = Counter(
        (lesson.dataset.points.tobytes(), steps[-1].working.values.tobytes())
        for lesson in LESSONS.values()
        if (steps := clicks(lesson))
    )
    assert set(runs.values()) == {1}


def test_the_course_has_six_short_chapters():
    chapters = read_chapters(lessons_in(COURSE))
    assert [chapter.title for chapter in chapters] == [
        "The perceptron",
        "Why it converges",
        "When it can’t",
        "The family",
        "Many classes",
        "From XOR to backpropagation",
    ]
    assert all(5 <= len(chapter.places) <= 9 for chapter in chapters)


def test_a_chapter_lasts_until_a_lesson_names_another():
    assert chapters_of(["", "A", "", " A\n", "B", "A"]) == [
        Chapter("", range(1)),
        Chapter("A", range(1, 4)),
        Chapter("B", range(4, 5)),
        Chapter("A", range(5, 6)),
    ]


def test_damaged_lessons_stay_in_the_chapter_before_them(tmp_path):
    write_lesson(Lesson(chapter="Größe"), tmp_path / "0.json")
    for number, text in enumerate(("{", "[]", '{"chapter": 2}'), 1):
        (tmp_path / f"{number}.json").write_text(text)
    assert read_chapters(lessons_in(tmp_path)) == [Chapter("Größe", range(4))]
