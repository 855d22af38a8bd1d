"""Which weights are reported. Every rule is a function of the one stream of updates."""

from typing import Any

from perceptron_gui.learning.rules.averaged import Averaged
from perceptron_gui.learning.rules.lowest_error import LowestError
from perceptron_gui.learning.rules.pocket import Pocket
from perceptron_gui.learning.rules.rule import Classic, Rule

RULES: dict[str, type[Rule[Any]]] = {
    "classic": Classic,
    "averaged": Averaged,
    "pocket": Pocket,
    "lowest-error": LowestError,
}
