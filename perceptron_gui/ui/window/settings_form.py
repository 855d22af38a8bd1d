"""The settings: a few in view, and the others under More, in the sections that they declare."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QFrame, QLineEdit, QToolButton, QWidget

from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.rules.pocket import quicker_check_every
from perceptron_gui.learning.settings import SPECS, Settings, parse_setting
from perceptron_gui.learning.settings.checks import (
    Clash,
    first_clash,
    idle,
    output_count,
    ruled_out,
)
from perceptron_gui.learning.settings.spec import Flag, Section
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import BAD, MUTED
from perceptron_gui.ui.widgets import (
    Combo,
    button,
    column,
    combo,
    field,
    heading,
    label,
    named,
    row,
    scrolling,
    set_text_or_hide,
    set_unless_typing,
    slider,
    widget_of,
)
from perceptron_gui.wording.formulas import update_formula, update_symbols
from perceptron_gui.wording.notation import BIASES
from perceptron_gui.wording.numbers import typed_form
from perceptron_gui.wording.outcomes import slow_pocket_note
from perceptron_gui.wording.settings import value_text

_LEARNER_LISTS = "learner", "multiclass"  # one place in the first view holds whichever applies
_ROUNDED = "Numbers are rounded."
_WHY_ROUNDED = "Exact arithmetic needs short decimals, no random learning rate and no scaling."
_ROUND = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
NOTCHES: dict[str, list[float]] = {
    "gamma": [*(float(f"{digits}e{power}") for power in range(-2, 2) for digits in _ROUND), 100],
    "coef0": [half / 2 for half in range(11)],
    "degree": list(range(1, 11)),
}


class SettingsForm(Panel):
    """A control for each setting in `SPECS`. A change goes through `_set` to the document.

    The form grows upwards: More opens above its button, and all text that varies is above that. So
    the control in use never moves, as it can only hide rows that are below it in More. In the first
    view, what is ruled out is greyed instead.
    """

    expanded = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.player.run_replaced)
        self._controls: dict[str, QWidget] = {}
        self._headings: dict[Section, QWidget] = {}
        self._first_view, self._under_more = _form(), _form(margin=6)
        titles = {name: bias.title for name, bias in BIASES.items()}
        self._bias = combo(
            "Write the bias as", titles, lambda name: self.document.change_view(bias=name)
        )
        self.document.view_changed.connect(self._show_notation)
        self.formula, self.symbols = label(), label(role=MUTED)
        self._error, self._note = label(role=BAD), label(role=MUTED)
        self._quicker = named(button("", self._check_fewer), "Check fewer updates")
        self._scroll = scrolling("More settings")
        self._scroll.setFrameShape(QFrame.Shape.StyledPanel)
        self._scroll.hide()
        self._strut = QWidget()  # keeps the page of More from getting shorter than is seen
        self._add_section(self._first_view, Section.FIRST_VIEW)
        self._more = named(QToolButton(autoRaise=True), "More settings")
        self._more.setText("More")
        self._more.setCheckable(True)
        self._more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._more.setArrowType(Qt.ArrowType.UpArrow)
        self._more.toggled.connect(self._expand)
        texts = self.formula, self.symbols, self._note, self._quicker, self._error
        self.setLayout(column(*texts, self._scroll, self._first_view, row(None, self._more)))

    @property
    def is_expanded(self) -> bool:
        return self._more.isChecked()

    def set_more_height(self, height: int) -> None:
        self._scroll.setFixedHeight(height)

    def refresh(self) -> None:
        hidden = self._hidden()
        self._show_values()
        self._grey_clashes()
        self._hide_rows(hidden)
        self._show_notation()
        self._show_note(hidden)
        set_text_or_hide(self._error, "")

    def _show_note(self, hidden: set[str]) -> None:
        settings, problem = self.document.settings, self.player.run.problem
        every = quicker_check_every(problem) if settings.rule == "pocket" else None
        self._quicker.setVisible(bool(every))
        if every:
            self._quicker.setText(f"Check one update in {every:,}")
            set_text_or_hide(self._note, slow_pocket_note(problem, "Checking one update in "))
        else:
            inexact = settings.arithmetic == "exact" and not problem.numbers.exact
            in_view = self.is_expanded and "arithmetic" not in hidden
            set_text_or_hide(self._note, _ROUNDED if inexact and in_view else "")
        self._note.setToolTip("" if every else _WHY_ROUNDED)

    def _show_values(self) -> None:
        problem, classes = self.player.run.problem, len(self.document.dataset.class_names)
        for name, control in self._controls.items():
            value = getattr(self.document.settings, name)
            if isinstance(control, Combo):
                choices = dict(SPECS[name].choices)
                if name == "multiclass" and classes > 2:
                    del choices["none"]
                    value = "argmax" if problem.is_multiclass and value == "none" else value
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

    def _show_notation(self) -> None:
        problem, name = self.player.run.problem, self.document.view.bias
        self._bias.choose(name)
        self.formula.setText(update_formula(problem, BIASES[name]))
        self.symbols.setText(update_symbols(problem, BIASES[name]))

    def _clashes(self) -> list[Clash]:
        return list(ruled_out(self.document.settings, len(self.document.dataset.class_names)))

    def _hidden(self) -> set[str]:
        settings, dataset = self.document.settings, self.document.dataset
        hidden = idle(settings, len(dataset.class_names))
        for clash in self._clashes():
            if not clash.refused and SPECS[clash.setting].section is not Section.FIRST_VIEW:
                hidden.add(clash.setting)
        hidden.add("learner" if output_count(dataset, settings) > 1 else "multiclass")
        return hidden

    def _hide_rows(self, hidden: set[str]) -> None:
        if self._scroll.widget():  # a page that got shorter would scroll back
            scrolled = self._scroll.verticalScrollBar().value()
            self._strut.setFixedSize(0, scrolled + self._scroll.viewport().height())
        for name, control in self._controls.items():
            in_view = SPECS[name].section is Section.FIRST_VIEW
            form = self._first_view if in_view else self._under_more
            form.setRowVisible(control, name not in hidden)
        for section, title in self._headings.items():
            self._under_more.setRowVisible(title, not hidden.issuperset(_names_in(section)))

    def _grey_clashes(self) -> None:
        clashes = self._clashes()
        for name, control in self._controls.items():
            reasons = [each.reason for each in clashes if each.setting == name and not each.refused]
            control.setEnabled(not reasons)
            control.setToolTip(reasons[0] if reasons else SPECS[name].help)
            if isinstance(control, Combo):
                control.disable(self._clashing_choices(name))

    def _clashing_choices(self, name: str) -> dict[object, str]:
        """The choices of a setting that the other settings rule out, each with the reason."""
        settings, classes = self.document.settings, len(self.document.dataset.class_names)
        reasons: dict[object, str] = {}
        for choice in SPECS[name].choices:
            change: dict[str, Any] = {name: choice}
            if clash := first_clash(replace(settings, **change), classes):
                reasons[choice] = clash.reason
        return reasons

    def _add_section(self, form: QFormLayout, section: Section) -> None:
        if section.value:
            self._headings[section] = _add_heading(form, section.value)
        for name in _names_in(section):
            title = label(SPECS["learner" if name in _LEARNER_LISTS else name].title, wrap=False)
            title.setToolTip(SPECS[name].help)
            self._controls[name] = self._control(name)
            self._controls[name].setObjectName(name)
            form.addRow(title, self._controls[name])

    def _control(self, name: str) -> QWidget:
        spec = SPECS[name]
        if spec.choices:
            return combo(spec.title, spec.choices, partial(self._set, name))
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

    def _expand(self, on: bool) -> None:
        if self._scroll.widget() is None:
            self._fill_more()
        self._more.setArrowType(Qt.ArrowType.DownArrow if on else Qt.ArrowType.UpArrow)
        self._scroll.setVisible(on)
        self.expanded.emit()
        self.refresh()

    def _fill_more(self) -> None:
        form = self._under_more
        page = widget_of(row(form, self._strut))
        self._scroll.setWidget(page)
        for section in Section:
            if section is not Section.FIRST_VIEW:
                self._add_section(form, section)
        _add_heading(form, "Notation")
        form.addRow(label(self._bias.accessibleName(), wrap=False), self._bias)
        previous: QWidget = self._more
        for control in page.findChildren(QWidget):
            if control.accessibleName():
                self.setTabOrder(previous, control)
                previous = control


def _names_in(section: Section) -> list[str]:
    names = [name for name, spec in SPECS.items() if spec.section is section]
    return sorted(names, key=lambda name: name not in _LEARNER_LISTS)


def _add_heading(form: QFormLayout, text: str) -> QWidget:
    title = heading(text)
    title.setContentsMargins(0, 8 if form.rowCount() else 0, 0, 0)
    form.addRow(title)
    return title


def _form(margin: int = 0) -> QFormLayout:
    form = QFormLayout()
    form.setContentsMargins(margin, margin, margin, margin)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return form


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
