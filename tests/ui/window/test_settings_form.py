"""Every learner in the real window: its settings, its numbers, and what is refused."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollArea

from perceptron_gui.files.lessons.lesson_file import read_lesson
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.data.limits import MAX_KERNEL_ROWS
from perceptron_gui.learning.settings import SPECS, Settings
from perceptron_gui.ui.theme import MUTED
from tests.support import LEARNER_CASES, case_arguments, data
from tests.ui.driver import LEFT
from tests.ui.figures.recorder import LI_HANG, XOR
from tests.ui.window.test_side_column import seen

THREE = data((0, 5, -1), (5, 0, 1), (-5, -5, 2), (1, 4, -1), class_names=("oak", "elm", "ash"))


def offered(ui):
    return {name for name in SPECS if ui.control(SPECS[name].title).isEnabled()}


@pytest.mark.parametrize("case", LEARNER_CASES, ids=lambda case: case["name"])
def test_the_window_ends_on_the_worked_numbers(case, new_window, request):
    ui, expected = new_window(*case_arguments(case, request)), dict(case["expect"])
    ui.keys("1", "Right", "Right", "End")
    frame, reported = ui.frame, ui.frame.reported
    got = {
        "updates": frame.updates,
        "epochs": frame.epoch,
        "converged": "Converged" in ui.side.ending.text(),
        "misclassified": int(ui.side.count.number.text()),
        "loss_per_epoch": ui.player.run.history.loss if "loss_per_epoch" in expected else None,
        "alphas": reported.alphas if frame.problem.model.is_dual else None,
        "weights": reported.weights[..., :-1] if frame.problem.model.is_linear else None,
        "bias": reported.weights[..., -1] if frame.problem.model.is_linear else reported.bias,
    }
    if hidden := expected.pop("hidden", None):
        got["weights"] = reported.output_weights[:-1]
        lines = np.column_stack([hidden["weights"], hidden["bias"]])
        assert reported.hidden_weights == pytest.approx(lines)
    for key, value in expected.items():
        np.testing.assert_allclose(got[key], value, rtol=1e-9, err_msg=key)


def test_only_what_applies_is_offered_and_the_control_in_use_stays_put(ui):
    ui.show(XOR)
    ui.press("All settings")
    assert set(SPECS) - offered(ui) == {"gamma", "coef0", "degree", "activation"}
    more = next(a for a in ui.side.findChildren(QScrollArea) if a.accessibleName() == "Settings")
    for title, value, gone in [
        ("Kernel", "poly", {"learner", "lift", "batch", "init", "hidden"}),
        ("Kernel", "rbf", {"coef0", "degree", "arithmetic"}),
        ("Kernel", "none", {"gamma"}),
        ("Order", "first-mistake", {"learner", "batch"}),
        ("Order", "given", set()),
        ("Learning rule", "adaline", {"margin", "update", "arithmetic"}),
    ]:
        control, before = ui.control(title), offered(ui)
        more.ensureWidgetVisible(control, 0, 0)
        place = control.mapTo(ui.window, QPoint())
        ui.choose(title, value)
        assert before - offered(ui) == gone
        assert control.mapTo(ui.window, QPoint()) == place


def test_many_classes_grey_the_learning_rule_and_r_skips_what_clashes(ui):
    ui.show(THREE)
    ui.press("All settings")
    assert not offered(ui) & {"learner", "kernel", "margin", "batch"}
    assert ui.control("Many classes").value == "argmax"
    ui.choose("Many classes", "one-vs-rest")
    ui.keys("R", "R", "R", "End")
    assert ui.document.settings == Settings(multiclass="one-vs-rest")
    assert [line[:3] for line in ui.side.equation.plain.split("\n")] == ["oak", "elm", "ash"]
    assert "Each class is linearly separable" in ui.side.verdict.text()


def test_a_drag_of_gamma_is_live_stays_at_the_end_and_is_one_step_of_undo(ui):
    ui.show(XOR, kernel="rbf")
    ui.keys("End")
    slider, gammas = ui.control("γ slider"), []
    for shares in ((0.6, 0.7, 0.9), (0.8,)):
        QTest.mousePress(slider, LEFT, pos=QPoint(slider.width() // 2 + 8, 5))
        for share in shares:
            QTest.mouseMove(slider, QPoint(int(share * slider.width()), 5))
            ui.settle()
            assert ui.frame.stopped == "converged"
            gammas.append(ui.frame.problem.settings.gamma)
        QTest.mouseRelease(slider, LEFT)
    assert len(set(gammas)) == 4
    ui.keys("Ctrl+Z")
    assert ui.document.settings.gamma == gammas[2]
    ui.keys("Ctrl+Z")
    assert (ui.document.settings.gamma, ui.frame.stopped) == (1, "converged")


def test_the_rate_says_whether_it_was_given_and_one_that_diverges_has_a_remedy(ui):
    ui.show(LI_HANG, learner="adaline", epochs=20)
    rate = ui.control("Learning rate η")
    assert (rate.text(), rate.placeholderText()) == ("", "0.03 (automatic)")
    ui.type("Learning rate η", "1")
    ui.keys("Right")
    assert (rate.text(), ui.document.settings.rate) == ("1", 1)
    assert "The learning rate of 1 is too large" in ui.side.advice.text.text()
    ui.keys("End")
    assert "low loss" not in ui.side.ending.text()
    ui.press("Do that")
    assert (rate.text(), ui.frame.problem.rate, ui.frame.epoch) == ("", 0.03, 20)
    assert ui.side.count.details.text() == f"Loss {ui.frame.loss:.5g}"
    ui.type("Learning rate η", "0.01")
    rate.setFocus()
    rate.selectAll()
    ui.keys("Backspace", "Return")
    assert ui.document.settings.rate is None


def test_a_clash_is_named_and_the_work_stays(ui):
    ui.show(LI_HANG, learner="adaline")
    ui.press("All settings")
    ui.keys("Right")
    frame = ui.frame
    kernels = ui.control("Kernel").model()
    choices = [kernels.item(index) for index in range(kernels.rowCount())]
    assert [choice.isEnabled() for choice in choices] == [True, False, False, False]
    assert choices[-1].toolTip() == "Kernels need the perceptron."
    ui.choose("Kernel", "rbf")
    assert "Kernels need the perceptron. Drop “kernel rbf” or “learner adaline”." in seen(ui.side)
    assert (ui.frame, ui.control("Kernel").value) == (frame, "none")


def test_a_kernel_takes_no_row_past_its_limit(ui):
    points = np.arange(2.0 * MAX_KERNEL_ROWS).reshape(-1, 2)
    ui.show(Dataset(points, np.ones(len(points))), kernel="linear", epochs=1)
    ui.click(30_000, 5_000)
    assert "20,000 training points at most" in ui.words()
    assert len(ui.document.dataset) == MAX_KERNEL_ROWS


@pytest.mark.parametrize(
    ("dataset", "settings"),
    [
        (XOR, {"learner": "logistic", "batch": 3}),
        (XOR, {"kernel": "poly"}),
        (XOR, {"kernel": "linear", "order": "first-mistake"}),
        (THREE, {"multiclass": "one-vs-rest", "rule": "averaged"}),
    ],
)
def test_a_lesson_saved_in_mid_run_and_after_an_edit_reopens_there(ui, tmp_path, dataset, settings):
    ui.show(dataset, epochs=9, **settings)
    ui.press("All settings")
    ui.choose("Write the bias as", "threshold")
    assert "θ" in seen(ui.side)
    ui.will_save_to(path := tmp_path / "lesson.json")
    for edit in (lambda: None, lambda: ui.click(0.5, 0.5)):
        edit()
        ui.keys("1", *["Right"] * 5)
        before = ui.frame.position, ui.frame.reported.scores(dataset.points).tolist(), ui.words()
        ui.do("save")
        ui.open(path)
        after = ui.frame.position, ui.frame.reported.scores(dataset.points).tolist(), ui.words()
        assert after[:2] == before[:2]
        assert ui.document.view.bias == "threshold"
        assert after[2] == before[2]
    assert read_lesson(path).warm_start


def test_the_verdict_on_lines_is_no_bad_news_for_a_kernel(new_window):
    ui = new_window("--example", "xor", "--kernel", "rbf")
    ui.keys("End")
    assert ui.side.count.number.text() == "0"
    assert ui.side.verdict.text() == "No straight line can split these points, but the kernel may"
    assert ui.side.verdict.foregroundRole() == MUTED
