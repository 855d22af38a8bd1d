"""Whether two classes are linearly separable, with a proof. Start reading at `verdict.py`."""

from perceptron_gui.learning.geometry.lines import hull
from perceptron_gui.learning.separability.bound import Bound, mistake_bound
from perceptron_gui.learning.separability.multiclass import (
    ArgmaxWeights,
    ArgmaxWitness,
    decide_argmax,
)
from perceptron_gui.learning.separability.points import LabelledPoints
from perceptron_gui.learning.separability.proofs import Inseparable, Separable, Verdict, explain
from perceptron_gui.learning.separability.verdict import decide, verdict_on

__all__ = [
    "ArgmaxWeights",
    "ArgmaxWitness",
    "Bound",
    "Inseparable",
    "LabelledPoints",
    "Separable",
    "Verdict",
    "decide",
    "decide_argmax",
    "explain",
    "hull",
    "mistake_bound",
    "verdict_on",
]
