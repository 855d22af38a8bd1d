"""Small widgets made the same way everywhere. Users' text is escaped here and nowhere else."""

from collections.abc import Callable, Collection, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QPen,
    QShowEvent,
    QStandardItemModel,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QSlider,
    QStyle,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from perceptron_gui.ui.theme import GOOD, Role, faded

Widget = TypeVar("Widget", bound=QWidget)
Value = TypeVar("Value")


def button_text(text: str, most: int = 60) -> str:
    """For buttons, tabs and menus, which take & for a shortcut."""
    text = " ".join(text.split())
    return (text if len(text) <= most else text[: most - 1] + "…").replace("&", "&&")


def named(widget: Widget, name: str) -> Widget:
    """Give a widget the name that screen readers speak."""
    widget.setAccessibleName(name)
    return widget


def label(
    text: str = "", role: QPalette.ColorRole = Role.WindowText, wrap: bool = True, size: float = 1
) -> QLabel:
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setForegroundRole(role)
    if wrap:
        widget.setMinimumWidth(40)  # one long word must not widen the window
    if size != 1:
        font = widget.font()
        font.setPointSizeF(font.pointSizeF() * size)
        font.setBold(size > 1.5)
        widget.setFont(font)
    return widget


def heading(text: str) -> QLabel:
    widget = label(text, wrap=False)
    font = widget.font()
    font.setBold(True)
    widget.setFont(font)
    return widget


def say(widget: QLabel, text: str) -> None:
    """Set a label that takes no room while it is empty."""
    widget.setText(text)
    widget.setVisible(bool(text))


def button(text: str, clicked: Callable[[], object]) -> QPushButton:
    widget = named(QPushButton(text), text.replace("&", ""))
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.clicked.connect(lambda: clicked())
    return widget


def combo(
    name: str, items: Mapping[Value, str], chosen: Callable[[Value], object]
) -> "Combo[Value]":
    widget: Combo[Value] = Combo(name)
    widget.fill(items)
    widget.activated.connect(lambda _: chosen(widget.value))
    return widget


class Combo(QComboBox, Generic[Value]):
    """Holds values behind its titles. Only the user's own choices are signalled as `activated`."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._items: Mapping[Value, str] = {}
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setMinimumWidth(64)

    @property
    def value(self) -> Value:
        return list(self._items)[self.currentIndex()]

    def fill(self, items: Mapping[Value, str]) -> None:
        if items != self._items:
            self._items = items
            self.clear()
            self.addItems(list(items.values()))

    def choose(self, value: Value) -> None:
        if value in self._items:
            self.setCurrentIndex(list(self._items).index(value))

    def refuse(self, values: Collection[object]) -> None:
        """Grey out these choices, and no others."""
        model = self.model()
        assert isinstance(model, QStandardItemModel)
        for index, value in enumerate(self._items):
            model.item(index).setEnabled(value not in values)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a form must not change its settings


def field(name: str, entered: Callable[[str], object]) -> QLineEdit:
    """A line to type in. Enter hands the focus back, so that the keys work again."""
    widget = named(QLineEdit(), name)

    def finish() -> None:
        if widget.isModified():
            widget.setModified(False)
            entered(widget.text())

    widget.editingFinished.connect(finish)
    widget.returnPressed.connect(widget.clearFocus)
    return widget


def abandon(widget: QLineEdit) -> None:
    """Take back what was typed."""
    while widget.isUndoAvailable():
        widget.undo()
    widget.setModified(False)


def show_in(widget: QLineEdit, text: str) -> None:
    """Set a field, unless the user is typing in it."""
    if not widget.isModified() and (widget.text() != text or widget.isUndoAvailable()):
        widget.setText(text)
        widget.setCursorPosition(0)


class ToolButton(QToolButton):
    inviting = False

    def invite(self, on: bool) -> None:
        """Mark it as the next thing to press."""
        if on != self.inviting:
            self.inviting = on
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """The style's own mark for a chosen tool is too faint for a projector."""
        super().paintEvent(event)
        if self.isChecked():
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(self.palette().windowText(), 2))
                painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 4, 4)
        elif self.inviting:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                colour = self.palette().color(GOOD)
                painter.setPen(QPen(colour, 3))
                painter.setBrush(faded(colour.name(), 0.2))
                painter.drawRoundedRect(self.rect().adjusted(2, 2, -2, -2), 4, 4)


class _Slider(QSlider):
    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click on the groove jumps there, and can go on as a drag."""
        grip = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength)
        along = round(event.position().x() - grip / 2)
        self.setSliderDown(True)
        self.setSliderPosition(
            QStyle.sliderValueFromPosition(0, self.maximum(), along, self.width() - grip)
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)


def slider(name: str, most: int, moved: Callable[[int], object]) -> QSlider:
    """`moved` hears of the user's moves only."""
    widget = named(_Slider(Qt.Orientation.Horizontal), name)
    widget.setMaximum(most)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.actionTriggered.connect(lambda _: moved(widget.sliderPosition()))
    return widget


def scrolling(name: str, page: QWidget | None = None) -> QScrollArea:
    """Scrolls up and down where the page is too tall, and so never pushes its neighbours."""
    area = named(QScrollArea(widgetResizable=True), name)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    if page:
        area.setWidget(page)
    return area


def row(*items: QWidget | QLayout | None, margin: int = 0) -> QHBoxLayout:
    """None is a stretch."""
    layout = QHBoxLayout()
    _fill(layout, items, margin)
    return layout


def column(*items: QWidget | QLayout | None, margin: int = 0) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, items, margin)
    return layout


def _fill(layout: QBoxLayout, items: tuple[QWidget | QLayout | None, ...], margin: int) -> None:
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is None:
            layout.addStretch()
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)


def message_box(parent: QWidget, text: str, icon: QMessageBox.Icon) -> QMessageBox:
    box = QMessageBox(icon, "perceptron-gui", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


class Dialog(QDialog):
    """A dialog with `buttons` to lay out, whose `ok` says what it does."""

    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.ok = self.buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.button(QDialogButtonBox.StandardButton.Cancel).setAutoDefault(False)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def showEvent(self, event: QShowEvent) -> None:
        self.ok.setDefault(True)  # it takes only once the button is laid out in the dialog
        super().showEvent(event)
