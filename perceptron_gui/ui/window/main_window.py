"""The window: it lays out the views and ties them to one workspace."""

import sys
import traceback
from pathlib import Path

from PySide6.QtCore import QEvent, QMargins, QMimeData, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
    QResizeEvent,
    QWindowStateChangeEvent,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QLineEdit,
    QMainWindow,
    QMessageBox,
    QVBoxLayout,
    QWidget,
)

from perceptron_gui.files.lessons.folders import ASSETS
from perceptron_gui.files.sources import Source
from perceptron_gui.learning.errors import OUT_OF_MEMORY, InputError
from perceptron_gui.ui.canvas.canvas import Canvas
from perceptron_gui.ui.dialogs.dialog import message_box
from perceptron_gui.ui.editor.editor import SlideEditor
from perceptron_gui.ui.editor.strip import SlideStrip
from perceptron_gui.ui.editor.text_form import EditorColumn
from perceptron_gui.ui.homework.commands import HomeworkCommands
from perceptron_gui.ui.keyboard import KeySheet
from perceptron_gui.ui.panels.docks import Docks
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.style import GAP, style_sheet
from perceptron_gui.ui.theme import Theme, system_theme
from perceptron_gui.ui.widgets import column, row, undo_typing, widget_of
from perceptron_gui.ui.window.actions import Actions
from perceptron_gui.ui.window.course import CourseBar, CourseController
from perceptron_gui.ui.window.file_controller import FileController
from perceptron_gui.ui.window.menus import MenuTable
from perceptron_gui.ui.window.option_bars import OptionBars
from perceptron_gui.ui.window.playback_bar import PlaybackBar
from perceptron_gui.ui.window.reading import ReadingCard
from perceptron_gui.ui.window.side_column import SideColumn
from perceptron_gui.ui.window.status_bars import Notices, TaskProgress
from perceptron_gui.ui.window.text_slide import TextSlide
from perceptron_gui.ui.window.toolbar import Toolbar

_MARGINS = QMargins(10, 4, 10, GAP)
_SIDE_EMS = 24  # the side column's least width, in sizes of the font
_SIDE_SHARE = 0.21  # of a wide window


class MainWindow(QMainWindow):
    """Owns the workspace and the controllers, and lays out the views around the canvas."""

    def __init__(self) -> None:
        super().__init__()
        self.workspace = workspace = Workspace(self)
        self._theme: Theme | None = None
        self._leaving = False
        self._error_box: QMessageBox | None = None
        self.canvas = Canvas(workspace)
        self.files = FileController(workspace, self)
        self.course = CourseController(workspace, self.files, self)
        self.editor = SlideEditor(workspace, self.files, self.course, self)
        self.homework = HomeworkCommands(workspace, self.files, self)
        table = MenuTable(self)
        self.named_actions = Actions(workspace, self, table.specs())
        for menu in table.menus:
            menu.add_to(self.menuBar(), self.named_actions)
        self._follow_theme()
        self._lay_out()
        self.setAcceptDrops(True)
        workspace.changed.connect(self._follow_theme)
        workspace.jobs.failed.connect(self.report)
        workspace.document.state_changed.connect(self._follow_title)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        self._follow_title()
        self.named_actions.refresh()
        self.canvas.setFocus()
        self.files.recovery.look_for_lost_work()

    def open(self, source: Source) -> None:
        if source.path and source.path.is_dir():
            self.course.begin(source.path)
        else:
            self.files.load(source)

    def report(self, error: BaseException) -> None:
        """Show an error to the user, one at a time. The work on screen stays as it is."""
        text, details = str(error), ""
        if isinstance(error, MemoryError):
            text = OUT_OF_MEMORY
        elif not isinstance(error, InputError):
            details = "".join(traceback.format_exception(error))
            print(details, file=sys.stderr)
            text = f"Something went wrong, but your work is still here.\n{error!r}"
        if self.workspace.presenting:
            self.canvas.show_message(text)
        elif self._error_box is None:
            box = self._error_box = message_box(self, text)
            box.setDetailedText(details)
            box.finished.connect(self._forget_error)
            box.open()

    def toggle_presenting(self) -> None:
        on = not self.workspace.presenting
        if on:
            self.editor.suspend()
        self.workspace.present(on)
        for widget in (self.menuBar(), *self._controls):
            widget.setVisible(not on)
        self._whole.setContentsMargins(QMargins() if on else _MARGINS)
        state, full = self.windowState(), Qt.WindowState.WindowFullScreen
        self.setWindowState((state | full) if on else (state & ~full))
        self.canvas.setFocus()
        if not on:
            self.files.recovery.look_for_lost_work()
            self.editor.resume()

    def escape(self) -> None:
        """Esc leaves the list of keys, the presentation, a field, the settings or a tool."""
        if self.key_sheet.isVisible():
            self.key_sheet.close()
        elif self.workspace.presenting:
            self.toggle_presenting()
        elif self._editor_column.is_typing:  # what was typed is in the lesson already
            self.canvas.setFocus()
        elif isinstance(typing := self.focusWidget(), QLineEdit):
            undo_typing(typing)
            self.canvas.setFocus()
        elif self._column.sheet_is_open:
            self._column.show_sheet(False)
            self.canvas.setFocus()
        else:
            self.canvas.setFocus()
            self.workspace.reset_tool_and_selection()

    def export(self) -> None:
        from perceptron_gui.ui.dialogs.export import ExportDialog

        self.editor.save()
        folder = self.editor.folder.path if self.editor.folder else self.course.folder
        ExportDialog(self.workspace, self.files, self, folder).open()

    def edit_slides(self) -> None:
        if self.workspace.presenting:
            self.toggle_presenting()
        self.editor.open()
        self._editor_column.start_typing()

    def show_figures(self) -> None:
        from perceptron_gui.ui.dialogs.figure_picker import FigurePicker

        FigurePicker(self.workspace, self.named_actions, self).open()

    def show_gallery(self) -> None:
        from perceptron_gui.ui.dialogs.gallery import Gallery

        Gallery(self.workspace, self.files, self).open()

    def show_settings(self) -> None:
        self._editor_column.show_text(False)
        self._column.show_sheet(True)

    def show_keys(self) -> None:
        self.key_sheet.toggle(self.named_actions.key_list())

    def show_about(self) -> None:
        about = "Draw or load points and watch a perceptron learn.\nFree under the MIT licence."
        text = f"perceptron-gui {_version()}\n\n{about}"
        message_box(self, text).open()

    def resizeEvent(self, event: QResizeEvent) -> None:
        least = _SIDE_EMS * self.fontInfo().pixelSize()
        self._side.setFixedWidth(max(least, round(_SIDE_SHARE * self.width())))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.editor.follow_disk()
        # Leaving full screen by the window's own button ends the presentation.
        full_screen = Qt.WindowState.WindowFullScreen
        if isinstance(event, QWindowStateChangeEvent) and event.oldState() & full_screen:
            # Later, because the system may still be reporting earlier changes.
            QTimer.singleShot(0, self, self._end_presentation_if_windowed)

    def _end_presentation_if_windowed(self) -> None:
        windowed = self.isVisible() and not (self.isFullScreen() or self.isMinimized())
        if windowed and self.workspace.presenting:
            self.toggle_presenting()

    def closeEvent(self, event: QCloseEvent) -> None:
        def leave() -> None:
            self._leaving = True
            self.close()

        if not self._leaving and (self.workspace.document.unsaved or self.editor.folder):
            event.ignore()
            self.files.when_safe(leave)
            if not self._leaving:
                return
        self.hide()
        self.editor.close()
        self.workspace.player.pause()
        self.workspace.jobs.close()
        self.files.recovery.close()
        event.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space always plays, so Enter presses the button that has the focus."""
        focused = self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if isinstance(focused, QAbstractButton):
                focused.click()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if any(url.isLocalFile() for url in data.urls()) or (data.hasText() and not data.hasUrls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self._receive(event.mimeData())

    def paste(self) -> None:
        self._receive(QGuiApplication.clipboard().mimeData() or QMimeData())

    def _forget_error(self, _answer: int) -> None:
        self._error_box = None

    def _receive(self, data: QMimeData) -> None:
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        if len(paths) > 1:
            self.files.load_several(paths)
        elif paths:
            self.open(Source(paths[0]))
        else:
            self.files.load_text(data.text())

    def _lay_out(self) -> None:
        workspace = self.workspace
        actions = self.named_actions
        toolbar, playback = Toolbar(workspace, actions), PlaybackBar(workspace, actions)
        options = OptionBars(workspace, actions["from-line"].trigger)
        self._column = SideColumn(workspace, self.files, actions)
        self._editor_column = EditorColumn(workspace, self.editor, self._column)
        self._side = widget_of(_packed(Notices(workspace, self.files), self._editor_column))
        self._controls = toolbar, options, self._side, playback
        middle = _packed(options, self.canvas)
        middle.addWidget(ReadingCard(workspace, "Try it", lambda lesson: lesson.task, beside=True))
        docks = Docks(workspace, widget_of(middle))
        CourseBar(workspace, self.course, self.canvas, middle)
        upper = row(SlideStrip(workspace, self.editor), docks, self._side)
        upper.setStretchFactor(docks, 1)
        self._whole = column(toolbar, upper, playback)
        self._whole.setStretch(1, 1)
        self._whole.setSpacing(GAP)
        self._whole.setContentsMargins(_MARGINS)
        page = widget_of(self._whole)
        self.setCentralWidget(page)
        self.key_sheet = KeySheet(workspace, page)
        TextSlide(workspace, self.course, self.editor, self.canvas)
        TaskProgress(workspace, self.canvas)

    def _follow_system(self) -> None:
        self.workspace.choose_theme(system_theme())

    def _follow_theme(self) -> None:
        if self._theme is not self.workspace.theme:
            self._theme = self.workspace.theme
            QApplication.setPalette(self._theme.palette())
            self.setStyleSheet(style_sheet(self._theme))
            self.named_actions.repaint_icons()

    def _follow_title(self) -> None:
        document = self.workspace.document
        name = document.path.name if document.path else document.lesson.title
        title = f"{name} – perceptron-gui" if name else "perceptron-gui"
        self.setWindowTitle(f"• {title}" if document.unsaved else title)


def _packed(*widgets: QWidget) -> QVBoxLayout:
    """A column with no gaps, in which the last widget takes the spare height."""
    layout = column(*widgets)
    layout.setSpacing(0)
    layout.setStretchFactor(widgets[-1], 1)
    return layout


def _version() -> str:
    import tomllib
    from importlib.metadata import version

    project = ASSETS.with_name("pyproject.toml")
    if project.exists():  # a checkout, which need not be installed
        return tomllib.loads(project.read_text(encoding="utf-8"))["project"]["version"]
    return version("perceptron-gui")
