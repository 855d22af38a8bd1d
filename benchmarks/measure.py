"""Fresh data, clocks, and the rows of the tables."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from perceptron_gui.learning.data.dataset import Dataset

Row = tuple[str, ...]
HEADING = ("Work", "Ours", "Peer", "Result", "Target", "Met")


def noisy(rows: int, width: int = 2, wrong: float = 0.02) -> Dataset:
    """Normal points split by a random plane. They are drawn anew, so nothing is tuned to them."""
    random = np.random.default_rng()
    points, weights = random.normal(size=(rows, width)), random.normal(size=width)
    labels = np.where(points @ weights > 0.3 * np.linalg.norm(weights), 1, -1)
    labels[random.choice(rows, round(wrong * rows), replace=False)] *= -1
    return Dataset(points, labels)


def command(folder: str, *words: str) -> None:
    line = [sys.executable, "-m", "perceptron_gui", *words]
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[1])}
    subprocess.run(line, cwd=folder, env=environment, capture_output=True, check=True)


def once(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(*works: Callable[[], object], repeats: int = 5) -> list[float]:
    """Warm times. The works take turns, so that a busy moment falls on all alike."""
    rounds = [[once(work) for work in works] for _ in range(repeats + 1)]
    return [statistics.median(times) for times in zip(*rounds[1:], strict=True)]


def shown(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def row(work: str, ours: str, peer: str, result: str, target: str, met: bool) -> Row:
    return work, ours, peer, result, target, "yes" if met else "**no**"


def faster(work: str, ours: float, peer: float, target: float) -> Row:
    ratio = peer / ours
    return row(
        work, shown(ours), shown(peer), f"{ratio:.1f}× faster", f"{target:g}×", ratio >= target
    )


def no_slower(work: str, ours: float, peer: float, target: float) -> Row:
    ratio = ours / peer
    return row(
        work, shown(ours), shown(peer), f"{ratio:.2f}× its time", f"≤ {target:g}×", ratio <= target
    )


def within(work: str, ours: float, target: float) -> Row:
    return row(work, shown(ours), "", "", f"< {shown(target)}", ours < target)
