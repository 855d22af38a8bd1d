"""Thousands of random user actions. Any exception fails the test, by way of pytest-qt."""

import random
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QLineEdit,
    QMessageBox,
    QSlider,
    QWidget,
)

from perceptron_gui.files.lessons.folders import example, example_paths
from perceptron_gui.files.lessons.lesson import MAX_PINS
from perceptron_gui.files.sources import Source
from perceptron_gui.ui.figures.pins import shown_pins
from perceptron_gui.ui.panels.docks import PANELS
from perceptron_gui.ui.widgets import Combo
from tests.support import data
from tests.ui.driver import LEFT, RIGHT
from tests.ui.recount import recount

KEYS = [*"123XFGSEQAVMHLDRT0+-NP", "Space", "Del", "Home", "End", "Esc", "Shift+L", "Left", "Tab"]
KEYS += 4 * ["Right", "Ctrl+Z"] + ["Ctrl+Shift+Z", "K"] * 2 + ["Shift+K"]
TYPED = [
    "0",
    "1",
    "0.1",
    "0.3",
    "7",
    "40",
    "-1",
    "nan",
    "",
    "abc",
    "1, 2",
    "1,-1,0",
    "random",
    "all",
    "1e300",
]
SLOW = ("Allow", "Shuffle and", "Count", "Open your data")  # the last waits for an answer
FAMILY = {
    "Algorithm",
    "Learning rule",
    "Many classes",
    "Kernel",
    "Hidden units",
    "Activation",
    "Batch",
    "Margin",
    "Order",
    "Add a new class",
}


def use_a_control(ui, dice, among=None):
    kinds = QAbstractButton, Combo, QLineEdit, QSlider
    controls = [
        widget
        for widget in ui.window.findChildren(QWidget)
        if isinstance(widget, kinds)
        and widget.isVisible()
        and not widget.accessibleName().startswith(SLOW)
        and (among is None or widget.accessibleName() in among)
    ]
    control = dice.choice(controls) if controls else None
    if isinstance(control, Combo) and control.count():
        control.setCurrentIndex(dice.randrange(control.count()))
        control.activated.emit(control.currentIndex())
    elif isinstance(control, QLineEdit):
        control.setFocus()
        control.selectAll()
        QTest.keyClicks(control, dice.choice(TYPED))
        ui.keys("Return", settle=False)
    elif control:
        QTest.mouseClick(
            control, LEFT, pos=QPoint(dice.randrange(control.width()), control.height() // 2)
        )


NETWORKS = [name for name in example_paths() if example(name).settings.hidden]


@pytest.mark.parametrize("seed", range(5))
def test_the_count_is_always_right_and_nothing_breaks(ui, seed):
    examples = NETWORKS if seed == 3 else list(example_paths())
    dice, canvas = random.Random(seed), ui.canvas

    def somewhere():
        points = canvas.plot.flat
        if points and len(points.plane.x) and dice.random() < 0.4:
            x, y = points.pixels(dice.randrange(len(points.plane.x))) * canvas.zoom
            if canvas.rect().contains(int(x), int(y)):
                return QPoint(int(x), int(y))
        return QPoint(dice.randrange(1, canvas.width()), dice.randrange(1, canvas.height()))

    moves = {
        lambda: ui.keys(dice.choice(KEYS), settle=False): 40,
        lambda: QTest.mouseClick(canvas, dice.choice([LEFT, RIGHT]), pos=somewhere()): 12,
        lambda: QTest.mousePress(canvas, LEFT, pos=somewhere()): 5,
        lambda: QTest.mouseMove(canvas, somewhere()): 12,
        lambda: QTest.mouseRelease(canvas, LEFT, pos=somewhere()): 5,
        lambda: ui.wheel(somewhere(), dice.randint(-9, 9)): 3,
        lambda: use_a_control(ui, dice): 20,
        lambda: use_a_control(ui, dice, FAMILY): 5,
        lambda: ui.window.named_actions[dice.choice([*PANELS, "clear"])].trigger(): 3,
        lambda: ui.window.open(Source(example=dice.choice(examples))): 2,
    }
    if seed == 4:
        moves[lambda: hold_some_out(ui, dice)] = 6
    ui.side.show_sheet(seed > 0)
    for _ in range(1000):
        dice.choices(list(moves), list(moves.values()))[0]()
        QApplication.processEvents()
        ui.wait(lambda: not ui.workspace.jobs.busy("load"))
        if picker := QApplication.activePopupWidget():
            picker.close()
        if isinstance(ui.dialog, QMessageBox):
            ui.answer("Discard")
        elif ui.dialog:
            ui.dialog.reject()
            ui.activate()
        if not ui.workspace.jobs.busy("problem"):  # meanwhile a kernel's old boundary stays
            assert ui.frame.problem.dataset is ui.document.dataset
        check_count(ui)
        check_pins(ui)
        check_test_points(ui.frame.problem)
    QTest.mouseRelease(canvas, LEFT)


def hold_some_out(ui, dice):
    """Some become test points, at times with more digits than an exact run can hold."""
    dataset = ui.document.dataset
    test_rows = np.array([row > 0 and dice.random() < 0.3 for row in range(len(dataset))], bool)
    points = dataset.points + test_rows[:, None] * dice.choice([0, 1 / 7])
    ui.document.replace_points("test", replace(dataset, points=points, test_rows=test_rows))


def check_test_points(problem):
    if problem.dataset.test_rows is not None:
        assert problem.test.indices.tolist() == np.flatnonzero(problem.dataset.test_rows).tolist()
        assert not problem.dataset.test_rows[problem.train.indices].any()


def check_count(ui):
    assert ui.frame.misclassified in recount(ui.frame)
    number, counted = ui.side.count.number, ui.workspace.scene().own_line or ui.frame
    held_back = ui.player.question and counted is ui.frame
    if number.isVisible():
        assert number.text() == ("?" if held_back else f"{counted.misclassified:,}")


def check_pins(ui):
    assert len(ui.document.lesson.pins) <= MAX_PINS
    for shown in shown_pins(ui.workspace.scene()):
        problem = shown.pinned.frame.problem
        assert (problem.dataset, problem.settings) == (ui.document.dataset, shown.pin.settings)


AWKWARD = {
    "one point": [(2, 2, 1)],
    "one point with both labels": [(1, 1, 1), (1, 1, -1)],
    "the origin alone": [(0, 0, -1)],
    "one feature": [(1, 1), (2, -1), (3, 1)],
    "huge": [(1e100, -1e100, 1), (-1e100, 1e99, -1), (0, 0, 1)],
    "tiny": [(1e-300, 0, 1), (-1e-320, 1e-310, -1)],
    "mixed scales": [(1e-90, 1e90, 1), (2e-90, -1e90, -1)],
    "far away": [(1e15, 1e15, 1), (1e15 + 0.25, 1e15, -1)],
    "three features, all alike": [(1, 1, 1, 1), (1, 1, 1, -1)],
    "four huge features": [(1e100, 0, 1, -1e100, 1), (0, 1e100, 2, 3, -1), (5, 5, 5, 5, 1)],
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rows", AWKWARD.values(), ids=AWKWARD)
def test_awkward_data_draws_in_every_view(ui, rows):
    dataset = data(*rows)
    lift = {"lift": "quadratic"} if dataset.feature_count == 2 else {}
    family = [{"learner": "logistic", "batch": 2}, {"kernel": "poly"}, {"multiclass": "argmax"}]
    family += [{"hidden": 3, "activation": "relu", "learner": "sigmoid"}, {"multiclass": "rivals"}]
    family += [{"hidden": 2, "activation": "step"}]
    plain = [{}, {"rate": 1e300}, {"scale": "zscore", "rule": "lowest-error"}, lift]
    for settings in plain + family:
        ui.show(dataset, epochs=4, **settings)
        ui.keys("H", "M", "L", "1", "Right", "K")
        for name in ("neuron", "weights", "convergence", "updates", "compare", "space"):
            ui.do(name)
            ui.keys("Right")
            check_count(ui)
