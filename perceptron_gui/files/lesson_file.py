"""Lessons as versioned JSON. docs/lesson-files.md describes the format."""

import base64
import json
import re
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from perceptron_gui.files.atomic import read_bytes, replacing
from perceptron_gui.files.lesson import Lesson, View
from perceptron_gui.learning.data.dataset import Dataset, Floats, check_points
from perceptron_gui.learning.data.lifts import lifted_names
from perceptron_gui.learning.data.limits import MAX_VALUE
from perceptron_gui.learning.data.scaling import Scaler
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, unwatched
from perceptron_gui.learning.settings import SPECS, Settings
from perceptron_gui.learning.training.problem import Continuation, check_fit
from perceptron_gui.learning.training.run import UNITS

FORMAT, VERSION = "perceptron-gui lesson", 1
_READABLE_CELLS = 60_000  # more are packed, which is fifty times quicker to write and read
_PACK_CELLS = 300_000
_TEXTS = ("title", "caption", "credit")


def write_lesson(lesson: Lesson, path: Path, progress: Progress = unwatched) -> None:
    dataset, settings = lesson.dataset, lesson.settings
    head = {
        "format": FORMAT,
        "version": VERSION,
        # A title may come from a file name that is not valid Unicode.
        **{key: getattr(lesson, key).encode(errors="replace").decode() for key in _TEXTS},
        "features": dataset.feature_names,
        "label": dataset.label_name,
        "classes": dict(zip(("-1", "+1"), dataset.class_names, strict=True)),
        "settings": {k: v for k, v in asdict(settings).items() if v != getattr(Settings, k)},
        "continued": lesson.continuation and _continuation_fields(lesson.continuation),
        "position": lesson.position,
        "view": {**asdict(lesson.view), "shown": sorted(lesson.view.shown)},
    }
    # Packed files are pure ASCII: one wide letter would double the memory needed to read them.
    packed = dataset.points.size > _READABLE_CELLS
    with replacing(path) as file:
        text = "".join(
            f' "{key}": {json.dumps(value, ensure_ascii=packed)},\n' for key, value in head.items()
        )
        text = f'{{\n{text} "{"packed_rows" if packed else "rows"}": ['
        file.write(text.encode())
        for index, entry in enumerate(_packs(dataset, progress) if packed else _rows(dataset)):
            file.writelines((b",\n  " if index else b"\n  ", entry))
        file.write(b"\n ]\n}\n")


def read_lesson(path: Path) -> Lesson:
    content = read_bytes(path)
    try:
        fields = json.loads(content)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise InputError(
            f"{path.name} is damaged at {where}: {error.msg.removesuffix(' at')}."
        ) from None
    except (ValueError, RecursionError):
        raise InputError(f"{path.name} is not a lesson: it is not JSON text.") from None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise InputError(f"{path.name} is JSON, but not a perceptron-gui lesson.")
    version = fields.get("version")
    if isinstance(version, int) and version > VERSION:
        raise InputError(
            f"{path.name} was saved by a newer version of perceptron-gui (format {version}). "
            "Update the app to open it."
        )
    try:
        _need(version == VERSION, "version", f"{VERSION}")
        return _lesson(fields)
    except InputError as error:
        raise InputError(f"{path.name} is damaged. {error}") from None


def _rows(dataset: Dataset) -> Iterator[bytes]:
    for point, label in zip(dataset.points.tolist(), dataset.labels.tolist(), strict=True):
        yield repr([*point, label]).encode()


def _packs(dataset: Dataset, progress: Progress) -> Iterator[bytes]:
    size = _PACK_CELLS // dataset.width
    for first in range(0, len(dataset), size):
        progress(first / len(dataset))
        rows = slice(first, first + size)
        table = np.column_stack([dataset.points[rows], dataset.labels[rows]])
        yield b'"' + base64.b64encode(table.astype("<f8").tobytes()) + b'"'


def _continuation_fields(start: Continuation) -> dict[str, Any]:
    scaler, held_out = start.scaler, start.held_out
    return {
        "weights": start.raw.tolist(),
        "places": start.places,
        "scaler": scaler and [scaler.offset.tolist(), scaler.divisor.tolist()],
        "test_rows": None if held_out is None else np.flatnonzero(held_out).tolist(),
    }


def _need(condition: Any, key: str, what: str) -> None:
    if not condition:
        raise InputError(f"Its “{key}” should be {what}.")


def _get(fields: dict[str, Any], key: str, default: Any) -> Any:
    """A field of the same type as its default, which stands in if it is absent."""
    value = fields.get(key, default)
    kinds = {str: "text", int: "a whole number", list: "a list", dict: "an object"}
    _need(type(value) is type(default), key, kinds[type(default)])
    _need(not isinstance(value, str) or _is_text(value), key, "text")
    return value


def _is_text(value: Any) -> bool:
    """JSON can spell half of a character, which no other file can hold."""
    return isinstance(value, str) and not re.search("[\ud800-\udfff]", value)


def _numbers(value: Any, key: str, *shape: int) -> Floats:
    """An array of finite numbers. A size of −1 may be anything."""
    try:
        array = np.array(value, np.float64)
    except (TypeError, ValueError, OverflowError):
        array = np.array(np.nan)
    fits = array.ndim == len(shape) and all(map(lambda a, b: b in (a, -1), array.shape, shape))
    what = (
        f"{'lists of ' * (len(shape) > 1)}{shape[-1] if shape[-1] > 0 else 'some'} finite numbers"
    )
    _need(fits and np.isfinite(array).all(), key, what)
    return array


def _columns(fields: dict[str, Any], key: str, width: int) -> Any:
    pair = fields.get(key)
    if pair is None:
        return None
    good = isinstance(pair, list) and len(pair) == 2
    _need(good and all(type(c) is int and 0 <= c < width for c in pair), key, "two columns")
    return tuple(pair)


def _lesson(fields: dict[str, Any]) -> Lesson:
    dataset = _dataset(fields)
    chosen = _get(fields, "settings", {})
    unknown = sorted(set(chosen) - {*SPECS, "pair"})
    _need(not unknown, "settings", f"known settings only, not “{', '.join(unknown)}”")
    settings = Settings(**{**chosen, "pair": _columns(chosen, "pair", dataset.width)})
    check_fit(dataset, settings, split=False)
    position = _get(fields, "position", 0)
    _need(position >= 0, "position", "0 or more")
    continued = fields.get("continued") and _get(fields, "continued", {})
    return Lesson(
        dataset,
        settings,
        _continuation(continued, dataset, settings) if continued else None,
        position,
        _view(_get(fields, "view", {}), dataset.width),
        *(_get(fields, key, "") for key in _TEXTS),
    )


def _dataset(fields: dict[str, Any]) -> Dataset:
    names = _get(fields, "features", [])
    _need(names and all(map(_is_text, names)), "features", "a list of names")
    classes = _get(fields, "classes", {})
    width = len(names) + 1
    if "packed_rows" in fields:
        try:
            packs = [np.frombuffer(base64.b64decode(p), "<f8") for p in fields["packed_rows"]]
            table = np.concatenate(packs).reshape(-1, width)
        except (TypeError, ValueError):
            raise InputError("Its “packed_rows” can't be unpacked.") from None
    else:
        _need("rows" in fields, "rows", "there")
        table = _numbers(_get(fields, "rows", []) or np.empty((0, width)), "rows", -1, width)
    _need((np.abs(table[:, -1]) == 1).all(), "rows", "lists that end in the label −1 or 1")
    class_names = _get(classes, "-1", "-1"), _get(classes, "+1", "+1")
    label = _get(fields, "label", "label")
    dataset = Dataset(table[:, :-1], table[:, -1].astype(np.int8), tuple(names), class_names, label)
    check_points(dataset.points, names)
    return dataset


def _continuation(fields: dict[str, Any], dataset: Dataset, settings: Settings) -> Continuation:
    width = (2 if settings.pair else dataset.width) + len(lifted_names(settings.lift))
    places, scaler, held_out = fields.get("places"), None, None
    _need(places is None or _get(fields, "places", 0) in range(19), "places", "from 0 to 18")
    if fields.get("scaler") is not None:
        scaler = Scaler(*_numbers(fields["scaler"], "scaler", 2, width))
        _need((scaler.divisor > 0).all() and settings.scale != "none", "scaler", "a real scaler")
    if fields.get("test_rows") is not None:
        rows = _numbers(fields["test_rows"], "test_rows", -1)
        _need(((rows >= 0) & (rows < len(dataset))).all(), "test_rows", "rows of the data")
        held_out = np.zeros(len(dataset), bool)
        held_out[rows.astype(np.int64)] = True
    raw = _numbers(fields.get("weights"), "weights", width + 1)
    return Continuation(raw, places, scaler, held_out)


def _view(fields: dict[str, Any], width: int) -> View:
    def numbers(key: str, count: int) -> Any:
        if fields.get(key) is None:
            return getattr(View, key)
        array = _numbers(fields[key], key, count)
        _need((np.abs(array) < MAX_VALUE * 1e10).all(), key, "smaller")
        return tuple(array.tolist())

    extent, unit = numbers("extent", 4), _get(fields, "unit", View.unit)
    speed, shown = fields.get("speed", View.speed), _get(fields, "shown", sorted(View.shown))
    front = fields.get("front")
    ordered = not extent or (extent[0] < extent[1] and extent[2] < extent[3])
    _need(ordered, "extent", "left, right, bottom and top")
    _need(unit in UNITS, "unit", "one of " + ", ".join(UNITS))
    _need(speed is None or (type(speed) in (int, float) and 0 < speed < 1e9), "speed", "above 0")
    _need(all(isinstance(name, str) for name in shown), "shown", "a list of names")
    _need(front is None or isinstance(front, str), "front", "a name")
    return View(
        extent,
        unit,
        speed,
        frozenset(shown),
        front,
        _columns(fields, "slice", width),
        numbers("turn", 2),
        numbers("query", -1),
        numbers("own_line", 4),
    )
