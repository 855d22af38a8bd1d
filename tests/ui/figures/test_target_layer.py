from dataclasses import replace

import pytest
from PySide6.QtCore import QRectF

from perceptron_gui.learning.geometry.lines import area
from perceptron_gui.learning.geometry.target import Square, Target
from perceptron_gui.ui.figures.plot.layers.other_lines import TargetHandles, TargetLine
from tests.ui.figures.recorder import END, LI_HANG, Drawing, scene_of

# Li Hang's run ends on x₁ + x₂ = 3. The strip from there to x₁ + x₂ = 4 is 3.5 of the 25.
TARGET = Target((3, 1, 1, 3), Square(0, 5, 0, 5))


def drawn(updates=END, target=TARGET, **more):
    scene = scene_of(LI_HANG, updates, **more)
    return Drawing(replace(scene, lesson=replace(scene.lesson, target=target)))


def shaded_area(drawing):
    shade = drawing.all("fill", TargetLine)[0]
    return sum(area(drawing.in_data(outline).tolist()) for outline in shade.outlines)


def test_it_shades_the_disagreement_and_gives_both_errors():
    drawing = drawn()
    assert shaded_area(drawing) == pytest.approx(3.5)
    assert {"True error: 14% of the square", "Training error: 0% (0 of 3)"} <= set(drawing.words)
    square, line = drawing.all("lines", TargetLine)
    assert drawing.in_data(square.lines[0])[:4].round(6).tolist() == [
        [0, 0],
        [5, 0],
        [5, 5],
        [0, 5],
    ]
    assert drawing.is_boundary(line, (1, 1, -4))
    assert drawing.places(drawing.all("circle", TargetHandles)) == [[1, 3], [3, 1]]


@pytest.mark.parametrize("width", [340, 900])
def test_the_errors_stand_clear_of_the_points_and_leave_the_plot_where_it_was(width):
    rect = QRectF(0, 0, width, 500)
    before, after = (Drawing(drawn(updates).scene, rect=rect) for updates in (0, END))
    plot = after.figure.flat.rect
    errors = [text for text in after.all("text") if " error: " in text.text]
    assert [plot.bottom() < text.at[1] - text.size / 2 and text.at[1] < 490 for text in errors] == [
        True,
        True,
    ]
    assert before.figure.flat.rect == plot


def test_a_deep_zoom_keeps_the_error_and_the_edge_of_the_shade():
    drawing = drawn(extent=(1 - 1e-6, 1 + 1e-6, 2 - 1e-6, 2 + 1e-6))
    left, right, bottom, top = drawing.figure.flat.viewport.extent
    assert shaded_area(drawing) / ((right - left) * (top - bottom)) == pytest.approx(0.5, abs=0.01)
    assert any(word.startswith("True error: 14%") for word in drawing.words)


@pytest.mark.parametrize(
    ("updates", "settings"), [(0, {}), (END, {"lift": "product"}), (END, {"kernel": "rbf"})]
)
def test_no_error_is_given_without_one_straight_line(updates, settings):
    words = drawn(updates, settings=settings).words
    assert "target" in words
    assert not any(word.startswith(("True error", "true error")) for word in words)
    assert ("The true error is given for one straight boundary only." in words) == bool(settings)


def test_points_of_the_other_class_are_owned_up_to():
    assert "Labelled against the target: 3 points." in drawn(target=TARGET.swapped()).words
