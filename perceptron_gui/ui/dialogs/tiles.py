"""A grid of buttons with thumbnails, for the gallery of examples and the picker of figures."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QImage, QKeyEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QFrame, QHBoxLayout, QScrollArea, QWidget

from perceptron_gui.learning.progress import Progress
from perceptron_gui.ui.state.jobs import Jobs
from perceptron_gui.ui.style import GAP
from perceptron_gui.ui.theme import MUTED, Role
from perceptron_gui.ui.widgets import column, heading, label, row, widget_of

Thumbnail = Callable[[QSize, Progress], QImage]  # draws one of at most this size, in a job

_CHANNEL = "thumbnails"
_MARGIN = 8
_SCROLL_BAR = 16
_ARROWS: dict[int, QPoint] = {
    Qt.Key.Key_Left: QPoint(-1, 0),
    Qt.Key.Key_Right: QPoint(1, 0),
    Qt.Key.Key_Up: QPoint(0, -1),
    Qt.Key.Key_Down: QPoint(0, 1),
}


class Tile(QAbstractButton):
    """A card with a picture, a title and a few words. A checked one has a tick."""

    pointed_at = Signal()  # by the mouse or the focus
    arrow_pressed = Signal(QPoint)

    def __init__(self, title: str, words: str, thumbnail: Thumbnail) -> None:
        super().__init__()
        self.thumbnail, self.picture = thumbnail, QImage()
        self.setAccessibleName(title)
        self.setAccessibleDescription(words)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedWidth(QFontMetrics(self.font()).horizontalAdvance("0" * 22))
        self._frame = QWidget()
        self._frame.setFixedHeight(self.width() // 2)
        words_label = label(words, MUTED, size=0.92)
        layout = column(self._frame, heading(title, wrap=True), words_label, None, margin=_MARGIN)
        layout.setSpacing(2)
        self.setLayout(layout)

    def picture_size(self) -> QSize:
        return QSize(self.width() - 2 * _MARGIN, self._frame.height()) * self.devicePixelRatioF()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn):
            self.pointed_at.emit()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS:
            self.arrow_pressed.emit(_ARROWS[event.key()])
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = self.palette().color
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setOpacity(1 if self.isEnabled() else 0.35)
            painter.setPen(self._outline())
            painter.setBrush(colour(Role.Base))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 10, 10)
            place, corners = QRectF(self.picture.rect()), QPainterPath()
            place.setSize(place.size() / self.devicePixelRatioF())
            place.moveCenter(QRectF(self._frame.geometry()).center())
            corners.addRoundedRect(place, 6, 6)
            painter.setClipPath(corners)
            painter.drawImage(place, self.picture)
            painter.setClipping(False)
            if self.isChecked():
                self._draw_tick(painter)

    def _outline(self) -> QPen:
        if self.hasFocus():
            return QPen(self.palette().color(Role.Accent), 2)
        colour = self.palette().color(MUTED)
        marked = self.isChecked() or (self.underMouse() and self.isEnabled())
        colour.setAlphaF(1 if marked else 0.25)
        return QPen(colour, 1)

    def _draw_tick(self, painter: QPainter) -> None:
        painter.translate(self.width() - 18, 18)
        painter.setPen(QPen(self.palette().color(Role.Base), 2))
        painter.setBrush(self.palette().color(Role.WindowText))
        painter.drawEllipse(QPoint(), 11, 11)
        painter.drawPolyline([QPoint(-5, 0), QPoint(-1, 4), QPoint(5, -4)])


class TileGrid(QScrollArea):
    """Tiles under their headings, in as many columns as fit in `room` pixels.

    The arrow keys move among them. Their pictures are drawn one at a time, in jobs.
    """

    def __init__(
        self, groups: dict[str, list[Tile]], jobs: Jobs, most_columns: int, room: int
    ) -> None:
        super().__init__()
        self._jobs = jobs
        self.tiles = [tile for tiles in groups.values() for tile in tiles]
        pitch = self.tiles[0].width() + GAP
        columns = max(1, min(most_columns, (room - 2 * _SCROLL_BAR) // pitch))
        page = column()
        page.setSpacing(GAP)
        for title, tiles in groups.items():
            if title:
                page.addSpacing(GAP if page.count() else 0)
                page.addWidget(heading(title, 1.15))
            for first in range(0, len(tiles), columns):
                page.addLayout(_row_of(tiles[first : first + columns]))
        for tile in self.tiles:
            tile.arrow_pressed.connect(partial(self._move_from, tile))
        self._page = widget_of(page)
        self._page.setFixedSize(columns * pitch, page.totalHeightForWidth(columns * pitch))
        self.setWidget(self._page)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(columns * pitch + _SCROLL_BAR)
        self._draw(0)

    def sizeHint(self) -> QSize:
        return QSize(self.minimumWidth(), self._page.height())

    def stop_drawing(self) -> None:
        self._jobs.cancel(_CHANNEL)

    def _draw(self, index: int) -> None:
        def show(picture: QImage) -> None:
            tile.picture = picture
            tile.update()
            self._draw(index + 1)

        if index < len(self.tiles):
            tile = self.tiles[index]
            self._jobs.start(_CHANNEL, partial(tile.thumbnail, tile.picture_size()), show)

    def _move_from(self, start: Tile, direction: QPoint) -> None:
        """Left and right go through the tiles in order. Up and down go to the nearest."""
        tiles = [tile for tile in self.tiles if tile.isEnabled()]
        if step := direction.x():
            target = tiles[min(max(tiles.index(start) + step, 0), len(tiles) - 1)]
        else:
            beyond = [tile for tile in tiles if (tile.y() - start.y()) * direction.y() > 0]
            target = min(
                beyond,
                key=lambda tile: (abs(tile.y() - start.y()), abs(tile.x() - start.x())),
                default=start,
            )
        target.setFocus()
        self.ensureWidgetVisible(target)


def _row_of(tiles: list[Tile]) -> QHBoxLayout:
    height = max(tile.heightForWidth(tile.width()) for tile in tiles)
    for tile in tiles:
        tile.setFixedHeight(height)
    layout = row(*tiles, None)
    layout.setSpacing(GAP)
    return layout
