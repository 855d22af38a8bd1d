"""A whole frame of the window: step, count and paint."""

from collections.abc import Iterator

import numpy as np

from perceptron_gui.files.lesson import View
from perceptron_gui.learning.many_class_shapes import generate_many

from . import measure
from .measure import Row, faster, medians, noisy, within
from .stage import Stage, mlxtend_painter, scatter_frame

HEADING = measure.HEADING


def rows() -> Iterator[Row]:
    stage, timed = Stage(), []
    for count in (10, 200, 10**4, 10**6):
        dataset = noisy(count)
        stage.show(dataset, epochs=300, all_epochs=True)
        times = stage.frames(300)
        timed.append((dataset, float(np.median(times))))
        yield within(f"Frame, {count:,} points, 95th percentile", np.quantile(times, 0.95), 0.016)
    for name, width, view, settings in (
        ("by update", 2, View(unit="update"), {}),
        ("shuffled", 2, View(), {"order": "shuffled"}),
        ("lifted", 2, View(), {"lift": "quadratic"}),
        ("4 features", 4, View(), {}),
    ):
        stage.show(noisy(10**6, width), view, epochs=60, **settings)
        yield within(f"The same, {name}", np.quantile(stage.frames(60), 0.95), 0.016)
    three = generate_many("clouds", classes=3, count=10**6, gap=1, noise=0, seed=0)
    for multiclass in ("argmax", "one-vs-rest"):
        stage.show(three, epochs=60, multiclass=multiclass)
        yield within(
            f"The same, 3 classes, {multiclass}", np.quantile(stage.frames(60), 0.95), 0.016
        )
    stage.close()
    for dataset, ours in timed[1:]:
        figure, paint = mlxtend_painter(dataset, (1280, 720))
        (peer,) = medians(lambda f=figure, p=paint: (p(0), f.canvas.draw()), repeats=3)
        yield faster(f"Median frame against mlxtend, {len(dataset):,} points", ours, peer, 50)
    yield faster(
        "Median frame against a pyqtgraph scatter, a million", ours, scatter_frame(dataset), 20
    )
