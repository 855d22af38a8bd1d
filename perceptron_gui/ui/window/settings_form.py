"""The controls of the settings, which the model's card and the sheet of all settings share."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPaintEvent, QResizeEvent, QStandardItemModel
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QLabel,
    QLineEdit,
    QListView,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.rules.pocket import quicker_check_every
from perceptron_gui.learning.settings import SPECS, Settings, differences, parse_setting
from perceptron_gui.learning.settings.algorithms import (
    ALGORITHMS,
    Algorithm,
    algorithm_name,
    parts_of,
    with_algorithm,
)
from perceptron_gui.learning.settings.checks import OWN_TEST_POINTS, first_clash, idle, ruled_out
from perceptron_gui.learning.settings.spec import Flag
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import BAD, MUTED
from perceptron_gui.ui.widgets import (
    Combo,
    button,
    combo,
    field,
    label,
    named,
    row,
    set_text_or_hide,
    set_unless_typing,
    slider,
)
from perceptron_gui.wording.formulas import update_formula, update_symbols
from perceptron_gui.wording.notation import BIASES
from perceptron_gui.wording.numbers import typed_form
from perceptron_gui.wording.outcomes import slow_pocket_note
from perceptron_gui.wording.settings import value_text

_ARROW_ROOM, _MOST_DIGITS = "00000", 32  # of a list, which must fit the column
_NO_EFFECT = "This has no effect with the other settings as they are."
_ROUND = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
NOTCHES: dict[str, list[float]] = {
    "gamma": [*(float(f"{digits}e{power}") for power in range(-2, 2) for digits in _ROUND), 100],
    "coef0": [half / 2 for half in range(11)],
    "degree": list(range(1, 11)),
}


class SettingsForm(Panel):
    """The list of algorithms, the update rule, and controls for settings. A subclass lays them out.

    A change goes through `_set` to the document. A setting that is ruled out, or has no effect, is
    greyed and not hidden, so that no control moves.
    """

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.player.run_replaced)
        self._controls: dict[str, QWidget] = {}
        self._algorithms = AlgorithmList(workspace)
        self._formula, self._symbols = label(role=MUTED), label(role=MUTED)
        self._error, self._note = label(role=BAD), label(role=MUTED)
        self._quicker = named(button("", self._check_fewer), "Check fewer updates")
        self._rows = QFormLayout()
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setHorizontalSpacing(0)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._rows.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        self._rows.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.document.view_changed.connect(self._show_formula)

    def refresh(self) -> None:
        self._algorithms.refresh()
        for name, control in self._controls.items():
            self._show_value(name, control)
            self._grey_if_ruled_out(name, control)
        self._show_formula()
        self._show_note()
        set_text_or_hide(self._error, "")

    @property
    def _classes(self) -> int:
        return len(self.document.dataset.class_names)

    def _add_row(self, name: str) -> None:
        title = row_title(SPECS[name].title)
        title.setToolTip(SPECS[name].help)
        control = self._controls[name] = self._control(name)
        control.setObjectName(name)
        self._rows.addRow(title, control)

    def _set_tab_order(self, *controls: QWidget) -> None:
        """Tab goes through them in this order, and through the parts of a slider."""
        stops = [
            stop
            for control in controls
            for stop in (
                (control.slider, control.field) if isinstance(control, KernelSlider) else (control,)
            )
        ]
        for first, second in pairwise(stops):
            self.setTabOrder(first, second)

    def _control(self, name: str) -> QWidget:
        spec = SPECS[name]
        if spec.choices:
            choices = combo(spec.title, spec.choices, partial(self._set, name))
            _make_room(choices, spec.choices.values())
            return choices
        if name in NOTCHES:
            return KernelSlider(self.workspace, name, partial(self._set, name))
        if not isinstance(spec, Flag):
            return field(spec.title, partial(self._set, name))
        box = named(QCheckBox(), spec.title)
        box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        box.clicked.connect(lambda on: self._set(name, on))
        return box

    def _set(self, name: str, value: str | int) -> None:
        try:
            parsed = parse_setting(name, value) if isinstance(value, str) else value
            if isinstance(control := self._controls.get(name), KernelSlider):
                control.tune(parsed)
            else:
                self.document.change_settings(**{name: parsed})
        except InputError as error:
            self.refresh()
            set_text_or_hide(self._error, str(error))
        else:
            self.refresh()

    def _check_fewer(self) -> None:
        every = quicker_check_every(self.player.run.problem)
        self._set("check_every", every or Settings.check_every)

    def _show_value(self, name: str, control: QWidget) -> None:
        problem, value = self.player.run.problem, getattr(self.document.settings, name)
        if isinstance(control, Combo):
            choices = dict(SPECS[name].choices)
            if name == "multiclass" and self._classes > 2:
                del choices["none"]
                value = "argmax" if value == "none" else value
            control.fill(choices)
            control.choose(value)
        elif isinstance(control, QCheckBox):
            control.setChecked(bool(value))
        elif isinstance(control, KernelSlider):
            control.show_value(value)
        elif isinstance(control, QLineEdit):
            set_unless_typing(control, value_text(name, value))
            if name == "rate":  # it is empty unless the rate was given
                control.setPlaceholderText(f"{typed_form([problem.safe_rate])} (automatic)")

    def _grey_if_ruled_out(self, name: str, control: QWidget) -> None:
        clashes = ruled_out(self.document.settings, self._classes)
        reasons = [each.reason for each in clashes if each.setting == name and not each.refused]
        if name in idle(self.document.settings, self._classes):
            reasons.append(_NO_EFFECT)
        if name == "test_share" and self.document.dataset.test_rows is not None:
            reasons.append(OWN_TEST_POINTS)
        for widget in (control, self._rows.labelForField(control)):
            widget.setEnabled(not reasons)
            widget.setToolTip(reasons[0] if reasons else SPECS[name].help)
        if isinstance(control, Combo):
            control.disable(self._clashing_choices(name))

    def _clashing_choices(self, name: str) -> dict[object, str]:
        """The choices of a setting that the other settings rule out, each with the reason."""
        reasons: dict[object, str] = {}
        for choice in SPECS[name].choices:
            change: dict[str, Any] = {name: choice}
            if clash := first_clash(replace(self.document.settings, **change), self._classes):
                reasons[choice] = clash.reason
        return reasons

    def _show_formula(self) -> None:
        if self.isVisible():
            problem, bias = self.player.run.problem, BIASES[self.document.view.bias]
            self._formula.setText(update_formula(problem, bias))
            self._symbols.setText(update_symbols(problem, bias))
            self._formula.setToolTip(self._symbols.text())

    def _show_note(self) -> None:
        problem = self.player.run.problem
        every = quicker_check_every(problem) if problem.settings.rule == "pocket" else None
        self._quicker.setVisible(bool(every))
        self._quicker.setText(f"Check one update in {every or 1:,}")
        note = slow_pocket_note(problem, "Checking one update in ") if every else ""
        set_text_or_hide(self._note, note)


_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignVCenter
_BEFORE_NAME, _AFTER_NAME = 9, 22  # pixels, for the frame and for the arrow


class AlgorithmList(Combo[Algorithm | str]):
    """The presets under their headings, after the name of any mixture that is in use.

    A heading and a mixture have their text as their value.
    """

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Algorithm")
        self._workspace, self._document = workspace, workspace.document
        self._listed: object = None
        self.setMaxVisibleItems(30)
        self.setView(view := QListView())
        view.setSpacing(2)
        self.activated.connect(self._take)

    def refresh(self) -> None:
        settings, dataset = self._document.settings, self._document.dataset
        classes = len(dataset.class_names)
        parts, name = parts_of(settings, classes), algorithm_name(settings, classes)
        state = settings, classes, len(dataset)
        if state != self._listed:  # as it is not at each move of a drag
            self._listed = state
            self._list(name if len(parts) > 1 else "")
        self.choose(name if len(parts) > 1 else parts[0])
        self.setToolTip(name)
        _make_room(self, [name])
        self._fit_height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_height()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the name wrapped. Qt would cut off that of a long mixture."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawText(self._name_rect(), _WRAPPED, self.currentText())

    def _name_rect(self) -> QRect:
        return self.rect().adjusted(_BEFORE_NAME, 0, -_AFTER_NAME, 0)

    def _fit_height(self) -> None:
        metrics = self.fontMetrics()
        # Not centred in its own height: rounding would then change that height again, for ever.
        room = QRect(0, 0, self._name_rect().width(), 0)
        name = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, self.currentText())
        self.setFixedHeight(self.sizeHint().height() + name.height() - metrics.height())

    def _list(self, mixture: str) -> None:
        items: dict[Algorithm | str, str] = {mixture: mixture} if mixture else {}
        reasons: dict[object, str] = {}
        for title, group in ALGORITHMS.items():
            items[title], reasons[title] = title, ""
            for algorithm in group:
                items[algorithm] = algorithm.title
                try:
                    with_algorithm(self._document.settings, algorithm, self._document.dataset)
                except InputError as error:
                    reasons[algorithm] = str(error)
                    items[algorithm] += f" – {error}"
        self.fill(items)
        self.disable(reasons)
        model, bold = self.model(), self.font()
        assert isinstance(model, QStandardItemModel)
        bold.setBold(True)
        for title in ALGORITHMS:
            model.item(list(items).index(title)).setFont(bold)

    def _take(self) -> None:
        document, algorithm = self._document, self.value
        model = self.model()
        assert isinstance(model, QStandardItemModel)
        if isinstance(algorithm, Algorithm) and model.item(self.currentIndex()).isEnabled():
            before = document.settings
            after = with_algorithm(before, algorithm, document.dataset)
            if after != before:
                document.restart("change of algorithm", settings=after)
                self._tell_what_was_reset(before, after)
        self.refresh()

    def _tell_what_was_reset(self, before: Settings, after: Settings) -> None:
        own = {algorithm.setting for group in ALGORITHMS.values() for algorithm in group}
        if reset := [SPECS[name].title for name in differences(before, after) if name not in own]:
            self._workspace.message.emit(
                f"Reset to suit this algorithm: {', '.join(reset)}. Undo brings that back."
            )


def row_title(text: str) -> QLabel:
    """It holds the gap to its control, as a form overlooks its own spacing when it wraps a row."""
    title = label(text, wrap=False)
    title.setContentsMargins(0, 0, 6, 0)
    return title


def _make_room(choices: QWidget, titles: Iterable[str]) -> None:
    """A list that is too wide to stand beside its label goes below it."""
    width = choices.fontMetrics().horizontalAdvance
    longest = max(width(title + _ARROW_ROOM) for title in titles)
    choices.setMinimumWidth(min(longest, width("0" * _MOST_DIGITS)))


class KernelSlider(QWidget):
    """A slider and a field for a number of the kernel, to watch the boundary change.

    A drag is one step of undo. The field also takes numbers that the slider has no notch for.
    """

    def __init__(self, workspace: Workspace, name: str, typed: Callable[[str], object]) -> None:
        super().__init__()
        self._document, self._player = workspace.document, workspace.player
        self._name, self._notches = name, NOTCHES[name]
        self._drag = object()
        title = SPECS[name].title
        self.slider = slider(f"{title} slider", len(self._notches) - 1, self._slide)
        self.slider.sliderPressed.connect(self._begin_drag)
        self.field = field(title, typed)
        self.field.setFixedWidth(6 * self.fontMetrics().horizontalAdvance("0") + 10)
        self.setLayout(row(self.slider, self.field))

    def show_value(self, value: float) -> None:
        set_unless_typing(self.field, value_text(self._name, value))
        if not self.slider.isSliderDown():
            nearest = min(self._notches, key=lambda notch: abs(notch - value))
            self.slider.setValue(self._notches.index(nearest))

    def tune(self, value: object, drag: object = None) -> None:
        """Change the setting. A run that was at its end, or going there, goes to its new end."""
        document, player = self._document, self._player
        settings = document.settings_with(**{self._name: value})
        if settings == document.settings:
            return
        to_end = bool(player.frame.stopped) or player.waiting
        position = settings.epochs * player.run.rows if to_end else 0
        name = f"change of {SPECS[self._name].title.lower()}"
        document.change(name, drag, settings=settings, warm_start=None, position=position)
        if to_end:
            player.to_end()

    def _begin_drag(self) -> None:
        self._drag = object()

    def _slide(self, notch: int) -> None:
        self.tune(self._notches[notch], self._drag if self.slider.isSliderDown() else None)
