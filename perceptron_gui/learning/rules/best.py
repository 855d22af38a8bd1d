"""What pocket and lowest error share: look at each update's weights, and keep the best."""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.rules.rule import Report, Rule
from perceptron_gui.learning.training.segment import Segment


@dataclass(frozen=True, eq=False)
class Best:
    weights: Floats
    cost: float


class KeepsBest(Rule[Best]):
    """Only strictly better weights replace the kept ones."""

    def start_cost(self) -> float:
        raise NotImplementedError

    def costs(self, candidates: Floats, kept: Best) -> Floats:
        """Only a cost that is lower than the kept one, and those before it, need be right."""
        raise NotImplementedError

    def follow(self, memory: Best | None, segment: Segment) -> Report[Best]:
        kept = memory or Best(self.problem.start, self.start_cost())
        every = self.problem.settings.check_every
        # The visits after which to look: every Nth update, and an epoch that made none.
        looks = segment.visits_at_update[(-segment.start.updates - 1) % every :: every]
        looks = np.append(looks, segment.visits_at_end[segment.converged_at_end][:1])
        candidates = segment.path[np.searchsorted(segment.visits_at_update, looks, "right")]

        costs = self.costs(candidates, kept) if len(looks) else np.empty(0, object)
        lowest_so_far = np.fmin.accumulate(np.append(np.array(kept.cost, costs.dtype), costs))
        better = costs < lowest_so_far[:-1]

        ever_kept = np.vstack([kept.weights, candidates[better]])
        at_ends = ever_kept[np.searchsorted(looks[better], segment.visits_at_end, "right")]
        return Report(at_ends, Best(ever_kept[-1].copy(), lowest_so_far[-1]))
