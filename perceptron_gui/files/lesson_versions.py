"""Brings the JSON of a lesson file of any version up to today's schema."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

Fields = dict[str, object]


def _from_version_1(fields: Fields) -> None:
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


def _from_version_2(fields: Fields) -> None:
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
MIGRATIONS: list[Callable[[Fields], None]] = [_from_version_1, _from_version_2]
VERSION = 1 + len(MIGRATIONS)


def migrate(fields: Fields, version: int) -> None:
    for migration in MIGRATIONS[version - 1 :]:
        migration(fields)
