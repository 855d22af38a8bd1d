"""A set of exercises as Moodle's questions."""

import html
import re
from xml.etree import ElementTree

import pytest

from perceptron_gui.files.homework.moodle import write_moodle
from perceptron_gui.learning.homework.exercises import ExerciseRequest, make_exercises
from perceptron_gui.learning.homework.grading import Grader
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.homework.answers import AnswerForm
from perceptron_gui.wording.notation import BIASES
from tests.support import data

NUMBER = r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?"
BLANK = re.compile(rf"<p>(\S+) = \{{1:NUMERICAL:=({NUMBER}):({NUMBER})\}}</p>")
LI_HANG = data((3, 3, 1), (4, 3, 1), (1, 1, -1))


def questions(tmp_path, runs, notation="b", title="week 2"):
    write_moodle(runs, notation, title, tmp_path / "moodle.xml")
    return list(ElementTree.parse(tmp_path / "moodle.xml").getroot())


def rows_in(text):
    rows = re.findall("<tr>(.*?)</tr>", text)
    return [re.findall(">([^<]*)</t[dh]>", row) for row in rows]


@pytest.mark.parametrize(
    ("notation", "blanks"),
    [
        ("b", [("w₁", "1"), ("w₂", "1"), ("b", "-3")]),
        ("w0", [("w₀", "-3"), ("w₁", "1"), ("w₂", "1")]),
        ("threshold", [("w₁", "1"), ("w₂", "1"), ("θ", "3")]),
    ],
)
def test_li_hangs_example_as_a_question(tmp_path, notation, blanks):
    _, question = questions(tmp_path, [Run(Problem(LI_HANG, Settings())).finish()], notation)
    text, working = (
        question.findtext("questiontext/text"),
        question.findtext("generalfeedback/text"),
    )
    assert (question.get("type"), question.findtext("name/text")) == ("cloze", "Exercise 01")
    assert BLANK.findall(text) == [(*blank, "0") for blank in blanks]
    assert rows_in(text)[1:] == [
        ["1", "3", "3", "+1"],
        ["2", "4", "3", "+1"],
        ["3", "1", "1", "−1"],
    ]
    assert text.startswith("<p>Exercise 01.</p>")
    assert "A score of 0 counts as a mistake." in text
    assert ("7 updates" in working, "7 updates" in text) == (True, False)
    assert len(rows_in(working)) == 2 + 6 * 3  # the heading, the start and every visit


@pytest.mark.parametrize("notation", BIASES)
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"no_bias": True},
        {"rate": 0.1, "arithmetic": "float"},
        {"rule": "averaged"},
        {"rule": "averaged", "rate": 0.0001},
        {"schedule": "decay", "order": "shuffled", "tie": "negative"},
    ],
    ids=str,
)
def test_moodle_takes_the_answers_that_mark_takes(tmp_path, notation, options):
    runs = make_exercises(ExerciseRequest(count=3), Settings(**options))
    for run, question in zip(runs, questions(tmp_path, runs, notation)[1:], strict=True):
        text = question.findtext("questiontext/text")
        blanks, form = BLANK.findall(text), AnswerForm(run.problem, BIASES[notation])
        assert len(blanks) == text.count("{") == len(form.symbols)
        assert "<" not in re.sub("</?(p|table|tr|td|th)[^>]*>", "", text)
        assert ("order in epoch" in html.unescape(text).replace("\xa0", " ")) == (
            "order" in options
        )
        grader = Grader(run.problem)
        assert grader.grade([form.read_each([value for _, value, _ in blanks])]).correct
        digits = ".3g" if "three significant digits" in text else ".12g"
        for _, value, tolerance in blanks:
            typed = float(f"{float(value):{digits}}")
            assert abs(typed - float(value)) <= float(tolerance) < run.problem.rate / 5


def test_the_category_is_named_after_the_set_whatever_its_name(tmp_path):
    run = Run(Problem(LI_HANG, Settings())).finish()
    category = questions(tmp_path, [run], title="1/2 <b>&\x01\udc80é")[0]
    assert category.get("type") == "category"
    assert category.findtext("category/text") == "Perceptron 1//2 <b>&é"
