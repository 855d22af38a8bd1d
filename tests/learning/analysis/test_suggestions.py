import math
from dataclasses import replace
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron_gui.cli import main
from perceptron_gui.files.lessons.folders import example
from perceptron_gui.learning.analysis.suggestions import Suggestion, find_suggestion
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.speed import compiling
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.outcomes import suggestion_action, suggestion_options, suggestion_result
from tests.support import data, datasets, trained

PAY = data((20, 30000, -1), (25, 80000, -1), (50, 35000, 1), (55, 75000, 1))


def suggestion_for(dataset, separable=None, **chosen):
    frame = trained(dataset, **chosen).last_frame()
    return frame, find_suggestion(frame, math.inf, separable=separable, may_compile=True)


@pytest.mark.parametrize(
    ("dataset", "chosen", "options", "result"),
    [
        (PAY, {}, "--scale zscore", "converges in 2 epochs"),
        (PAY, {"no_bias": True}, "--scale magnitude", "converges in 25 epochs"),
        (PAY, {"learner": "adaline"}, "--scale zscore", "leaves none misclassified"),
        (example("cs188").dataset, {"epochs": 3}, "--epochs 1000", "converges in"),
    ],
)
def test_separable_points_get_scaling_or_more_epochs(dataset, chosen, options, result):
    frame, suggestion = suggestion_for(dataset, **chosen)
    assert suggestion_options(frame.problem, suggestion) == options
    assert suggestion_result(suggestion).startswith(result)


@pytest.mark.parametrize(
    ("name", "action", "result"),
    [
        ("xor", "Add the feature x₁x₂", "converges in 12 epochs"),
        ("rings", "Add the feature x₁² + x₂²", "converges in 10 epochs"),
        ("noisy", "Report the pocket weights", "leaves 5 misclassified"),
    ],
)
def test_other_points_get_a_feature_or_the_pocket(name, action, result):
    frame, suggestion = suggestion_for(example(name).dataset, separable=False, epochs=50)
    assert (suggestion_action(frame.problem, suggestion), suggestion_result(suggestion)) == (
        action,
        result,
    )


def test_a_run_that_is_right_gets_no_advice():
    assert suggestion_for(PAY, scale="zscore")[1] is None
    frame, suggestion = suggestion_for(PAY, scale="zscore", learner="adaline")
    assert (frame.stopped, suggestion) == ("limit", None)


def test_a_pocket_that_ran_out_of_time_promises_only_a_bound():
    suggestion = Suggestion(Settings(rule="pocket"), 7, 20, converged=False, cut_short=True)
    assert suggestion_result(suggestion) == "leaves at most 7 misclassified"


CHOICES = [
    {},
    {"learner": "logistic"},
    {"kernel": "linear"},
    {"multiclass": "argmax"},
    {"rule": "averaged"},
    {"init": (1, 0, 0), "no_bias": True},
    {"order": "first-mistake", "margin": 1},
]


@pytest.mark.parametrize("chosen", CHOICES, ids=str)
@settings(max_examples=4)
@given(datasets(width=2, least=3), st.integers(1, 3))
def test_advice_comes_true(chosen, dataset, epochs):
    frame = trained(dataset, epochs=epochs, **chosen).last_frame()
    with patch("perceptron_gui.learning.analysis.suggestions.MAX_EPOCHS", 30):  # to keep it quick
        suggestion = find_suggestion(frame, math.inf)
    if suggestion:
        end = Run(Problem(dataset, suggestion.settings)).finish().last_frame()
        assert (end.misclassified, end.epoch) == (suggestion.misclassified, suggestion.epochs)
        assert end.stopped == "converged" or end.misclassified < frame.misclassified


def test_trials_leave_the_compiler_alone_unless_allowed(monkeypatch):
    frame = trained(PAY).last_frame()
    monkeypatch.setattr(compiling, "allowed", lambda *_: pytest.fail("it may compile"))
    assert find_suggestion(frame, math.inf).settings == replace(Settings(), scale="zscore")
    assert find_suggestion(frame, 0) is None


def test_train_names_the_option_but_not_with_json(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("perceptron_gui.cli.commands.train._TRIAL_SECONDS", math.inf)
    path = tmp_path / "pay.csv"
    path.write_text("age,pay,label\n20,30000,0\n25,80000,0\n50,35000,1\n55,75000,1\n")
    assert main(["train", str(path)]) == 0
    assert capsys.readouterr().err == "Try --scale zscore: that converges in 2 epochs.\n"
    assert main(["train", str(path), "--json"]) == 0
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(("every", "rule"), [(1, "averaged"), (4, "pocket")])
def test_averaging_stands_in_where_the_pocket_would_be_slow(monkeypatch, every, rule):
    noisy = example("noisy").dataset
    monkeypatch.setattr("perceptron_gui.learning.rules.pocket._SLOW_WORK", len(noisy))
    frame, suggestion = suggestion_for(noisy, separable=False, epochs=50, check_every=every)
    assert suggestion_options(frame.problem, suggestion) == f"--rule {rule}"


def test_a_rate_that_does_not_diverge_is_not_blamed():
    problem = example("far-point").problem()
    frame = Run(problem).finish().last_frame()
    assert (problem.may_diverge, frame.misclassified > 0) == (True, True)
    suggestion = find_suggestion(frame, seconds=5)
    assert suggestion is None or suggestion.settings.rate == problem.settings.rate


@pytest.mark.parametrize(
    ("chosen", "option"),
    [
        ({"hidden": 4, "init": "zero"}, "--init random"),
        ({"hidden": 1}, "--hidden 4"),
    ],
)
def test_a_stuck_network_is_offered_what_solves_it(chosen, option):
    frame, suggestion = suggestion_for(example("xor").dataset, separable=False, **chosen)
    assert suggestion_options(frame.problem, suggestion) == option
    assert trained(frame.problem.dataset, **vars(suggestion.settings)).stopped == "converged"


def test_train_offers_another_seed_after_a_poor_one(capsys, monkeypatch):
    monkeypatch.setattr("perceptron_gui.cli.commands.train._TRIAL_SECONDS", math.inf)
    xor = example("xor").dataset
    poor = next(seed for seed in range(20) if trained(xor, hidden=2, seed=seed).stopped == "limit")
    assert main(["train", "--example=xor", "--hidden=2", "--epochs=1000", f"--seed={poor}"]) == 0
    assert capsys.readouterr().err.startswith("Try --seed ")
