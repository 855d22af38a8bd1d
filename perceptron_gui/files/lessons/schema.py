"""The keys of a lesson file, what each may hold, and how files of older versions are updated.

docs/lesson-files.md explains the keys. Those of the view are declared by `View`, and the settings
by `Settings`, which checks its own values.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

import numpy as np
from msgspec import UNSET, Meta, Struct, UnsetType, field

from perceptron_gui.files.lessons.lesson import MAX_PIN_NAME, MAX_PINS, Coordinate, Extent, View
from perceptron_gui.learning.data.limits import MAX_CLASSES
from perceptron_gui.learning.geometry.target import STANDARD_SQUARE

Finite = Annotated[float, Meta(ge=-sys.float_info.max, le=sys.float_info.max)]
Positive = Annotated[float, Meta(gt=0, le=sys.float_info.max)]
_FRACTION = r"^-?[0-9]{1,800}(/[1-9][0-9]{0,800})?$"
Count = Annotated[int, Meta(ge=0)]


class SavedClasses(Struct):
    """The names of two classes."""

    negative: str = field(name="-1", default="-1")
    positive: str = field(name="+1", default="+1")


class SavedWarmStart(Struct):
    weights: list[Finite]
    places: Annotated[int, Meta(ge=0, le=18)] | None = None
    scaler: tuple[list[Finite], list[Positive]] | None = None
    test_rows: list[Count] | None = None
    digits: list[Annotated[str, Meta(pattern=r"^-?[0-9]{1,300}$")]] | UnsetType = UNSET
    fractions: list[Annotated[str, Meta(pattern=_FRACTION)]] | UnsetType = UNSET


class SavedShuffles(Struct):
    """The result of training on many orders of the points."""

    weights: Annotated[list[list[Finite | None]], Meta(min_length=1)]  # None after an overflow
    updates: list[Annotated[int, Meta(ge=0, lt=2**62)]]
    converged: Count


class SavedSweep(Struct):
    """The result of training on points with ever narrower margins."""

    margins: Annotated[list[Positive], Meta(min_length=1)]
    updates: list[Positive]
    bounds: list[Positive]


class SavedTarget(Struct):
    """A target line, by two points on it, and the square that new points are drawn from."""

    through: tuple[Coordinate, Coordinate, Coordinate, Coordinate]
    square: Extent = STANDARD_SQUARE


class SavedPin(Struct, omit_defaults=True):
    """Another run on the same points. It is trained again when the lesson is shown."""

    name: Annotated[str, Meta(max_length=MAX_PIN_NAME)] = ""
    settings: dict[str, object] = field(default_factory=dict)
    position: Count | None = None
    continued: SavedWarmStart | None = None


class SavedLesson(Struct, kw_only=True):
    """A whole lesson file, with its keys in their order. A key that is UNSET is not written."""

    title: str = ""
    caption: str = ""
    notes: str | UnsetType = UNSET
    task: str | UnsetType = UNSET
    credit: str = ""
    chapter: str | UnsetType = UNSET
    features: Annotated[list[str], Meta(min_length=1)]
    label: str = "label"
    classes: SavedClasses | Annotated[list[str], Meta(min_length=3, max_length=MAX_CLASSES)] = (
        field(default_factory=SavedClasses)
    )
    positive_first: bool | UnsetType = UNSET
    settings: dict[str, object] = field(default_factory=dict)
    continued: SavedWarmStart | None = None
    position: Count = 0
    view: View = field(default_factory=View)
    target: SavedTarget | UnsetType = UNSET
    pins: Annotated[list[SavedPin], Meta(max_length=MAX_PINS)] | UnsetType = UNSET
    shuffles: SavedShuffles | UnsetType = UNSET
    sweep: SavedSweep | UnsetType = UNSET
    test_rows: list[Count] | UnsetType = UNSET
    rows: list[list[float]] | UnsetType = UNSET
    packed_rows: list[str] | UnsetType = UNSET


JsonObject = dict[str, object]


def _from_version_1(fields: JsonObject) -> None:
    """Version 1 allows a file written by hand some freedom, such as "+1" or true for a number.

    Where it names no rate, that was 1, as it still is for the only learner that it knew.
    """
    if not fields.get("continued"):
        fields["continued"] = None
    if "packed_rows" in fields:
        fields.pop("rows", None)
    view = fields.get("view")
    if isinstance(view, dict) and view.get("turn") is None:
        view.pop("turn", None)
    if isinstance(view, dict) and "sweep" in fields and "shuffles" not in fields:
        view["experiment"] = "sweep"  # it showed all the results that it held
    _make_numbers(fields, ["rows"], float)
    _make_numbers(fields["continued"], ["weights", "scaler"], float)
    _make_numbers(fields["continued"], ["test_rows"], int)
    _make_numbers(view, ["extent", "turn", "query", "own_line"], float)


def _from_version_2(fields: JsonObject) -> None:
    """Up to version 2, a decaying rate always ran in floating point."""
    settings = fields.get("settings")
    if isinstance(settings, dict) and settings.get("schedule") == "decay":
        settings["arithmetic"] = "float"


def _make_numbers(fields: object, keys: list[str], kind: type) -> None:
    for key in keys:
        if isinstance(fields, dict) and isinstance(fields.get(key), list):
            with suppress(TypeError, ValueError, OverflowError):  # the schema will name the fault
                fields[key] = np.array(fields[key], kind).tolist()


# The first turns version 1 into version 2, the next 2 into 3, and so on. Each edits in place.
MIGRATIONS: list[Callable[[JsonObject], None]] = [_from_version_1, _from_version_2]
VERSION = 1 + len(MIGRATIONS)


def migrate(fields: JsonObject, version: int) -> None:
    """Update the JSON of a lesson file from `version` to today's version, in place."""
    for migration in MIGRATIONS[version - 1 :]:
        migration(fields)
