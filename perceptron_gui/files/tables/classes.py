"""Class names: which are the same, and which is −1."""

import math
from collections.abc import Iterable, Sequence

from perceptron_gui.files.tables.cells import fold, to_number, with_ascii_digits
from perceptron_gui.files.tables.names import listed, shortened
from perceptron_gui.learning.data.dataset import class_rank
from perceptron_gui.learning.errors import InputError

FEW_CLASSES = 12
_OPPOSITES = {"-1": "+1", "+1": "-1", "1": "-1", "0": "1", "-": "+", "+": "-"}


def class_key(name: str, decimal: str = ".") -> float | str:
    """Equal for `Yes` and `yes `, and for `1`, `+1` and `1.0`."""
    number = to_number(name, decimal)
    return fold(with_ascii_digits(name)) if math.isnan(number) else number


def order_classes(names: Sequence[str]) -> list[str]:
    """The names with −1 first: `-` before `+`, numbers by size, words by the alphabet."""

    def rank(name: str) -> tuple[bool, float, str]:
        key = class_key(name)
        return class_rank(class_key(name, ",") if isinstance(key, str) else key)

    return sorted(sorted(names), key=rank)


def match_class(wanted: str, names: Sequence[str]) -> str | None:
    """The class that the user means, however they spell it."""
    if wanted in names:
        return wanted
    return next((name for name in names if class_key(name) == class_key(wanted)), None)


def find_class(wanted: str, names: Sequence[str], column: str) -> str:
    found = match_class(wanted, names)
    if found is None:
        raise InputError(
            f'Column {shortened(column)} has no class "{shortened(wanted)}". '
            f"Its classes are {listed(names)}."
        )
    return found


def are_signs(names: Iterable[str]) -> bool:
    """Whether these are one or two of −1, 0 and 1."""
    keys = {class_key(name) for name in names}
    return len(keys) <= 2 and keys <= {-1, 0, 1}


def are_whole(names: Sequence[str]) -> bool:
    """Whether these are a few whole numbers."""
    keys = [class_key(name) for name in names]
    whole = all(isinstance(key, float) and key.is_integer() for key in keys)
    return whole and 0 < len(keys) <= FEW_CLASSES


def are_numbered(names: Sequence[str]) -> bool:
    """Whether these are all the whole numbers from 0 or 1 up to a few."""
    keys = {class_key(name) for name in names}
    return are_whole(names) and any(keys == set(range(low, low + len(keys))) for low in (0, 1))


def is_negative_alone(name: str) -> bool:
    """Whether a class with no other beside it is −1."""
    key = class_key(name)
    return key <= 0 if isinstance(key, float) else key in ("-", "no", "false", "negative")


def opposite(name: str) -> str:
    """A name for the other class, where the table holds none."""
    return _OPPOSITES.get(name, f"not {name}")
