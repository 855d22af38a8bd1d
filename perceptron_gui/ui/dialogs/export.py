"""Asks what to export and at what size, and shows how it will look."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLabel, QSpinBox, QWidget

from perceptron_gui.files.lessons.folders import COURSE, course_title, lessons_in
from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.files.lessons.lesson_file import read_lesson
from perceptron_gui.learning.progress import Progress
from perceptron_gui.ui.dialogs.dialog import Dialog, ask_to_replace
from perceptron_gui.ui.export import export_course, export_file
from perceptron_gui.ui.export.formats import (
    COURSE_FORMATS,
    FIGURE_SIZE,
    FORMATS,
    LARGEST_SIDE,
    PICTURES_OF_UPDATES,
    SMALLEST_SIDE,
    WHOLE_SIZE,
    CourseLessons,
    Format,
    Holds,
    Request,
    Size,
    ThemeName,
    numbered_files,
)
from perceptron_gui.ui.export.rendering import render_picture
from perceptron_gui.ui.figures.catalogue import FIGURES
from perceptron_gui.ui.figures.plot.plot import Plot
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.state.jobs import Jobs
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import DARK, MUTED, THEMES
from perceptron_gui.ui.widgets import combo, label, named, row, with_look
from perceptron_gui.ui.window.file_controller import FileController

_ABOUT: dict[Holds, str] = {
    "moment": "It holds the moment that is on screen.",
    "film": "It shows the whole run, at the step unit and speed chosen in the window.",
    "updates": "It goes through the whole run, one update at a time.",
    "visits": "It goes through the whole run, with a row for each point that is visited.",
    "points": "It holds the points and their classes, and nothing of the run.",
    "steps": "One file that a browser plays offline, on a phone too. It opens at this moment, "
    "with the step unit and speed chosen in the window.",
}
_ABOUT_A_COURSE = "It holds every lesson of the course, as saved in its folder."
_THEMES: dict[ThemeName, str] = {"light": "Light", "dark": "Dark"}
_CHANNEL = "preview"
_WIDTH, _HEIGHT = 512, 320


class ExportDialog(Dialog):
    """Collects an export `Request`, and starts it as a task of the window."""

    def __init__(
        self,
        workspace: Workspace,
        files: FileController,
        parent: QWidget,
        course_folder: Path | None = None,
    ) -> None:
        super().__init__(parent, "Export", "Export…")
        self._workspace, self._files = workspace, files
        self._course_folder = course_folder
        scene = workspace.scene()
        formats = (*FORMATS, *COURSE_FORMATS) if course_folder else FORMATS
        titles = {format: format.title for format in formats}
        self._formats = combo("What to export", titles, self._refresh)
        self._figures = combo("Figure", _figure_titles(scene), self._take_figure)
        self._themes = combo("Theme", _THEMES, self._refresh)
        self._themes.choose("dark" if workspace.theme is DARK else "light")
        self._bare = named(QCheckBox("&Bare: only axes, points and line"), "Bare")
        self._numbered = named(QCheckBox("&Number the points"), "Numbered")
        self._numbered.setChecked(scene.shows("numbers"))
        self._width, self._height = _side("Width", WHOLE_SIZE[0]), _side("Height", WHOLE_SIZE[1])
        self._about, self._preview = label(role=MUTED), Preview(workspace.jobs)
        self._lay_out()
        self._bare.toggled.connect(self._take_bare)
        for signal in (self._numbered.toggled, self._width.valueChanged, self._height.valueChanged):
            signal.connect(self._refresh)
        self.finished.connect(lambda _: self._preview.stop())
        self._refresh()

    def accept(self) -> None:
        workspace = self._workspace
        format: Format = self._formats.value
        hint = f" {format.holds}" if format.holds in ("updates", "visits", "points") else ""
        folder = self._course_folder if format in COURSE_FORMATS else None
        suggested = None
        if folder:
            hint = " slides" if format.holds == "slides" else " course"
        if folder and folder != COURSE:
            suggested = folder.resolve().parent / f"{course_title(folder)}{hint}{format.ending}"
        path = self._files.ask_where("Export", format.title, format.ending, hint, suggested)
        if not path:
            return
        request = Request(
            path,
            format,
            self._size(),
            self._themes.value,
            at_end=False,
            figure=self._figures.value,
            bare=self._bare.isChecked(),
        )
        lesson = workspace.document.snapshot()
        if format.drawn:
            lesson = self._as_chosen(lesson)
        work = partial(export_file, lesson, workspace.player.run, request)
        if folder:
            work = partial(_export_folder, folder, request)

        def done(note: str) -> None:
            workspace.message.emit(f"Exported {path.name}. {note}".strip())

        def start() -> None:
            workspace.start_task(f"export {path}", f"Exporting {path.name}", work, done)
            Dialog.accept(self)

        ask_to_replace(self, numbered_files(path) if format is PICTURES_OF_UPDATES else [], start)

    def _lay_out(self) -> None:
        form = QFormLayout()
        form.addRow("&What", self._formats)
        form.addRow("&Figure", self._figures)
        form.addRow("", self._bare)
        form.addRow("", self._numbered)
        form.addRow("&Theme", self._themes)
        form.addRow("Size", row(self._width, label("×", wrap=False), self._height, None))
        form.addRow(self._about)
        self._figures.setMinimumContentsLength(28)
        self.lay_out(row(form, self._preview))

    def _size(self) -> Size:
        return self._width.value(), self._height.value()

    def _as_chosen(self, lesson: Lesson) -> Lesson:
        shown = lesson.view.shown - {"numbers"}
        if self._numbered.isChecked():
            shown |= {"numbers"}
        return replace(lesson, view=replace(lesson.view, shown=shown))

    def _take_bare(self, on: bool) -> None:
        if on:
            self._figures.choose(Plot.name)
        self._take_figure(self._figures.value)

    def _take_figure(self, name: str | None) -> None:
        if name != Plot.name:
            self._bare.setChecked(False)
        if self._size() in (WHOLE_SIZE, FIGURE_SIZE):  # a size that was typed stays
            width, height = FIGURE_SIZE if name else WHOLE_SIZE
            self._width.setValue(width)
            self._height.setValue(height)
        self._refresh()

    def _refresh(self, _changed: object = None) -> None:
        format: Format = self._formats.value
        of_course = format in COURSE_FORMATS
        self._about.setText(_ABOUT_A_COURSE if of_course else _ABOUT[format.holds])
        if of_course and self._figures.value:
            self._figures.choose(None)
            self._take_figure(None)
        self._themes.setEnabled(format.drawn)
        of_one_picture = format.drawn and not of_course
        for control in (self._figures, self._width, self._height):
            control.setEnabled(of_one_picture)
        for box in (self._bare, self._numbered):
            box.setEnabled(of_one_picture and self._figures.value in (None, Plot.name))
        if format.drawn:
            self._preview.draw(self._scene(format), self._size(), self._figures.value)
        else:
            self._preview.stop("This kind of file has no picture.")

    def _scene(self, format: Format) -> Scene:
        """The moment on screen, as the export will draw it."""
        now = self._workspace.scene()
        lesson, theme = self._as_chosen(now.lesson), THEMES[self._themes.value]
        if format.holds == "updates":
            lesson = replace(lesson, view=replace(lesson.view, unit="update"))
        bare = self._bare.isChecked()
        return Scene(now.run, now.frame, lesson, theme, now.results, standalone=True, bare=bare)


def _export_folder(folder: Path, request: Request, progress: Progress) -> str:
    lessons = [read_lesson(path) for path in lessons_in(folder)]
    return export_course(CourseLessons(course_title(folder), lessons), request, progress)


def _figure_titles(scene: Scene) -> dict[str | None, str]:
    titles: dict[str | None, str] = {None: "Everything that is open"}
    return titles | {name: kind.title for name, kind in FIGURES.items() if kind().applies(scene)}


def _side(name: str, pixels: int) -> QSpinBox:
    box = QSpinBox(minimum=SMALLEST_SIDE, maximum=LARGEST_SIDE, value=pixels, suffix=" px")
    return named(box, name)


class Preview(QLabel):
    """A small picture of what the export will draw, which is painted in a job.

    A picture's layout depends on its shape and not on its size, so the two look alike.
    """

    def __init__(self, jobs: Jobs) -> None:
        super().__init__("Drawing…", alignment=Qt.AlignmentFlag.AlignCenter)
        self._jobs = jobs
        self.setAccessibleName("Preview")
        with_look(self, "card")
        self.setFixedSize(_WIDTH + 8, _HEIGHT + 8)

    def draw(self, scene: Scene, size: Size, figure_name: str | None) -> None:
        scale = self.devicePixelRatioF() * min(_WIDTH / size[0], _HEIGHT / size[1])
        small = round(scale * size[0]), round(scale * size[1])
        self._jobs.start(_CHANNEL, partial(render_picture, scene, small, figure_name), self._take)

    def stop(self, text: str = "") -> None:
        self._jobs.cancel(_CHANNEL)
        self.setText(text)

    def _take(self, image: QImage) -> None:
        image.setDevicePixelRatio(self.devicePixelRatioF())
        self.setPixmap(QPixmap.fromImage(image))
