"""Every training setting, declared once. The options, the form and lessons derive from this."""

import math
from dataclasses import dataclass, fields
from typing import Literal

from perceptron_gui.learning.data.limits import MAX_EPOCHS, MAX_HIDDEN_UNITS, MAX_SEED, MAX_VALUE
from perceptron_gui.learning.data.preprocessing import Lift, Scale
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.learners import LEARNERS, MANY_CLASS_LEARNERS
from perceptron_gui.learning.settings.spec import (
    ABOVE_ZERO,
    Choice,
    Flag,
    Number,
    Section,
    Spec,
    Start,
)

RuleName = Literal["classic", "averaged", "pocket", "lowest-error"]


@dataclass(frozen=True)
class Settings:
    """How to train. The defaults are the textbook's, and a bad value raises `InputError`.

    >>> Settings(rate=0.1, order="random-mistake").shuffles
    True
    """

    rule: RuleName = Choice(
        Section.ALGORITHM,
        "Reported weights",
        "Which weights are reported: the current ones, their mean, those with the fewest "
        "mistakes so far (pocket), or those with the least squared error (lowest-error).",
        {
            "classic": "Classic",
            "averaged": "Averaged",
            "pocket": "Pocket",
            "lowest-error": "Least squared error",
        },
    ).with_default("classic")
    rate: float | None = Number(
        Section.ALGORITHM,
        "Learning rate η",
        "The learning rate η, which multiplies every step. Unless given, it is 1 for the "
        "perceptron, and a safe one for the others.",
        low=ABOVE_ZERO,
        allowed="a finite number above 0",
    ).with_default(None)
    epochs: int = Number(
        Section.STOPPING,
        "Epoch limit",
        "The most passes over the points.",
        whole=True,
        low=1,
        high=MAX_EPOCHS,
    ).with_default(1000)
    update: Literal["label", "error"] = Choice(
        Section.UPDATE,
        "A mistake adds",
        "Step by the point's class y, which is +1 or −1 (label), or by y minus the prediction ŷ, "
        "which is 2y (error).",
        {"label": "η·y·x", "error": "η·(y − ŷ)·x"},
    ).with_default("label")
    tie: Literal["mistake", "positive", "negative"] = Choice(
        Section.UPDATE,
        "Score of 0",
        "A score of 0 counts as a mistake, or predicts +1, or predicts −1.",
        {"mistake": "Is a mistake", "positive": "Predicts +1", "negative": "Predicts −1"},
    ).with_default("mistake")
    arithmetic: Literal["exact", "float"] = Choice(
        Section.COMPUTING,
        "Arithmetic",
        "Exact gives the run of pencil and paper; float gives that of an ordinary program.",
        {"exact": "Exact", "float": "Float"},
    ).with_default("exact")
    no_bias: bool = Flag(
        Section.UPDATE, "No bias", "Hold the bias at 0, so that the line passes through the origin."
    ).with_default(False)
    order: Literal["given", "shuffled", "first-mistake", "random-mistake"] = Choice(
        Section.START,
        "Order",
        "Take the points as they stand, or in a new seeded order each epoch; or let each epoch "
        "search for one mistake, from the first point or at random.",
        {
            "given": "As given",
            "shuffled": "Shuffled",
            "first-mistake": "First mistake",
            "random-mistake": "A random mistake",
        },
    ).with_default("given")
    seed: int = Number(
        Section.START,
        "Seed",
        "Fixes the shuffles, a random start or learning rate, and the test split.",
        whole=True,
        high=MAX_SEED,
    ).with_default(0)
    init: Literal["zero", "random"] | tuple[float, ...] | None = Start(
        Section.START,
        "Start weights",
        "Where training starts: zero, random, or the numbers W1,…,Wd,B. Unless given, it is zero, "
        "or random with a hidden layer, whose units' weights and biases come first in a list.",
    ).with_default(None)
    schedule: Literal["constant", "decay", "random"] = Choice(
        Section.UPDATE,
        "Rate schedule",
        "Keep the learning rate, divide it by the epoch's number, or draw it anew for each epoch.",
        {"constant": "Constant", "decay": "Rate / epoch", "random": "Random"},
    ).with_default("constant")
    tolerate: int = Number(
        Section.STOPPING,
        "Stop if updates ≤",
        "Stop after the first epoch with at most this many updates.",
        whole=True,
        high=10**9,
    ).with_default(0)
    all_epochs: bool = Flag(
        Section.STOPPING, "Run all epochs", "Never stop before the epoch limit."
    ).with_default(False)
    check_every: int = Number(
        Section.COMPUTING,
        "Check every",
        "Pocket and least squared error look at every Nth update only.",
        whole=True,
        low=1,
        high=10**9,
    ).with_default(1)
    scale: Scale = Choice(
        Section.DATA,
        "Scale",
        "Rescale each feature for training; results stay in the data's own units.",
        {"none": "None", "minmax": "0 to 1", "zscore": "z-score", "magnitude": "Powers of ten"},
    ).with_default("none")
    lift: Lift = Choice(
        Section.DATA,
        "Added features",
        "Also train on these features, made from the two, so that the boundary can curve. "
        "Books call this a feature map.",
        {"none": "None", "product": "x₁x₂", "radius": "x₁² + x₂²", "quadratic": "x₁², x₁x₂, x₂²"},
    ).with_default("none")
    test_share: float = Number(
        Section.DATA,
        "Test share",
        "The share of each class that is held out of training and only scored.",
        high=math.nextafter(1, 0),
        allowed="a number from 0 up to, but not including, 1",
    ).with_default(0.0)
    learner: str = Choice(
        Section.ALGORITHM,
        "Learning rule",
        "How each point changes the weights: on mistakes only, or down the gradient of a loss.",
        {name: learner.title for name, learner in LEARNERS.items()},
    ).with_default("perceptron")
    margin: float = Number(
        Section.UPDATE,
        "Margin",
        "Above 0, the perceptron also updates on a right point whose y·z is no more than this.",
        high=MAX_VALUE,
        allowed="a number from 0 to 1e100",
    ).with_default(0.0)
    fixed_bias: bool = Flag(
        Section.UPDATE, "Fixed bias", "The bias keeps its start value."
    ).with_default(False)
    batch: int | Literal["all"] = Number(
        Section.UPDATE,
        "Batch",
        "Sum the steps of this many points, or of all, and take them as one update.",
        whole=True,
        low=1,
        high=10**9,
        allowed="a whole number from 1, or all",
        word="all",
    ).with_default(1)
    kernel: Literal["none", "linear", "poly", "rbf"] = Choice(
        Section.KERNEL,
        "Kernel",
        "Train in dual form, with a weight α for each point and this likeness between points.",
        {"none": "None", "linear": "Linear", "poly": "Polynomial", "rbf": "Gaussian (RBF)"},
    ).with_default("none")
    gamma: float = Number(
        Section.KERNEL,
        "γ",
        "The γ of the kernels (γ·u·v + c)^d and exp(−γ‖u − v‖²).",
        low=ABOVE_ZERO,
        high=MAX_VALUE,
        allowed="a number above 0, up to 1e100",
    ).with_default(1.0)
    coef0: float = Number(
        Section.KERNEL,
        "Constant c",
        "The c of the polynomial kernel (γ·u·v + c)^d.",
        low=-MAX_VALUE,
        high=MAX_VALUE,
        allowed="a number within ±1e100",
    ).with_default(1.0)
    degree: int = Number(
        Section.KERNEL,
        "Degree",
        "The d of the polynomial kernel (γ·u·v + c)^d.",
        whole=True,
        low=1,
        high=20,
    ).with_default(2)
    multiclass: str = Choice(
        Section.ALGORITHM,
        "Many classes",
        "Give each of 2 to 10 classes its own weights, and train them together or each alone.",
        {"none": "Two classes", **{name: each.title for name, each in MANY_CLASS_LEARNERS.items()}},
    ).with_default("none")
    hidden: int = Number(
        Section.HIDDEN,
        "Hidden units",
        "How many units stand between the features and the output. 0 is no hidden layer.",
        whole=True,
        high=MAX_HIDDEN_UNITS,
    ).with_default(0)
    activation: Literal["tanh", "sigmoid", "relu", "step"] = Choice(
        Section.HIDDEN,
        "Activation",
        "What a hidden unit makes of its sum. With step, the hidden lines stay where they are put.",
        {"tanh": "tanh", "sigmoid": "Sigmoid", "relu": "ReLU", "step": "Step"},
    ).with_default("tanh")
    # The two columns to train on, counted from 0, where the window narrows wider data.
    pair: tuple[int, int] | None = None

    def __post_init__(self) -> None:
        for name, spec in SPECS.items():
            value = getattr(self, name)
            if value is not getattr(Settings, name):
                object.__setattr__(self, name, spec.vetted(name, value))
        if self.init == "zero" and not self.hidden:  # which is the default there
            object.__setattr__(self, "init", None)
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
    def moves_bias(self) -> bool:
        return not (self.fixed_bias or self.no_bias)

    @property
    def backpropagates(self) -> bool:
        """Whether there is a hidden layer that learns."""
        return self.hidden > 0 and self.activation != "step"

    @property
    def draws_from_seed(self) -> bool:
        """Whether the run's orders, start or rates do. The test split does too, if there is one."""
        random_start = self.init == "random" or (self.init is None and self.hidden > 0)
        return self.shuffles or random_start or self.schedule == "random"

    def batch_size(self, rows: int) -> int:
        """The rows whose steps make one update, where so many train."""
        return max(rows if self.batch == "all" else min(self.batch, rows), 1)


SPECS: dict[str, Spec] = {f.name: f.metadata["spec"] for f in fields(Settings) if f.metadata}


def differences(before: Settings, after: Settings) -> dict[str, object]:
    """The settings that differ, with their values `after`."""
    changed = [name for name in SPECS if getattr(before, name) != getattr(after, name)]
    return {name: getattr(after, name) for name in changed}


def parse_setting(name: str, text: str) -> object:
    """The value of a setting as typed. The rate and the start may be left blank."""
    if not text.strip() and getattr(Settings, name) is None:
        return None
    return SPECS[name].parsed(name, text)
