"""A remedy that was tried: what to change, and what that does."""

from perceptron_gui.learning.analysis.remedies import Remedy
from perceptron_gui.learning.data.preprocessing import lifted_names
from perceptron_gui.learning.settings import SPECS, differences
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.numbers import counted, listed, number


def remedy_action(problem: Problem, remedy: Remedy) -> str:
    """Such as "Scale to z-scores and allow 10,000 epochs"."""
    new = remedy.settings
    added = lifted_names(new.lift, len(problem.input_names))
    phrases = {
        "scale": "scale to z-scores" if new.scale == "zscore" else "scale by powers of ten",
        "lift": f"add the feature {added[0]}" if len(added) == 1 else f"add {', '.join(added)}",
        "epochs": f"allow {new.epochs:,} epochs",
        "rule": f"use the {SPECS['rule'].choices[new.rule].lower()} rule",
        "rate": f"lower the rate to {number(new.rate or problem.rate)}",
    }
    changed = differences(problem.settings, new)
    text = listed([phrase for name, phrase in phrases.items() if name in changed])
    return text[0].upper() + text[1:]


def remedy_options(problem: Problem, remedy: Remedy) -> str:
    """Such as "--scale zscore"."""
    changed = differences(problem.settings, remedy.settings)
    return " ".join(f"--{name} {value}" for name, value in changed.items())


def remedy_result(remedy: Remedy) -> str:
    """Such as "converges in 2 epochs"."""
    count = f"{remedy.misclassified:,}" if remedy.misclassified else "none"
    if remedy.cut_short and remedy.misclassified:
        count = f"at most {count}"
    if not remedy.converged:
        return f"leaves {count} misclassified"
    text = f"converges in {counted(remedy.epochs, 'epoch')}"
    return f"{text}, and leaves {count} misclassified" if remedy.misclassified else text
