import json
import shlex
import subprocess
import sys

import numpy as np
import pytest

from perceptron_gui.cli import main
from perceptron_gui.files.lessons.folders import COURSE
from tests.support import CASES, LEARNER_CASES, WORKED, case_arguments

EXAMPLES = [case for case in CASES + LEARNER_CASES if "example" in case]


@pytest.fixture
def ask(capsys):
    def ask(*arguments):
        assert main([*map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out, parse_constant=pytest.fail)

    return ask


def assert_published(case, ask, source):
    queries = [part for query in case.get("predict", []) for part in ("--predict", query)]
    result = ask("train", *source, *queries)
    expected = dict(case["expect"])
    for key, value in expected.pop("hidden", {}).items():
        assert np.array(result["hidden"][key]) == pytest.approx(np.array(value), rel=1e-12)
    for key, value in expected.items():
        assert result[key] == (pytest.approx(value) if result["arithmetic"] == "float" else value)


@pytest.mark.parametrize(
    "case",
    CASES + LEARNER_CASES,
    ids=lambda case: case["name"],
)
def test_published_cases(case, ask, request):
    assert_published(case, ask, case_arguments(case, request))


@pytest.mark.parametrize("case", EXAMPLES, ids=lambda case: case["example"])
def test_built_in_examples_give_the_published_numbers(case, ask):
    assert_published(case, ask, ["--example", case["example"]])


def test_public_files_give_their_listed_figures(public_files, ask):
    for entry in json.loads((public_files / "manifest.json").read_text()):
        options = shlex.split(entry["options"])
        result = ask("train", public_files / entry["file"], *options, "--epochs", 1)
        assert {key: result[key] for key in entry["expect"]} == entry["expect"], entry["file"]
        assert len(result["features"]) == entry["feature_count"], entry["file"]


def test_banknotes_score_well_on_held_out_rows(public_files, ask):
    options = shlex.split("--rule averaged --order shuffled --epochs 100 --test-share .2 --compare")
    result = ask("train", public_files / "data_banknote_authentication.txt", *options)
    assert result["rows"] + result["test"]["rows"] == 1372
    assert result["baselines"]["averaged"] == result["test"]["accuracy"] >= 0.96
    assert result["baselines"]["majority"] == pytest.approx(762 / 1372, abs=0.002)


def test_sonar_is_separable_and_converges_at_last(public_files, ask):
    sonar = public_files / "sonar.csv"
    assert ask("check", sonar)["separable"]
    assert ask("train", sonar)["stopped"] == "limit"
    result = ask("train", sonar, "--epochs", 300_000)
    assert (result["epochs"], result["updates"]) == (275_227, 2_729_231)


def test_zero_and_one_labels_keep_their_names(tmp_path, ask):
    (tmp_path / "a.csv").write_text("2,2,1\n1,1,0\n")
    result = ask("train", tmp_path / "a.csv", "--predict", "-1,-1", "--predict", "1.5,1.5")
    assert (result["weights"], result["bias"], result["updates"]) == ([1, 1], -3, 11)
    assert (result["classes"], result["predictions"]) == ({"-1": "0", "+1": "1"}, [-1, 1])


def test_a_negative_value_may_follow_an_option_with_a_digit_in_its_name(ask):
    kernel = ("train", "--example", "xor", "--kernel", "poly", "--epochs", 5)
    assert ask(*kernel, "--coef0", "-5e-1") == ask(*kernel, "--coef0=-0.5") != ask(*kernel)


def test_options_override_an_example(ask):
    result = ask("train", "--example", "iris", "--features", "2", "--positive", "Iris-setosa")
    assert (result["features"], result["converged"]) == (["petal length (cm)"], True)
    assert result["weights"][0] < 0


def test_check_gives_its_proof(ask):
    assert [row["row"] for row in ask("check", WORKED / "xor.csv")["witness"]] == [1, 2, 3, 4]
    assert ask("check", WORKED / "xor.csv", "--lift", "product")["separable"]
    result = ask("check", WORKED / "and.csv")
    assert (result["margin"], result["mistake_bound"]) == (pytest.approx(8**-0.5), 51)
    assert ask("check", WORKED / "and.csv", "--init", "1,1,1")["mistake_bound"] is None


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--rate 0", "above 0"),
        ("--rate nan", "finite"),
        ("--epochs 10000001", "10,000,000"),
        ("--rule best", "classic, averaged"),
        ("--init 1,2", "need 3 numbers"),
        ("--init 1,2,3 --no-bias", "must be 0"),
        ("--predict 1,2,3", "needs 2 numbers"),
        ("--predict a,b", "must be numbers"),
        ("--test-share 0.5", "class 1 empty"),
        ("--features 1 --lift radius", "two features"),
        ("--example and", "not both"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(options, cause, capsys):
    assert main(["train", str(WORKED / "and.csv"), *options.split(), "--json"]) == 2
    out, err = capsys.readouterr()
    assert (out, cause in err) == ("", True)


def test_text_output(capsys):
    main(["train", "--example", "li-hang", "--compare"])
    main(["check", "--example", "xor"])
    main(["examples"])
    out = capsys.readouterr().out
    for part in ("Converged: epoch 6", "7 in 6 epochs", "Majority guess", "crosses", "cs188"):
        assert part in out


def test_commands_import_only_what_they_need():
    code = """
import sys
from perceptron_gui.cli import main
assert "numpy" not in sys.modules  # so that `start` can still limit its threads
main(["train", "--example", "and"])
assert not {"scipy", "perceptron_gui.ui", "perceptron_gui.learning.homework"} & set(sys.modules)
main(["check", "--example", "and"]), main(["examples"])
try:
    main(["--help"])
finally:
    assert not {"PySide6", "numba", "pandas"} & set(sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


@pytest.mark.parametrize(
    ("arguments", "remark"),
    [
        ("train --gamma 2 --degree 3", "--gamma and --degree have no effect with these settings."),
        ("train --learner adaline --margin 1", "--margin has no effect with these settings."),
        ("train --seed 3", "--seed has no effect with these settings."),
        ("train --check-every 5", "--check-every has no effect with these settings."),
        ("train --seed 3 --order shuffled --kernel rbf --gamma 2 --degree 2", ""),
        ("check --epochs 5 --lift product", "--epochs has no effect on the verdict."),
        (
            "check --fixed-bias",
            "The verdict is about lines with any bias",
        ),
        ("mark --answer 1,1,1 --coef0 2", "--coef0 has no effect with these settings."),
        ("export -o a.json --gamma 2", ""),
        ("export -o a.tex --gamma 2", "--gamma has no effect with these settings."),
        ("export -o a.csv --steps --step-by update", ""),
        (
            "export -o a.csv --theme dark --rate 2",
            "--theme and --rate have no effect",
        ),
        ("export -o a.tex --step-by sample", "--step-by has no effect on the format"),
    ],
)
def test_an_option_with_no_effect_is_named(arguments, remark, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    assert main([*arguments.split(), "--example", "and"]) == 0
    said = capsys.readouterr().err
    assert said.startswith(remark)
    assert bool(said) == bool(remark)


def test_a_folder_refuses_options_that_it_would_not_follow(capsys, tmp_path):
    assert main([str(COURSE), "--rate", "2"]) == 2
    assert "no data or training options" in capsys.readouterr().err
    assert main(["mark", str(tmp_path), "--answers", "class.csv", "--positive", "-1"]) == 2
    assert "no data options" in capsys.readouterr().err
