"""How soon the window answers the mouse."""

import time
from collections.abc import Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from perceptron_gui.files.lessons.lesson import View
from perceptron_gui.learning.data.dataset import Dataset

from . import measure
from .measure import Row, noisy, once, within
from .stage import Stage

HEADING = measure.HEADING


def rows() -> Iterator[Row]:
    stage = Stage()
    for count, limit in ((10**4, 0.016), (10**6, 0.1)):
        stage.show(noisy(count), epochs=200)
        for name, times in _responses(stage).items():
            yield within(f"{name}, {count:,} points, median", float(np.median(times)), limit)
    for count in (20, 1000):
        yield live_drag(stage, count)
    long_run = partial(stage.show, noisy(208, 60, wrong=0.3), epochs=275_000, all_epochs=True)
    yield within("Computing 275,000 epochs of 208×60, with the chart", once(long_run), 5)
    epochs = np.random.default_rng().integers(275_000, size=100).tolist()
    seeks = [stage.until_painted(partial(stage.player.seek, "epoch", epoch)) for epoch in epochs]
    yield within("Seek in that run, 95th percentile", float(np.quantile(seeks, 0.95)), 0.016)
    stage.close()


def _responses(stage: Stage) -> dict[str, list[float]]:
    canvas, left, random = stage.canvas, Qt.MouseButton.LeftButton, np.random.default_rng()
    times: dict[str, list[float]] = {"Seek": [], "Hover": [], "Drag a point": [], "Undo": []}
    for _ in range(9):
        seek = partial(stage.player.seek, "epoch", int(random.integers(1, 200)))
        times["Seek"].append(stage.until_painted(seek))
        pixel = canvas.plot.flat.pixels(int(random.integers(1000))) * canvas.zoom
        spot = QPoint(*map(int, pixel))
        QTest.mouseMove(canvas, QPoint(1, 1))
        stage.settle()
        times["Hover"].append(stage.until_painted(partial(QTest.mouseMove, canvas, spot)))
        QTest.mousePress(canvas, left, pos=spot)
        for away in (20, 40, 60):
            move = partial(QTest.mouseMove, canvas, spot + QPoint(away, 0))
            times["Drag a point"].append(stage.until_painted(move))
        QTest.mouseRelease(canvas, left, pos=spot + QPoint(60, 0))
        assert stage.document.undo.canUndo()
        times["Undo"].append(stage.until_painted(stage.document.undo.undo))
        stage.settle()
    return times


def live_drag(stage: Stage, count: int) -> Row:
    """Drags a point across the gap between two classes, nearly to the other class.

    Only moves that push the line count. Each is timed until the converged line is painted.
    """
    canvas, player, left = stage.canvas, stage.player, Qt.MouseButton.LeftButton
    random, times = np.random.default_rng(), list[float]()
    while len(times) < 100:
        labels = np.resize([1, -1], count)
        points = random.uniform((-4, 1.5), (4, 4), (count, 2)).round(2) * labels[:, None]
        points[0] = start = round(random.uniform(-3, 3), 1), 1.2
        stage.show(Dataset(points, labels), View(extent=(-5, 5, -5, 5), speed=None))
        player.toggle()
        stage.wait(lambda: player.live)
        stage.settle()
        way = canvas.plot.flat.viewport.to_pixels(np.full(25, start[0]), np.linspace(1.2, -1.2, 25))
        first, *rest = (QPoint(*map(round, pixel * canvas.zoom)) for pixel in way)
        QTest.mousePress(canvas, left, pos=first)
        for spot in rest:
            before, began = player.run, time.perf_counter()
            QTest.mouseMove(canvas, spot)
            stage.wait(lambda: player.frame.stopped and stage.is_painted)
            if player.run is not before and player.frame.updates:
                times.append(time.perf_counter() - began)
            stage.wait(lambda began=began: time.perf_counter() > began + 1 / 60)  # a mouse's pace
        QTest.mouseRelease(canvas, left, pos=rest[-1])
        stage.document.undo.setClean()
    name = f"Live drag that pushes the line, {count:,} points, 95th percentile"
    return within(name, float(np.quantile(times, 0.95)), 0.016)
