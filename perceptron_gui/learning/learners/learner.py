"""What every learner provides."""

from typing import NamedTuple

from perceptron_gui.learning.data.dataset import Floats, Labels


class StepOptions(NamedTuple):
    """The choices on which textbooks differ. A learner uses those that it needs."""

    tie: int  # the label that a score of 0 is right for, or 0 for neither
    delta: int  # 1 to step by the label y; 2 to step by target − output, which is 2y
    margin: float


class Learner(StepOptions):
    """Says how far a visit moves the weights: w ← w + rate·g·x, where g = step(z, y).

    g is minus the gradient of the loss with respect to z. The loop calls `step` as plain Python or
    compiled, so it keeps to arithmetic and `math`.
    """

    title = ""
    step_formula = ""  # g in symbols, for a learner that steps at every visit
    loss_formula = ""
    definitions: tuple[str, ...] = ()  # what any other symbols in those stand for
    is_perceptron = False  # it takes whole steps on mistakes, so it can be exact and be bounded
    gives_probability = False  # whether 1 / (1 + e⁻ᶻ) is the probability of class +1
    # The most that the loss's second derivative in z can be. It sets the default learning rate.
    curvature = 1.0
    network_rate = 0.1  # the default learning rate under a smooth hidden layer

    def step(self, z: float, y: int) -> float:
        """g, for the score z of a point whose label is y. At 0 the weights stay as they are."""
        raise NotImplementedError

    def loss(self, z: Floats, y: Labels) -> Floats:
        """For each of many points."""
        raise NotImplementedError


class PerClass(NamedTuple):
    """A number for each class, such as `z.of[k]`."""

    of: Floats


class MulticlassLearner(StepOptions):
    """As `Learner`, with a score and a step for each class. The first class has the label −1."""

    title = ""
    is_one_vs_rest = False  # whether each class learns alone, as a two-class perceptron
    lowered_classes = ""  # otherwise, those that a mistake takes x from
    has_mistake_bound = True  # whether the convergence proof holds, and so limits the weights

    def step(self, z: PerClass, y: int) -> PerClass:
        """It may write the steps over the scores."""
        raise NotImplementedError

    def loss(self, z: Floats, y: Labels) -> Floats:
        raise NotImplementedError
