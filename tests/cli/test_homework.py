"""The commands that set exercises and grade answers."""

import csv
import json
import re
import shlex
from fractions import Fraction

import pytest
from pypdf import PdfReader

from perceptron_gui.cli import main
from perceptron_gui.files.sources import Source, open_source
from perceptron_gui.learning.homework.exercises import ExerciseRequest, make_exercises
from perceptron_gui.learning.settings import Settings
from perceptron_gui.ui.export import write_set
from tests.learning.on_paper import family_on_paper
from tests.support import WORKED


@pytest.fixture
def run(capsys):
    def run(line, *paths, status=0):
        words = [str(paths[int(word[1])]) if word[0] == "@" else word for word in shlex.split(line)]
        assert main(words) == status
        out, err = capsys.readouterr()
        return err if status else out

    return run


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def table(text):
    lines = text.lstrip("\ufeff").splitlines()
    return list(csv.DictReader(lines, delimiter=";" if ";" in lines[0] else ","))


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ("1,1,-3", (True, None, True, [])),
        ("2,2,-7", (False, 1, True, [])),
        ("2,2,-6", (False, 1, True, ["double-step"])),
        ("-3,1,1", (False, 1, False, ["bias-first"])),
        ("2,2,-2", (False, 1, False, ["stopped-early"])),
        ("3,3,1 2,2,0 1,1,-1 0,0,-2 3,3,-1 2,2,-2 1,1,-3", (True, None, True, [])),
        ("3,3,1 2,2,0 1,1,0 0,0,-1", (False, 3, False, [])),
        ("3,3,1 2,2,0", (False, 3, False, ["stopped-early"])),
    ],
)
def test_marks_for_a_published_example(run, answers, expected):
    given = " ".join(f"--answer {answer}" for answer in answers.split())
    mark = json.loads(run(f"mark @0 {given} --json", WORKED / "li-hang.csv"))
    assert mark == dict(
        zip(("correct", "first_wrong", "separates", "explained_by"), expected, strict=True)
    )


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--tie positive --update error --rate 0.5",
        "--no-bias --order first-mistake",
        "--order shuffled --rule averaged --seed 4",
        "--margin 1 --batch 2 --init 1,-1,0",
    ],
)
def test_every_key_matches_the_run_on_paper(qapp, run, tmp_path, options):
    run(f"exercises --count 6 --points 5 --updates 3-6 {options} -o @0", tmp_path)
    key = table((tmp_path / "key.csv").read_text())
    conventions = json.loads((tmp_path / "conventions.json").read_text()) if options else {}
    seen = set()
    for row in key:
        path = tmp_path / f"{row['exercise']}.csv"
        assert path.read_text().startswith("x1,x2,label\n")
        lesson = open_source(Source(path, settings=conventions)).lesson
        epochs = family_on_paper(lesson.dataset, lesson.settings)
        assert [float(row[name]) for name in ("w1", "w2", "b")] == epochs[-1][3]
        assert (epochs[-1][1], sum(epoch[1] for epoch in epochs)) == (0, int(row["updates"]))
        assert (3 <= int(row["updates"]) <= 6, lesson.dataset.points.shape) == (True, (5, 2))
        seen.add(path.read_text())
    assert len(seen) == 6
    marked = table(run("mark @0 --answers @1", tmp_path, tmp_path / "key.csv"))
    assert [row["correct"] for row in marked] == ["true"] * 6


@pytest.mark.parametrize(
    ("options", "answer", "correct"),
    [
        ("--rule averaged", "1.72,1.72,-1.28", True),  # 31/18, 31/18 and −23/18
        ("--rule averaged", "1.72222,1.722,-1.27778", True),
        ("--rule averaged", "31/18,31/18,-23/18", True),
        ("--rule averaged", "'(1,72; 1,72); −1,28'", True),
        ("--rule averaged", "-1/2,0,0", False),
        ("--rule averaged", "1.7,1.7,-1.3", False),
        ("--rule averaged", "1.724,1.72,-1.28", False),
        ("--rule averaged", "1,1,-3", False),  # not averaged, but not stopped early either
        ("--rule averaged --rate 0.001", "0,0,0.00", False),
        ("--rule averaged --rate 0.001", "0.0017,0.0017,-0.0013", True),
        ("--rate 0.3333333333", "0.333,0.333,-1", True),
        ("--rule averaged", "1.7222,1.72,-1.2777", True),  # cut off
        ("--rule averaged", "1.72,1.72,-1.27", True),
        ("--rule averaged", "1.73,1.72,-1.28", False),
        ("--rule averaged", "1.71,1.72,-1.28", False),
        ("--rule averaged", "1.72,1.72,-1.2776", False),
        ("--rate 0.125", "0.13,0.13,-0.38", False),
    ],
)
def test_means_and_thirds_may_be_rounded(run, options, answer, correct):
    mark = json.loads(run(f"mark --example li-hang {options} --answer {answer} --json"))
    assert (mark["correct"], mark["explained_by"]) == (correct, [])


@pytest.mark.parametrize(
    ("answer", "correct"), [("1.5,-0.5,0", True), ("'1,5; -0,5'", True), ("3/2,-0,5", False)]
)
def test_without_a_bias_a_third_number_is_no_decimal_of_the_second(run, tmp_path, answer, correct):
    path = tmp_path / "points.csv"
    path.write_text("x1,x2,label\n3,-1,1\n-1,2,-1\n")
    mark = json.loads(run(f"mark @0 --no-bias --rate 0.5 --answer {answer} --json", path))
    assert mark["correct"] == correct


def test_an_earlier_set_is_replaced_only_when_asked(qapp, run, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    run("exercises --count 3 --rate 2 -o @0", tmp_path)
    before = contents(tmp_path)
    assert "--overwrite" in run("exercises --count 2 --seed 1 -o @0", tmp_path, status=2)
    assert contents(tmp_path) == before
    run("exercises --count 2 --overwrite -o @0", tmp_path)
    names = {path.name for path in tmp_path.iterdir()}
    assert ("notes.txt" in names, "03.csv" in names) == (True, False)
    assert json.loads((tmp_path / "conventions.json").read_text()) == {}


def test_a_file_that_is_no_part_of_the_earlier_set_stays(qapp, run, tmp_path):
    for name in ("2027.csv", "101.csv", "02.csv"):
        (tmp_path / name).write_text("grades")
    assert "holds 02.csv" in run("exercises --count 2 -o @0", tmp_path, status=2)
    run("exercises --count 1 -o @0", tmp_path)
    run("exercises --count 1 --overwrite -o @0", tmp_path)
    for name in ("2027.csv", "101.csv", "02.csv"):
        assert (tmp_path / name).read_text() == "grades"


def test_a_set_that_is_cancelled_leaves_the_earlier_one_whole(qapp, run, tmp_path):
    run("exercises --count 2 -o @0", tmp_path)
    before = contents(tmp_path)

    def cancel_late(share):
        if share > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_set(
            make_exercises(ExerciseRequest(count=3, seed=1), Settings()), "b", tmp_path, cancel_late
        )
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("exercises --points 2 --updates 3 --epochs 1 -o @1", "No exercises of 2 points"),
        ("exercises --count 1000 --updates 28 -o @1", "too rare to find 1,000"),
        ("exercises --updates 6-3 -o @1", "from 6 to 60"),
        ("exercises --updates few -o @1", "such as 3-6"),
        ("exercises --learner adaline -o @1", "no “learner”"),
        ("exercises --init 1,2 -o @1", "need 3 numbers"),
        ("mark @0 --answer 1,2", "needs 3 numbers"),
        ("mark @0 --answer 1,2,3 --kernel rbf", "two-class perceptron"),
        ("mark @0 --answer 1,x,3", "“x” is not a number"),
        ("mark @1 --answers @0", "no file or folder"),
        ("mark @0", "takes --answer"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(run, tmp_path, line, cause):
    assert cause in run(line, WORKED / "and.csv", tmp_path / "new", status=2)
    assert not list(tmp_path.iterdir())


def pages(path):
    return [
        " ".join(page.extract_text(extraction_mode="layout").split())
        for page in PdfReader(path).pages
    ]


def test_the_printed_pages_ask_and_answer_each_exercise(qapp, run, tmp_path):
    run("exercises --count 3 --tie positive --rate 0.5 -o @0", tmp_path)
    key = table((tmp_path / "key.csv").read_text())
    questions, solutions = pages(tmp_path / "questions.pdf"), pages(tmp_path / "key.pdf")
    for row, question, solution in zip(key, questions, solutions, strict=True):
        answer = f"w = ({row['w1']}, {row['w2']}) and b = {row['b']}.".replace("-", "−")
        assert (answer in solution, answer in question) == (True, False)
        assert solution.count("yes") == int(row["updates"])
        assert f"Exercise {row['exercise']}" in question
        assert ("+1 if z ≥ 0" in question, "η is 0.5" in question) == (True, True)
        points = table((tmp_path / f"{row['exercise']}.csv").read_text())
        for number, point in enumerate(points, 1):
            line = f"{number} {point['x1']} {point['x2']} {int(point['label']):+}"
            assert line.replace("-", "−") in question


def test_a_long_question_starts_with_its_points_and_has_room_for_every_update(qapp, run, tmp_path):
    run("exercises --count 1 --points 20 --updates 50-60 --order random-mistake -o @0", tmp_path)
    first, *later = pages(tmp_path / "questions.pdf")
    assert "Row x" in first
    assert sum("Update" in page for page in later) >= 2  # no page holds 50 rows


def test_a_wide_key_wraps_its_cells_and_keeps_its_type(qapp, run, tmp_path):
    sizes = []
    for options in ("", "--points 20 --updates 20-40 --rule averaged --rate 0.125"):
        folder, found = tmp_path / f"set {len(options)}", set()
        run(f"exercises --count 1 {options} -o @0", folder)
        for page in PdfReader(folder / "key.pdf").pages:
            page.extract_text(visitor_text=lambda *drawn, found=found: found.add(drawn[-1]))
        sizes.append(found)
    assert sizes[0] == sizes[1]
    assert " ".join(pages(folder / "key.pdf")).count("yes") == 20


def test_a_question_prints_the_orders_that_its_key_follows(qapp, run, tmp_path):
    run("exercises --count 1 --order shuffled --seed 3 -o @0", tmp_path)
    options = "--order shuffled --seed 3 --steps --step-by sample"
    run(f"export @0 {options} -o @1", tmp_path / "01.csv", tmp_path / "visits.csv")
    visits = table((tmp_path / "visits.csv").read_text(encoding="utf-8"))
    [question] = pages(tmp_path / "questions.pdf")
    for epoch in {visit["epoch"] for visit in visits}:
        rows = " ".join(visit["row"] for visit in visits if visit["epoch"] == epoch)
        assert f"epoch {epoch}: {rows}" in question


def test_the_table_of_visits_has_right_points_and_the_running_mean(run, tmp_path):
    options = "--example li-hang --rule averaged --steps --step-by sample"
    run(f"export {options} -o @0", tmp_path / "visits.csv")
    visits = table((tmp_path / "visits.csv").read_text(encoding="utf-8"))
    assert [visit["row"] for visit in visits] == ["1", "2", "3"] * 6
    assert [visit["row"] for visit in visits if visit["updated"] == "true"] == list("1333133")
    assert [float(visit["score"]) for visit in visits[:4]] == [0, 22, 7, 12]
    assert [float(visits[-1][name]) for name in ("w1", "w2", "bias")] == [1, 1, -3]
    biases = [Fraction(visit["bias"]) for visit in visits]
    means = [float(sum(biases[:count]) / count) for count in range(1, 19)]
    assert [float(visit["reported bias"]) for visit in visits] == means

    run(f"export {options} -o @0", tmp_path / "visits.tex")
    latex = (tmp_path / "visits.tex").read_text()
    assert (latex.count("& yes &"), latex.count("& no &")) == (7, 11)
    assert r"1 & 2 & $(4, 3)$ & $+1$ & $22$ & no & $(3, 3)$ & $1$ &  \\" in latex


@pytest.mark.parametrize(
    "options", ["--kernel rbf --rule pocket", "--multiclass argmax --rule averaged", "--batch 3"]
)
@pytest.mark.parametrize("name", ["visits.csv", "visits.tex"])
def test_every_form_has_a_table_of_visits(run, tmp_path, options, name):
    line = f"export --example xor --epochs 2 --all-epochs {options} --steps --step-by sample -o @0"
    run(line, tmp_path / name)
    lines = (tmp_path / name).read_text(encoding="utf-8").splitlines()
    assert sum(bool(re.search(",(true|false),|& (yes|no) &", line)) for line in lines) == 8


def test_too_many_visits_are_refused(run, tmp_path):
    line = "export --example xor --epochs 1000000 --steps --step-by sample -o @0"
    assert "more than 200,000 visits" in run(line, tmp_path / "visits.csv", status=2)


def test_a_decaying_rate_is_followed_as_on_paper(run, tmp_path):
    path = tmp_path / "06.csv"
    path.write_text("x1,x2,label\n3,-1,1\n-2,-2,-1\n2,4,1\n-1,-1,1\n-2,-1,-1\n")
    (tmp_path / "conventions.json").write_text('{"rate": 0.1, "schedule": "decay"}')
    assert run("mark @0 --answer 19/60,-11/60,11/60", path) == "Correct.\n"
    assert "(float)" in run("mark @0 --answer 0.25,-0.15,0.2", path)


def test_any_table_beside_the_conventions_takes_them(qapp, run, tmp_path):
    run("exercises --count 2 --rate 0.5 -o @0", tmp_path)
    copy = tmp_path / "02 (1).csv"
    copy.write_bytes((tmp_path / "02.csv").read_bytes())
    answer = (tmp_path / "key.csv").read_text().split()[2].split(",", 2)[2]
    assert run(f"mark @0 --answer={answer}", copy) == "Correct.\n"
    assert "the learning rate η is 0.5" in run("mark @0 --answer 9,9,9", copy)


def test_other_data_that_the_conventions_do_not_suit_is_told_their_file(run, tmp_path):
    (tmp_path / "conventions.json").write_text('{"init": [1, 1, 0]}')
    (tmp_path / "mine.csv").write_text("x,label\n1,1\n2,-1\n")
    assert "conventions.json beside it" in run("train @0", tmp_path / "mine.csv", status=2)


@pytest.mark.parametrize(
    ("notation", "score", "symbols", "typed"),
    [
        ("w0", "z = w₀ + w·x", "w₀ w₁ w₂", lambda w1, w2, b: (b, w1, w2)),
        ("threshold", "z = w·x − θ", "w₁ w₂ θ", lambda w1, w2, b: (w1, w2, -b)),
    ],
)
def test_a_set_keeps_its_notation(qapp, run, tmp_path, notation, score, symbols, typed):
    run(f"exercises --count 1 --seed 1 --notation {notation} -o @0", tmp_path)
    [key] = table((tmp_path / "key.csv").read_text())
    answer = ",".join(map(str, typed(*(int(key[name]) for name in ("w1", "w2", "b")))))
    [question], [solution] = pages(tmp_path / "questions.pdf"), pages(tmp_path / "key.pdf")
    squeezed = question.replace(" ", "")
    assert score.replace(" ", "") in squeezed
    assert re.findall(r"(\w+?)=_", squeezed.partition("Answer:")[2]) == symbols.split()
    assert not re.search(r"\bb\b", question + solution)
    assert run(f"mark @0 --answer={answer}", tmp_path / "01.csv") == "Correct.\n"
    answers = tmp_path / "class.csv"
    answers.write_text(f"exercise,{symbols.replace(' ', ',')}\n1,{answer}\n", encoding="utf-8")
    for path in (answers, tmp_path / "key.csv"):
        assert table(run("mark @0 --answers @1", tmp_path, path))[0]["correct"] == "true"


@pytest.mark.parametrize(
    "options", ["", "--schedule decay", "--arithmetic float", "--schedule random"]
)
def test_a_sheet_with_no_run_on_paper_says_that_it_is_for_a_program(qapp, run, tmp_path, options):
    run(f"exercises --count 1 {options} -o @0", tmp_path)
    question = pages(tmp_path / "questions.pdf")[0]
    on_paper = options in ("", "--schedule decay")
    assert ("by hand" in question, "for a program" in question) == (on_paper, not on_paper)
