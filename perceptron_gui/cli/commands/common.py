"""What several commands share: opening the problem, printing JSON, and naming unused options."""

import json
from argparse import Namespace

import numpy as np

from perceptron_gui.cli.terminal import remark, showing_progress
from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.files.sources import OpenedLesson, Source, open_without_asking
from perceptron_gui.learning.data.dataset import class_indices
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.settings.checks import check_every_class_trains, unused
from perceptron_gui.learning.settings.spec import as_typed
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.numbers import listed


def open_problem(options: Namespace) -> tuple[OpenedLesson, Problem]:
    """Open the source for training, and say what was read. With --json, only remarks are said."""
    with showing_progress("Reading") as progress:
        opened = open_without_asking(options.source, progress)
    problem = opened.lesson.problem()
    if not len(problem.train):
        raise InputError("There are no points to train on.")
    check_every_class_trains(problem.dataset, problem.settings)
    if options.json:
        remark(opened.remarks)
    elif opened.summary:
        print(opened.summary)
    return opened, problem


def print_json(opened: OpenedLesson, problem: Problem, fields: dict[str, object]) -> None:
    """Print one JSON object: the keys that describe the data, and then `fields`."""
    names, many = problem.dataset.class_names, problem.is_multiclass
    keys = names if many else ("-1", "+1")
    counts = np.bincount(class_indices(problem.train.labels), minlength=len(names))
    common = {
        "rows": len(problem.train),
        "skipped_rows": opened.skipped_rows,
        "features": problem.feature_names,
        "classes": names if many else dict(zip(keys, names, strict=True)),
        "class_counts": dict(zip(keys, counts.tolist(), strict=True)),
    }
    print(json.dumps(common | fields, allow_nan=False))


def settings_given(source: Source) -> list[str]:
    """Return the names of the settings that the options set to other than their default."""
    return [name for name, value in source.settings.items() if value != getattr(Settings, name)]


def remark_on_idle(source: Source, lesson: Lesson) -> None:
    """Name the options that have no effect on training this lesson."""
    idle = unused(lesson.settings, len(lesson.dataset.class_names))
    remark_on_unused([name for name in settings_given(source) if name in idle])


def remark_on_unused(names: list[str], where: str = "with these settings") -> None:
    """Say on standard error that these options have no effect. None is ignored in silence."""
    if names:
        options = listed([f"--{as_typed(name)}" for name in names])
        remark(f"{options} {'has' if len(names) == 1 else 'have'} no effect {where}.")
