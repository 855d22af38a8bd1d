"""How far a learned line is from the target."""

from dataclasses import dataclass

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.exact.whole import as_written
from perceptron_gui.learning.mistakes import TIES
from perceptron_gui.learning.plane.geometry import ExactOutline, area, clip
from perceptron_gui.learning.plane.target import Target


@dataclass(frozen=True)
class Disagreement:
    """The parts of the square that a line gets wrong. Their share of it is the true error."""

    outlines: list[ExactOutline]
    true_error: float


def disagreement(target: Target, weights: Floats, tie: str = "mistake") -> Disagreement:
    """Exact, for finite w₁, w₂ and b. Where all three are 0, every score is a `tie`."""
    square, truth = target.square.outline, target.line
    learned = [as_written(weight) for weight in weights]
    if not any(learned):
        if not TIES[tie]:
            return Disagreement([square], 1.0)
        learned[-1] += TIES[tie]
    outlines = []
    for side in (1, -1):
        of_class = clip(square, *(side * weight for weight in truth))[0]
        taken_for_other = clip(of_class, *(-side * weight for weight in learned))[0]
        if area(taken_for_other):
            outlines.append(taken_for_other)
    return Disagreement(outlines, float(sum(map(area, outlines)) / area(square)))
