"""Numbers, equations and outcomes in words, for the window and the command line alike."""

import re
from collections.abc import Iterable, Sequence

from .dataset import Dataset, subscripted
from .features import lifted_names
from .frame import Frame
from .problem import Problem
from .settings import SPECS, Settings

_MOST_TERMS = 6
_SLOW_POCKET_WORK = 60_000


def number(value: float, digits: int = 6) -> str:
    """Every digit of a short decimal, and `digits` of any other."""
    text = f"{value + 0.0:.13g}"
    if len(text.split("e")[0].replace(".", "").strip("-0")) > 10:
        text = f"{value:.{digits}g}"
    return signed(text.replace("e+0", "e").replace("e+", "e").replace("e-0", "e-"))


def typed_form(values: Iterable[float], between: str = ", ") -> str:
    """Every digit, as one would type it."""
    return between.join(repr(float(value) + 0.0).removesuffix(".0") for value in values)


def rounded(value: float, digits: int = 4) -> str:
    return number(float(f"{value:.{digits}g}"))


def signed(text: str) -> str:
    return text.replace("-", "−")


def sign_of(label: int) -> str:
    return "+1" if label > 0 else "−1"


def class_title(name: str) -> str:
    """A class as the window shows it: its own name, but −1 with a real minus sign."""
    return "−1" if name == "-1" else name


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def shortened(items: Sequence[str], most: int = _MOST_TERMS) -> list[str]:
    return list(items) if len(items) <= most else [*items[: most - 1], "…", items[-1]]


def vector(values: Iterable[float], most: int = _MOST_TERMS) -> str:
    return "(" + ", ".join(shortened([number(value) for value in values], most)) + ")"


def symbols(problem: Problem) -> tuple[str, ...]:
    """x₁, x₂, … and the lifted features, as factors."""
    names, lift = problem.input_names, problem.settings.lift
    if lift == "none" and all(re.fullmatch("x[₀-₉]+", name) for name in names):
        return names  # columns 1 and 3 of a file with no header stay x₁ and x₃
    lifted = (f"({name})" if "+" in name else name for name in lifted_names(lift))
    return (*subscripted("x", len(names)), *lifted)


def equation(problem: Problem, weights: Sequence[float]) -> str:
    """The boundary. It breaks across lines between its terms only."""
    factors = [f"·{symbol}" for symbol in symbols(problem)] + [""] * problem.units.bias
    terms = [
        f"{'−' if weight < 0 else '+'}\u00a0{number(abs(weight))}{factor}"
        for weight, factor in zip(weights, factors, strict=False)
    ]
    terms[0] = terms[0].replace("\u00a0", "", 1).removeprefix("+")
    return " ".join(shortened(terms)) + "\u00a0=\u00a00"


def update_formula(settings: Settings) -> str:
    rate = {"constant": "η", "decay": "(η / epoch)", "random": "ηₑ"}[settings.schedule]
    gain = f"{rate}·{'y' if settings.update == 'label' else '(y − ŷ)'}"
    when = "y·z ≤ 0" if settings.tie == "mistake" else "ŷ ≠ y"
    steps = [f"w ← w + {gain}·x", f"b ← b + {gain}"][: 2 - settings.no_bias]
    return f"If {when}: " + ", ".join(step.replace(" ", "\u00a0") for step in steps)


def rule_title(settings: Settings) -> str:
    return SPECS["rule"].choices[settings.rule].lower()


def progress_line(frame: Frame) -> str:
    line = f"Epoch {frame.epoch:,} · {counted(frame.updates, 'update')}"
    return line + " · continued" * bool(frame.problem.continuation)


def ending(frame: Frame) -> str:
    """Why the run stopped, or nothing before its end."""
    if frame.stopped == "converged":
        text = f"Converged: epoch {frame.epoch:,} made no update."
        if frame.misclassified:
            text += (
                f" The working line makes no mistake, but the {rule_title(frame.problem.settings)}"
                f" line still misclassifies {frame.misclassified:,}."
            )
        return text
    if frame.stopped == "tolerated":
        updates = counted(frame.epoch_updates, "update")
        return f"Stopped: epoch {frame.epoch:,} made only {updates}, which is tolerated."
    if frame.stopped == "limit":
        return f"Stopped at the limit of {counted(frame.epoch, 'epoch')}."
    if frame.stopped == "overflow":
        return (
            f"Stopped: the weights overflow in epoch {frame.epoch + 1:,}. "
            "Lower the rate or scale the data."
        )
    return ""


def continued_note(problem: Problem) -> str:
    note = (
        "This run goes on from the weights at the lesson’s last edit, not from its start weights."
    )
    return note if problem.continuation else ""


def moved_origin_note(settings: Settings) -> str:
    if not (settings.no_bias and settings.scale in ("minmax", "zscore")):
        return ""
    return (
        "This scaling moves the origin: the line passes through the scaled one, "
        "while the verdict is about the data’s own."
    )


def cycle_note(cycle: tuple[int, int] | None, frame: Frame) -> str:
    """That the run will go round for ever, once `frame` has seen the weights return."""
    if not cycle or frame.position < cycle[1] * len(frame.problem.train):
        return ""
    earlier = f"epoch {cycle[0]:,}" if cycle[0] else "the start"
    return f"Epoch {cycle[1]:,} ended on the weights of {earlier}, so the run cycles for ever."


def quicker_check_every(problem: Problem) -> int | None:
    """A larger check-every to offer, where the pocket rule would be slow without one."""
    if problem.epoch_work / problem.settings.check_every <= _SLOW_POCKET_WORK:
        return None
    return 10 ** len(str(problem.epoch_work // (_SLOW_POCKET_WORK // 10)))


def slow_pocket_note(problem: Problem, setting: str) -> str:
    """`setting` is what the reader calls check-every."""
    every = quicker_check_every(problem)
    note = f"Pocket passes over all {len(problem.train):,} rows at each check, which is slow here."
    return f"{note} {setting}{every} is quicker, but may miss the best weights." if every else ""


def whole(value: float) -> str:
    return f"{int(value):,}" if value < 1e12 else rounded(value, 3)


def class_legend(dataset: Dataset, label: int) -> str:
    """A class's name, with its sign unless the name says as much."""
    name = dataset.class_name(label)
    plain = name in (("1", "+1") if label > 0 else ("-1", "−1"))
    return class_title(name) if plain else f"{name} ({sign_of(label)})"


def held_out_count(frame: Frame, before: str = "") -> str:
    test = frame.problem.test
    return f"{before}test {frame.test_misclassified:,} of {len(test):,} wrong" if test else ""
