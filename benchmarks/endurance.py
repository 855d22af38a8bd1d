"""Freezes and memory, starting with an empty compile cache."""

import os
import resource
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from perceptron_gui.files.sources import Source
from perceptron_gui.ui.export import export_file
from perceptron_gui.ui.export.formats import Request, format_for

from . import measure
from .measure import Row, noisy, row, within
from .stage import Stage

HEADING = measure.HEADING
_FRAMES = 5000


def _megabytes(peak: bool = False) -> float:
    if peak or sys.platform != "linux":
        size = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        return size / (1e6 if sys.platform == "darwin" else 1e3)
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder, dataset = Path(name), noisy(10**6)
        os.environ["NUMBA_CACHE_DIR"] = name
        np.savetxt(
            folder / "a.csv", np.column_stack([dataset.points, dataset.labels]), "%.17g", ","
        )
        del dataset
        stage = Stage()
        stage.settle()
        commands, document = stage.window.named_actions, stage.document

        def export(name: str) -> None:
            work = partial(
                export_file,
                document.snapshot(),
                stage.player.run,
                Request(folder / name, format_for(folder / name)),
            )
            stage.workspace.start_task("export", name, work, lambda _: None)

        def save() -> None:
            document.path = folder / "a.json"
            commands["save"].trigger()

        opening = Source(folder / "a.csv", settings={"epochs": 100})
        for job, act in {
            "opening a million-row CSV, with the first compile": lambda: stage.window.open(opening),
            "playing to the end": commands["end"].trigger,
            "the hulls and the proof": lambda: [commands[n].trigger() for n in ("hulls", "proof")],
            "opening the table": commands["table"].trigger,
            "saving the lesson": save,
            "reopening it": lambda: stage.window.open(Source(folder / "a.json")),
            "exporting a GIF": lambda: export("a.gif"),
        }.items():
            yield within(f"Longest freeze: {job}", stage.longest_freeze(act), 0.1)
        peak = _megabytes(peak=True)
        yield row("Peak memory in all of that", f"{peak:.0f} MB", "", "", "< 700 MB", peak < 700)
        stage.show(noisy(200), epochs=_FRAMES + 1000)
        stage.frames(1000)
        before = _megabytes()
        for _ in range(_FRAMES // 100):
            stage.frames(100)
        growth = _megabytes() - before
        yield row(
            f"Growth over {_FRAMES:,} frames", f"{growth:.1f} MB", "", "", "< 1 MB", growth < 1
        )
        freeze = stage.longest_freeze(
            lambda: (stage.show(noisy(200)), commands["compare"].trigger())
        )
        yield within("Longest freeze: Compare, loading scikit-learn", freeze, 0.1)
        stage.close()
