"""w, standing on its line."""

from perceptron_gui.ui.figures.drawing.ink import Ink
from perceptron_gui.ui.figures.plot.emphasis import line_opacity
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer
from perceptron_gui.ui.figures.plot.side_arrow import (
    clear_share,
    draw_side_arrow,
    points_along_w,
    side_arrow,
)
from perceptron_gui.ui.figures.scene import Scene


class Arrows(FlatLayer):
    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.has_one_line

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        if not flat.plane.straight:
            return
        share = clear_share(flat, scene.frame.reported.weights)
        if scene.swing < 1:  # it slides along the line, from its old place to its new one
            old = clear_share(flat, scene.swing_start.reported.weights)
            share = old + scene.swing * (share - old)
        if arrow := side_arrow(flat, scene.drawn.reported.weights, share):
            with ink.dimmed(line_opacity(scene)):
                draw_side_arrow(ink, arrow, "w" if points_along_w(flat) else "+1", ink.theme.text)
