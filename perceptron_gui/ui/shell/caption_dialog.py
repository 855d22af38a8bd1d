"""The dialog in which a lecturer writes a lesson's title, caption and credit."""

from PySide6.QtWidgets import QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from perceptron_gui.ui.state.document import Document
from perceptron_gui.ui.theme import MUTED
from perceptron_gui.ui.widgets import Dialog, label, named


class CaptionDialog(Dialog):
    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent, "Title and caption", "OK")
        self._document, lesson = document, document.lesson
        self._title = named(QLineEdit(lesson.title), "Title")
        self._caption = named(QPlainTextEdit(lesson.caption, tabChangesFocus=True), "Caption")
        self._caption.setPlaceholderText("Shown above the plot. Leave it empty to show none.")
        self._credit = named(QLineEdit(lesson.credit), "Credit")
        form = QFormLayout(self)
        for name, widget in (
            ("&Title", self._title),
            ("&Caption", self._caption),
            ("C&redit", self._credit),
        ):
            form.addRow(name, widget)
        form.addRow(label(r"Maths goes between dollar signs, as in $w \cdot x + b > 0$.", MUTED))
        form.addRow(self.buttons)
        self.resize(520, 240)

    def accept(self) -> None:
        title, credit = self._title.text(), self._credit.text()
        caption, lesson = self._caption.toPlainText().strip(), self._document.lesson
        if (title, caption, credit) != (lesson.title, lesson.caption, lesson.credit):
            self._document.change("caption", title=title, caption=caption, credit=credit)
        super().accept()
