"""Paragraphs in their colours, one below another."""

from perceptron_gui.ui.figures.drawing.ink import Colour, Ink, Point
from perceptron_gui.ui.figures.stage.prose import Prose


class Paragraphs:
    def __init__(self) -> None:
        self.height = 0.0
        self._entries: list[tuple[Prose, Colour, float]] = []

    def add(self, prose: Prose, colour: Colour, least_height: float = 0, gap: float = 0) -> None:
        """Later ones close up over one with no text, but its room still counts in the `height`."""
        height = max(prose.height, least_height) + gap
        self.height += height
        if prose.text:
            self._entries.append((prose, colour, height))

    def draw(self, ink: Ink, top_left: Point) -> None:
        left, top = top_left
        for prose, colour, height in self._entries:
            prose.draw(ink, (left, top), colour)
            top += height
