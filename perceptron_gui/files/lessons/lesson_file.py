"""Writes and reads lesson files, which are JSON. `schema.py` declares their keys."""

import base64
import dataclasses
import json
from collections.abc import Iterator
from pathlib import Path

import msgspec
import numpy as np

from perceptron_gui.files.disk import reading, replacing
from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.files.lessons.lesson_checks import checked_lesson
from perceptron_gui.files.lessons.schema import (
    VERSION,
    SavedClasses,
    SavedLesson,
    SavedPin,
    SavedShuffles,
    SavedSweep,
    SavedTarget,
    SavedWarmStart,
    migrate,
)
from perceptron_gui.learning.data.dataset import Dataset, Labels, class_indices
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.models.setup import WarmStart
from perceptron_gui.learning.progress import Progress, chunks, ignore_progress
from perceptron_gui.learning.settings import Settings

FORMAT = "perceptron-gui lesson"
_READABLE_CELLS = 60_000  # more are packed, which is fifty times quicker to write and read
_PACK_CELLS = 300_000
_DEFAULTS = {field.name: field.default for field in dataclasses.fields(Settings)}


def write_lesson(lesson: Lesson, path: Path, progress: Progress = ignore_progress) -> None:
    """Save a lesson, with a line for each key and each point, so that people can edit the file.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     write_lesson(Lesson(title="Week 1"), Path(folder, "a.json"))
    ...     read_lesson(Path(folder, "a.json")).title
    'Week 1'
    """
    with replacing(path) as file:
        file.writelines(encoded_lesson(lesson, progress))


def encoded_lesson(lesson: Lesson, progress: Progress = ignore_progress) -> Iterator[bytes]:
    """Yield the bytes of a lesson's file, a piece at a time."""
    fields = msgspec.to_builtins(_saved(lesson), enc_hook=lambda number: number.item())  # numpy's
    head = {"format": FORMAT, "version": VERSION, **fields}
    head["view"] = {**dataclasses.asdict(lesson.view), "shown": sorted(lesson.view.shown)}
    dataset = lesson.dataset
    packed = dataset.points.size > _READABLE_CELLS
    # Packed files are pure ASCII: one wide letter would double the memory needed to read them.
    lines = [f' "{key}": {json.dumps(value, ensure_ascii=packed)},' for key, value in head.items()]
    lines.append(' "packed_rows": [' if packed else ' "rows": [')
    yield "\n".join(["{", *lines]).encode(errors="replace")
    for index, entry in enumerate(_packs(dataset, progress) if packed else _rows(dataset)):
        yield b",\n  " if index else b"\n  "
        yield entry
    yield b"\n ]\n}\n"


def read_lesson(path: Path) -> Lesson:
    """Read a lesson file of any version. A damaged one is refused, with the key that is wrong."""
    fields = _json_in(path)
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise InputError(f"{path.name} is JSON, but not a perceptron-gui lesson. Save data as CSV.")
    version = fields.get("version")
    if isinstance(version, int) and version > VERSION:
        raise InputError(
            f"{path.name} was saved by a newer version of perceptron-gui (format {version}). "
            "Update the app to open it."
        )
    if version not in range(1, VERSION + 1):
        raise InputError(f"{path.name} is damaged. Its “version” should be {VERSION}.")
    try:
        migrate(fields, int(fields["version"]))
        return checked_lesson(msgspec.convert(fields, SavedLesson))
    except msgspec.ValidationError as error:
        raise InputError(f"{path.name} is damaged. {_in_words(error)}") from None
    except UnicodeError:  # JSON can spell half of a character, which no other file can hold
        raise InputError(f"{path.name} is damaged. It holds half of a character.") from None
    except InputError as error:
        raise InputError(f"{path.name} is damaged. {error}") from None


def read_chapter_title(path: Path) -> str:
    """Return the chapter that a lesson file names, or "" if it names none or can't be read."""
    try:
        fields = _json_in(path)
    except InputError:
        return ""
    title = fields.get("chapter") if isinstance(fields, dict) else None
    return title if isinstance(title, str) else ""


def _saved(lesson: Lesson) -> SavedLesson:
    """Return all the keys of a lesson's file, apart from its points."""
    dataset = lesson.dataset
    names = dataset.class_names
    saved = SavedLesson(
        title=_valid_unicode(lesson.title),
        caption=_valid_unicode(lesson.caption),
        notes=_valid_unicode(lesson.notes) or msgspec.UNSET,
        task=_valid_unicode(lesson.task) or msgspec.UNSET,
        credit=_valid_unicode(lesson.credit),
        chapter=_valid_unicode(lesson.chapter) or msgspec.UNSET,
        features=list(dataset.feature_names),
        label=dataset.label_name,
        classes=list(names) if len(names) > 2 else SavedClasses(*names),
        settings=_saved_settings(lesson.settings),
        continued=_saved_warm_start(lesson.warm_start),
        position=lesson.position,
        view=lesson.view,
    )
    if dataset.positive_first:
        saved.positive_first = True
    if dataset.test_rows is not None:
        saved.test_rows = np.flatnonzero(dataset.test_rows).tolist()
    if lesson.pins:
        saved.pins = [
            SavedPin(
                _valid_unicode(pin.name),
                _saved_settings(pin.settings),
                pin.position,
                _saved_warm_start(pin.warm_start),
            )
            for pin in lesson.pins
        ]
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


def _saved_settings(settings: Settings) -> dict[str, object]:
    values = dataclasses.asdict(settings)
    return {name: value for name, value in values.items() if value != _DEFAULTS[name]}


def _saved_warm_start(start: WarmStart | None) -> SavedWarmStart | None:
    if not start:
        return None
    saved = SavedWarmStart(start.weights.astype(float).tolist(), start.places)
    if start.weights.dtype == object and start.places is None:
        saved.fractions = [str(weight) for weight in start.weights]
    elif start.weights.dtype == object:  # whole numbers that a float would round
        saved.digits = [str(weight) for weight in start.weights]
    if start.scaler:
        saved.scaler = start.scaler.offset.tolist(), start.scaler.divisor.tolist()
    if start.held_out is not None:
        saved.test_rows = np.flatnonzero(start.held_out).tolist()
    return saved


def _valid_unicode(text: str) -> str:
    """Replace lone surrogates, which a title can have from the name of a file."""
    return text.encode(errors="replace").decode()


def _saved_labels(dataset: Dataset) -> Labels:
    """Return the labels as a file holds them: two classes are −1 and 1, and more count from 0."""
    return class_indices(dataset.labels) if len(dataset.class_names) > 2 else dataset.labels


def _rows(dataset: Dataset) -> Iterator[bytes]:
    for point, label in zip(dataset.points.tolist(), _saved_labels(dataset).tolist(), strict=True):
        yield repr([*point, label]).encode()


def _packs(dataset: Dataset, progress: Progress) -> Iterator[bytes]:
    """Yield the points and labels as strings of base64."""
    labels = _saved_labels(dataset)
    for rows in chunks(len(dataset), _PACK_CELLS // dataset.feature_count, progress):
        table = np.column_stack([dataset.points[rows], labels[rows]])
        yield b'"' + base64.b64encode(table.astype("<f8").tobytes()) + b'"'


def _json_in(path: Path) -> object:
    """Parse a file with `json`, which takes what Notepad saves, and gives the line of a fault."""
    with reading(path) as file:
        try:
            return json.loads(file.read())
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
