"""Lessons to and from JSON files. `lesson_schema` declares the keys; this relates them."""

import base64
import dataclasses
import json
import re
from collections.abc import Iterator
from pathlib import Path

import msgspec
import numpy as np

from perceptron_gui.files.atomic import read_bytes, replacing
from perceptron_gui.files.lesson import Columns, Lesson, View
from perceptron_gui.files.lesson_schema import (
    SavedClasses,
    SavedContinuation,
    SavedLesson,
    SavedShuffles,
    SavedSweep,
    SavedTarget,
)
from perceptron_gui.files.lesson_versions import VERSION, migrate
from perceptron_gui.learning.data.dataset import (
    Dataset,
    Floats,
    Labels,
    check_points,
    class_indices,
    labels_of,
)
from perceptron_gui.learning.data.scaling import Scaler
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.experiments import Shuffles, Sweep
from perceptron_gui.learning.fitting import check_fit, feature_count, start_size
from perceptron_gui.learning.progress import Progress, unwatched
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.target import SHORTEST_SIDE, Square, Target, takes_target
from perceptron_gui.learning.training.continuation import Continuation

FORMAT = "perceptron-gui lesson"
_READABLE_CELLS = 60_000  # more are packed, which is fifty times quicker to write and read
_PACK_CELLS = 300_000
_SETTINGS = {field.name: field.default for field in dataclasses.fields(Settings)}  # the defaults


def write_lesson(lesson: Lesson, path: Path, progress: Progress = unwatched) -> None:
    """A line for each key and each row, so that people can read and edit the file."""
    fields = msgspec.to_builtins(_saved(lesson), enc_hook=lambda number: number.item())  # numpy's
    head = {"format": FORMAT, "version": VERSION, **fields}
    head["view"] = {**dataclasses.asdict(lesson.view), "shown": sorted(lesson.view.shown)}
    dataset = lesson.dataset
    packed = dataset.points.size > _READABLE_CELLS
    # Packed files are pure ASCII: one wide letter would double the memory needed to read them.
    lines = [f' "{key}": {json.dumps(value, ensure_ascii=packed)},' for key, value in head.items()]
    lines.append(' "packed_rows": [' if packed else ' "rows": [')
    with replacing(path) as file:
        file.write("\n".join(["{", *lines]).encode(errors="replace"))
        for index, entry in enumerate(_packs(dataset, progress) if packed else _rows(dataset)):
            file.writelines((b",\n  " if index else b"\n  ", entry))
        file.write(b"\n ]\n}\n")


def read_lesson(path: Path) -> Lesson:
    fields = _json_in(path)
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise InputError(f"{path.name} is JSON, but not a perceptron-gui lesson.")
    version = fields.get("version")
    if isinstance(version, int) and version > VERSION:
        raise InputError(
            f"{path.name} was saved by a newer version of perceptron-gui (format {version}). "
            "Update the app to open it."
        )
    try:
        _need(version in range(1, VERSION + 1), "version", f"{VERSION}")
        migrate(fields, int(fields["version"]))
        return _lesson(msgspec.convert(fields, SavedLesson))
    except msgspec.ValidationError as error:
        raise InputError(f"{path.name} is damaged. {_in_words(error)}") from None
    except UnicodeError:  # JSON can spell half of a character, which no other file can hold
        raise InputError(f"{path.name} is damaged. It holds half of a character.") from None
    except InputError as error:
        raise InputError(f"{path.name} is damaged. {error}") from None


def read_chapter_title(path: Path) -> str:
    """Empty if the lesson names none, or can't be read: that is reported when it is opened."""
    try:
        fields = _json_in(path)
    except InputError:
        return ""
    title = fields.get("chapter") if isinstance(fields, dict) else None
    return title if isinstance(title, str) else ""


def _saved(lesson: Lesson) -> SavedLesson:
    """All but the rows."""
    dataset, settings = lesson.dataset, dataclasses.asdict(lesson.settings)
    names = dataset.class_names
    saved = SavedLesson(
        # A title may come from a file name that is not valid Unicode.
        title=lesson.title.encode(errors="replace").decode(),
        caption=lesson.caption.encode(errors="replace").decode(),
        credit=lesson.credit.encode(errors="replace").decode(),
        features=list(dataset.feature_names),
        label=dataset.label_name,
        classes=list(names) if len(names) > 2 else SavedClasses(*names),
        settings={name: value for name, value in settings.items() if value != _SETTINGS[name]},
        position=lesson.position,
        view=lesson.view,
    )
    if lesson.chapter:
        saved.chapter = lesson.chapter.encode(errors="replace").decode()
    if start := lesson.continuation:
        saved.continued = SavedContinuation(start.raw.astype(float).tolist(), start.places)
        if start.raw.dtype == object:  # whole numbers that a float would round
            saved.continued.digits = [str(weight) for weight in start.raw]
        if start.scaler:
            saved.continued.scaler = start.scaler.offset.tolist(), start.scaler.divisor.tolist()
        if start.held_out is not None:
            saved.continued.test_rows = np.flatnonzero(start.held_out).tolist()
    if target := lesson.target:
        saved.target = SavedTarget(target.handles, target.square)
    if runs := lesson.shuffles:
        weights = runs.weights.astype(object)
        weights[~np.isfinite(runs.weights)] = None
        saved.shuffles = SavedShuffles(weights.tolist(), runs.updates.tolist(), runs.converged)
    if sweep := lesson.sweep:
        saved.sweep = SavedSweep(
            sweep.margins.tolist(), sweep.updates.tolist(), sweep.bounds.tolist()
        )
    return saved


def _saved_labels(dataset: Dataset) -> Labels:
    """Two classes are −1 and 1, and more count from 0."""
    return class_indices(dataset.labels) if len(dataset.class_names) > 2 else dataset.labels


def _rows(dataset: Dataset) -> Iterator[bytes]:
    for point, label in zip(dataset.points.tolist(), _saved_labels(dataset).tolist(), strict=True):
        yield repr([*point, label]).encode()


def _packs(dataset: Dataset, progress: Progress) -> Iterator[bytes]:
    size, labels = _PACK_CELLS // dataset.width, _saved_labels(dataset)
    for first in range(0, len(dataset), size):
        progress(first / len(dataset))
        rows = slice(first, first + size)
        table = np.column_stack([dataset.points[rows], labels[rows]])
        yield b'"' + base64.b64encode(table.astype("<f8").tobytes()) + b'"'


def _json_in(path: Path) -> object:
    """By `json`, which takes what Notepad saves, and gives the line of a fault."""
    content = read_bytes(path)
    try:
        return json.loads(content)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise InputError(
            f"{path.name} is damaged at {where}: {error.msg.removesuffix(' at')}."
        ) from None
    except (ValueError, RecursionError):
        raise InputError(f"{path.name} is not a lesson: it is not JSON text.") from None


def _in_words(error: msgspec.ValidationError) -> str:
    cause, _, key = str(error).replace("`", "").partition(" - at $.")
    cause = cause[0].lower() + cause[1:]
    return f"Its “{key}” is wrong: {cause}." if key else f"Its {cause}."


def _need(condition: bool, key: str, what: str) -> None:
    if not condition:
        raise InputError(f"Its “{key}” should be {what}.")


def _lesson(saved: SavedLesson) -> Lesson:
    dataset = _dataset(saved)
    chapter = saved.chapter if isinstance(saved.chapter, str) else ""
    texts = {
        "title": [saved.title],
        "caption": [saved.caption],
        "credit": [saved.credit],
        "chapter": [chapter],
        "features": saved.features,
        "label": [saved.label],
        "classes": list(dataset.class_names),
    }
    for key, parts in texts.items():
        _need(not re.search("[\ud800-\udfff]", "".join(parts)), key, "text")
    settings = _settings(saved.settings, dataset)
    _check_view(saved.view, dataset)
    width = feature_count(dataset, settings)
    continued, shuffles, sweep = saved.continued, saved.shuffles, saved.sweep
    return Lesson(
        dataset,
        settings,
        _continuation(continued, dataset, settings) if continued else None,
        saved.position,
        saved.view,
        saved.title,
        saved.caption,
        saved.credit,
        chapter,
        _shuffles(shuffles, width) if isinstance(shuffles, SavedShuffles) else None,
        _sweep(sweep) if isinstance(sweep, SavedSweep) else None,
        target=_target(saved.target, dataset, settings) if saved.target else None,
    )


def _dataset(saved: SavedLesson) -> Dataset:
    table = _table(saved, len(saved.features) + 1)
    points, labels = table[:, :-1], table[:, -1]
    if isinstance(saved.classes, list):
        classes = tuple(saved.classes)
        known = np.isin(labels, range(len(classes))).all()
        _need(bool(known), "rows", f"lists that end in a class from 0 to {len(classes) - 1}")
        labels = labels_of(labels.astype(np.int8)).astype(np.float64)
    else:
        classes = saved.classes.negative, saved.classes.positive
        _need(bool((np.abs(labels) == 1).all()), "rows", "lists that end in the label −1 or 1")
    dataset = Dataset(points, labels.astype(np.int8), tuple(saved.features), classes, saved.label)
    check_points(dataset.points, saved.features)
    return dataset


def _table(saved: SavedLesson, width: int) -> Floats:
    if isinstance(saved.packed_rows, list):
        try:
            packs = [np.frombuffer(base64.b64decode(pack), "<f8") for pack in saved.packed_rows]
            return np.concatenate(packs).reshape(-1, width)
        except ValueError:
            raise InputError("Its “packed_rows” can't be unpacked.") from None
    if not isinstance(saved.rows, list):
        raise InputError("Its “rows” are missing.")
    for index, row in enumerate(saved.rows):
        if len(row) != width:
            raise InputError(f"Its “rows[{index}]” should be {width} numbers.")
    return np.array(saved.rows, np.float64).reshape(-1, width)


def _settings(chosen: dict[str, object], dataset: Dataset) -> Settings:
    unknown = ", ".join(sorted(set(chosen) - set(_SETTINGS)))
    _need(not unknown, "settings", f"known settings only, not “{unknown}”")
    try:
        pair = msgspec.convert(chosen.get("pair"), Columns | None)
    except msgspec.ValidationError:
        raise InputError("Its “settings.pair” should be two columns.") from None
    settings = Settings(**{**chosen, "pair": pair})
    check_fit(dataset, settings, split=False)
    return settings


def _check_view(view: View, dataset: Dataset) -> None:
    if view.extent:
        left, right, bottom, top = view.extent
        _need(left < right and bottom < top, "view.extent", "left, right, bottom and top")
    if view.slice:
        _need(max(view.slice) < dataset.width, "view.slice", "two columns of the data")


def _continuation(saved: SavedContinuation, dataset: Dataset, settings: Settings) -> Continuation:
    rows, width, size = (
        len(dataset),
        feature_count(dataset, settings),
        start_size(dataset, settings),
    )
    _need(len(saved.weights) == size, "continued.weights", f"{size} numbers")
    dual = settings.kernel != "none"
    plain_alphas = (
        saved.places is None and not saved.digits and min(saved.weights[:-1], default=0) >= 0
    )
    _need(not dual or plain_alphas, "continued.weights", "each row's α, and then the bias")
    scaler, held_out = None, None
    if saved.scaler:
        offsets, divisors = saved.scaler
        _need(settings.scale != "none", "continued.scaler", "null, as nothing is scaled")
        _need(len(offsets) == len(divisors) == width, "continued.scaler", f"two lists of {width}")
        scaler = Scaler(np.array(offsets), np.array(divisors))
    if saved.test_rows is not None:
        _need(all(row < rows for row in saved.test_rows), "continued.test_rows", "rows of the data")
        held_out = np.zeros(rows, bool)
        held_out[np.array(saved.test_rows, np.int64)] = True
    raw = np.array(saved.weights)
    if saved.digits:
        _need(len(saved.digits) == len(raw), "continued.digits", f"{len(raw)} whole numbers")
        raw = np.array([int(digits) for digits in saved.digits], object)
    return Continuation(raw, saved.places, scaler, held_out, dual)


def _target(saved: SavedTarget, dataset: Dataset, settings: Settings) -> Target:
    _need(takes_target(dataset, settings), "target", "for two features and two classes only")
    _need(saved.through[:2] != saved.through[2:], "target.through", "two different points")
    square = Square(*saved.square)
    shortest = min(square.right - square.left, square.top - square.bottom)
    _need(shortest >= SHORTEST_SIDE, "target.square", "left, right, bottom and top")
    return Target(saved.through, square)


def _shuffles(saved: SavedShuffles, width: int) -> Shuffles:
    fitting = all(len(weights) == width + 1 for weights in saved.weights)
    _need(fitting, "shuffles.weights", f"lists of {width + 1} numbers")
    _need(len(saved.updates) == len(saved.weights), "shuffles.updates", "a count for each run")
    return Shuffles(np.array(saved.weights, np.float64), np.array(saved.updates), saved.converged)


def _sweep(saved: SavedSweep) -> Sweep:
    alike = len(saved.margins) == len(saved.updates) == len(saved.bounds)
    _need(alike, "sweep", "three lists of one length")
    return Sweep(np.array(saved.margins), np.array(saved.updates), np.array(saved.bounds))
