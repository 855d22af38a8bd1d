"""The strip at the left of the editor: the slides as thumbnails, or the ways to start a course."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPen
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from perceptron_gui.files.lessons.slides import Slide
from perceptron_gui.ui.editor.editor import SlideEditor
from perceptron_gui.ui.editor.thumbnails import Thumbnails
from perceptron_gui.ui.keyboard import key_name
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import MUTED, Role
from perceptron_gui.ui.widgets import (
    button,
    card,
    column,
    flat_button,
    heading,
    label,
    link,
    row,
    widget_of,
)

Index = QModelIndex | QPersistentModelIndex
_WIDTH_EMS = 14.5
_PAD, _SCROLL_BAR = 4, 12
_CHAPTER = Qt.ItemDataRole.UserRole  # the title of the chapter that a slide begins


class SlideStrip(QWidget):
    """It is shown while the editor is open."""

    def __init__(self, workspace: Workspace, editor: SlideEditor) -> None:
        super().__init__()
        self._editor = editor
        self.setFixedWidth(round(_WIDTH_EMS * self.fontInfo().pixelSize()))
        add = button("Add a slide", editor.add)
        self._duplicate = flat_button("Duplicate", editor.duplicate)
        self._delete = flat_button("Delete", editor.delete)
        self._duplicate.setToolTip(f"Duplicate this slide ({key_name('Ctrl+D')} in the strip)")
        self._undo = link("Undo delete", editor.undo_delete)
        actions = row(self._duplicate, self._delete)
        actions.setSpacing(0)
        slides = column(SlideList(workspace, editor, self.width()), self._undo, add, actions)
        slides.setSpacing(4)
        self._slides, self._ways_to_start = widget_of(slides), _ways_to_start(editor)
        self.setLayout(column(self._slides, self._ways_to_start))
        self.hide()
        editor.changed.connect(self._refresh)

    def _refresh(self) -> None:
        folder, slide = self._editor.folder, self._editor.slide
        self._slides.setVisible(folder is not None)
        self._ways_to_start.setVisible(folder is None)
        if folder and slide:
            self._duplicate.setEnabled(not slide.fault)
            self._delete.setEnabled(len(folder.slides) > 1)
            self._undo.setVisible(bool(folder.deletions))
        self.setVisible(self._editor.is_open)


def _ways_to_start(editor: SlideEditor) -> QWidget:
    about = "A course is a folder of slides. Choose the folder once, and they save themselves."
    layout = column(
        heading("More slides?"),
        label(about, MUTED),
        button("Start a course…", editor.start_with_lesson),
        label("This lesson is its first slide.", MUTED),
        button("Copy the course…", editor.start_with_copy),
        label("Change the built-in course to suit you.", MUTED),
        button("Open a folder…", editor.start_with_folder),
        label("Go on with a course of your own.", MUTED),
        None,
    )
    for place in (6, 4, 2):
        layout.insertSpacing(place, 12)
    return card(layout)


class SlideList(QListWidget):
    """The thumbnails. A click shows a slide, and a drag moves it."""

    def __init__(self, workspace: Workspace, editor: SlideEditor, width: int) -> None:
        super().__init__()
        self._editor = editor
        self.slides: list[Slide] = []  # as the rows show them
        self.number_width = self.fontMetrics().horizontalAdvance("00") + 2 * _PAD
        picture_width = width - self.number_width - _PAD - _SCROLL_BAR
        self.picture_size = QSize(picture_width, picture_width * 9 // 16)
        self.thumbnails = Thumbnails(workspace, self)
        self._commands: dict[str, Callable[[], None]] = {
            "Del": editor.delete,
            "Backspace": editor.delete,
            "Ctrl+D": editor.duplicate,
            "Ctrl+Up": partial(self._move_by, -1),
            "Ctrl+Down": partial(self._move_by, 1),
        }
        self.setAccessibleName("Slides")
        self.setItemDelegate(_SlideDelegate(self))
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(20)
        self.currentRowChanged.connect(self._show_row)
        self.model().rowsMoved.connect(self._follow_drag)
        self.thumbnails.drawn.connect(self.viewport().update)
        editor.changed.connect(self._refresh)
        editor.changed.connect(self._show_current)
        editor.saved.connect(self._refresh)
        workspace.changed.connect(self._draw_thumbnails)

    def event(self, event: QEvent) -> bool:
        """With the focus here, Delete is for the slide, and not for a point."""
        if isinstance(event, QKeyEvent) and event.type() != QEvent.Type.KeyRelease:
            keys = QKeySequence(event.keyCombination()).toString().replace("Num+", "")
            if command := self._commands.get(keys):
                if event.type() == QEvent.Type.KeyPress:
                    command()
                event.accept()
                return True
        return super().event(event)

    def _move_by(self, places: int) -> None:
        self._editor.move_to(self._editor.place + places)

    def _show_row(self, place: int) -> None:
        if 0 <= place < len(self.slides) and self.state() != QListWidget.State.DraggingState:
            self._editor.show(self.slides[place])

    def _follow_drag(self, _: Index, start: int, _end: int, _parent: Index, before: int) -> None:
        self._editor.move_to(before - 1 if before > start else before)

    def _refresh(self) -> None:
        folder = self._editor.folder
        self.slides = list(folder.slides) if folder else []
        chapters, previous = folder.chapters() if folder else {}, ""
        self.blockSignals(True)
        while self.count() > len(self.slides):
            self.takeItem(self.count() - 1)
        while self.count() < len(self.slides):
            self.addItem(QListWidgetItem())
        self.blockSignals(False)
        hint = f"Drag to move it, or press {key_name('Ctrl+Up')} or {key_name('Ctrl+Down')}."
        for place, slide in enumerate(self.slides):
            item = self.item(place)
            item.setText(f"{place + 1}. {slide.lesson.title}")
            item.setToolTip(hint)
            item.setData(_CHAPTER, "" if chapters[slide] == previous else chapters[slide])
            previous = chapters[slide]
        self.scheduleDelayedItemsLayout()
        self._draw_thumbnails()

    def _show_current(self) -> None:
        self.blockSignals(True)
        self.setCurrentRow(self._editor.place)
        self.blockSignals(False)
        self.scrollTo(self.currentIndex())

    def _draw_thumbnails(self) -> None:
        """Those that are nearest to the slide on screen come first."""
        places = sorted(range(len(self.slides)), key=lambda each: abs(each - self._editor.place))
        size = self.picture_size * self.devicePixelRatioF()
        self.thumbnails.draw([self.slides[place] for place in places], size)


class _SlideDelegate(QStyledItemDelegate):
    """Draws a row: any chapter that begins there, the slide's number and its thumbnail."""

    def __init__(self, slides: SlideList) -> None:
        super().__init__(slides)
        self._list = slides

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        size = self._list.picture_size
        return QSize(size.width(), self._heading_height(index) + size.height() + 2 * _PAD)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, box = self._list, option.rect
        colour, top = view.palette().color, box.top() + self._heading_height(index) + _PAD
        is_current = index.row() == view.currentRow()
        place = QRect(box.left() + view.number_width, top, *view.picture_size.toTuple())
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(colour(Role.WindowText if is_current else MUTED))
        number = QRect(box.left(), top, view.number_width - _PAD - 2, place.height())
        painter.drawText(number, Qt.AlignmentFlag.AlignRight, str(index.row() + 1))
        if chapter := index.data(_CHAPTER):
            self._draw_heading(
                painter, chapter, QRect(box.left(), box.top(), box.width(), top - box.top())
            )
        painter.fillRect(place, colour(Role.Base))
        painter.drawImage(place, view.thumbnails.of(view.slides[index.row()]))
        edge = colour(Role.Accent if is_current else MUTED)
        edge.setAlphaF(1 if is_current else 0.3)
        painter.setPen(QPen(edge, (3 if view.hasFocus() else 2) if is_current else 1))
        painter.drawRoundedRect(QRectF(place).adjusted(-0.5, -0.5, 0.5, 0.5), 3, 3)
        painter.restore()

    def _draw_heading(self, painter: QPainter, title: str, box: QRect) -> None:
        font = painter.font()
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(self._list.palette().color(Role.WindowText))
        text = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, box.width())
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, text)

    def _heading_height(self, index: Index) -> int:
        return self._list.fontMetrics().height() + 2 * _PAD if index.data(_CHAPTER) else 0
