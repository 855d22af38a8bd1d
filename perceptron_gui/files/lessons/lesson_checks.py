"""Makes a `Lesson` of a lesson file's keys, and checks that they fit each other."""

import dataclasses
import re
from fractions import Fraction

import msgspec
import numpy as np

from perceptron_gui.files.lessons.lesson import FeaturePair, Lesson, Pin, View
from perceptron_gui.files.lessons.schema import (
    SavedLesson,
    SavedPin,
    SavedShuffles,
    SavedSweep,
    SavedTarget,
    SavedWarmStart,
)
from perceptron_gui.learning.data.dataset import Dataset, Floats, Mask, check_points, labels_of
from perceptron_gui.learning.data.preprocessing import Scaler
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.experiments import Shuffles, Sweep
from perceptron_gui.learning.geometry.target import SHORTEST_SIDE, Square, Target, takes_target
from perceptron_gui.learning.models.setup import WarmStart
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.settings.checks import check_fit, feature_count, start_size


def checked_lesson(saved: SavedLesson) -> Lesson:
    """Return the lesson that the keys describe, or raise an `InputError` that names the bad key."""
    dataset = _dataset(saved)
    notes, task, chapter = saved.notes or "", saved.task or "", saved.chapter or ""
    texts = {
        "title": [saved.title],
        "caption": [saved.caption],
        "notes": [notes],
        "task": [task],
        "credit": [saved.credit],
        "chapter": [chapter],
        "pins": [pin.name for pin in saved.pins or []],
        "features": saved.features,
        "label": [saved.label],
        "classes": list(dataset.class_names),
    }
    for key, parts in texts.items():
        _need(not re.search("[\ud800-\udfff]", "".join(parts)), key, "text")
    settings = _settings(saved.settings, dataset)
    width = feature_count(dataset, settings)
    continued, shuffles, sweep = saved.continued, saved.shuffles, saved.sweep
    return Lesson(
        dataset=dataset,
        settings=settings,
        warm_start=_warm_start(continued, dataset, settings) if continued else None,
        position=saved.position,
        view=_view(saved.view, dataset),
        title=saved.title,
        caption=saved.caption,
        notes=notes,
        task=task,
        credit=saved.credit,
        chapter=chapter,
        shuffles=_shuffles(shuffles, width) if isinstance(shuffles, SavedShuffles) else None,
        sweep=_sweep(sweep) if isinstance(sweep, SavedSweep) else None,
        target=_target(saved.target, dataset, settings) if saved.target else None,
        pins=tuple(_pin(pin, place, dataset) for place, pin in enumerate(saved.pins or [])),
    )


def _dataset(saved: SavedLesson) -> Dataset:
    table = _table(saved, len(saved.features) + 1)
    points, last = table[:, :-1], table[:, -1]
    if isinstance(saved.classes, list):
        classes = tuple(saved.classes)
        known = np.isin(last, range(len(classes))).all()
        _need(bool(known), "rows", f"lists that end in a class from 0 to {len(classes) - 1}")
        labels = labels_of(last.astype(np.int8))
    else:
        classes = saved.classes.negative, saved.classes.positive
        _need(bool((np.abs(last) == 1).all()), "rows", "lists that end in the label −1 or 1")
        labels = last.astype(np.int8)
    positive_first = saved.positive_first is True
    test_rows = _mask(saved.test_rows, len(labels), "test_rows") if saved.test_rows else None
    features = tuple(saved.features)
    dataset = Dataset(points, labels, features, classes, saved.label, positive_first, test_rows)
    check_points(dataset.points, features)
    return dataset


def _mask(rows: list[int], size: int, key: str) -> Mask:
    _need(max(rows, default=-1) < size, key, "rows of the data")
    mask = np.zeros(size, bool)
    mask[rows] = True
    return mask


def _table(saved: SavedLesson, width: int) -> Floats:
    if saved.packed_rows:
        try:
            packed = bytearray()
            for pack in saved.packed_rows:
                packed += msgspec.convert(pack, bytes)  # four times as fast as `base64`
            return np.frombuffer(packed, "<f8").reshape(-1, width)
        except (ValueError, msgspec.ValidationError):
            raise InputError("Its “packed_rows” can't be unpacked.") from None
    if not isinstance(saved.rows, list):
        raise InputError("Its “rows” are missing.")
    for index, row in enumerate(saved.rows):
        if len(row) != width:
            raise InputError(f"Its “rows[{index}]” should be {width} numbers.")
    return np.array(saved.rows, np.float64).reshape(-1, width)


def _settings(chosen: dict[str, object], dataset: Dataset) -> Settings:
    unknown = ", ".join(
        sorted(set(chosen) - {field.name for field in dataclasses.fields(Settings)})
    )
    _need(not unknown, "settings", f"known settings only, not “{unknown}”")
    try:
        pair = msgspec.convert(chosen.get("pair"), FeaturePair | None)
    except msgspec.ValidationError:
        raise InputError("Its “settings.pair” should be two columns.") from None
    settings = Settings(**{**chosen, "pair": pair})
    check_fit(dataset, settings, split=False)
    return settings


def _view(view: View, dataset: Dataset) -> View:
    if view.extent:
        left, right, bottom, top = view.extent
        _need(left < right and bottom < top, "view.extent", "left, right, bottom and top")
    if view.slice and max(view.slice) >= dataset.feature_count:
        # No damage: the view is not undone, so it can outlast the points that it was a slice of.
        return dataclasses.replace(view, slice=None)
    return view


def _warm_start(saved: SavedWarmStart, dataset: Dataset, settings: Settings) -> WarmStart:
    width = feature_count(dataset, settings)
    size = start_size(dataset, settings)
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
        held_out = _mask(saved.test_rows, len(dataset), "continued.test_rows")
    raw = np.array(saved.weights)
    if saved.digits:
        _need(len(saved.digits) == len(raw), "continued.digits", f"{len(raw)} whole numbers")
        raw = np.array([int(digits) for digits in saved.digits], object)
    if saved.fractions:
        raw = np.array([Fraction(text) for text in saved.fractions], object)
        same = len(raw) == size and saved.places is None and np.abs(raw).max() < 1e300
        _need(
            same and raw.astype(float).tolist() == saved.weights,
            "continued.fractions",
            "its “weights” as fractions",
        )
    return WarmStart(raw, saved.places, scaler, held_out, dual)


def _pin(saved: SavedPin, place: int, dataset: Dataset) -> Pin:
    try:
        settings = _settings(saved.settings, dataset)
        start = _warm_start(saved.continued, dataset, settings) if saved.continued else None
        check_fit(dataset, settings, split=start is None)
    except InputError as error:
        raise InputError(f"Its “pins[{place}]” is wrong. {error}") from None
    return Pin(saved.name, settings, saved.position, start)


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


def _need(condition: bool, key: str, what: str) -> None:
    if not condition:
        raise InputError(f"Its “{key}” should be {what}.")
