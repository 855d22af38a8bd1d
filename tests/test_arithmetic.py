"""Each learner's visit in words, against sums done by hand."""

import pytest

from perceptron_gui.files.lessons.folders import example
from perceptron_gui.learning.analysis.verdict import analyse, analyse_many
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.wording.arithmetic import explanations
from perceptron_gui.wording.formulas import equations, update_formula, update_symbols
from perceptron_gui.wording.notation import BIASES
from perceptron_gui.wording.tables import update_lines, update_titles
from perceptron_gui.wording.verdicts import headline, outlook
from tests.support import data, trained

LI_HANG = data((3, 3, 1), (4, 3, 1), (1, 1, -1))
XOR = data((0, 0, -1), (0, 1, 1), (1, 0, 1), (1, 1, -1))
NAMES = {"class_names": ("a", "b", "c")}
IN_A_ROW = data((1, -1), (2, 1), (3, 2), **NAMES)


def plain(text):
    return " ".join(text.split())


def told(dataset, position, bias="b", asking=False, **settings):
    frame = trained(dataset, **{"epochs": 9, **settings}).frame(position)
    sentences = next(explanations(frame, frame.visit, asking, BIASES[bias]))
    return plain(" ".join(sentence.text for sentence in sentences))


@pytest.mark.parametrize(
    ("settings", "position", "phrases"),
    [
        ({"margin": 25}, 2, ["= 22, predicts +1: right", "y·z = 22 ≤ M = 25", "= (7, 6)"]),
        ({"margin": 1}, 2, ["y·z = 22 > M = 1", "No update"]),
        ({"fixed_bias": True, "init": (0, 0, -1)}, 1, ["= (3, 3), b stays −1"]),
        ({"batch": "all"}, 2, ["after 2 of 3 points", "= (7, 6)", "ends: w = (0, 0)"]),
        (
            {"batch": "all"},
            3,
            ["1·(3, 3) + 1·(4, 3) + (−1)·(1, 1) = (6, 5), and 1 for b", "(0, 0) + (6, 5) = (6, 5)"],
        ),
        (
            {"learner": "adaline", "rate": 0.1},
            2,
            ["g = y − z = 1 − 2.2 = −1.2", "η·g = 0.1·(−1.2) = −0.12", "= (−0.18, −0.06)"],
        ),
        (
            {"learner": "logistic", "rate": 1},
            1,
            ["Probability of +1: 0.5", "= 1 / (1 + exp(1·0)) = 0.5", "= (1.5, 1.5)"],
        ),
        ({"kernel": "linear"}, 3, ["= 1·6 + 1 = 7", "α₃ = 0 + 1 = 1", "= (2, 2)"]),
        ({"kernel": "poly"}, 3, ["= 1·49 + 1 = 50", "b = 1 − 1 = 0"]),
        ({"kernel": "poly"}, 2, ["No update: α₂ = 0"]),
    ],
)
def test_a_visit_is_written_with_its_numbers(settings, position, phrases):
    text = told(LI_HANG, position, **settings)
    assert [phrase for phrase in phrases if phrase not in text] == [], text


def test_the_visit_of_berkeleys_cs188():
    start = (-2, 2, 1, 0, 0, 3, 4, 0, 1, 4, -2, 0)
    text = told(data((-2, 3, 1, 2), **NAMES), 1, init=start, no_bias=True)
    assert "a: (−2)·(−2) + 2·3 + 1·1 = 11;" in text
    assert "= 13; c: 1·(−2) + 4·3 + (−2)·1 = 8. Highest is b: a mistake" in text
    assert "Up for c: w + 1·x = (1, 4, −2) + (−2, 3, 1) = (−1, 7, −1)" in text
    assert "Down for b: w − 1·x = (0, 3, 4) + (2, −3, −1) = (2, 0, 3)" in text


def test_one_against_the_rest_gives_each_classs_verdict():
    text = told(IN_A_ROW, 2, multiclass="one-vs-rest")
    assert "a (y = −1) is wrong; b (y = +1) is wrong; c (y = −1) is right" in text


@pytest.mark.parametrize("settings", [{"kernel": "poly"}, {"batch": 3}, {"multiclass": "argmax"}])
def test_a_question_holds_the_answer_back(settings):
    text = told(LI_HANG, 3, asking=True, **settings)
    assert "= ?" in text
    assert not any(word in text for word in ("mistake", "right", "Up", "Σ ="))


@pytest.mark.parametrize(
    ("name", "line", "score", "change", "step", "last"),
    [
        ("b", "1·x₁ + 1·x₂ − 3 = 0", "3·1 + 3·1 + 1 = 7", "b = 1 − 1 = 0", "b ← b + η·y", "−3"),
        ("w0", "−3 + 1·x₁ + 1·x₂ = 0", "1 + 3·1 + 3·1 = 7", "w₀ = 1 − 1", "w₀ ← w₀ + η·y", "−3"),
        ("threshold", "1·x₁ + 1·x₂ = 3", "3·1 − (−1) = 7", "θ = −1 + 1 = 0", "θ ← θ − η·y", "3"),
    ],
)
def test_the_bias_is_written_one_way_throughout(name, line, score, change, step, last):
    run, bias = trained(LI_HANG), BIASES[name]
    assert plain(*equations(run.problem, run.last_frame().reported, bias)) == line
    assert score in told(LI_HANG, 3, name)
    assert change in told(LI_HANG, 3, name)
    assert plain(update_formula(run.problem, bias)).endswith(step)
    assert bias.symbol in update_symbols(run.problem, bias).split()
    assert update_titles(run.problem, bias)[-1] == bias.symbol
    assert list(update_lines(run, bias))[-1][-1] == last


@pytest.mark.parametrize(
    ("dataset", "settings"),
    [
        (LI_HANG, {"fixed_bias": True, "init": (0, 0, 1)}),
        (LI_HANG, {"margin": 2}),
        (XOR, {"margin": 2}),
        (XOR, {"kernel": "rbf"}),
        (data((0, 0, -1), (1, 0, 1)), {"no_bias": True, "tie": "negative"}),
        (IN_A_ROW, {"multiclass": "argmax"}),
        (IN_A_ROW, {"multiclass": "argmax", "fixed_bias": True}),
        (IN_A_ROW, {"multiclass": "one-vs-rest"}),
    ],
)
def test_the_outlook_comes_true(dataset, settings):
    run = trained(dataset, **settings)
    analysis = (analyse_many if run.problem.is_multiclass else analyse)(run.problem)
    false = "never converge" if run.stopped == "converged" else "would converge"
    assert false not in outlook(analysis)
    assert ("but the kernel may" in headline(analysis)) == ("kernel" in settings)


def test_a_row_with_blank_ends_never_reads_as_all_zero():
    frame = trained(data((0, 0, 0, 0, 0, 7, 8, 0, 0, 1), (*[1] * 9, -1))).frame(1)
    texts = [plain(" ".join(s.text for s in told)) for told in explanations(frame, frame.visit)]
    assert all("x = (…, 7, " in text for text in texts)
    assert "(…, 0, 0, …) + (…, 7, 8, …) = (…, 7, 8, …)" in texts[-3]


def between_steps(frame):
    return plain(next(explanations(frame, None))[0].text)


def test_the_banknotes_end_on_their_averaged_weights():
    end = Run(example("banknote").problem()).finish().last_frame()
    assert between_steps(end).startswith("End (averaged): w = (−0.343890618, −0.05044122, ")


# In its first epoch, Li Hang's (w₁, w₂, b) is (3, 3, 1) for two visits and then (2, 2, 0). Each
# gets one point wrong, so the pocket keeps the first.
@pytest.mark.parametrize(
    ("dataset", "settings", "text"),
    [
        (LI_HANG, {}, "End: w = (2, 2), b = 0"),
        (LI_HANG, {"rule": "pocket"}, "End (pocket): w = (3, 3), b = 1"),
        (LI_HANG, {"rule": "averaged", "rate": 3}, "End (averaged): w = (8, 8), b = 2"),
        (
            LI_HANG,
            {"rule": "pocket", "kernel": "linear"},
            "End (pocket): α = (1, 0, 0), w = (3, 3), b = 1",
        ),
        (
            LI_HANG,
            {"rule": "averaged", "kernel": "poly", "rate": 3},
            "End (averaged): α = (3, 0, 1), b = 2",
        ),
        (
            IN_A_ROW,
            {"rule": "averaged", "rate": 3},
            "End (averaged): a has w = (−1), b = 1; b has w = (−2), b = −2; c has w = (3), b = 1",
        ),
        (data((0, -1), (4, 1)), {"scale": "minmax"}, "End: w = (1), b = 0 (scaled units)"),
    ],
)
def test_the_end_gives_the_reported_weights(dataset, settings, text):
    assert between_steps(trained(dataset, epochs=1, **settings).last_frame()) == text


def test_before_the_end_the_working_weights_are_called_so():
    frame = trained(LI_HANG, rule="pocket").frame(3)
    assert between_steps(frame) == "Now (working weights): w = (2, 2), b = 0"


@pytest.mark.parametrize(
    ("settings", "formula"),
    [
        ({"update": "error"}, "If y·z ≤ 0: w ← w + η·(y − ŷ)·x, b ← b + η·(y − ŷ)"),
        ({"update": "error", "margin": 1}, "If y·z ≤ M: w ← w + η·2y·x, b ← b + η·2y"),
        ({"tie": "positive", "no_bias": True}, "If ŷ ≠ y: w ← w + η·y·x"),
        ({"schedule": "decay", "fixed_bias": True}, "If y·z ≤ 0: w ← w + (η / epoch)·y·x"),
        ({"batch": 2}, "Over a batch’s points with y·z ≤ 0: w ← w + η·Σ y·x, b ← b + η·Σ y"),
        ({"kernel": "poly"}, "If y·z ≤ 0: α ← α + η for that point, b ← b + η·y"),
        (
            {"kernel": "poly", "update": "error"},
            "If y·z ≤ 0: α ← α + 2·η for that point, b ← b + η·(y − ŷ)",
        ),
    ],
)
def test_the_formula_follows_the_settings(settings, formula):
    assert plain(update_formula(trained(LI_HANG, epochs=1, **settings).problem)) == formula


def test_with_the_error_update_an_alpha_grows_by_twice_the_rate():
    text = told(LI_HANG, 3, kernel="linear", update="error", rate=0.25)
    assert "α₃ = 0 + 0.5 = 0.5, w − 0.5·x = (1.5, 1.5) + (−0.5, −0.5) = (1, 1)" in text
    assert text.endswith("b = 0.5 − 0.5 = 0")
