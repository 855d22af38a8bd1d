"""The family and many classes on the command line, and in the files that it writes."""

import csv
import json
import shlex

import numpy as np
import pytest

from perceptron_gui.cli import main
from tests.support import WORKED

THREE = "u,v,kind\n0,5,oak\n5,0,=elm\n-5,-5,ash\n1,4,oak\n"
IN_A_ROW = "u,kind\n1,a\n2,b\n3,c\n"


@pytest.fixture
def ask(capsys, tmp_path):
    def ask(command, source, options="", status=0):
        if isinstance(source, str):
            (tmp_path / "in.csv").write_text(source)
            source = tmp_path / "in.csv"
        assert main([command, str(source), *shlex.split(options)]) == status
        out, err = capsys.readouterr()
        return json.loads(out, parse_constant=pytest.fail) if "--json" in options else out + err

    return ask


@pytest.fixture
def export(ask, tmp_path):
    def export(source, name, options=""):
        ask("export", source, f"{options} -o {shlex.quote(str(tmp_path / name))}")
        return tmp_path / name

    return export


def table_in(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def test_many_classes_go_by_their_names(ask):
    result = ask("train", THREE, "--multiclass argmax --predict 0,9 --predict -9,-9 --json")
    assert result["classes"] == ["=elm", "ash", "oak"]
    assert result["class_counts"] == {"=elm": 1, "ash": 1, "oak": 2}
    assert (np.shape(result["weights"]), len(result["bias"])) == ((3, 2), 3)
    assert (result["predictions"], result["misclassified"]) == (["oak", "ash"], 0)
    assert "oak for (0, 9)" in ask("train", THREE, "--multiclass one-vs-rest --predict 0,9")


def test_two_classes_get_a_line_each_only_when_asked(ask):
    result = ask("train", WORKED / "li-hang.csv", "--multiclass argmax --json")
    assert (result["weights"], result["bias"]) == ([[-1, -1], [1, 1]], [3, -3])


def test_one_hot_columns_are_classes(ask):
    rows = "u,v,c,a,b\n0.5,5.5,1,0,0\n5.5,0.5,0,1,0\n-5.5,-5.5,0,0,1\n1.5,4.5,1,0,0\n"
    result = ask("train", rows, "--label 3-5 --multiclass argmax --json")
    assert result["class_counts"] == {"a": 1, "b": 1, "c": 2}


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        (THREE, "", "--multiclass"),
        (
            "u,kind\n" + "".join(f"{k}.5,c{k}\n" for k in range(11)),
            "--multiclass argmax",
            "11 classes",
        ),
        (THREE + "?,1,fir\n", "--multiclass argmax", "fir has no point"),
        (THREE, "--multiclass argmax --test-share 0.5", "=elm empty"),
        (THREE, "--multiclass argmax --init 1,2,3", "need 9 numbers"),
        (
            THREE,
            "--multiclass argmax --learner adaline",
            "Many classes need the perceptron. Drop “multiclass argmax” or “learner adaline”.",
        ),
        (
            WORKED / "and.csv",
            "--kernel rbf --lift radius",
            "Kernels take no added features. Drop “kernel rbf” or “lift radius”.",
        ),
        (WORKED / "and.csv", "--batch 0", "from 1, or all"),
    ],
)
def test_a_refusal_names_its_cause(ask, source, options, cause):
    assert cause in ask("train", source, options, status=2)


@pytest.mark.parametrize("epochs", [10, 1000])
def test_a_rate_that_diverges_is_named(ask, epochs):
    options = f"--learner adaline --batch all --rate 0.01 --epochs {epochs}"
    assert "At a learning rate of 0.01 the steps overshoot" in ask(
        "train", WORKED / "iris-two-species.csv", options
    )
    assert ask("train", WORKED / "iris-two-species.csv", f"{options} --json")["rate"] == 0.01


def test_check_asks_what_the_learner_needs(ask):
    assert ask("check", IN_A_ROW, "--multiclass one-vs-rest --json")["inseparable"] == ["b"]
    result = ask("check", IN_A_ROW, "--multiclass argmax --json")
    scores = np.array([[1], [2], [3]]) @ np.transpose(result["weights"]) + result["bias"]
    assert scores.argmax(axis=1).tolist() == [0, 1, 2]
    result = ask("check", IN_A_ROW + "4,b\n", "--multiclass argmax --json")
    assert (result["separable"], {row["row"] for row in result["witness"]}) == (False, {2, 3, 4})
    assert "these points right: 2, 3, 4" in ask("check", IN_A_ROW + "4,b\n", "--multiclass argmax")
    assert "b: not separable" in ask("check", IN_A_ROW, "--multiclass one-vs-rest")


def test_compare_has_a_place_for_the_family(ask):
    scores = ask("train", WORKED / "xor.csv", "--compare --epochs 60 --json")["baselines"]
    assert scores["rbf"] == scores["poly"] == 1
    assert max(scores[name] for name in ("classic", "margin", "batch", "adaline", "logistic")) < 1
    scores = ask("train", IN_A_ROW, "--multiclass argmax --compare --json")["baselines"]
    assert (scores["argmax"], "lowest-error" in scores, "one-vs-rest" in scores) == (1, False, True)


@pytest.mark.parametrize("name", ["a.json", "a.csv"])
@pytest.mark.parametrize("source", [THREE, "id,kind\n1,10\n2,9\n3,b\n"])
def test_many_classes_come_back_from_a_file(ask, export, source, name):
    options = "--multiclass one-vs-rest --label kind --features 1 --epochs 9"
    expected = ask("train", source, f"{options} --json")
    again = "--multiclass one-vs-rest --epochs 9" if name == "a.csv" else ""
    assert ask("train", export(source, name, options), f"{again} --json") == expected


def test_two_of_a_lessons_classes_can_be_picked(ask, export):
    lesson = export(THREE, "a.json", "--multiclass argmax")
    assert ask("train", lesson, "--positive oak --json")["class_counts"] == {"-1": 2, "+1": 2}
    result = ask("train", lesson, "--positive oak --negative ash --json")
    assert (result["classes"], result["rows"]) == ({"-1": "ash", "+1": "oak"}, 3)


@pytest.mark.parametrize(("options", "saved"), [("", None), ("--rate 1", 1)])
def test_a_lesson_keeps_a_rate_only_if_it_was_given(export, options, saved):
    lesson = export(WORKED / "and.csv", "a.json", f"--learner adaline {options}")
    assert json.loads(lesson.read_bytes())["settings"].get("rate") == saved


def test_at_counts_epochs_that_end_at_their_first_update(export):
    lesson = export(WORKED / "li-hang.csv", "at.json", "--order first-mistake --at 2")
    assert json.loads(lesson.read_text(encoding="utf-8"))["position"] == 1 + 3


def test_the_tables_of_updates_in_dual_form(export):
    last = table_in(export(WORKED / "li-hang.csv", "a.csv", "--steps --kernel linear"))[-1]
    assert [float(last[key]) for key in ("row", "score", "alpha", "w1", "bias")] == [3, 2, 5, 1, -3]
    rows = table_in(export(WORKED / "xor.csv", "a.csv", "--steps --kernel rbf --gamma 2"))
    assert [float(row["bias"]) for row in rows] == [-1, 0, 1, 0]
    assert float(rows[1]["score"]) == pytest.approx(-1 - np.exp(-2))
    latex = export(WORKED / "xor.csv", "a.tex", "--kernel poly").read_text()
    assert r"$\alpha$" in latex
    assert r"2 & 1 & 2 & $(0, 1)$ & $+1$ & $-2$ & $1$ & $0$ \\" in latex


def test_the_tables_of_updates_in_batches(export):
    rows = table_in(export(WORKED / "and.csv", "a.csv", "--steps --batch 3"))
    assert [list(map(float, row.values())) for row in rows[:2]] == [
        [1, 1, 1, -1, -1, -3],
        [2, 1, 2, 0, 0, -2],
    ]
    assert (
        r"2 & 1 & 2 & $(0, 0)$ & $-2$ \\"
        in export(WORKED / "and.csv", "a.tex", "--batch 3").read_text()
    )


def test_the_tables_of_updates_for_many_classes(export):
    first, second, *_ = table_in(export(THREE, "a.csv", "--steps --multiclass argmax"))
    assert (first["label"], second["label"]) == ("oak", "'=elm")
    assert [float(first[f"w2 ({name})"]) for name in ("=elm", "ash", "oak")] == [-5, 0, 5]
    assert float(second["score (oak)"]) == 1
    latex = export(THREE, "a.tex", "--multiclass argmax").read_text()
    assert r"1 & 1 & 1 & $(0, 5)$ & $3$ & $1$ & $0$ & $(0, -5)$ & $-1$ \\" in latex
    assert r"&  & $3$ & $0$ & $(0, 5)$ & $1$ \\" in latex


def test_logistic_regression_gives_a_querys_probability(ask):
    options = "--learner logistic --epochs 20 --predict 1,1 --predict 0,0"
    result = ask("train", WORKED / "and.csv", f"{options} --json")
    scores = np.array([sum(result["weights"]), 0]) + result["bias"]
    expected = 1 / (1 + np.exp(-scores))
    assert result["probabilities"] == pytest.approx(expected)
    assert f"probability of +1: {expected[1]:.6g}" in ask("train", WORKED / "and.csv", options)
    assert "probabilit" not in ask("train", WORKED / "and.csv", "--predict 1,1")


@pytest.mark.parametrize(
    ("source", "headline"),
    [
        (WORKED / "xor.csv", "No straight line can split these points, but the kernel may."),
        (WORKED / "and.csv", "Even a straight line can split these points."),
        (
            "u,v,y\n1,2,a\n1,2,b\n",
            "One point has both labels, so no kernel can",
        ),
    ],
)
def test_the_verdict_beside_a_kernel_says_what_it_is_about(source, headline, ask):
    assert headline in ask("check", source, "--kernel rbf")
