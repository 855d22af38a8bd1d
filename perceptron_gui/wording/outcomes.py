"""How a run stands, and why it ended."""

from perceptron_gui.learning.analysis.suggestions import Suggestion
from perceptron_gui.learning.data.preprocessing import lifted_names
from perceptron_gui.learning.rules.pocket import quicker_check_every
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.settings import SPECS, Settings, differences
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.numbers import counted, listed, number, rounded

LONGEST_BRIEF_ENDING = "stopped at the limit"
_NETWORK_SWING = 1.5  # at a sound rate, a network's loss may still rise above its first value


def rule_title(settings: Settings) -> str:
    return SPECS["rule"].choices[settings.rule].lower()


def boundary_title(settings: Settings) -> str:
    """What the plot calls the boundary of the reported weights."""
    return "boundary" if settings.rule == "classic" else rule_title(settings)


def progress_line(frame: Frame) -> str:
    line = f"Epoch {frame.epoch:,} · {counted(frame.updates, 'update')}"
    return f"{line} · continued" if frame.problem.warm_start else line


def loss_line(frame: Frame) -> str:
    """Nothing for a perceptron, which doesn't learn by its loss."""
    return "" if frame.problem.is_perceptron else f"Loss {rounded(frame.loss, 5)}"


def ending(frame: Frame) -> str:
    """Why the run stopped, or nothing before its end."""
    if frame.stopped == "converged":
        return _convergence(frame)
    if frame.stopped == "tolerated":
        updates = counted(frame.epoch_updates, "update")
        most = frame.problem.settings.tolerate
        return (
            f"Stopped: epoch {frame.epoch:,} made {updates}, "
            f"and the run was set to stop at {most:,} or fewer."
        )
    if frame.stopped == "limit" and not frame.problem.is_perceptron:
        return (
            f"Finished its {counted(frame.epoch, 'epoch')}. "
            "This algorithm steps even with no mistake, so it runs to the limit."
        )
    if frame.stopped == "limit":
        return f"Stopped at the limit of {counted(frame.epoch, 'epoch')}."
    if frame.stopped == "overflow":
        advice = _rate_advice(frame.problem) or "Lower the learning rate or scale the data."
        return f"Stopped: the weights overflow in epoch {frame.epoch + 1:,}. {advice}"
    return ""


def brief_ending(frame: Frame) -> str:
    """As `ending`, in a few words for a slide."""
    if frame.stopped == "converged":
        return "stuck (saturated)" if _is_stuck(frame) else "converged"
    if frame.stopped == "limit":
        return LONGEST_BRIEF_ENDING if frame.problem.is_perceptron else "finished"
    return {"tolerated": "stopped early", "overflow": "weights overflow"}.get(
        frame.stopped or "", ""
    )


def _is_stuck(frame: Frame) -> bool:
    """Whether a run that makes no more steps still makes mistakes."""
    problem = frame.problem
    return not problem.is_perceptron and bool(problem.train.wrong(frame.working.fixed_point).any())


def _convergence(frame: Frame) -> str:
    problem = frame.problem
    text = f"Converged: epoch {frame.epoch:,} made no update."
    if not problem.is_perceptron:
        if _is_stuck(frame):
            return (
                f"Stuck: every step of epoch {frame.epoch:,} was 0, as the output is saturated. "
                "Lower the learning rate or scale the data."
            )
        text = f"Converged: every step of epoch {frame.epoch:,} was 0, as no loss is left."
    if not frame.misclassified:
        return text
    noun = "line" if problem.model.has_one_line else "classifier"
    return (
        f"{text} The working {noun} makes no mistake, but the {rule_title(problem.settings)} "
        f"{noun} still misclassifies {frame.misclassified:,}."
    )


def divergence_note(frame: Frame, start_loss: float) -> str:
    """Why the loss has grown, where the rate is to blame."""
    advice = _rate_advice(frame.problem)
    if frame.problem.settings.backpropagates:
        start_loss *= _NETWORK_SWING
    # A loss that has overflowed to NaN has grown too.
    return f"The loss has grown. {advice}" if advice and not frame.loss <= start_loss else ""


def safe_rate_offer(problem: Problem) -> str:
    return (
        f"The learning rate of {number(problem.rate)} is too large: the steps overshoot. "
        f"Use the {_safe_or_usual(problem)} learning rate, {number(problem.safe_rate)}."
    )


def _safe_or_usual(problem: Problem) -> str:
    """No rate is known to be safe for backpropagation."""
    return "usual" if problem.settings.backpropagates else "safe"


def _rate_advice(problem: Problem) -> str:
    if not problem.may_diverge:
        return ""
    return (
        f"At a learning rate of {number(problem.rate)} the steps overshoot, and so diverge. "
        f"Lower the learning rate ({number(problem.safe_rate)} is {_safe_or_usual(problem)}) "
        "or scale the data."
    )


def continued_note(problem: Problem) -> str:
    note = (
        "This run goes on from the weights at the lesson’s last edit, not from its start weights."
    )
    return note if problem.warm_start else ""


def cycle_note(cycle: tuple[int, int] | None, frame: Frame) -> str:
    """That the run will go round for ever, once `frame` has seen the weights return."""
    whole_epochs = frame.epoch if frame.ends_epoch else frame.epoch - 1
    if not cycle or whole_epochs < cycle[1]:
        return ""
    earlier = f"epoch {cycle[0]:,}" if cycle[0] else "the start"
    return f"Epoch {cycle[1]:,} ended on the weights of {earlier}, so the run cycles for ever."


def slow_pocket_note(problem: Problem, setting: str) -> str:
    """`setting` is what the reader calls check-every."""
    every = quicker_check_every(problem)
    note = f"Pocket passes over all {len(problem.train):,} points at each check, which is slow."
    return f"{note} {setting}{every} is quicker, but may miss the best weights." if every else ""


def held_out_count(frame: Frame, before: str = "") -> str:
    test = frame.problem.test
    return f"{before}test {frame.test_misclassified:,} of {len(test):,} wrong" if test else ""


def suggestion_action(problem: Problem, suggestion: Suggestion) -> str:
    """Such as "Scale to z-scores and allow 10,000 epochs"."""
    new = suggestion.settings
    added = lifted_names(new.lift, len(problem.input_names))
    phrases = {
        "hidden": f"use {new.hidden} hidden units",
        "init": "start from random weights",
        "seed": f"try another start (seed {new.seed})",
        "scale": "scale to z-scores" if new.scale == "zscore" else "scale by powers of ten",
        "lift": f"add the feature {added[0]}" if len(added) == 1 else f"add {', '.join(added)}",
        "epochs": f"allow {new.epochs:,} epochs",
        "rule": f"report the {rule_title(new)} weights",
        "rate": f"lower the learning rate to {number(new.rate or problem.rate)}",
    }
    changed = differences(problem.settings, new)
    if "seed" in changed:
        del phrases["init"]
    text = listed([phrase for name, phrase in phrases.items() if name in changed])
    return text[0].upper() + text[1:]


def suggestion_options(problem: Problem, suggestion: Suggestion) -> str:
    """Such as "--scale zscore"."""
    changed = differences(problem.settings, suggestion.settings)
    return " ".join(f"--{name} {value}" for name, value in changed.items())


def suggestion_result(suggestion: Suggestion) -> str:
    """Such as "converges in 2 epochs"."""
    count = f"{suggestion.misclassified:,}" if suggestion.misclassified else "none"
    if suggestion.cut_short and suggestion.misclassified:
        count = f"at most {count}"
    if not suggestion.converged:
        return f"leaves {count} misclassified"
    text = f"converges in {counted(suggestion.epochs, 'epoch')}"
    return f"{text}, and leaves {count} misclassified" if suggestion.misclassified else text
