"""The keys of a lesson file, and what each may hold. docs/lesson-files.md explains them.

The view is declared by `View`, and the settings by `Settings`, which checks its own values.
"""

import sys
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType, field

from perceptron_gui.files.lesson import Coordinate, Extent, View
from perceptron_gui.learning.data.limits import MAX_CLASSES
from perceptron_gui.learning.geometry.target import STANDARD_SQUARE

Finite = Annotated[float, Meta(ge=-sys.float_info.max, le=sys.float_info.max)]
Positive = Annotated[float, Meta(gt=0, le=sys.float_info.max)]
_FRACTION = r"^-?[0-9]{1,800}(/[1-9][0-9]{0,800})?$"
Count = Annotated[int, Meta(ge=0)]


class SavedClasses(Struct):
    negative: str = field(name="-1", default="-1")
    positive: str = field(name="+1", default="+1")


class SavedContinuation(Struct):
    weights: list[Finite]
    places: Annotated[int, Meta(ge=0, le=18)] | None = None
    scaler: tuple[list[Finite], list[Positive]] | None = None
    test_rows: list[Count] | None = None
    digits: list[Annotated[str, Meta(pattern=r"^-?[0-9]{1,300}$")]] | UnsetType = UNSET
    fractions: list[Annotated[str, Meta(pattern=_FRACTION)]] | UnsetType = UNSET


class SavedShuffles(Struct):
    weights: Annotated[list[list[Finite | None]], Meta(min_length=1)]  # None after an overflow
    updates: list[Annotated[int, Meta(ge=0, lt=2**62)]]
    converged: Count


class SavedSweep(Struct):
    margins: Annotated[list[Positive], Meta(min_length=1)]
    updates: list[Positive]
    bounds: list[Positive]


class SavedTarget(Struct):
    through: tuple[Coordinate, Coordinate, Coordinate, Coordinate]
    square: Extent = STANDARD_SQUARE


class SavedLesson(Struct, kw_only=True):
    """In the order of the file. A key that is UNSET is not written."""

    title: str = ""
    caption: str = ""
    credit: str = ""
    chapter: str | UnsetType = UNSET
    features: Annotated[list[str], Meta(min_length=1)]
    label: str = "label"
    classes: SavedClasses | Annotated[list[str], Meta(min_length=3, max_length=MAX_CLASSES)] = (
        field(default_factory=SavedClasses)
    )
    settings: dict[str, object] = field(default_factory=dict)
    continued: SavedContinuation | None = None
    position: Count = 0
    view: View = field(default_factory=View)
    target: SavedTarget | UnsetType = UNSET
    shuffles: SavedShuffles | UnsetType = UNSET
    sweep: SavedSweep | UnsetType = UNSET
    rows: list[list[float]] | UnsetType = UNSET
    packed_rows: list[str] | UnsetType = UNSET
