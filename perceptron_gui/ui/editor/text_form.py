"""The side column while the editor is open: a form for the lesson's text, or the usual cards."""

from functools import partial
from typing import cast

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtWidgets import QFormLayout, QLineEdit, QPlainTextEdit, QSizePolicy, QWidget

from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.ui.editor.editor import SlideEditor
from perceptron_gui.ui.state.undo import LessonFields
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.style import GAP
from perceptron_gui.ui.theme import BAD, MUTED
from perceptron_gui.ui.widgets import (
    button,
    card,
    column,
    elided,
    flat_button,
    heading,
    label,
    link,
    named,
    row,
    scrolling,
    set_text_or_hide,
    widget_of,
)
from perceptron_gui.ui.window.reading import ReadingCard

_MOST_CHAPTER = 22  # characters, in a hint


class EditorColumn(QWidget):
    """Holds the usual `cards`. While the editor is open, two tabs choose them or the form."""

    def __init__(self, workspace: Workspace, editor: SlideEditor, cards: QWidget) -> None:
        super().__init__()
        self._editor, self._cards = editor, cards
        self._text_tab = flat_button("Text", partial(self.show_text, True))
        self._cards_tab = flat_button("Result and settings", partial(self.show_text, False))
        self._form = _TextForm(workspace, editor)
        self._page = scrolling("Text of the slide", self._form)
        self._failure = label(role=BAD)
        tabs = row(self._text_tab, self._cards_tab, None, button("Done", editor.finish))
        tabs.setSpacing(2)
        self._bar = widget_of(column(tabs, self._failure))
        layout = column(self._bar, self._page, cards)
        layout.setSpacing(GAP)
        self.setLayout(layout)
        for tab in (self._text_tab, self._cards_tab):
            tab.setCheckable(True)
        self.show_text(True)
        editor.changed.connect(self._refresh)
        editor.saved.connect(self._refresh)
        editor.added.connect(self.start_typing)

    @property
    def is_typing(self) -> bool:
        focused = self.window().focusWidget()
        return focused is not None and self._form.isAncestorOf(focused)

    def show_text(self, on: bool) -> None:
        self._text_tab.setChecked(on)
        self._cards_tab.setChecked(not on)
        self._refresh()

    def start_typing(self) -> None:
        self.show_text(True)
        self._form.setFocus()

    def _refresh(self) -> None:
        editor = self._editor
        shows_text = editor.is_open and self._text_tab.isChecked()
        if self.is_typing and not shows_text:
            self.window().setFocus()  # or the next control would take the keys
        self._bar.setVisible(editor.is_open)
        self._page.setVisible(shows_text)
        self._cards.setVisible(not shows_text)
        set_text_or_hide(self._failure, editor.failure and f"Not saved. {editor.failure}")


class _TextForm(QWidget):
    """A field for each text, grouped by who sees it. Each key goes straight into the lesson."""

    def __init__(self, workspace: Workspace, editor: SlideEditor) -> None:
        super().__init__()
        self._workspace, self._document, self._editor = workspace, workspace.document, editor
        self._fields: dict[str, QLineEdit | QPlainTextEdit] = {}  # by the lesson's name for each
        self._this_step = link("Open the slide at this step", editor.open_at_this_step)
        policy = self._this_step.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._this_step.setSizePolicy(policy)
        others = QFormLayout()
        layout = column(
            heading("Title and caption"),
            label("The hall sees these.", MUTED),
            self._line("title", "Title"),
            self._box("caption", "A sentence or two, with any maths in $…$", 4),
            heading("Notes"),
            label("For the window, handout and web page.", MUTED),
            self._box("notes", "The longer explanation", 3),
            heading("Task"),
            label("The hall sees neither this nor the notes.", MUTED),
            self._box("task", "The thing to try", 3),
            others,
            self._this_step,
        )
        others.addRow(label("Credit", wrap=False), self._line("credit", "Shown on the slide"))
        others.addRow(label("Chapter", wrap=False), self._line("chapter", ""))
        layout.setSpacing(4)
        layout.setStretchFactor(self._fields["notes"], 3)
        for name in ("caption", "task"):
            layout.setStretchFactor(self._fields[name], 2)
        for place in (10, 7, 4):
            layout.insertSpacing(place, 6)
        self._preview = ReadingCard(workspace, "Preview of the notes", self._notes_being_typed)
        self._preview.setParent(self)  # until the form has a window
        layout.setContentsMargins(14, 12, 14, 6)
        self.setLayout(column(card(layout)))
        self.setFocusProxy(self._fields["title"])
        for signal in (self._document.view_changed, editor.changed, workspace.player.moved):
            signal.connect(self._refresh)
        self._document.opened.connect(self._forget_typing)
        editor.saved.connect(self._name_chapter)
        for widget in (self._fields["notes"], self._preview):
            widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The form covers the card of notes, so a copy floats beside it while they are typed."""
        kinds = QEvent.Type.FocusIn, QEvent.Type.FocusOut, QEvent.Type.LayoutRequest
        if event.type() in kinds:
            preview, window = self._preview, self.window()
            if preview.parent() is not window:
                preview.setParent(window)
            preview.refresh()
            place = QRect(0, 0, self.width(), preview.heightForWidth(self.width()))
            middle = self._fields["notes"].geometry().center().y()
            place.moveCenter(self.mapTo(window, QPoint(-self.width() // 2 - 2 * GAP, middle)))
            preview.setGeometry(place)
            preview.raise_()
        return False

    def _notes_being_typed(self, lesson: Lesson) -> str:
        """Notes with no maths look as they do in their field, and need no preview."""
        return lesson.notes if self._fields["notes"].hasFocus() and "$" in lesson.notes else ""

    def _line(self, name: str, hint: str) -> QLineEdit:
        field = self._fields[name] = named(QLineEdit(placeholderText=hint), name.capitalize())
        field.textEdited.connect(lambda _: self._store(name))
        return field

    def _box(self, name: str, hint: str, lines: int) -> QPlainTextEdit:
        field = named(QPlainTextEdit(tabChangesFocus=True, placeholderText=hint), name.capitalize())
        field.setMinimumHeight(lines * self.fontMetrics().lineSpacing() + 16)
        field.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        field.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        field.document().setDocumentMargin(2)
        field.textChanged.connect(partial(self._store, name))
        self._fields[name] = field
        return field

    def _store(self, name: str) -> None:
        text = _text_in(self._fields[name])
        if text != getattr(self._document.lesson, name):
            self._document.change(name, merge=True, **cast(LessonFields, {name: text}))

    def _forget_typing(self) -> None:
        """Or a field's own undo would bring back the text of another slide."""
        for name, field in self._fields.items():
            _fill(field, getattr(self._document.lesson, name))

    def _refresh(self) -> None:
        editor, lesson = self._editor, self._document.lesson
        if not editor.is_open:
            return
        for name, field in self._fields.items():
            if _text_in(field) != getattr(lesson, name):
                _fill(field, getattr(lesson, name))
        self.setEnabled(not (editor.slide and editor.slide.fault))
        has_moved = self._document.snapshot().position != lesson.position
        self._this_step.setVisible(editor.folder is not None and has_moved)
        self._name_chapter()

    def _name_chapter(self) -> None:
        folder, place = self._editor.folder, self._editor.place
        before = folder.chapters()[folder.slides[place - 1]] if folder and place else ""
        hint = f"Still “{elided(before, _MOST_CHAPTER)}”" if before else "Type to begin one here"
        self._fields["chapter"].setPlaceholderText(hint)


def _text_in(field: QLineEdit | QPlainTextEdit) -> str:
    return field.text() if isinstance(field, QLineEdit) else field.toPlainText()


def _fill(field: QLineEdit | QPlainTextEdit, text: str) -> None:
    field.blockSignals(True)
    if isinstance(field, QLineEdit):
        field.setText(text)
        field.setCursorPosition(0)
    else:
        field.setPlainText(text)
    field.blockSignals(False)
