"""A suggestion that was tried: what to change, and what that does."""

from perceptron_gui.learning.analysis.suggestions import Suggestion
from perceptron_gui.learning.data.preprocessing import lifted_names
from perceptron_gui.learning.settings import SPECS, differences
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.numbers import counted, listed, number


def remedy_action(problem: Problem, suggestion: Suggestion) -> str:
    """Such as "Scale to z-scores and allow 10,000 epochs"."""
    new = suggestion.settings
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


def remedy_options(problem: Problem, suggestion: Suggestion) -> str:
    """Such as "--scale zscore"."""
    changed = differences(problem.settings, suggestion.settings)
    return " ".join(f"--{name} {value}" for name, value in changed.items())


def remedy_result(suggestion: Suggestion) -> str:
    """Such as "converges in 2 epochs"."""
    count = f"{suggestion.misclassified:,}" if suggestion.misclassified else "none"
    if suggestion.cut_short and suggestion.misclassified:
        count = f"at most {count}"
    if not suggestion.converged:
        return f"leaves {count} misclassified"
    text = f"converges in {counted(suggestion.epochs, 'epoch')}"
    return f"{text}, and leaves {count} misclassified" if suggestion.misclassified else text
