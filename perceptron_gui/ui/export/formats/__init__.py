"""The list of formats. The dialog, the command, its help and its refusals follow from it."""

from pathlib import Path

from perceptron_gui.learning.errors import InputError
from perceptron_gui.ui.export.contract import Format, Holds
from perceptron_gui.ui.export.formats import (
    course_handout,
    gif,
    lesson,
    mp4,
    pdf,
    png,
    svg,
    tables,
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
    *tables.TABLES,
    lesson.LESSON,
)
COURSE_FORMATS = (web_page.COURSE_PAGE, course_handout.COURSE_HANDOUT)


def format_for(path: Path, *holds: Holds) -> Format:
    """By the ending, and by the first of `holds` that such a file can hold."""
    fitting = [format for format in FORMATS if format.ending == path.suffix.lower()]
    if not fitting:
        raise InputError(f"The name {path.name} must end in {endings()}.")
    if not holds:
        return fitting[0]
    for wanted in holds:
        for format in fitting:
            if format.holds == wanted:
                return format
    raise InputError(f"--steps goes with {endings('updates')} only.")


def endings(holds: Holds | None = None) -> str:
    """Those of all formats, or of one kind, as in ".gif or .mp4"."""
    chosen = [format.ending for format in FORMATS if holds in (None, format.holds)]
    return listed(list(dict.fromkeys(chosen)), "or")
