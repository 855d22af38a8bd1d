"""How the run stands: the count, the epoch, the verdict, the equation, and why it ended."""

from perceptron_gui.ui.figures.drawing.lettering import text_width
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.text import Paragraphs, Prose
from perceptron_gui.wording.formulas import equations
from perceptron_gui.wording.outcomes import ending, held_out_count, loss_line, progress_line
from perceptron_gui.wording.verdicts import foretells_the_run, headline

_GAP = 3


def count_of(scene: Scene, room: float) -> Paragraphs:
    """Each entry has room for a long text, so that what is below stays put as the run goes on."""
    paragraphs, frame, problem, theme = Paragraphs(), scene.frame, scene.problem, scene.theme
    rows, has_line = len(problem.train), not scene.no_line_yet
    if not rows:
        return paragraphs

    def add(text: str, longest: str, size: int, colour: str, bold: bool = False) -> None:
        kept = Prose(longest, size, room, bold).height
        paragraphs.add(Prose(text, size, room, bold), colour, kept, _GAP)

    if scene.own_line:  # the rings are then the user's, and this count is not of them
        add("The trained line:" if has_line else "", "The trained line:", 16, theme.text)
    count = f"Misclassified {scene.drawn.misclassified:,} of {rows:,}"
    longest = f"Misclassified {rows:,} of {rows:,}"
    if text_width(longest, 26, bold=True) > room:  # then it always breaks after the word
        add("Misclassified" if has_line else "", "Misclassified", 16, theme.text)
        count, longest = (text.removeprefix("Misclassified ") for text in (count, longest))
    colour = theme.text if scene.drawn.misclassified else theme.good
    add(count if has_line else "", longest, 26, colour, bold=True)
    add(progress_line(frame), "Epoch 000 · 0,000 updates", 16, theme.text)
    if not problem.is_perceptron:
        add(loss_line(scene.drawn) if has_line else "", "Loss 0.0000", 16, theme.text)
    if problem.test:
        tested = held_out_count(scene.drawn)
        add(tested if has_line else "", tested, 16, theme.text)
    if scene.shows("verdict"):
        verdict = scene.verdict
        colour = theme.good if verdict and verdict.separable else theme.bad
        if verdict and not foretells_the_run(verdict):
            colour = theme.muted
        add(headline(verdict) if verdict else "", "Separable", 14, colour)
    settled = scene.settled
    lines = equations(problem, settled.frame.reported, scene.bias)
    for line, longest in zip(lines, equations(problem, None, scene.bias), strict=True):
        add("" if settled.no_line_yet else line, longest, 15, theme.text)
    add(ending(settled.frame), "Converged", 13, theme.text)
    return paragraphs
