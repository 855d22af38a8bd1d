"""Every training setting, declared once. The options, the form and lessons derive from this."""

import math
from dataclasses import dataclass, field, fields
from enum import Enum
from numbers import Integral, Real
from typing import Any, Literal

import numpy as np

from perceptron_gui.learning.data.lifts import Lift
from perceptron_gui.learning.data.limits import MAX_EPOCHS, MAX_SEED, MAX_VALUE
from perceptron_gui.learning.data.scaling import Scale
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.learners import LEARNERS, MANY_CLASS_LEARNERS

RuleName = Literal["classic", "averaged", "pocket", "lowest-error"]
Multiclass = Literal["none", "argmax", "one-vs-rest"]


class Section(Enum):
    """Where the window shows a setting: in the first view, or under this heading of More.

    A setting stands above those that it can hide, so that hiding them never moves it.
    """

    FIRST_VIEW = ""
    KERNEL = "Kernel"
    DATA = "Data"
    STOPPING = "When to stop"
    START = "Start and order"
    UPDATE = "Each update"
    COMPUTING = "Computing"


@dataclass(frozen=True)
class Spec:
    """How a setting is named, explained and bounded. `choices` maps each value to its title.

    A number is of the `kind` int or float, or else one of a few `words`.
    """

    section: Section
    title: str
    help: str
    kind: type
    words: tuple[str, ...] = ()
    choices: dict[str, str] = field(default_factory=dict)
    low: float = 0
    high: float = 1.7e308  # about the largest float
    allowed: str = ""


def _setting(default: Any, section: Section, title: str, help: str, **more: Any) -> Any:
    spec = Spec(section, title, help, **{"kind": type(default), **more})
    return field(default=default, metadata={"spec": spec})


def _choice(section: Section, title: str, help: str, choices: dict[str, str]) -> Any:
    return _setting(next(iter(choices)), section, title, help, choices=choices)


def _whole(default: int, section: Section, title: str, help: str, low: int, high: int) -> Any:
    allowed = f"a whole number from {low:,} to {high:,}"
    return _setting(default, section, title, help, low=low, high=high, allowed=allowed)


@dataclass(frozen=True)
class Settings:
    """The defaults are the textbook's. Making one with a bad value raises `InputError`."""

    rule: RuleName = _choice(
        Section.FIRST_VIEW,
        "Rule",
        "Which weights are reported: the current ones, their mean, those with the fewest "
        "mistakes so far (pocket), or those with the least squared error (lowest-error).",
        {
            "classic": "Classic",
            "averaged": "Averaged",
            "pocket": "Pocket",
            "lowest-error": "Least squared error",
        },
    )
    rate: float | None = _setting(
        None,
        Section.FIRST_VIEW,
        "Rate η",
        "The learning rate η, which multiplies every step. Unless given, it is 1 for the "
        "perceptron, and a safe one for the others.",
        kind=float,
        low=math.ulp(0),
        allowed="a finite number above 0",
    )
    epochs: int = _whole(
        1000, Section.STOPPING, "Epoch limit", "The most passes over the rows.", 1, MAX_EPOCHS
    )
    update: Literal["label", "error"] = _choice(
        Section.UPDATE,
        "A mistake adds",
        "Step by the point's class y, which is +1 or −1 (label), or by y minus the prediction ŷ, "
        "which is 2y (error).",
        {"label": "η·y·x", "error": "η·(y − ŷ)·x"},
    )
    tie: Literal["mistake", "positive", "negative"] = _choice(
        Section.UPDATE,
        "Score of 0",
        "A point on the line is always a mistake, or is predicted as +1 or as −1.",
        {"mistake": "Is a mistake", "positive": "Predicts +1", "negative": "Predicts −1"},
    )
    arithmetic: Literal["exact", "float"] = _choice(
        Section.COMPUTING,
        "Arithmetic",
        "Exact gives the run of pencil and paper; float gives that of an ordinary program.",
        {"exact": "Exact", "float": "Float"},
    )
    no_bias: bool = _setting(
        False,
        Section.UPDATE,
        "No bias",
        "Hold the bias at 0, so that the line passes through the origin.",
    )
    order: Literal["given", "shuffled", "first-mistake", "random-mistake"] = _choice(
        Section.START,
        "Order",
        "Take the rows as they stand, or in a new seeded order each epoch; or let each epoch "
        "search for one mistake, from the first row or at random.",
        {
            "given": "As given",
            "shuffled": "Shuffled",
            "first-mistake": "First mistake",
            "random-mistake": "A random mistake",
        },
    )
    seed: int = _whole(
        0,
        Section.START,
        "Seed",
        "Fixes the shuffles, a random start or rate, and the test split.",
        0,
        MAX_SEED,
    )
    init: Literal["zero", "random"] | tuple[float, ...] = _setting(
        "zero",
        Section.START,
        "Start weights",
        "Where training starts: zero, random, or the numbers W1,…,Wd,B.",
    )
    schedule: Literal["constant", "decay", "random"] = _choice(
        Section.UPDATE,
        "Rate schedule",
        "Keep the rate, divide it by the epoch's number, or draw it anew for each epoch.",
        {"constant": "Constant", "decay": "Rate / epoch", "random": "Random"},
    )
    tolerate: int = _whole(
        0,
        Section.STOPPING,
        "Stop if updates ≤",
        "Stop after the first epoch with at most this many updates.",
        0,
        10**9,
    )
    all_epochs: bool = _setting(
        False, Section.STOPPING, "Run all epochs", "Never stop before the epoch limit."
    )
    check_every: int = _whole(
        1,
        Section.COMPUTING,
        "Check every",
        "Pocket and least squared error look at every Nth update only.",
        1,
        10**9,
    )
    scale: Scale = _choice(
        Section.DATA,
        "Scale",
        "Rescale each feature for training; results stay in the data's own units.",
        {"none": "None", "minmax": "0 to 1", "zscore": "z-score", "magnitude": "Powers of ten"},
    )
    lift: Lift = _choice(
        Section.DATA,
        "Added features",
        "Also train on these features, made from the two, so that the boundary can curve. "
        "This is called a lift.",
        {"none": "None", "product": "x₁x₂", "radius": "x₁² + x₂²", "quadratic": "x₁², x₁x₂, x₂²"},
    )
    test_share: float = _setting(
        0.0,
        Section.DATA,
        "Test share",
        "The share of each class that is held out of training and only scored.",
        high=math.nextafter(1, 0),
        allowed="a number from 0 up to, but not including, 1",
    )
    learner: str = _choice(
        Section.FIRST_VIEW,
        "Learner",
        "How each point changes the weights: on mistakes only, or down the slope of a loss.",
        {name: learner.title for name, learner in LEARNERS.items()},
    )
    margin: float = _setting(
        0.0,
        Section.UPDATE,
        "Margin",
        "Above 0, the perceptron also updates on a right point whose y·z is no more than this.",
        high=MAX_VALUE,
        allowed="a number from 0 to 1e100",
    )
    fixed_bias: bool = _setting(
        False, Section.UPDATE, "Fixed bias", "The bias keeps its start value."
    )
    batch: int | Literal["all"] = _setting(
        1,
        Section.UPDATE,
        "Batch",
        "Sum the steps of this many rows, or of all, and take them as one update.",
        low=1,
        high=10**9,
        allowed="a whole number from 1, or all",
        words=("all",),
    )
    kernel: Literal["none", "linear", "poly", "rbf"] = _choice(
        Section.KERNEL,
        "Kernel",
        "Train in dual form, with a weight α for each row and this likeness between rows.",
        {"none": "None", "linear": "Linear", "poly": "Polynomial", "rbf": "Gaussian (RBF)"},
    )
    gamma: float = _setting(
        1.0,
        Section.KERNEL,
        "γ",
        "The γ of the kernels (γ·u·v + c)^d and exp(−γ‖u − v‖²).",
        low=math.ulp(0),
        high=MAX_VALUE,
        allowed="a number above 0, up to 1e100",
    )
    coef0: float = _setting(
        1.0,
        Section.KERNEL,
        "Constant c",
        "The c of the polynomial kernel (γ·u·v + c)^d.",
        low=-MAX_VALUE,
        high=MAX_VALUE,
        allowed="a number within ±1e100",
    )
    degree: int = _whole(
        2, Section.KERNEL, "Degree", "The d of the polynomial kernel (γ·u·v + c)^d.", 1, 20
    )
    multiclass: Multiclass = _choice(
        Section.FIRST_VIEW,
        "Many classes",
        "Give each of 2 to 10 classes its own weights, and train them together or each alone.",
        {"none": "Two classes", **{name: each.title for name, each in MANY_CLASS_LEARNERS.items()}},
    )
    # The two columns to train on, counted from 0, where the window narrows wider data.
    pair: tuple[int, int] | None = None

    def __post_init__(self) -> None:
        for name in SPECS:
            object.__setattr__(self, name, _vetted(name, getattr(self, name)))
        if self.no_bias and isinstance(self.init, tuple) and self.init[-1] != 0:
            raise InputError("With no bias, the last start weight (the bias) must be 0.")

    @property
    def shuffles(self) -> bool:
        return self.order in ("shuffled", "random-mistake")

    @property
    def searches(self) -> bool:
        """Whether an epoch ends at its first update."""
        return self.order in ("first-mistake", "random-mistake")

    @property
    def holds_bias(self) -> bool:
        """Whether there is a bias, which keeps its start value."""
        return self.fixed_bias and not self.no_bias

    @property
    def draws_from_seed(self) -> bool:
        """Whether the run's orders, start or rates do. The test split does too, if there is one."""
        return self.shuffles or "random" in (self.init, self.schedule)

    def group_size(self, rows: int) -> int:
        """The rows whose steps make one update, where so many train."""
        return max(rows if self.batch == "all" else min(self.batch, rows), 1)


SPECS: dict[str, Spec] = {f.name: f.metadata["spec"] for f in fields(Settings) if f.metadata}


def differences(before: Settings, after: Settings) -> dict[str, object]:
    """The settings that differ, with their values `after`."""
    changed = [name for name in SPECS if getattr(before, name) != getattr(after, name)]
    return {name: getattr(after, name) for name in changed}


def parse_numbers(typed: Any, what: str) -> tuple[float, ...]:
    """Numbers from a sequence, or from text such as "1, −2.5"."""
    parts = typed
    if isinstance(typed, str):
        text = typed.replace("−", "-").strip("()[] ")
        parts = text.split("," if "," in text else None)
    try:
        numbers = tuple(float(part) for part in parts)
    except (TypeError, ValueError, OverflowError):
        numbers = ()
    if not numbers:
        raise InputError(f"{what} must be numbers separated by commas, not “{typed}”.")
    if not all(abs(number) <= MAX_VALUE for number in numbers):
        raise InputError(f"{what} must be finite and within ±1e100, not “{typed}”.")
    return numbers


def parse_setting(name: str, text: str) -> Any:
    """The value of a setting as typed."""
    spec, word = SPECS[name], text.strip().lower()
    if spec.kind is str or word in spec.words:
        return _vetted(name, word)
    if not word and getattr(Settings, name) is None:
        return None
    try:
        number = float(text.replace("−", "-"))
    except ValueError:
        raise InputError(
            f"The setting “{name.replace('_', '-')}” takes a number written like 0.5 or 1000, "
            f"not “{text}”."
        ) from None
    return _vetted(name, int(number) if number.is_integer() and abs(number) < 1e15 else number)


def _vetted(name: str, value: Any) -> Any:
    """The value in the setting's own type. One that isn't allowed raises `InputError`."""
    spec, default = SPECS[name], getattr(Settings, name)
    if value is default or (isinstance(value, str) and value in spec.words):
        return value
    if value is None and default == "none":
        return default
    kind = spec.kind
    if name == "init":
        if isinstance(value, str) and value in ("zero", "random"):
            return value
        return parse_numbers(value, "Start weights other than zero or random")
    if kind is bool:
        good, allowed = isinstance(value, bool | np.bool_), "true or false"
    elif spec.choices:
        good = isinstance(value, str) and value in spec.choices
        allowed = "one of " + ", ".join(spec.choices)
    else:
        is_number = isinstance(value, Integral if kind is int else Real)
        good, allowed = is_number and spec.low <= value <= spec.high, spec.allowed
    if not good:
        raise InputError(f"The setting “{name.replace('_', '-')}” must be {allowed}, not {value}.")
    return kind(value)
