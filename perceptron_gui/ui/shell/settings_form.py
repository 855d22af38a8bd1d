"""The settings: the rule and the rate in view, and the others under More."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QFrame,
    QLineEdit,
    QScrollArea,
    QToolButton,
    QWidget,
)

from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.settings import SPECS, Settings, parse_setting
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import BAD, MUTED
from perceptron_gui.ui.widgets import (
    Combo,
    button,
    column,
    combo,
    field,
    label,
    named,
    row,
    say,
    show_in,
)
from perceptron_gui.wording.equations import update_formula
from perceptron_gui.wording.numbers import typed_form
from perceptron_gui.wording.outcomes import quicker_check_every, slow_pocket_note

_OFFERED = list(SPECS)[: list(SPECS).index("learner")]
_FIRST_UNDER_MORE = ("epochs", "order", "lift", "scale", "test_share", "init")


class SettingsForm(Panel):
    expanded = Signal(bool)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.player.run_replaced)
        self._controls: dict[str, QWidget] = {}
        self._more = named(QToolButton(), "More settings")
        self._more.setText("More")
        self._more.setCheckable(True)
        self._more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._more.setArrowType(Qt.ArrowType.RightArrow)
        self._more.setAutoRaise(True)
        self._more.toggled.connect(self._expand)
        self._formula, self._error = label(role=MUTED), label(role=BAD)
        self._note = label(role=MUTED)
        self._quicker = button("", lambda: self._set("check_every", self._quicker_every))
        self._quicker_every: int | None = None
        self._scroll = named(QScrollArea(widgetResizable=True), "More settings")
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.hide()
        rule, rate = self._control("rule"), self._control("rate")
        main = row(label("Rule", wrap=False), rule, label("Rate", wrap=False), rate)
        main.setStretch(1, 5)
        main.setStretch(3, 3)
        last = row(self._formula, self._more)
        last.setStretch(0, 1)
        self.setLayout(column(main, self._error, self._note, self._quicker, last, self._scroll))

    def refresh(self) -> None:
        settings, problem = self.document.settings, self.player.run.problem
        for name, control in self._controls.items():
            value = problem.rate if name == "rate" else getattr(settings, name)
            if isinstance(control, Combo):
                control.choose(value)
            elif isinstance(control, QCheckBox):
                control.setChecked(bool(value))
            elif isinstance(control, QLineEdit):
                parts = value if isinstance(value, tuple) else [value]
                show_in(control, value if isinstance(value, str) else typed_form(parts))
        self._formula.setText(update_formula(settings))
        say(self._error, "")
        self._quicker_every = quicker_check_every(problem) if settings.rule == "pocket" else None
        inexact = (
            settings.arithmetic == "exact" and not problem.units.exact and self._more.isChecked()
        )
        note = "This run uses float. Exact needs short decimals, a constant rate and no scaling."
        if self._quicker_every:
            note = slow_pocket_note(problem, "Checking one update in ")
            self._quicker.setText(f"Check one update in {self._quicker_every:,}")
        self._quicker.setAccessibleName("Check fewer updates")
        say(self._note, note if inexact or self._quicker_every else "")
        self._quicker.setVisible(bool(self._quicker_every))

    def _control(self, name: str) -> QWidget:
        spec = SPECS[name]
        control: QWidget
        if spec.choices:
            control = combo(spec.title, spec.choices, partial(self._set, name))
        elif getattr(Settings, name) is False:
            control = named(QCheckBox(), spec.title)
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            control.clicked.connect(lambda on: self._set(name, on))
        else:
            control = field(spec.title, partial(self._set, name))
        control.setObjectName(name)
        control.setToolTip(spec.help)
        self._controls[name] = control
        return control

    def _set(self, name: str, value: Any) -> None:
        try:
            if isinstance(self._controls.get(name), QLineEdit) and isinstance(value, str):
                value = parse_setting(name, value)
            self.document.configure(**{name: value})
        except InputError as error:
            self.refresh()
            say(self._error, str(error))
        else:
            self.refresh()

    def _expand(self, on: bool) -> None:
        if self._scroll.widget() is None:
            page = QWidget()
            form = QFormLayout(page)
            form.setContentsMargins(0, 0, 6, 0)
            form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
            previous: QWidget = self._more
            self._scroll.setWidget(page)
            for name in dict.fromkeys([*_FIRST_UNDER_MORE, *_OFFERED]):
                if name not in self._controls:
                    title, control = label(SPECS[name].title, wrap=False), self._control(name)
                    title.setToolTip(SPECS[name].help)
                    form.addRow(title, control)
                    self.setTabOrder(previous, control)
                    previous = control
        self._more.setArrowType(Qt.ArrowType.DownArrow if on else Qt.ArrowType.RightArrow)
        self._scroll.setVisible(on)
        self.expanded.emit(on)
        self.refresh()
