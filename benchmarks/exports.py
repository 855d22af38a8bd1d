"""The built-in course as a web page and as slides, and the web page of a long run."""

import base64
import json
import re
import tempfile
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from perceptron_gui.files.lessons.folders import COURSE
from perceptron_gui.files.tables import write_points

from . import measure
from .measure import Row, command, medians, noisy, row, within

HEADING = measure.HEADING


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:

        def export(*words: str) -> float:
            return medians(partial(command, folder, "export", *words), repeats=1)[0]

        page = Path(folder, "a.html")
        seconds = export(str(COURSE), "-o", page.name)
        yield within("The course as a web page, for each step", seconds / _steps_in(page), 0.0039)
        seconds = export(str(COURSE), "--slides", "-o", "a.pdf")
        yield within("The course as PDF slides", seconds, 5)

        write_points(noisy(200), Path(folder, "in.csv"))
        seconds = export("in.csv", "--kernel=rbf", "-o", page.name)
        yield within("The web page of an RBF run, 200 points", seconds, 4.7)
        megabytes = page.stat().st_size / 1e6
        yield row("That page's size", f"{megabytes:.1f} MB", "", "", "< 5.7 MB", megabytes < 5.7)


def _steps_in(page: Path) -> int:
    (packed,) = re.findall(r'id="book"[^>]*>([^<]*)<', page.read_text(encoding="utf-8"))
    lessons = json.loads(zlib.decompress(base64.b64decode(packed)))["lessons"]
    return sum(len(steps) for lesson in lessons for steps in lesson["steps"].values())
