"""A lesson or an example, changed by the options that it was opened with."""

from dataclasses import replace
from typing import Any

import numpy as np

from perceptron_gui.files.lesson import Lesson
from perceptron_gui.files.tables import DataOptions, find_columns
from perceptron_gui.files.tables.classes import find_class
from perceptron_gui.learning.data.dataset import Dataset, Mask, class_indices
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.geometry.target import takes_target
from perceptron_gui.learning.settings.checks import check_fit


def overridden(lesson: Lesson, options: DataOptions, chosen: dict[str, Any]) -> Lesson:
    """`chosen` are settings. What no longer fits the points or the settings is dropped."""
    dataset = _narrowed(lesson.dataset, options)
    settings, view = lesson.settings, lesson.view
    if options.features:
        settings = replace(settings, pair=None)
        view = replace(view, extent=None, slice=None, query=None, own_line=None)
        view = replace(view, shown=view.shown - {"own-line"}, own_weights=None)
    if len(dataset.class_names) < len(lesson.dataset.class_names):
        settings = replace(settings, multiclass="none", init="zero")
    settings = replace(settings, **chosen)
    if dataset is lesson.dataset and settings == lesson.settings:
        return lesson
    check_fit(dataset, settings)
    lesson = replace(lesson, warm_start=None, position=0, shuffles=None)  # all of the old run
    if dataset is not lesson.dataset or not takes_target(dataset, settings):
        lesson = replace(lesson, target=None)  # it labelled other columns or classes
    return replace(lesson, dataset=dataset, settings=settings, view=view)


def _narrowed(dataset: Dataset, options: DataOptions) -> Dataset:
    label = dataset.label_name
    if options.label not in (None, label, str(dataset.feature_count + 1)):
        raise InputError(f"A lesson has one label, {label}, so --label can't choose another.")
    if options.features is not None:
        columns = find_columns(options.features, dataset.feature_names)
        names = tuple(dataset.feature_names[column] for column in columns)
        dataset = replace(dataset, points=dataset.points[:, list(columns)], feature_names=names)
    classes = dataset.class_names
    negative = find_class(options.negative, classes, label) if options.negative else None
    positive = find_class(options.positive, classes, label) if options.positive else None
    if negative and negative == positive:
        raise InputError("Choose two different classes.")
    if len(classes) > 2:
        return _two_of(dataset, negative, positive) if negative or positive else dataset
    if negative == classes[1] or positive == classes[0]:
        return replace(dataset, labels=-dataset.labels, class_names=classes[::-1])
    return dataset


def _two_of(dataset: Dataset, negative: str | None, positive: str | None) -> Dataset:
    """Two of many classes. One that isn't named stands for all the rest."""

    def rows_of(name: str | None) -> Mask:
        is_named = np.array([each == name for each in dataset.class_names])
        return is_named[class_indices(dataset.labels)]

    is_positive = rows_of(positive) if positive else ~rows_of(negative)
    is_negative = rows_of(negative) if negative else ~rows_of(positive)
    kept = is_positive | is_negative
    return replace(
        dataset,
        points=dataset.points[kept],
        labels=np.where(is_positive[kept], 1, -1).astype(np.int8),
        class_names=(negative or f"not {positive}", positive or f"not {negative}"),
    )
