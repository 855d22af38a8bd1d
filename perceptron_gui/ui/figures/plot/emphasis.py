"""One thing has the eye: the visited point, its batch, or a proof. The rest is dimmed."""

import numpy as np

from perceptron_gui.learning.analysis.verdict import ArgmaxAnalysis
from perceptron_gui.learning.data.dataset import Rows
from perceptron_gui.learning.runs.visit import Batch, Visit
from perceptron_gui.learning.separability import ArgmaxWeights, Separable
from perceptron_gui.ui.figures.scene import Scene

PROOF = "proof"  # its name in `View.shown`
MOST_LIT = 200
_DIM_POINTS, _DIM_LINE = 0.5, 0.35
_NONE = np.arange(0)


def lit_visit(scene: Scene) -> Visit | None:
    if scene.batch and scene.view.unit != "sample":  # no one point of a batch caused its update
        return None
    return scene.marked_visit


def lit_batch(scene: Scene) -> Batch | None:
    return scene.batch if scene.batch and scene.batch.size <= MOST_LIT else None


def proof_rows(scene: Scene) -> Rows:
    """The support vectors, or the points in conflict, while the plot shows the proof."""
    if not _shows_proof(scene) or not scene.verdict:
        return _NONE
    problem = scene.verdict.problem
    if len(problem.dataset) != len(scene.problem.dataset):  # it is from before an edit
        return _NONE
    if analysis := scene.analysis:
        verdict = analysis.verdict
        rows = verdict.support if isinstance(verdict, Separable) else verdict.rows
        return problem.dataset_rows(rows[:MOST_LIT])
    if many := scene.many_class_analysis:
        # For one against the rest, they are those of the first class that has no line.
        for each in [many.verdict] if isinstance(many, ArgmaxAnalysis) else many.verdicts:
            if not isinstance(each, ArgmaxWeights | Separable):
                return problem.dataset_rows(np.unique(each.rows))
    return _NONE


def point_opacity(scene: Scene) -> float:
    """Of the points that are not lit."""
    return _DIM_POINTS if lit_visit(scene) or lit_batch(scene) or len(proof_rows(scene)) else 1


def line_opacity(scene: Scene) -> float:
    """The trained line gives way to a proof, except while its update is being shown."""
    gives_way = _shows_proof(scene) and scene.verdict and not scene.marked_visit
    return (_DIM_LINE if gives_way else 1) * (scene.fade_in or 1)


def _shows_proof(scene: Scene) -> bool:
    can_be_drawn = scene.problem.model.is_linear and not scene.in_3d and not scene.bare
    return scene.shows(PROOF) and can_be_drawn
