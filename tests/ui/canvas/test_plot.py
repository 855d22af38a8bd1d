import itertools

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLabel

from perceptron_gui.files.lessons.lesson import View
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.generators import generate
from perceptron_gui.ui.figures.plot.layers.proof import ConflictCard
from perceptron_gui.ui.theme import DARK, LIGHT
from tests.support import data


def line_ends(ui):
    """The ends of the boundary, in data."""
    ui.canvas.repaint()
    points = ui.canvas.plot.flat
    lines = points.plane.trace(ui.frame.reported.weights, points.viewport)
    return sorted(points.viewport.to_data(*end) for line in lines for end in line)


def test_a_vertical_line(ui):
    ui.show(data((1, 0, 1), (-1, 0, -1)))
    ui.keys("End")
    assert ui.weights == [2, 0, 0]
    assert ui.colour_at(0, 0.33) == ui.colour_at(0, -0.33) == ui.workspace.theme.text


def test_no_line_is_drawn_where_there_is_none(ui):
    ui.show(data((0, 0, -1), (1, 1, 1)))
    assert (line_ends(ui), ui.colour_at(0.3, 0.7)) == ([], ui.workspace.theme.paper)
    ui.keys("2", "Right")
    assert (ui.weights, line_ends(ui)) == ([0, 0, -1], [])
    assert ui.colour_at(0.3, 0.7) == ui.colour_at(1.3, 0.1) == ui.workspace.theme.tints[0]
    assert "No line: w is 0 and the bias is −1" in ui.words()


def test_the_line_runs_from_edge_to_edge_with_w_at_right_angles(ui):
    ui.show(data((90, 80, 1)), View(extent=(0, 100, 0, 100)), init=(1, 1, -100))
    assert np.ravel(line_ends(ui)) == pytest.approx([0, 100, 100, 0], abs=1e-9)
    ui.wheel(ui.at(30, 40), -4)
    ui.drag((10, 10), (30, 0))
    ends, extent = np.array(line_ends(ui)), ui.canvas.plot.flat.viewport.extent
    assert ends.sum(axis=1) == pytest.approx([100, 100])
    assert sorted(ends[:, 1]) == pytest.approx(extent[2:])
    start, tip, _ = ui.drawn("arrow")[0]
    along = np.subtract(*ui.canvas.plot.flat.viewport.to_pixels(*ends.T))
    assert np.subtract(tip, start) @ along == pytest.approx(0, abs=1e-6)
    assert "differ in scale" not in ui.words()


@pytest.mark.parametrize("far", [(50_000, 90_000), (1e-9, 2e-9), (1e100, 1e100), (1e-3, 1e5)])
def test_each_side_is_tinted_at_any_range(ui, far):
    ui.show(data((0, 0, -1), (*far, 1)), init=(1 / far[0], 1 / far[1], -1))
    tints = [ui.colour_at(far[0] * a, far[1] * b) for a, b in ((0.13, 0.27), (0.87, 0.73))]
    assert tuple(tints) == ui.workspace.theme.tints
    assert ("differ in scale" in ui.words()) == (far in ((50_000, 90_000), (1e-3, 1e5)))


def test_ticks_far_from_the_origin_differ(ui):
    ui.show(data((1e9, 0, -1), (1e9 + 6, 1, 1)))
    # Not the last tick, which gives way to the name of the axis in a wide font.
    assert {"x₁ − 1,000,000,000", "2", "3", "4"} <= set(ui.words().splitlines())


def test_the_picture_is_the_same_whatever_the_labels_are_called(new_window, tmp_path):
    pictures = []
    for a, b in ((-1, 1), (0, 1), (2, 4), (99, 100)):
        (tmp_path / "a.csv").write_text(f"x,y,label\n-1,0,{a}\n1,0,{b}\n")
        ui = new_window(tmp_path / "a.csv")
        ui.keys("End")
        assert (ui.colour_at(-0.9, 0.33), ui.colour_at(0.9, 0.33)) == ui.workspace.theme.tints
        assert a == -1 or ui.control("Place class -1").text() == str(a)
        pictures.append(ui.canvas.grab().toImage().copy(0, 40, 900, 480))
    assert all(picture == pictures[0] for picture in pictures)


def test_names_stay_text(new_window, tmp_path):
    (tmp_path / "&i.csv").write_text("R&D,<b>x</b>,class\n1,2,<=50K\n3,4.5,>50K\n")
    ui = new_window(tmp_path / "&i.csv")
    assert {"x₁: R&D", "x₂: <b>x</b>"} <= set(ui.words().splitlines())
    assert ui.control("Place class -1").text() == "<=50K"
    labels = ui.window.findChildren(QLabel)
    rich = [label for label in labels if label.textFormat() != Qt.TextFormat.PlainText]
    assert rich == [ui.side.equation]  # which escapes its names
    ui.keys("F5")
    assert {"<=50K (−1)", ">50K (+1)"} <= set(ui.words().splitlines())


def test_with_many_features_every_point_is_on_the_side_of_its_prediction(new_window):
    ui = new_window("--example", "iris-4d")
    for _ in range(6):
        ui.keys("Right")
        ui.canvas.repaint()
        points, scores = ui.canvas.plot.flat, ui.frame.reported.scores(ui.frame.problem.points)
        ((line_x, _), _), *_ = points.plane.trace(ui.frame.reported.weights, points.viewport)
        pixels = points.pixels(np.arange(100))
        assert np.sign(pixels[:, 0] - line_x).tolist() == np.sign(scores).tolist()
        assert all(points.viewport.rect.contains(*pixel) for pixel in pixels.tolist())
    ui.click(0, points.viewport.extent[3] * 0.95)
    assert (len(ui.points), "Train on a pair" in ui.words()) == (100, True)
    ui.choose("Horizontal column", 2)
    assert ui.frame.problem.input_names == ("petal length (cm)", "petal width (cm)")
    ui.click(4, 2.2)
    assert ui.points[-1][2:] == [4, 2.2, 1]
    ui.choose("Features to train on", "slice")
    assert (ui.frame.problem.feature_count, "A slice" in ui.words()) == (4, True)


def test_one_feature(ui):
    ui.show(data((1, -1), (3, 1)))
    ui.click(2.5, 0.2)
    ui.keys("End")
    assert (ui.points[-1], ui.frame.stopped) == ([2.5, 1], "converged")
    assert 1 < line_ends(ui)[0][0] < 2.5


def test_a_lifted_boundary_is_the_true_curve(ui):
    ui.show(data((0, 0, -1), (3, 3, 1), (-3, -3, 1)), lift="radius", init=(0, 0, 1, -4))
    assert np.hypot(*np.array(line_ends(ui)).T) == pytest.approx(2, abs=0.005)
    assert (ui.colour_at(0.5, -0.6), ui.colour_at(2.5, -1.5)) == ui.workspace.theme.tints
    ui.keys("D")
    ui.drag(QPoint(300, 300), QPoint(400, 320))
    assert (ui.document.view.turn, len(ui.points)) == ((290, 28), 3)
    assert "x₁² + x₂²" in ui.words()


def test_many_points_become_a_density_and_return_on_zooming_in(ui):
    random = np.random.RandomState(0)
    points = random.uniform(-1, 1, (200_000, 2))
    labels = np.where(points[:, 0] > 0, 1, -1)
    ui.show(Dataset(points, labels), init=(1, 0, -0.5))
    assert ui.canvas.plot.flat.dense
    assert ui.side.count.number.text() == f"{((points[:, 0] > 0) & (points[:, 0] <= 0.5)).sum():,}"
    strong = ui.workspace.theme.strong[1]
    assert [ui.colour_at(x, 0.6) == strong for x in (-0.3, 0.3, 0.8)] == [False, True, False]
    ui.wheel(ui.at(0, 0), 20)
    ui.canvas.repaint()
    assert not ui.canvas.plot.flat.dense


def test_a_small_share_of_mistakes_does_not_cover_a_crowded_class(ui):
    points = np.random.RandomState(0).uniform(1, 2, (300_000, 2))
    labels = np.where(np.arange(len(points)) < 270_000, 1, -1)
    ui.show(Dataset(points, labels), View(extent=(-2, 5, -2, 5)), init=(1, 0, 0), epochs=1)
    spots = np.random.RandomState(1).uniform(1.1, 1.9, (60, 2))
    strong = sum(ui.colour_at(x, y) == ui.workspace.theme.strong[0] for x, y in spots)
    assert 1 <= strong <= 15  # a tenth are misclassified


def test_the_verdict_flips_in_mid_drag(ui):
    ui.show(data((0, 0, -1), (2, 2, -1), (0, 2, 1), (-1, 1, 1)), View(extent=(-5, 5, -5, 5)))
    ui.keys("M")
    assert "Widest margin: 0.7071" in ui.words()
    seen = []
    ui.drag(
        (-1, 1), (0, 1), (2, 0), during=lambda: (ui.settle(), seen.append(ui.side.verdict.text()))
    )
    assert seen == [
        "✓ Linearly separable",
        "✗ Not linearly separable",
    ]
    assert "crosses" in ui.words()


def test_the_query_is_placed_dragged_and_typed(new_window):
    ui = new_window("--example", "li-hang")
    ui.keys("End", "Q", "G")
    ui.click(2, 2)
    assert "(2, 2): score 1, class +1" in ui.words()
    ui.keys("Esc")
    ui.drag((2, 2), (0, 2))
    assert "(0, 2): score −1, class −1" in ui.words()
    ui.type("Point to test", "1.1, 1.9")
    assert "(1.1, 1.9): score 0, class +1" in ui.words()
    ui.type("Point to test", "1")
    assert "needs 2 numbers" in ui.words()


def test_the_plot_takes_most_of_the_first_view(ui):
    ui.show(generate("xor", count=8, gap=1, noise=0, seed=0))
    assert ui.window.size().toTuple() == (1280, 720)
    assert ui.canvas.width() * ui.canvas.height() >= 0.6 * 1280 * 720


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_text_contrast(theme):
    def luminance(name):
        values = np.array(QColor(name).getRgbF()[:3])
        linear = np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)
        return linear @ [0.2126, 0.7152, 0.0722] + 0.05

    inks = theme.text, theme.muted, theme.good, theme.bad, theme.accent, *theme.classes
    grounds = theme.paper, theme.panel, theme.button, *theme.tints
    for painter, ground in itertools.product(inks, grounds):
        dark, light = sorted(map(luminance, (painter, ground)))
        assert light / dark >= 4.5, (painter, ground)


def test_notes_hide_no_point(new_window):
    ui = new_window("--example", "xor", "--present")
    ui.window.showNormal()
    ui.window.resize(1024, 768)
    ui.keys("M", "End")
    cards = [call[0] for call in ui.drawn("card_in")]
    cards += ConflictCard().covers(ui.canvas.current_scene(), ui.canvas.plot.flat)
    assert len(cards) == 2
    assert not any(card.contains(*spot) for card in cards for spot in ui.canvas.plot.flat.spots)


def test_a_sample_of_wide_data_is_drawn_and_all_of_it_counted(ui):
    random = np.random.RandomState(0)
    points, labels = random.randn(3000, 200), random.choice([-1, 1], 3000)
    ui.show(Dataset(points, labels), epochs=1)
    ui.keys("Right")
    assert "Showing 2,500 of the 3,000 points" in ui.words()
    assert (
        ui.frame.misclassified == (labels * (points @ ui.weights[:-1] + ui.weights[-1]) <= 0).sum()
    )
    drawn = ui.canvas.plot.flat
    assert drawn.near(drawn.pixels(2000), 0.01).tolist() == [drawn.plane.rows[2000]]
