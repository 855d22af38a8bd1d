"""Finds the `$…$` and `$$…$$` in a text, and typesets them as outlines."""

import re
import threading
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtSvg import QSvgRenderer

from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.painter import Painter, Point

# No space just inside single dollars and no digit just after them, so that prices stay text.
MATHS = re.compile(
    r"(?<![\\$])(\$\$|\$(?![\s$]))((?:\\.|[^$\\])+)(?:(?<!\s)|(?=\$\$))\1(?!\d)", re.DOTALL
)
_EM = 100
_ENLARGED = 1.15  # the maths font has smaller letters than the text's
STAND_IN_COLOUR = "#010203"
_ONE_AT_A_TIME = threading.Lock()  # ziamath reads its font through one shared file


class Formula(NamedTuple):
    """The lengths are for type of size 1."""

    svg: str
    width: float
    ascent: float
    descent: float

    def draw(self, painter: Painter, baseline: Point, size: float, colour: str) -> None:
        left, top = baseline[0], baseline[1] - size * self.ascent
        box = QRectF(left, top, size * self.width, size * (self.ascent + self.descent))
        QSvgRenderer(self.svg.replace(STAND_IN_COLOUR, colour).encode()).render(
            painter.qt_painter, box
        )


@dataclass(frozen=True)
class Formulas(BackgroundResult[dict[str, Formula]]):
    """Those that can be typeset, by their LaTeX, and again as `displayed`.

    Loading ziamath would hold up a frame.
    """

    problem: Problem = field(compare=False)
    sources: tuple[str, ...]

    def compute(self, progress: Progress) -> dict[str, Formula]:
        with _ONE_AT_A_TIME:
            return {
                key: formula
                for latex in self.sources
                for key, inline in ((latex, True), (displayed(latex), False))
                if (formula := _typeset(" ".join(latex.split()), inline))
            }


def formulas_in(problem: Problem, *texts: str) -> Formulas:
    """What `Prose` needs for these texts, once it is computed."""
    return Formulas(problem, tuple(match[2] for text in texts for match in MATHS.finditer(text)))


def displayed(latex: str) -> str:
    """The key of a formula's larger form, for a line of its own."""
    return f"$${latex}$$"


@lru_cache(maxsize=256)
def _typeset(latex: str, inline: bool) -> Formula | None:
    import ziamath

    ziamath.config.svg2 = False  # Qt reads only the older SVG
    try:
        maths = ziamath.Latex(latex, size=_EM, inline=inline, color=STAND_IN_COLOUR)
        svg = maths.svg()
        _, top, width, height = map(float, maths.svgxml().attrib["viewBox"].split())
    except Exception:  # bad LaTeX raises errors of many kinds
        return None
    if any(re.match(r"\\[A-Za-z]", text) for text in maths.mathml.itertext()):
        return None  # an unknown command, which ziamath would spell out
    scale = _ENLARGED / _EM
    return Formula(svg, width * scale, -top * scale, (top + height) * scale)
