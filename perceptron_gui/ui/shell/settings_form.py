"""The settings: a few in view, and the others under More, in the sections that they declare."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QFrame, QLineEdit, QToolButton, QWidget

from perceptron_gui.learning.clashes import ruled_out
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.settings import SPECS, Section, Settings, parse_setting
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
    say,
    scrolling,
    show_in,
)
from perceptron_gui.wording.equations import update_formula, update_symbols
from perceptron_gui.wording.outcomes import quicker_check_every, slow_pocket_note
from perceptron_gui.wording.settings import value_text

_OFFERED = list(SPECS)[: list(SPECS).index("learner")]
_INEXACT = "This run uses float. Exact needs short decimals, a constant rate and no scaling."


class SettingsForm(Panel):
    """It grows upwards: More opens above its button, and all text that varies is above that.

    So no control ever moves. For the same reason, one that is ruled out is greyed, not hidden.
    """

    expanded = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.player.run_replaced)
        self._controls: dict[str, QWidget] = {}
        self.formula, self.symbols = label(), label(role=MUTED)
        self._error, self._note = label(role=BAD), label(role=MUTED)
        self._quicker = named(button("", self._check_fewer), "Check fewer updates")
        self._scroll = scrolling("More settings")
        self._scroll.setFrameShape(QFrame.Shape.StyledPanel)
        self._scroll.hide()
        first_view = _form()
        self._add_section(first_view, Section.FIRST_VIEW)
        self._more = named(QToolButton(autoRaise=True), "More settings")
        self._more.setText("More")
        self._more.setCheckable(True)
        self._more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._more.setArrowType(Qt.ArrowType.UpArrow)
        self._more.toggled.connect(self._expand)
        foot = row(first_view, self._more)
        foot.setAlignment(self._more, Qt.AlignmentFlag.AlignBottom)
        texts = self.formula, self.symbols, self._note, self._quicker, self._error
        self.setLayout(column(*texts, self._scroll, foot))

    @property
    def is_expanded(self) -> bool:
        return self._more.isChecked()

    def set_more_height(self, height: int) -> None:
        self._scroll.setFixedHeight(height)

    def refresh(self) -> None:
        settings, problem = self.document.settings, self.player.run.problem
        for name, control in self._controls.items():
            value = problem.rate if name == "rate" else getattr(settings, name)
            if isinstance(control, Combo):
                control.choose(value)
            elif isinstance(control, QCheckBox):
                control.setChecked(bool(value))
            elif isinstance(control, QLineEdit):
                show_in(control, value_text(name, value))
        self._grey_clashes()
        self.formula.setText(update_formula(settings))
        self.symbols.setText(update_symbols(settings))
        say(self._error, "")
        every = quicker_check_every(problem) if settings.rule == "pocket" else None
        self._quicker.setVisible(bool(every))
        if every:
            self._quicker.setText(f"Check one update in {every:,}")
            say(self._note, slow_pocket_note(problem, "Checking one update in "))
        else:
            inexact = settings.arithmetic == "exact" and not problem.units.exact
            say(self._note, _INEXACT if inexact and self.is_expanded else "")

    def _grey_clashes(self) -> None:
        clashes = list(ruled_out(self.document.settings, len(self.document.dataset.class_names)))
        for name, control in self._controls.items():
            own = [clash for clash in clashes if clash.setting == name]
            causes = [SPECS[clash.cause].title for clash in own if not clash.refused]
            control.setEnabled(not causes)
            control.setToolTip(f"Ruled out by “{causes[0]}”." if causes else SPECS[name].help)
            if isinstance(control, Combo):
                control.refuse([clash.refused for clash in own])

    def _add_section(self, form: QFormLayout, section: Section) -> None:
        names = [name for name in _OFFERED if SPECS[name].section is section]
        if names and section.value:
            title = heading(section.value)
            title.setContentsMargins(0, 8 if form.rowCount() else 0, 0, 0)
            form.addRow(title)
        for name in names:
            title = label(SPECS[name].title, wrap=False)
            title.setToolTip(SPECS[name].help)
            self._controls[name] = self._control(name)
            self._controls[name].setObjectName(name)
            form.addRow(title, self._controls[name])

    def _control(self, name: str) -> QWidget:
        spec = SPECS[name]
        if spec.choices:
            return combo(spec.title, spec.choices, partial(self._set, name))
        if spec.kind is not bool:
            return field(spec.title, partial(self._set, name))
        box = named(QCheckBox(), spec.title)
        box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        box.clicked.connect(lambda on: self._set(name, on))
        return box

    def _set(self, name: str, value: str | int) -> None:
        try:
            parsed = parse_setting(name, value) if isinstance(value, str) else value
            self.document.configure(**{name: parsed})
        except InputError as error:
            self.refresh()
            say(self._error, str(error))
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
        page, form, in_view = QWidget(), _form(margin=6), len(self._controls)
        page.setLayout(form)
        self._scroll.setWidget(page)
        for section in Section:
            if section is not Section.FIRST_VIEW:
                self._add_section(form, section)
        previous: QWidget = self._more
        for control in list(self._controls.values())[in_view:]:
            self.setTabOrder(previous, control)
            previous = control


def _form(margin: int = 0) -> QFormLayout:
    form = QFormLayout()
    form.setContentsMargins(margin, margin, margin, margin)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return form
