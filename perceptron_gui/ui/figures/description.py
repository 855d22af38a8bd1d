"""A scene in words, for screen readers."""

from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.strip import asking_in
from perceptron_gui.wording.arithmetic import explanations
from perceptron_gui.wording.outcomes import held_out_count, loss_line, progress_line


def step_parts(scene: Scene, with_arithmetic: bool = True) -> list[str]:
    """Where the run stands, what its last step did, and the counts."""
    frame, problem = scene.frame, scene.problem
    parts = [progress_line(frame)]
    if with_arithmetic and scene.view.unit != "epoch":
        parts += next(explanations(frame, scene.visit, asking_in(scene), scene.bias)).lines
    if not (scene.no_line_yet or scene.question):
        parts.append(f"Misclassified {frame.misclassified:,} of {len(problem.train):,}")
        parts += [loss_line(frame), held_out_count(frame) if problem.test else ""]
    return parts


def as_sentences(parts: list[str]) -> str:
    return " ".join(part if part[-1] in ".?!:" else f"{part}." for part in parts if part)
