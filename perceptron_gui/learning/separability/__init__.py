"""Whether a line splits the two classes, with the proof. See docs/separability.md."""

from .bound import Bound, mistake_bound
from .outline import hull
from .proofs import Inseparable, Separable, Verdict, explain
from .verdict import decide

__all__ = [
    "Bound",
    "Inseparable",
    "Separable",
    "Verdict",
    "decide",
    "explain",
    "hull",
    "mistake_bound",
]
