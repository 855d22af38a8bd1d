"""How a setting is declared, and how its values are checked and read from text."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from numbers import Integral, Real
from typing import TypeVar, cast

import numpy as np

from perceptron_gui.learning.data.limits import MAX_VALUE
from perceptron_gui.learning.errors import InputError

Value = TypeVar("Value")

ABOVE_ZERO = math.ulp(0)


class Section(Enum):
    """The heading that a setting stands under, in the window's sheet of all settings."""

    ALGORITHM = "Algorithm"
    KERNEL = "Kernel"
    HIDDEN = "Hidden layer"
    DATA = "Data"
    STOPPING = "When to stop"
    START = "Start and order"
    UPDATE = "Each update"
    COMPUTING = "Computing"


@dataclass(frozen=True)
class Spec(ABC):
    """How a setting is named and explained. There is a subclass for each kind of value.

    Only a `Choice` has `choices`, which map each value to its title.
    """

    section: Section
    title: str
    help: str
    choices: dict[str, str] = field(default_factory=dict)

    def with_default(self, default: Value) -> Value:
        """The field of `Settings`."""
        return field(default=default, metadata={"spec": self})

    @abstractmethod
    def vetted(self, name: str, value: object) -> object:
        """The value in the setting's own type. One that isn't allowed raises `InputError`."""

    def parsed(self, name: str, text: str) -> object:
        """The same for a value as it was typed."""
        return self.vetted(name, text.strip().lower())


class Flag(Spec):
    def vetted(self, name: str, value: object) -> bool:
        if not isinstance(value, bool | np.bool_):
            raise _refusal(name, "true or false", value)
        return bool(value)


class Choice(Spec):
    def vetted(self, name: str, value: object) -> str:
        if value is None and "none" in self.choices:
            return "none"
        if not (isinstance(value, str) and value in self.choices):
            raise _refusal(name, "one of " + ", ".join(self.choices), value)
        return str(value)


class Start(Spec):
    def vetted(self, name: str, value: object) -> str | tuple[float, ...]:
        if isinstance(value, str) and value in ("zero", "random"):
            return value
        return parse_numbers(value, "Start weights other than zero or random")


@dataclass(frozen=True, kw_only=True)
class Number(Spec):
    """From `low` to `high`, or else the one `word`. A refusal says what is `allowed`."""

    low: float = 0
    high: float = 1.7e308  # about the largest float
    whole: bool = False
    word: str | None = None
    allowed: str = ""

    def vetted(self, name: str, value: object) -> float | str:
        if isinstance(value, str) and value == self.word:
            return value
        if isinstance(value, np.number):  # a float32 would overflow when compared with `high`
            value = value.item()
        is_number = isinstance(value, Integral if self.whole else Real)
        number = cast(float, value)
        if not (is_number and self.low <= number <= self.high):
            allowed = self.allowed or f"a whole number from {self.low:,} to {self.high:,}"
            raise _refusal(name, allowed, value)
        return int(number) if self.whole else float(number)

    def parsed(self, name: str, text: str) -> float | str:
        if text.strip().lower() == self.word:
            return self.word
        try:
            number = float(text.replace("−", "-"))
        except ValueError:
            raise InputError(
                f"The setting “{as_typed(name)}” takes a number written like 0.5 or 1000, "
                f"not “{text}”."
            ) from None
        is_whole = number.is_integer() and abs(number) < 1e15
        return self.vetted(name, int(number) if is_whole else number)


def as_typed(name: str) -> str:
    """A setting's name as its option spells it."""
    return name.replace("_", "-")


def parse_numbers(typed: object, what: str) -> tuple[float, ...]:
    """Numbers from a sequence, or from text such as "1, −2.5"."""
    parts = typed
    if isinstance(typed, str):
        text = typed.replace("−", "-").strip("()[] ")
        parts = text.split("," if "," in text else None)
    try:
        numbers = tuple(map(float, parts)) if isinstance(parts, Iterable) else ()
    except (TypeError, ValueError, OverflowError):
        numbers = ()
    if not numbers:
        raise InputError(f"{what} must be numbers separated by commas, not “{typed}”.")
    if not all(abs(number) <= MAX_VALUE for number in numbers):
        raise InputError(f"{what} must be finite and within ±1e100, not “{typed}”.")
    return numbers


def _refusal(name: str, allowed: str, value: object) -> InputError:
    return InputError(f"The setting “{as_typed(name)}” must be {allowed}, not {value}.")
