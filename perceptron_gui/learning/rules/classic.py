"""The classic rule: report the weights as they are."""

from perceptron_gui.learning.rules.rule import Report, Rule
from perceptron_gui.learning.training.record import Record


class Classic(Rule[None]):
    needs_path = False

    def follow(self, memory: None, record: Record) -> Report[None]:
        return Report(record.weights_at_end, None)
