"""The results of `train`, as JSON fields and as text."""

from collections.abc import Sequence

import numpy as np

from perceptron_gui.learning.analysis.baselines import Accuracy, contenders
from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.learners.logistic import probability
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.numbers import counted, typed_form
from perceptron_gui.wording.outcomes import ending

Coordinates = tuple[float, ...]


def training_fields(
    run: Run, frame: Frame, queries: list[Coordinates], compared: dict[str, Accuracy]
) -> dict[str, object]:
    problem, reported = run.problem, frame.reported
    fields: dict[str, object] = {"weights": None}
    if problem.model.is_linear:
        fields["weights"] = _finite(reported.weights[..., :-1])
        fields["bias"] = _finite(reported.weights[..., -1])
    elif problem.model.hidden_count:
        hidden, output = reported.hidden_weights, reported.output_weights
        fields["weights"], fields["bias"] = _finite(output[:-1]), _finite(output[-1])
        fields["hidden"] = {"weights": _finite(hidden[:, :-1]), "bias": _finite(hidden[:, -1])}
    else:
        fields["bias"] = reported.bias
    if problem.model.is_dual:
        fields["alphas"] = _finite(reported.alphas[problem.train.indices])
    labels = [int(reported.classes(np.array([query]))[0]) for query in queries]
    names = [problem.dataset.class_name(label) for label in labels]
    fields |= {
        "misclassified": frame.misclassified,
        "accuracy": frame.accuracy,
        "epochs": run.epochs,
        "updates": run.updates,
        "converged": run.stopped == "converged",
        "stopped": run.stopped,
        "arithmetic": _arithmetic(problem),
        "rate": problem.rate,
        "updates_per_epoch": run.history.updates.tolist(),
        "misclassified_per_epoch": run.history.misclassified.tolist(),
        "loss_per_epoch": _finite(run.history.loss),
        "predictions": names if problem.is_multiclass else labels,
        "test": None,
    }
    if problem.gives_probability:
        fields["probabilities"] = [_finite(_probability(frame, query)) for query in queries]
    if problem.test:
        fields["test"] = {
            "rows": len(problem.test),
            "misclassified": frame.test_misclassified,
            "accuracy": frame.test_accuracy,
        }
    if compared:
        fields["baselines"] = {
            name: compared[name].test if problem.test else compared[name].train
            for name in contenders(problem)
        }
    return fields


def training_text(
    run: Run, frame: Frame, queries: list[Coordinates], compared: dict[str, Accuracy]
) -> str:
    problem, rows = run.problem, _weight_rows(frame)
    count = f"{frame.misclassified:,} of {run.rows:,} ({frame.accuracy:.1%} right)"
    rows.append(("Misclassified", count))
    if problem.test:
        count = f"{frame.test_misclassified:,} of {len(problem.test):,}"
        rows.append(("  of the test points", f"{count} ({frame.test_accuracy:.1%} right)"))
    if not problem.is_perceptron:
        rows += [("Loss", typed_form([frame.loss])), ("Learning rate", typed_form([problem.rate]))]
    rows += [
        ("Updates", f"{run.updates:,} in {counted(run.epochs, 'epoch')}"),
        ("  in each epoch", _series(run.history.updates)),
        ("Arithmetic", _arithmetic(problem)),
    ]
    rows += [("Prediction", _prediction(frame, query)) for query in queries]
    lines = [ending(frame), *(f"{name:<19} {value}" for name, value in rows)]
    if compared:
        lines += ["", *_comparison(problem, compared)]
    return "\n".join(lines)


def _weight_rows(frame: Frame) -> list[tuple[str, str]]:
    problem, reported = frame.problem, frame.reported
    if problem.is_multiclass:
        lines = zip(problem.dataset.class_names, reported.weights, strict=True)
        return [(f"Class {name}", _unit_text(line)) for name, line in lines]
    hidden = enumerate(reported.hidden_weights, 1)
    rows = [(f"Hidden unit {number}", _unit_text(line)) for number, line in hidden]
    if problem.model.is_dual:
        alphas = reported.alphas[problem.train.indices]
        rows.append(("Alphas", _series([typed_form([alpha]) for alpha in alphas])))
        if not problem.model.is_linear:
            return [*rows, ("Bias", typed_form([reported.bias]))]
    weights = reported.weights if problem.model.is_linear else reported.output_weights
    return [*rows, ("Weights", typed_form(weights[:-1])), ("Bias", typed_form(weights[-1:]))]


def _unit_text(line: Floats) -> str:
    return f"weights {typed_form(line[:-1])}; bias {typed_form(line[-1:])}"


def _prediction(frame: Frame, query: Coordinates) -> str:
    scores = frame.reported.scores(np.array([query]))
    label = int(frame.problem.model.classes(scores)[0])
    name = frame.problem.dataset.class_name(label)
    if frame.problem.is_multiclass:
        return f"{name} for ({typed_form(query)}), scores {typed_form(scores[0])}"
    named = f"{label:+d}" if name.lstrip("+") == str(label) else f"{label:+d} ({name})"
    text = f"{named} for ({typed_form(query)}), score {typed_form(scores)}"
    if frame.problem.gives_probability:
        text += f", probability of +1: {_probability(frame, query):.6g}"
    return text


def _probability(frame: Frame, query: Coordinates) -> Floats:
    """That the point's class is +1."""
    with np.errstate(all="ignore"):  # its score may have overflowed
        return np.asarray(probability(frame.reported.scores(np.array([query])))[0])


def _comparison(problem: Problem, compared: dict[str, Accuracy]) -> list[str]:
    lines = [f"{'Accuracy':<35}{'train':>7}{'test' if problem.test else '':>8}".rstrip()]
    for name, title in contenders(problem).items():
        train, test = compared[name].train, compared[name].test
        lines.append(f"{title:<35}{train:>7.1%}" + ("" if test is None else f"{test:>8.1%}"))
    return lines


def _finite(values: Floats) -> object:
    """JSON has no infinity, so that becomes null."""
    return np.where(np.isfinite(values), values.astype(object), np.array(None)).tolist()


def _arithmetic(problem: Problem) -> str:
    return "exact" if problem.numbers.exact else "float"


def _series(values: Sequence[str] | Rows) -> str:
    """Of a long one, just the two ends."""
    shown = values if len(values) <= 30 else [*values[:20], "...", *values[-5:]]
    return ", ".join(map(str, shown))
