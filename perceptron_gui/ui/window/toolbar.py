"""The row of buttons along the top of the window."""

import html

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QWidget

from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.widgets import button_text, divider, row, widget_of, with_look
from perceptron_gui.ui.window.actions import CLASS_ICONS, Actions
from perceptron_gui.wording.notation import class_title

_TOOLS = {"spray": "Spray", "erase": "Erase", "query": "Test a point", "own-line": "Your line"}
_PLACES = {"gallery": "Examples", "course": "Course", "figures": "Figures ▾"}
_OUTPUTS = {"present": "Present", "export": "Export"}
_SPACING = 2
_LAYOUT_EVENTS = QEvent.Type.Resize, QEvent.Type.LayoutRequest


class Toolbar(Panel):
    """The classes and the tools at the left, and the rest at the right.

    What finds no room goes to another row, so that every button keeps its words.
    """

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, workspace.changed, workspace.document.view_changed)
        self._actions = actions
        self._names: tuple[str, ...] = ()
        self._classes = [with_look(actions.button(name), "tool") for name in CLASS_ICONS]
        self._add, self._remove = actions.button("add-class"), actions.button("remove-class")
        self._tools = _group(
            divider(),
            *(with_look(actions.button(name, text), "tool") for name, text in _TOOLS.items()),
            divider(),
            actions.button("undo"),
            actions.button("redo"),
        )
        self._right = _group(
            *(actions.button(name, text) for name, text in _PLACES.items()),
            *(with_look(actions.button(name, text), "outlined") for name, text in _OUTPUTS.items()),
        )
        for button in self._classes:
            button.show_words(True)
        for part in self._parts():
            part.setParent(self)

    def refresh(self) -> None:
        if self.document.dataset.class_names != self._names:
            self._names = self.document.dataset.class_names
            self._name_classes()
        self._remove.setVisible(self._actions["remove-class"].isVisible())
        self._arrange()

    def minimumSizeHint(self) -> QSize:
        return self._tools.sizeHint().expandedTo(self._right.sizeHint())

    def event(self, event: QEvent) -> bool:
        if event.type() in _LAYOUT_EVENTS:
            self._arrange()
        return super().event(event)

    def _parts(self) -> list[QWidget]:
        classes = self._classes
        if self.document.dataset.listed_labels[0] == 1:
            classes = [classes[1], classes[0], *classes[2:]]
        return [*classes, self._add, self._remove, self._tools, self._right]

    def _name_classes(self) -> None:
        for index, button in enumerate(self._classes):
            button.setVisible(index < len(self._names))
        for button, name in zip(self._classes, self._names, strict=False):
            action, title = button.defaultAction(), class_title(name)
            action.setIconText(button_text(title, 16))
            tip = f"<span>Place class {html.escape(title)}</span>"
            action.setToolTip(tip if len(self._names) > 2 else action.text())

    def _arrange(self) -> None:
        x, y, height = 0, 0, self._right.sizeHint().height()
        for part in self._parts():
            if not part.isHidden():
                width = part.sizeHint().width()
                if x and x + width > self.width():
                    x, y = 0, y + height + _SPACING
                part.setGeometry(
                    self.width() - width if part is self._right else x, y, width, height
                )
                x += width + _SPACING
        self.setFixedHeight(y + height)


def _group(*widgets: QWidget) -> QWidget:
    layout = row(*widgets)
    layout.setSpacing(_SPACING)
    return widget_of(layout)
