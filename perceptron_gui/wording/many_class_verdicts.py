"""Whether many classes are separable, and what follows from that."""

from perceptron_gui.learning.analysis.verdict import ArgmaxAnalysis, ManyClassAnalysis
from perceptron_gui.learning.separability import ArgmaxWitness
from perceptron_gui.wording.classes import class_title
from perceptron_gui.wording.numbers import shortened


def many_class_headline(analysis: ManyClassAnalysis) -> str:
    if not isinstance(analysis, ArgmaxAnalysis):
        if analysis.separable:
            return "Each class is linearly separable from the rest"
        names = ", ".join(map(class_title, analysis.inseparable))
        return f"Not linearly separable from the rest: {names}"
    if analysis.separable:
        return "Linearly separable: some weights get every row right"
    if analysis.only_touches:
        return "Not clearly separable: the classes touch, within the tolerance"
    return "Not linearly separable: no weights get every row right"


def many_class_reason(analysis: ManyClassAnalysis) -> str:
    """Why the classes can't be split, or nothing if they can."""
    if analysis.separable:
        return ""
    if not isinstance(analysis, ArgmaxAnalysis):
        return "A class that no line splits from the rest keeps its own perceptron updating."
    assert isinstance(analysis.verdict, ArgmaxWitness)
    rows = sorted(set(analysis.problem.dataset_rows(analysis.verdict.rows).tolist()))
    listed = ", ".join(shortened([f"{row + 1}" for row in rows], 12))
    return f"No weights get all of these rows right: {listed}."
