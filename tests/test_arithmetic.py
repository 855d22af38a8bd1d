"""Each learner's visit in words, against sums done by hand."""

import pytest

from perceptron_gui.files.latex_table import updates_latex
from perceptron_gui.files.lessons.folders import example
from perceptron_gui.learning.analysis.verdict import analyse, analyse_many
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.wording.arithmetic import explanations, full_explanation
from perceptron_gui.wording.convergence import why_it_stops
from perceptron_gui.wording.formulas import equations, update_formula, update_symbols
from perceptron_gui.wording.notation import BIASES
from perceptron_gui.wording.outcomes import ending
from perceptron_gui.wording.rich_text import Span, as_html, words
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
    return plain(" ".join(next(explanations(frame, frame.visit, asking, BIASES[bias])).lines))


@pytest.mark.parametrize(
    ("settings", "position", "phrases"),
    [
        ({"margin": 25}, 2, ["= 22, predicts +1, which is right", "y·z = 22 ≤ 25", "= (7, 6)"]),
        ({"margin": 1}, 2, ["y·z = 22 > 1", "Update: none"]),
        ({"fixed_bias": True, "init": (0, 0, -1)}, 1, ["= (3, 3), b stays −1"]),
        ({"batch": "all"}, 2, ["after 2 of 3 points", "= (7, 6)", "none until the batch ends"]),
        (
            {"batch": "all"},
            3,
            ["(3, 3) + (4, 3) − (1, 1) = (6, 5), Δb = 1", "(0, 0) + (6, 5) = (6, 5)"],
        ),
        (
            {"learner": "adaline", "rate": 0.1},
            2,
            ["g = y − z = 1 − 2.2 = −1.2", "η·g = −0.12", "− 0.12·(4, 3) = (−0.18, −0.06)"],
        ),
        (
            {"learner": "logistic", "rate": 1},
            1,
            ["P(+1) = 0.5", "= 1 / (1 + exp(1·0)) = 0.5", "= (1.5, 1.5)"],
        ),
        ({"kernel": "linear"}, 3, ["= 1·6 + 1 = 7", "α₃ = 0 + 1 = 1", "= (2, 2)"]),
        ({"kernel": "poly"}, 3, ["= 1·49 + 1 = 50", "b = 1 − 1 = 0"]),
        ({"kernel": "poly"}, 2, ["Σ αᵢ·yᵢ·K(xᵢ, x) + b = ", "Update: none"]),
    ],
)
def test_a_visit_is_written_with_its_numbers(settings, position, phrases):
    text = told(LI_HANG, position, **settings)
    assert [phrase for phrase in phrases if phrase not in text] == [], text


def test_the_visit_of_berkeleys_cs188():
    start = (-2, 2, 1, 0, 0, 3, 4, 0, 1, 4, -2, 0)
    text = told(data((-2, 3, 1, 2), **NAMES), 1, init=start, no_bias=True)
    assert "a: −2·(−2) + 2·3 + 1·1 = 11," in text
    assert "= 13, c: 1·(−2) + 4·3 − 2·1 = 8, predicts b, but the class is c" in text
    assert "Update: c: w = (1, 4, −2) + (−2, 3, 1) = (−1, 7, −1)" in text
    assert "b: w = (0, 3, 4) − (−2, 3, 1) = (2, 0, 3)" in text


def test_one_against_the_rest_gives_each_classs_verdict():
    text = told(IN_A_ROW, 2, multiclass="one-vs-rest")
    assert "against the rest, the sign is wrong for a and b" in text


@pytest.mark.parametrize("settings", [{"kernel": "poly"}, {"batch": 3}, {"multiclass": "argmax"}])
def test_a_question_holds_the_answer_back(settings):
    text = told(LI_HANG, 3, asking=True, **settings)
    assert "= ?" in text
    assert not any(word in text for word in ("was", "predicts", "Update", "Δ"))


@pytest.mark.parametrize(
    ("name", "line", "score", "change", "step", "last"),
    [
        ("b", "x₁ + x₂ − 3 = 0", "3·1 + 3·1 + 1 = 7", "b = 1 − 1 = 0", "b ← b + η·y", "−3"),
        ("w0", "−3 + x₁ + x₂ = 0", "1 + 3·1 + 3·1 = 7", "w₀ = 1 − 1", "w₀ ← w₀ + η·y", "−3"),
        ("threshold", "x₁ + x₂ = 3", "3·1 + 1 = 7", "θ = −1 + 1 = 0", "θ ← θ − η·y", "3"),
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
    texts = [plain(" ".join(told.lines)) for told in explanations(frame, frame.visit)]
    assert all("= (…, 7, " in text for text in texts)
    assert "(…, 0, 0, …) + (…, 7, 8, …) = (…, 7, 8, …)" in texts[-3]


def between_steps(frame):
    return plain(" ".join(next(explanations(frame, None)).lines))


def test_the_banknotes_end_on_their_averaged_weights():
    end = Run(example("banknote").problem()).finish().last_frame()
    assert "(averaged). End: w = (−0.343890618, −0.05044122, " in between_steps(end)


# In its first epoch, Li Hang's (w₁, w₂, b) is (3, 3, 1) for two visits and then (2, 2, 0). Each
# gets one point wrong, so the pocket keeps the first.
@pytest.mark.parametrize(
    ("dataset", "settings", "text"),
    [
        (LI_HANG, {}, "End: w = (2, 2), b = 0"),
        (LI_HANG, {"rule": "pocket"}, "(pocket). End: w = (3, 3), b = 1"),
        (LI_HANG, {"rule": "averaged", "rate": 3}, "(averaged). End: w = (8, 8), b = 2"),
        (
            LI_HANG,
            {"rule": "pocket", "kernel": "linear"},
            "(pocket). End: α = (1, 0, 0), w = (3, 3), b = 1",
        ),
        (
            LI_HANG,
            {"rule": "averaged", "kernel": "poly", "rate": 3},
            "(averaged). End: α = (3, 0, 1), b = 2",
        ),
        (
            IN_A_ROW,
            {"rule": "averaged", "rate": 3},
            "(averaged). End: a: w = (−1), b = 1, b: w = (−2), b = −2, c: w = (3), b = 1",
        ),
        (data((0, -1), (4, 1)), {"scale": "minmax"}, "in scaled units. End: w = (1), b = 0"),
    ],
)
def test_the_end_gives_the_reported_weights(dataset, settings, text):
    assert between_steps(trained(dataset, epochs=1, **settings).last_frame()).endswith(text)


def test_before_the_end_the_working_weights_are_called_so():
    frame = trained(LI_HANG, rule="pocket").frame(3)
    assert between_steps(frame).endswith("working weights. Now: w = (2, 2), b = 0")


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
    assert "α₃ = 0 + 0.5 = 0.5, w = (1.5, 1.5) − 0.5·(1, 1) = (1, 1)" in text
    assert text.endswith("b = 0.5 − 0.5 = 0")


def test_a_step_is_a_line_on_the_point_its_score_and_its_update():
    frame = trained(data((2, 3, 1), (0, 0, -1)), init=(-3, 1, -1)).frame(1)
    assert next(explanations(frame, frame.visit)).lines == [
        "Point 1 was misclassified.",
        "Score: −3·2 + 1·3 − 1 = −4, predicts −1, but the class is +1",
        "Update: w = (−3, 1) + (2, 3) = (−1, 4), b = −1 + 1 = 0",
    ]
    assert plain(*equations(frame.problem, frame.reported)) == "−x₁ + 4x₂ = 0"


@pytest.mark.parametrize(
    ("arithmetic", "init", "score"),
    [
        ("exact", (0.123456, 1, 0), "0.123456·1 + 1·1 + 0 = 1.123456,"),
        ("float", (0.123456, 1, 0), "0.1235·1 + 1·1 + 0 ≈ 1.123,"),
        ("float", (1.234567, -1.2345, 0), "1.234567·1 − 1.2345·1 + 0 ≈ 6.7e−5,"),
        ("float", (1, 2, 1e-16), "1·1 + 2·1 + … = 3,"),
        ("float", (123456.7, 1, 0), "123457·1 + 1·1 + 0 ≈ 123458,"),
    ],
)
def test_only_float_is_rounded_and_never_so_that_a_sum_looks_false(arithmetic, init, score):
    assert score in told(data((1, 1, 1), (0, 0, -1)), 1, init=init, arithmetic=arithmetic)


def test_tiny_terms_are_gathered_and_the_full_text_has_them():
    points = data((1, 1, 1, 1), (0, 0, 0, -1))
    frame = trained(points, init=(1e-7, 0.123456, 2, 0), arithmetic="float", epochs=1).frame(1)
    assert "0.1235·1 + 2·1 + … + 0 ≈ 2.123," in next(explanations(frame, frame.visit)).lines[1]
    assert (
        "1e−7·1 + 0.123456·1 + 2·1 + 0 = 2.1234561,"
        in full_explanation(frame, frame.visit).lines[1]
    )


def test_rich_text_has_symbols_in_italics_and_keeps_a_name_as_text():
    html = as_html([words("<b>a&b: "), Span("4x₂ + exp(z) + 1e−5")], {})
    assert "&lt;b&gt;a&amp;b" in html
    assert "4<i>x</i><sub>2</sub> + exp(<i>z</i>) + 1e−5" in plain(html)


def test_the_full_text_of_a_large_batch_lists_only_a_few_of_its_steps():
    points = data(*[(k, 1, 1 if k % 2 else -1) for k in range(1, 101)])
    frame = trained(points, batch="all", epochs=1).frame(100)
    batch = full_explanation(frame, frame.visit).lines[2]
    assert "(1, 1) − (2, 1) + (3, 1) − (4, 1) + … − (100, 1) = (−50, 0)" in batch


def test_a_step_of_backpropagation_has_the_numbers_of_han_and_kamber():
    """They publish these to three places, with δ = −0.0087 and −0.0065, and g = 0.1311."""
    frame = Run(example("backpropagation").problem()).finish().frame(1)
    assert next(explanations(frame, frame.visit)).lines[1:] == [
        "Hidden: h₁ = sigmoid(0.2·1 + 0.4·0 − 0.5·1 − 0.4) ≈ 0.3318, "
        "h₂ = sigmoid(−0.3·1 + 0.1·0 + 0.2·1 + 0.2) ≈ 0.525",
        "Score: z = v·h + b = −0.3·0.3318 − 0.2·0.525 + 0.1 ≈ −0.1045, "
        "predicts −1, but the class is +1",
        "Step: o ≈ 0.4739, g = (t − o)·o·(1 − o) = (1 − 0.4739)·0.4739·(1 − 0.4739) ≈ 0.1312, "
        "η·g ≈ 0.1181",
        "Back: δ₁ = g·v₁·f′ = 0.1312·(−0.3)·0.2217 ≈ −0.008725, "
        "δ₂ = 0.1312·(−0.2)·0.2494 ≈ −0.006542",
        "Update: h₁: W = (0.2, 0.4, −0.5) − 0.007852·(1, 0, 1) ≈ (0.1921, 0.4, −0.5079), "
        "c = −0.4 − 0.007852 ≈ −0.4079",
        "h₂: W = (−0.3, 0.1, 0.2) − 0.005888·(1, 0, 1) ≈ (−0.3059, 0.1, 0.1941), "
        "c = 0.2 − 0.005888 ≈ 0.1941",
        "v = (−0.3, −0.2) + 0.1181·(0.3318, 0.525) ≈ (−0.2608, −0.138), b = 0.1 + 0.1181 ≈ 0.2181",
    ]


def test_step_units_have_no_deltas_and_stay_put():
    text = told(XOR, 2, hidden=2, activation="step", init=(1, 1, -0.5, 1, 1, -1.5, 0, 0, 0))
    assert text.endswith("Update: v = (0, 0) + (1, 0) = (1, 0), b = −1 + 1 = 0")
    assert "δ" not in text


@pytest.mark.parametrize("batch", [1, 2])
def test_eight_units_take_no_more_rows_than_three(batch):
    def titles(hidden):
        frame = trained(XOR, hidden=hidden, learner="logistic", batch=batch, epochs=1).frame(2)
        return [row.title for row in next(explanations(frame, frame.visit)).rows]

    expected = ["Hidden", "Score", "Step", "Back", *["Batch"] * (batch - 1), "Update", ""]
    assert titles(8) == titles(3) == expected


def test_all_rivals_that_score_as_high_go_down():
    text = told(IN_A_ROW, 1, multiclass="rivals")
    assert text.endswith("a: w = (0) + (1) = (1), b = 0 + 1 = 1 b, c: w ← w − x")


@pytest.mark.parametrize(
    ("settings", "formula"),
    [
        ({}, "Wⱼ ← Wⱼ + η·δⱼ·x, cⱼ ← cⱼ + η·δⱼ, v ← v + η·y·h, b ← b + η·y, with g = y"),
        ({"batch": 2, "no_bias": True}, "Wⱼ ← Wⱼ + η·Σ δⱼ·x, v ← v + η·Σ y·h, with g = y"),
        ({"activation": "step"}, "v ← v + η·y·h, b ← b + η·y"),
    ],
)
def test_a_networks_formula_follows_the_settings(settings, formula):
    problem = trained(XOR, hidden=2, epochs=1, **settings).problem
    assert plain(update_formula(problem)).split(": ")[1] == formula


def test_a_networks_layers_share_the_columns_of_a_table():
    run = Run(example("xor-hidden").problem()).finish()
    assert update_titles(run.problem)[-4:] == ["k", "z", "W, v", "c, b"]
    first, *_, last = update_lines(run)
    assert (first[-4:], last[-4], last[-2:]) == (
        ["1", "", "(1, 1)", "−0.5"],
        "3",
        ["(2, −3)", "−1"],
    )
    assert r"$\mathbf{W}$, $\mathbf{v}$" in updates_latex(run)


def test_no_convergence_is_promised_for_rivals():
    problem = trained(IN_A_ROW, multiclass="rivals").problem
    assert "no theorem" in outlook(analyse_many(problem))
    assert why_it_stops(problem).startswith("No theorem")


def test_a_saturated_sigmoid_unit_is_not_said_to_have_converged():
    frame = trained(LI_HANG, learner="sigmoid", init=(100, 100, 0)).last_frame()
    assert (frame.misclassified, ending(frame).split(":")[0]) == (1, "Stuck")


def test_a_point_with_both_labels_defeats_any_network():
    problem = trained(data((1, 1, 1), (1, 1, -1)), hidden=2, epochs=1).problem
    assert "no network can split" in headline(analyse(problem))
