"""Whether a line splits the two classes, with the proof. See docs/separability.md."""

from perceptron_gui.learning.geometry.lines import hull
from perceptron_gui.learning.separability.bound import Bound, mistake_bound
from perceptron_gui.learning.separability.many_classes import (
    ArgmaxWeights,
    ArgmaxWitness,
    decide_argmax,
)
from perceptron_gui.learning.separability.proofs import Inseparable, Separable, Verdict, explain
from perceptron_gui.learning.separability.question import Question
from perceptron_gui.learning.separability.verdict import answer, decide

__all__ = [
    "ArgmaxWeights",
    "ArgmaxWitness",
    "Bound",
    "Inseparable",
    "Question",
    "Separable",
    "Verdict",
    "answer",
    "decide",
    "decide_argmax",
    "explain",
    "hull",
    "mistake_bound",
]
