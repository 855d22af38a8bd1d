"""Small widgets made the same way everywhere. Users' text is escaped here and nowhere else."""

from collections.abc import Callable, Mapping
from typing import Generic, Literal, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QMouseEvent, QPalette, QStandardItemModel, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSlider,
    QStyle,
    QStyleOptionSlider,
    QVBoxLayout,
    QWidget,
)

from perceptron_gui.ui.theme import Role

Widget = TypeVar("Widget", bound=QWidget)
Value = TypeVar("Value")
Look = Literal["card", "divider", "filled", "link", "outlined", "quiet", "tool"]


def button_text(text: str, most: int = 60) -> str:
    """Text made safe for a button, tab or menu, where & would mark a shortcut."""
    return elided(" ".join(text.split()), most).replace("&", "&&")


def elided(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def named(widget: Widget, name: str) -> Widget:
    """Give a widget the name that screen readers speak."""
    widget.setAccessibleName(name)
    return widget


def with_look(widget: Widget, look: Look) -> Widget:
    """Choose one of the style sheet's variants, before the widget is first shown."""
    widget.setProperty("look", look)
    return widget


def label(
    text: str = "", role: QPalette.ColorRole = Role.WindowText, wrap: bool = True, size: float = 1
) -> QLabel:
    """A label that shows its text as plain text, and never as HTML."""
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setForegroundRole(role)
    if wrap:
        widget.setMinimumWidth(40)  # one long word must not widen the window
    if size != 1:
        enlarge(widget, size)
    return widget


def heading(text: str = "", size: float = 1, wrap: bool = False) -> QLabel:
    widget = label(text, wrap=wrap, size=size)
    embolden(widget)
    return widget


def embolden(widget: QWidget) -> None:
    font = widget.font()
    font.setWeight(QFont.Weight.DemiBold)
    widget.setFont(font)


def set_text_or_hide(widget: QLabel, text: str) -> None:
    """Set a label that takes no room while it is empty."""
    widget.setText(text)
    widget.setVisible(bool(text))


def enlarge(widget: QWidget, times: float) -> None:
    font = widget.font()
    font.setPointSizeF(font.pointSizeF() * times)
    widget.setFont(font)


def button(text: str, clicked: Callable[[], object]) -> QPushButton:
    widget = named(QPushButton(text), text.replace("&", ""))
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.clicked.connect(lambda: clicked())
    return widget


def flat_button(text: str, clicked: Callable[[], object]) -> QPushButton:
    """A button with no outline."""
    widget = button(text, clicked)
    widget.setFlat(True)
    return widget


def link(text: str, clicked: Callable[[], object]) -> QPushButton:
    """Text in the accent colour that acts as a button."""
    widget = with_look(button(text, clicked), "link")
    widget.setCursor(Qt.CursorShape.PointingHandCursor)
    widget.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
    embolden(widget)
    return widget


def card(layout: QLayout) -> QFrame:
    """A rounded panel in the paper's colour. A layout with no margins is given the usual ones."""
    frame = with_look(QFrame(), "card")
    if layout.contentsMargins().isNull():
        layout.setContentsMargins(14, 12, 14, 12)
    frame.setLayout(layout)
    return frame


def divider() -> QFrame:
    """A thin upright line between groups of buttons."""
    return with_look(QFrame(), "divider")


def combo(
    name: str, items: Mapping[Value, str], chosen: Callable[[Value], object] | None = None
) -> "Combo[Value]":
    widget: Combo[Value] = Combo(name)
    widget.fill(items)
    if chosen:
        widget.activated.connect(lambda _: chosen(widget.value))
    return widget


class Combo(QComboBox, Generic[Value]):
    """A combo box with a value behind each title. Only the user's choices emit `activated`."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._items: Mapping[Value, str] = {}
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setMinimumWidth(64)
        self.setMaxVisibleItems(24)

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

    def disable(self, reasons: Mapping[object, str]) -> None:
        """Grey out these choices, and no others. The reason for each is its tooltip."""
        model = self.model()
        assert isinstance(model, QStandardItemModel)
        for index, value in enumerate(self._items):
            model.item(index).setEnabled(value not in reasons)
            model.item(index).setToolTip(reasons.get(value, ""))

    def showPopup(self) -> None:
        """The list is as wide as its longest title, even where the box is narrow."""
        view = self.view()
        wanted = view.sizeHintForColumn(0) + view.verticalScrollBar().sizeHint().width()
        view.setMinimumWidth(min(wanted, self.window().width()))
        super().showPopup()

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


def undo_typing(widget: QLineEdit) -> None:
    """Take back what was typed."""
    while widget.isUndoAvailable():
        widget.undo()
    widget.setModified(False)


def set_unless_typing(widget: QLineEdit, text: str) -> None:
    """Set a field, unless the user is typing in it."""
    if not widget.isModified() and (widget.text() != text or widget.isUndoAvailable()):
        widget.setText(text)
        widget.setCursorPosition(0)


class _Slider(QSlider):
    """A slider whose handle jumps to a click."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click on the groove jumps there, and can go on as a drag."""
        option = QStyleOptionSlider()
        self.initStyleOption(option)
        grip = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength, option, self)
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
    """A slider from 0 to `most`. It calls `moved` only when the user moves it."""
    widget = named(_Slider(Qt.Orientation.Horizontal), name)
    widget.setMaximum(most)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.actionTriggered.connect(lambda _: moved(widget.sliderPosition()))
    return widget


class ProgressBar(QProgressBar):
    """A progress bar that takes a share from 0 to 1."""

    def __init__(self) -> None:
        super().__init__(maximum=1000, textVisible=False)
        self.setAccessibleName("Progress")

    def show_share(self, share: float) -> None:
        self.setValue(int(self.maximum() * share))


def scrolling(name: str, page: QWidget | None = None) -> QScrollArea:
    """An area that scrolls a page that is too tall, and so never pushes its neighbours."""
    area = named(QScrollArea(widgetResizable=True), name)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    if page:
        area.setWidget(page)
        page.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)  # so that a card shows through
    return area


def widget_of(layout: QLayout) -> QWidget:
    """A layout as a widget, which can be hidden or given a size."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def row(*items: QWidget | QLayout | None, margin: int = 0) -> QHBoxLayout:
    """A layout of the items side by side. None is a space that stretches."""
    layout = QHBoxLayout()
    _fill(layout, items, margin)
    return layout


def column(*items: QWidget | QLayout | None, margin: int = 0) -> QVBoxLayout:
    """A layout of the items one below another. None is a space that stretches."""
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
