"""A message box shows all of its message."""

import pytest
from PySide6.QtWidgets import QLabel

from perceptron_gui.ui.dialogs.dialog import message_box


@pytest.mark.parametrize("sentences", [1, 2, 8])
def test_a_long_message_is_not_cut_off(ui, sentences):
    box = message_box(ui.window, "The file is damaged or incomplete. " * sentences)
    box.show()
    label = box.findChild(QLabel, "qt_msgbox_label")
    if label.wordWrap():
        assert label.height() >= label.heightForWidth(label.width())
    else:
        assert label.width() >= label.sizeHint().width()
    box.close()
