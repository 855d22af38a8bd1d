"""Thousands of random user actions. Any exception fails the test, by way of pytest-qt."""

import random
from fractions import Fraction

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QSlider, QWidget

from perceptron_gui.files.examples import example_paths
from perceptron_gui.files.sources import Source
from perceptron_gui.ui.panels.shelf import PANELS
from perceptron_gui.ui.widgets import Combo
from tests.ui.driver import LEFT, RIGHT

KEYS = [*"123XFGSEQAVMHLDRT0+-NP", "Space", "Del", "Home", "End", "Esc", "Shift+L", "Left", "Tab"]
KEYS += 4 * ["Right", "Ctrl+Z"] + ["Ctrl+Shift+Z"] * 2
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
    "1e300",
]
SLOW = ("Allow", "Shuffle and", "Sweep", "Count")


def recount(frame):
    """The count in fractions. A score within rounding of 0 may go either way in a float run."""
    problem, sure, unsure = frame.problem, 0, 0
    *weights, bias = map(Fraction, frame.reported.raw.tolist())
    if problem.units.exact:
        points = [
            [Fraction(str(value)) for value in row] for row in problem.train_features.tolist()
        ]
    else:
        points = [list(map(Fraction, row)) for row in problem.train.points.tolist()]
    for x, y in zip(points, problem.train.labels.tolist(), strict=True):
        terms = [*(a * b for a, b in zip(weights, x, strict=True)), bias]
        z, size = sum(terms), sum(map(abs, terms))
        whole = problem.units.exact and size * Fraction(problem.units.feature_unit) < 2**40
        if size > 1e300 or (not whole and size and abs(z) <= size / 10**14):
            unsure += 1
        else:
            sure += (z >= 0) != (y > 0) if problem.settings.tie == "positive" else y * z <= 0
    return range(sure, sure + unsure + 1)


def use_a_control(ui, dice):
    kinds = QAbstractButton, Combo, QLineEdit, QSlider
    controls = [
        widget
        for widget in ui.window.findChildren(QWidget)
        if isinstance(widget, kinds)
        and widget.isVisible()
        and not widget.accessibleName().startswith(SLOW)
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


@pytest.mark.parametrize("seed", range(3))
def test_the_count_is_always_right_and_nothing_breaks(ui, seed):
    dice, canvas = random.Random(seed), ui.canvas

    def somewhere():
        points = canvas.picture.points
        if points and len(points.plane.x) and dice.random() < 0.4:
            x, y = points.pixels(dice.randrange(len(points.plane.x))) * canvas.picture.zoom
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
        lambda: ui.window.commands[dice.choice([*PANELS, "clear"])].trigger(): 3,
        lambda: ui.window.open(Source(example=dice.choice(list(example_paths())))): 2,
    }
    ui.press("More settings")
    for _ in range(1000):
        dice.choices(list(moves), list(moves.values()))[0]()
        QApplication.processEvents()
        ui.wait(lambda: not ui.space.jobs.busy("load"))
        if ui.dialog:
            ui.answer("Discard")
        assert ui.frame.problem.dataset is ui.document.dataset
        assert int(ui.side.count.text().replace(",", "")) in recount(ui.frame)
    QTest.mouseRelease(canvas, LEFT)
