"""What a run is to compute, before its numbers are chosen."""

from dataclasses import dataclass

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.data.preprocessing import lifted_names
from perceptron_gui.learning.settings import Settings


@dataclass(frozen=True, eq=False)
class Task:
    """`start` is the weights times 10**`start_places`, or as they are where that is None.

    It is in the units trained on. In dual form it is each row's αᵢ·yᵢ, and then the bias.
    """

    settings: Settings
    points: Floats
    rows: int  # those that train
    line_count: int  # 1, or the number of classes
    rate: float
    start: Floats
    start_places: int | None

    @property
    def feature_count(self) -> int:
        """The features, lifted ones included."""
        inputs = self.points.shape[1]
        return inputs + len(lifted_names(self.settings.lift, inputs))

    @property
    def most_visits(self) -> int:
        return max(self.rows, 1) * self.settings.epochs
