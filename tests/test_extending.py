"""A new model and a new learner, added by the steps in docs/architecture.md, with no other edit."""

import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

import perceptron_gui
from perceptron_gui.files.step_tables import write_updates, write_visits
from perceptron_gui.learning import models
from perceptron_gui.learning.models.model import Model, Parameter, UnitLayer
from perceptron_gui.ui.application import application
from perceptron_gui.ui.figures.neuron import Neuron
from perceptron_gui.ui.figures.plot.layers.contour import ContourBoundary, ContourTints
from perceptron_gui.ui.figures.stage.stage import Stage
from perceptron_gui.wording.arithmetic import explanations
from perceptron_gui.wording.formulas import equations
from perceptron_gui.wording.tables import visit_lines, visit_titles
from tests.support import data, trained
from tests.ui.figures.recorder import Drawing, holds, scene_of


class ShrinkingEllipse(NamedTuple):
    """z = v₁x₁² + v₂x₂² + b. An update first halves v."""

    kept: float = 0.5

    def score(self, w, x):
        return w[0] * x[0] ** 2 + w[1] * x[1] ** 2 + w[2]

    def update(self, w, rate, g, x):
        if g == 0:
            return False
        for j in range(2):
            w[j] = self.kept * w[j] + rate * g * x[j] ** 2
        w[2] += rate * g
        return True


class EllipseModel(Model):
    name = "ellipse"

    @classmethod
    def is_chosen(cls, setup):
        return True

    def initial_weights(self):
        return np.array([2.0, 4.0, -9.0])

    def for_loop(self):
        return ShrinkingEllipse()

    def parameters(self, w):
        return [Parameter("v", w[..., :2]), Parameter("b", w[..., 2:], "bias")]

    def layers(self, w, x):
        features, units = self.setup.feature_names, ("h₁", "h₂")
        squares = UnitLayer("W·x", np.eye(2), np.zeros(2), features.__getitem__, x, units, "square")
        h = None if x is None else x**2
        return [squares, UnitLayer("v·h", w[None, :2], w[2:], units.__getitem__, h)]


# The first point scores 2·1 + 4·1 − 9 = −3, so v becomes (1, 2) + (1, 1), and b becomes −8.
# Then the others are right, and score −8, 10 and 19.
POINTS = data((1, 1, 1), (0, 0, -1), (3, 0, 1), (0, -3, 1))


@pytest.fixture
def new_model(monkeypatch):
    application()
    monkeypatch.setattr(models, "MODELS", [EllipseModel, *models.MODELS])


def test_a_new_model_trains(new_model):
    run = trained(POINTS)
    assert run.frame(1).working.values.tolist() == [2, 3, -8]
    assert (run.frame(1).misclassified, run.last_frame().misclassified) == (1, 0)
    assert run.stopped == "converged"
    assert equations(run.problem, run.last_classifier()) == []


def test_its_arithmetic_is_true(new_model):
    frame = trained(POINTS).frame(1)
    _, *lines = next(explanations(frame, frame.visit)).lines
    assert lines == [
        "Hidden: h₁ = square(1·1 + 0·1 + 0) = 1, h₂ = square(0·1 + 1·1 + 0) = 1",
        "Score: v·h + b = 2·1 + 4·1 − 9 = −3, predicts −1, but the class is +1",
        "Update: v = (2, 4) + (0, −1) = (2, 3), b = −9 + 1 = −8",
    ]


def test_its_plot_has_its_own_boundary_and_tints(new_model):
    drawing = Drawing(scene_of(POINTS, 1, extent=(-4, 4, -4, 4)))
    (stroke,) = drawing.all("lines", ContourBoundary)
    x, y = drawing.in_data(np.vstack(stroke.lines)).T
    assert 2 * x**2 + 3 * y**2 - 8 == pytest.approx(0, abs=0.02)
    assert (x.min(), x.max()) == pytest.approx((-2, 2), abs=0.01)
    positive = drawing.all("fill", ContourTints)[0]
    pixel = drawing.figure.flat.viewport.to_pixels
    assert (holds(positive, pixel(3, 0)), holds(positive, pixel(0, 0))) == (True, False)
    whole = Drawing(scene_of(POINTS, 1, unit="sample"), Stage())
    assert "kernel" not in " ".join(whole.words)


def test_its_neuron_has_its_units_and_weights(new_model):
    words = [word.replace("\u00a0", " ") for word in Drawing(scene_of(POINTS, 1), Neuron()).words]
    assert {"x₁ = 1", "h₁ = 1", "h₂ = 1", "× 2", "× 4", "× −9", "z = −3"} <= set(words)


def test_its_tables_have_its_weights(new_model, tmp_path):
    run = trained(POINTS, epochs=1)
    assert visit_titles(run.problem) == ["Epoch", "Row", "x", "y", "z", "Wrong", "v", "b"]
    assert list(visit_lines(run))[1] == ["1", "1", "(1, 1)", "+1", "−3", "yes", "(2, 3)", "−8"]
    for write, scores in ((write_visits, [-3, -8, 10, 19]), (write_updates, [-3])):
        write(run, tmp_path / "table.csv")
        rows = list(csv.DictReader((tmp_path / "table.csv").read_text("utf-8-sig").splitlines()))
        assert [float(row["score"]) for row in rows] == scores
        assert [float(rows[-1][name]) for name in ("v1", "v2", "bias")] == [2, 3, -8]


RELAXATION = """
import numpy as np

from perceptron_gui.learning.learners.learner import Learner


class Relaxation(Learner):
    title = "Relaxation"

    def step(self, z, y):
        return y * max(0.0, 1 - y * z)

    def loss(self, z, y):
        return np.maximum(0, 1 - y * z) ** 2 / 2
"""


def test_a_new_learner_needs_only_its_file_and_its_line_in_the_list(tmp_path):
    package = Path(perceptron_gui.__file__).parent
    shutil.copytree(package, tmp_path / package.name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(package.with_name("assets"), tmp_path / "assets")
    learners = tmp_path / package.name / "learning" / "learners"
    (learners / "relaxation.py").write_text(RELAXATION)
    with (learners / "__init__.py").open("a") as listing:
        listing.write("from .relaxation import Relaxation\nLEARNERS['relaxation'] = Relaxation\n")
    (tmp_path / "points.csv").write_text("x1,x2,label\n1,0,1\n-1,1,-1\n")

    def command(name, *options):
        line = [sys.executable, "-m", "perceptron_gui", name, "points.csv", "--learner=relaxation"]
        return subprocess.check_output([*line, "--epochs=1", *options], cwd=tmp_path)

    # The default rate is 1/3, rounded down to 0.3. Both points score 0, so each g is y.
    result = json.loads(command("train", "--json", "--compare"))
    assert (result["rate"], result["weights"], result["bias"]) == (0.3, [0.6, -0.3], 0)
    assert result["baselines"]["relaxation"] == 1
    command("export", "--steps", "--step-by=sample", "-o", "steps.pdf")
    assert (tmp_path / "steps.pdf").read_bytes().startswith(b"%PDF")
