"""The dialog in which a lecturer writes a lesson's title, caption, credit and chapter."""

from PySide6.QtWidgets import QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from perceptron_gui.ui.dialogs.dialog import Dialog
from perceptron_gui.ui.state.document import Document
from perceptron_gui.ui.theme import MUTED
from perceptron_gui.ui.widgets import label, named


class CaptionDialog(Dialog):
    """Edits the lesson's texts, as one step of undo."""

    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent, "Title and caption", "OK")
        self._document, lesson = document, document.lesson
        self._title = named(QLineEdit(lesson.title), "Title")
        self._caption = named(QPlainTextEdit(lesson.caption, tabChangesFocus=True), "Caption")
        self._caption.setPlaceholderText("Shown above the plot. Leave it empty to show none.")
        self._credit = named(QLineEdit(lesson.credit), "Credit")
        self._chapter = named(QLineEdit(lesson.chapter), "Chapter")
        self._chapter.setPlaceholderText("In a course, the chapter that this lesson begins")
        form = QFormLayout()
        for name, widget in (
            ("&Title", self._title),
            ("&Caption", self._caption),
            ("C&redit", self._credit),
            ("C&hapter", self._chapter),
        ):
            form.addRow(name, widget)
        form.addRow(label(r"Maths goes between dollar signs, as in $w \cdot x + b > 0$.", MUTED))
        self.lay_out(form, letters=76)

    def accept(self) -> None:
        title, credit = self._title.text(), self._credit.text()
        caption, chapter = self._caption.toPlainText().strip(), self._chapter.text().strip()
        lesson = self._document.lesson
        before = lesson.title, lesson.caption, lesson.credit, lesson.chapter
        if (title, caption, credit, chapter) != before:
            self._document.change(
                "caption", title=title, caption=caption, credit=credit, chapter=chapter
            )
        super().accept()
