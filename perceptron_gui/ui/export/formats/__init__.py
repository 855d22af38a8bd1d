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
    tour_handout,
    updates,
    visits,
    web_page,
)
from perceptron_gui.wording.numbers import listed

# Where two share an ending, the command takes the first unless it is given --steps.
FORMATS = (
    png.PNG,
    svg.SVG,
    pdf.PDF,
    pdf.PDF_OF_STEPS,
    gif.GIF,
    mp4.MP4,
    web_page.WEB_PAGE,
    points.POINTS,
    updates.UPDATES,
    latex.LATEX,
    visits.CSV,
    visits.LATEX,
    lesson.LESSON,
)
TOUR_FORMATS = (web_page.TOUR_PAGE, tour_handout.TOUR_HANDOUT)


def endings(holds: Holds | None = None) -> str:
    """Those of all formats, or of one kind, as in ".gif or .mp4"."""
    chosen = [format.ending for format in FORMATS if holds in (None, format.holds)]
    return listed(list(dict.fromkeys(chosen)), "or")
