"""The true error and the training error, in words."""

from perceptron_gui.learning.experiments import LearningCurve
from perceptron_gui.learning.geometry.target import Square
from perceptron_gui.wording.numbers import rounded


def percent(share: float) -> str:
    """Three digits, and never 100% for less than all."""
    if 0.999 < share < 1:
        return "over 99.9%"
    return f"{rounded(100 * share, 3)}%"


def square_noun(square: Square) -> str:
    return "box" if square.is_oblong else "square"


def errors_note(true_error: float, square: Square, misclassified: int, rows: int) -> str:
    return (
        f"True error: {percent(true_error)} of the {square_noun(square)}\n"
        f"Training error: {percent(misclassified / rows)} ({misclassified:,} of {rows:,})"
    )


def short_errors_note(true_error: float, training_error: float) -> str:
    """For a slide, which has its own count."""
    return f"True error: {percent(true_error)}\nTraining error: {percent(training_error)}"


def curve_summary(curve: LearningCurve) -> str:
    """With the figures for 10 and 100 points, which textbooks give."""
    sentences = [f"Means over {curve.runs} random targets in [−1, 1]², taking a random mistake."]
    for count, error, updates in zip(curve.counts, curve.true_errors, curve.updates, strict=True):
        if count in (10, 100):
            sentences.append(
                f"{count:.0f} points: {updates:.0f} updates, true error {rounded(100 * error, 2)}%."
            )
    return " ".join(sentences)
