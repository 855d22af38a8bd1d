"""The style sheet, which makes Qt's controls flat. Labels and figures take the palette alone."""

from string import Template

from perceptron_gui.files.lessons.folders import ASSETS
from perceptron_gui.ui.theme import Theme, mixed

GAP = 8  # pixels between cards

# A widget's `look` property picks a variant. The focus ring is a pixel wider than the border that
# it replaces, and the padding gives that pixel back, so that the text stays where it is.
_SHEET = Template("""
QFrame[look=card] { background: $paper; border: 1px solid $edge; border-radius: 10px }
QFrame[look=divider] { background: $outline; margin: 6px 4px; min-width: 1px; max-width: 1px }
FigurePicker { border: 1px solid $faint }

QPushButton, QToolButton, QComboBox, QLineEdit, QAbstractSpinBox, QPlainTextEdit {
    color: $text; background: $paper; border: 1px solid $outline; border-radius: 7px }
QPushButton { padding: 5px 11px }
QToolButton { padding: 5px }
QComboBox, QLineEdit, QAbstractSpinBox, QPlainTextEdit { padding: 4px 7px }
QToolButton, QPushButton:flat { background: transparent; border-color: transparent }
QToolButton[look=outlined], QToolButton:checked, QPushButton:checked {
    background: $paper; border-color: $outline }
QToolButton[look=quiet]:!checked, QPushButton[look=quiet] { color: $muted }
QToolButton[look=tool]:checked { border: 2px solid $text; padding: 4px }
QToolButton[look=tool]:checked:disabled { border-color: transparent }
QPushButton:default { border-color: $text }
QPushButton:hover, QToolButton:hover:!checked { background: $hover }
QPushButton:pressed, QToolButton:pressed:!checked { background: $outline }
QPushButton:disabled, QToolButton:disabled, QComboBox:disabled, QLineEdit:disabled,
QAbstractSpinBox:disabled { color: $faint; background: transparent }
QPushButton:focus { border: 2px solid $accent; padding: 4px 10px }
QToolButton:focus, QToolButton[look]:focus:enabled { border: 2px solid $accent; padding: 4px }
QComboBox:focus, QLineEdit:focus, QAbstractSpinBox:focus, QPlainTextEdit:focus {
    border: 2px solid $accent; padding: 3px 6px }
QPushButton::menu-indicator { width: 0 }
QPushButton[look=filled]:enabled { color: $paper; background: $text; border-color: $text }
QPushButton[look=filled]:hover { background: $muted; border-color: $muted }
QPushButton[look=filled]:focus { background: $accent; border-color: $text }
QPushButton[look=filled]:disabled { color: $panel; background: $faint; border-color: $faint }
QPushButton[look=link] {
    color: $accent; background: transparent; border: 2px solid transparent; padding: 1px 0;
    border-radius: 4px; text-align: left }
QPushButton[look=link]:hover { color: $text }
QPushButton[look=link]:focus { border-color: $accent }
QPushButton[look=link]:disabled { color: $faint }
QAbstractItemView QLineEdit { border-radius: 0; padding: 0 }
QMessageBox QLabel#qt_msgbox_label { margin: 8px 8px 14px 0 }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0 }
QDialogButtonBox QPushButton { min-width: 4em }

QComboBox { combobox-popup: 0 }
QComboBox QListView, QComboBox QListView:focus { border-color: $outline; outline: 0 }
QComboBox QListView::item { padding: 3px 6px }
QComboBox QListView::item:selected { color: $text; background: $chosen }
QComboBox::drop-down, QAbstractSpinBox::up-button, QAbstractSpinBox::down-button {
    border: none; width: 20px }
QComboBox::down-arrow, QAbstractSpinBox::down-arrow {
    image: url("$pictures/down.svg"); width: 11px; height: 11px }
QAbstractSpinBox::up-arrow { image: url("$pictures/up.svg"); width: 11px; height: 11px }
QCheckBox::indicator, QListView::indicator {
    width: 0.85em; height: 0.85em; background: $paper; border: 1px solid $muted;
    border-radius: 4px }
QCheckBox::indicator:disabled { background: transparent; border-color: $outline }
QCheckBox::indicator:focus { border-color: $accent; background: $chosen }
QCheckBox::indicator:checked, QListView::indicator:checked, QMenu::indicator:checked {
    image: url("$pictures/tick.svg") }

QSlider { min-height: 18px }
QSlider::groove { height: 4px; background: $outline; border-radius: 2px }
QSlider::sub-page:enabled { background: $text; border-radius: 2px }
QSlider::handle { width: 12px; margin: -4px 0; border-radius: 6px }
QSlider::handle:enabled { background: $text }
QSlider#timeline::handle:!hover:!focus { margin: 0; border-radius: 2px }
QSlider::handle:focus, QSlider::sub-page:focus { background: $accent }
QProgressBar { max-height: 6px; background: $outline; border: none; border-radius: 3px }
QProgressBar::chunk { background: $accent; border-radius: 3px }

QScrollBar { background: transparent }
QScrollBar:vertical { width: 12px }
QScrollBar:horizontal { height: 12px }
QScrollBar::handle { background: $faint; border-radius: 3px; margin: 3px }
QScrollBar::handle:vertical { min-height: 24px }
QScrollBar::handle:horizontal { min-width: 24px }
QScrollBar::handle:hover { background: $muted }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0 }
QScrollBar::add-page, QScrollBar::sub-page { background: none }
QTableView, QListView { border: 1px solid $outline; gridline-color: $edge }
QTableView:focus, QListView:focus { border-color: $accent }
SlideList { background: transparent; border: none; outline: 0 }
QHeaderView, QTableCornerButton::section { background: $paper; border: none }
QHeaderView::section { color: $muted; background: $paper; border: none; padding: 3px 6px }
QHeaderView::section:horizontal { border-bottom: 1px solid $outline }
QSplitter::handle { background: transparent }

QMenuBar { background: $panel; padding: 2px 4px 0 }
QMenuBar::item { padding: 4px 10px; border-radius: 5px }
QMenu { background: $paper; border: 1px solid $outline; padding: 4px }
QMenu::item { padding: 4px 16px 4px 8px; border-radius: 5px }
QMenu::item:disabled { color: $faint }
QMenu::indicator { width: 0.85em; height: 0.85em; left: 4px }
QMenu::separator { height: 1px; background: $edge; margin: 4px 8px }
QMenuBar::item:selected, QMenu::item:selected:enabled { color: $text; background: $chosen }
""")


def style_sheet(theme: Theme) -> str:
    """The sheet for a window. Its dialogs and menus inherit it."""
    return _SHEET.substitute(
        vars(theme),
        edge=mixed(theme.muted, theme.panel, 0.12),
        hover=mixed(theme.muted, theme.panel, 0.1),
        outline=mixed(theme.muted, theme.panel, 0.24),
        faint=mixed(theme.muted, theme.panel, 0.55),
        chosen=mixed(theme.accent, theme.paper, 0.18),
        pictures=(ASSETS / "controls").as_posix(),
    )
