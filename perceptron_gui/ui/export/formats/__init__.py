"""The list of formats. The dialog, the command, its help and its refusals follow from it."""

from perceptron_gui.ui.export.contract import Holds
from perceptron_gui.ui.export.formats import (
    gif,
    latex,
    lesson,
    mp4,
    pdf,
    png,
    points,
    svg,
    updates,
    visits,
)

# Where two share an ending, the command takes the first unless it is given --steps.
FORMATS = (
    png.PNG,
    svg.SVG,
    pdf.PDF,
    pdf.PDF_OF_STEPS,
    gif.GIF,
    mp4.MP4,
    points.POINTS,
    updates.UPDATES,
    latex.LATEX,
    visits.CSV,
    visits.LATEX,
    lesson.LESSON,
)


def endings(holds: Holds | None = None) -> str:
    """Those of all formats, or of one kind, as in ".gif or .mp4"."""
    chosen = [format.ending for format in FORMATS if holds in (None, format.holds)]
    *others, last = dict.fromkeys(chosen)
    return f"{', '.join(others)} or {last}" if others else last
