"""The layers of the View menu: hulls, the proof and the user's own line."""

import pytest

from perceptron_gui.ui.figures.drawing.painter import DASHED, DOTTED, SOLID
from perceptron_gui.ui.figures.plot.layers import LAYERS
from perceptron_gui.ui.figures.plot.layers.other_lines import Handles, OwnLineLayer
from perceptron_gui.ui.figures.plot.layers.points import ProofPoints, Rings
from perceptron_gui.ui.figures.plot.layers.proof import Hulls, Proof
from perceptron_gui.ui.theme import LIGHT
from tests.support import data
from tests.ui.figures.recorder import END, LI_HANG, XOR, Drawing, scene_of


def corners(drawing, outline):
    return sorted(drawing.in_data(outline).round(6).tolist())


def lit_points(drawing):
    return drawing.places([stroke for stroke in drawing.strokes if stroke.layer is ProofPoints])


def test_a_layer_with_a_switch_is_off_until_it_is_switched_on():
    switched = {type(layer) for layer in LAYERS if layer.switch} | {Handles}
    drawing = Drawing(scene_of(LI_HANG, END, own_line=(0, 4, 4, 0)))
    assert not switched & {stroke.layer for stroke in drawing.strokes}


def test_hulls_pass_through_the_outer_points_only():
    inner = (1, 1, -1)
    rows = (0, 0, -1), (4, 0, -1), (0, 4, -1), inner, (5, 5, 1), (6, 5, 1), (5, 7, 1)
    drawing = Drawing(scene_of(data(*rows), 0, "hulls"))
    assert [corners(drawing, fill.outlines[0]) for fill in drawing.all("fill", Hulls)] == [
        [[0, 0], [0, 4], [4, 0]],
        [[5, 5], [5, 7], [6, 5]],
    ]
    assert tuple(edge.colour for edge in drawing.all("lines", Hulls)) == LIGHT.classes


def test_the_widest_margin_and_the_perceptrons_own():
    drawing = Drawing(scene_of(LI_HANG, END, "proof"))

    def sums(**look):
        """x₁ + x₂ at the ends of the lines with this look."""
        lines = [line for stroke in drawing.all("lines", Proof, **look) for line in stroke.lines]
        return sorted(drawing.in_data(lines).sum(axis=1))

    assert sums(style=DASHED) == pytest.approx([4, 4])
    assert sums(style=SOLID, width=1) == pytest.approx([2, 2, 6, 6])
    assert sums(style=DOTTED) == pytest.approx([2, 2, 4, 4])
    assert lit_points(drawing) == [[1, 1], [3, 3]]
    assert drawing.all("circle", Proof) == []
    assert "Widest margin: 1.414. The perceptron’s own: 0.7071." in drawing.words
    assert "widest margin" in drawing.words


def test_a_line_with_mistakes_has_no_margin():
    drawing = Drawing(scene_of(LI_HANG, 1, "proof"))
    assert drawing.all("lines", Proof, style=DOTTED) == []
    assert "Widest margin: 1.414. The perceptron has none yet." in drawing.words


def test_the_witness_of_xor_is_its_crossing_diagonals():
    drawing = Drawing(scene_of(XOR, 0, "proof"))
    joins = {s.colour: corners(drawing, s.lines[0]) for s in drawing.all("lines", Proof, width=2)}
    assert joins == {LIGHT.of(-1): [[0, 0], [1, 1]], LIGHT.of(1): [[0, 1], [1, 0]]}
    assert lit_points(drawing) == XOR.points.tolist()


def test_your_own_line_runs_through_its_handles():
    drawing = Drawing(scene_of(LI_HANG, 0, "own-line", own_line=(0, 4, 4, 0)))
    assert drawing.is_boundary(*drawing.all("lines", OwnLineLayer, width=3), [1, 1, -4])
    assert drawing.places(drawing.all("circle", Handles)) == [[0, 4], [4, 0]]
    assert "Your line misclassifies 0 of 3." in drawing.words


def test_your_own_line_owns_the_rings():
    view = {"own_line": (0, 4, 4, 0), "own_weights": (1, 0, -3.5)}
    drawing = Drawing(scene_of(LI_HANG, 1, "own-line", **view))
    assert drawing.places(drawing.all("circle", Rings)) == [[3, 3]]
    assert "misclassified by your line" in drawing.words
