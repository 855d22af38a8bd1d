"""Vector pages: one moment, or the start and each update."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from perceptron_gui.ui.export.contract import Export, Format

if TYPE_CHECKING:
    from perceptron_gui.ui.figures.scene import Scene


def write_moment(export: Export) -> None:
    from perceptron_gui.ui.export import scenes

    _write_pages(export, [scenes.moment(export)])


def write_steps(export: Export) -> None:
    from perceptron_gui.ui.export import scenes

    _write_pages(export, scenes.updates(export))


def _write_pages(export: Export, pages: Iterable["Scene"]) -> None:
    from perceptron_gui.ui.export.painting import Easel
    from perceptron_gui.ui.export.pdf_file import pdf_pages

    easel = Easel(export.size, export.figure)
    with pdf_pages(export.path, export.size) as new_page:
        for scene in pages:
            easel.paint(new_page(), scene, vector=True)


PDF = Format(".pdf", "Vector picture (PDF)", write_moment, holds="moment")
PDF_OF_STEPS = Format(".pdf", "A page for each update (PDF)", write_steps, holds="updates")
